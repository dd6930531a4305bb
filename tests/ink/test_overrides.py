from argparse import ArgumentParser

import numpy as np
import pytest

from tests.benchmarks.conditions import printed
from tests.ink.sheets import BLACK, BLUE, PENCIL, RED, cover, read, share_analysed, sheet, stacked
from writerid_gui.cli import options, reading
from writerid_gui.errors import NoHandwritingError, WriterIdError
from writerid_gui.ink.overrides import ink_colour_at
from writerid_gui.ink.preparation import UNDOABLE, Adjustments, Brush, InkColour
from writerid_gui.store.documents import from_json, to_json


@pytest.mark.parametrize("inks", [(BLUE, RED), (BLACK, BLUE), (BLACK, PENCIL)])
@pytest.mark.parametrize("keep", [True, False])
def test_a_picked_ink_is_kept_alone_or_dropped(written, note, inks, keep):
    first, picked = stacked(cover(written), cover(note))
    page = sheet(*zip((first, picked), inks, strict=True))
    beside_a_stroke = np.argwhere(picked > 0.8)[5000] + 3
    handwriting = read(page, colours=(InkColour(ink_colour_at(page, beside_a_stroke), keep),))
    assert share_analysed(handwriting, picked) == pytest.approx(float(keep), abs=0.06)
    assert share_analysed(handwriting, first) == pytest.approx(float(not keep), abs=0.06)


def test_the_threshold_takes_in_fainter_writing_or_leaves_it_out(written, note):
    dark, faint = stacked(cover(written), cover(note))
    barely, pale = (sheet((dark, BLACK), (faint, (tone,) * 3)) for tone in (224, 175))
    assert share_analysed(read(barely), faint) < 0.1
    assert share_analysed(read(barely, threshold=-1, undone=UNDOABLE[1:5]), faint) > 0.8
    assert share_analysed(read(pale, threshold=1), faint) < 0.1 < share_analysed(read(pale), faint)


@pytest.fixture(scope="module")
def form(written):
    type_, writing = stacked(cover(printed()), cover(written))
    rule = np.zeros_like(writing)
    rule[-20:-17] = 1
    return sheet((type_, BLACK), (rule, BLACK), (writing, BLUE)), {"Print": type_, "Ruling": rule}


@pytest.mark.parametrize("step", ["Print", "Ruling"])
def test_what_a_step_removed_is_put_back_and_the_record_says_so(form, step):
    page, layers = form
    handwriting = read(page, undone=(step,))
    for name, ink in layers.items():
        assert share_analysed(handwriting, ink) == pytest.approx(float(name == step), abs=0.08)
    details = {step.name: step.detail for step in handwriting.preparation.steps}
    assert details[step].startswith("Undone by the examiner")


def test_a_brush_overrules_the_finder_and_a_later_brush_an_earlier(form):
    page, _ = form
    over_print = Brush(((110, 0), (110, 900)), 200)
    last_word = Brush(((110, 0), (110, 400)), 200, include=False)
    points = read(page, brushes=(over_print, last_word)).points
    columns = points[points[:, 0] < 215, 1]
    assert (columns.min(), columns.max()) == pytest.approx((480, 1000), abs=50)


def test_a_refused_page_can_be_brushed_in():
    with pytest.raises(NoHandwritingError, match="brush"):
        read(printed())
    assert read(printed(), brushes=(Brush(((110, 0), (110, 900)), 200),)).strokes.letters > 30


@pytest.mark.parametrize(
    "senseless",
    [
        {"threshold": np.nan},
        {"undone": ("Ink",)},
        {"colours": (InkColour((0, 0, 300)),)},
        {"brushes": (Brush(((0, np.inf),), 5),)},
        {"brushes": (Brush(((0, 0),), 0),)},
    ],
)
def test_senseless_overrides_are_refused(written, senseless):
    with pytest.raises(WriterIdError):
        read(written, **senseless)


def test_the_command_line_reaches_every_override_and_they_are_stored_whole():
    options.add_reading(parser := ArgumentParser())
    typed = "--keep-colour #1E3296 --drop-colour cd2832 --threshold -0.5 --undo doubtful "
    typed += "--brush-in 30:10,20:50,60 --brush-out 8:1,2"
    adjustments = reading.adjustments(parser.parse_args(typed.split()))
    assert adjustments == Adjustments(
        colours=(InkColour(BLUE), InkColour(RED, keep=False)),
        threshold=-0.5,
        undone=("Doubtful marks",),
        brushes=(Brush(((20, 10), (60, 50)), 30), Brush(((2, 1),), 8, include=False)),
    )
    assert from_json(to_json(adjustments), Adjustments, "") == adjustments
    assert from_json('{"regions":[],"rotation":null,"dpi":null}', Adjustments, "") == Adjustments()
    assert all(name.split()[0].lower() in parser.format_help() for name in UNDOABLE)
