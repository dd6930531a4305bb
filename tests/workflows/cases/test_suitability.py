"""Are the exemplars enough, and getting more."""

import io
import json
from dataclasses import replace

import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import Image

from tests.report.reading import page_texts, text_of
from writerid_gui import api
from writerid_gui.casework import items, suspects
from writerid_gui.casework.transcripts import transcribe
from writerid_gui.cli import main
from writerid_gui.errors import NoHandwritingError
from writerid_gui.evidence.findings import Traits
from writerid_gui.ink.dictation_sheet import printed_bands
from writerid_gui.ink.preparation import Adjustments, Region
from writerid_gui.notes import suitability as say
from writerid_gui.scans import Page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.cases.dictation import write_dictation
from writerid_gui.workflows.cases.suitability import assess_exemplars

TEXT = "Leave 4500 at Quay Street. Tell nobody."


@pytest.fixture
def file(tmp_path, questioned, demo_pages):
    with CaseFile.create(tmp_path / "a.widcase", casework.new_case(number="24/7")) as file:
        case = casework.add_items(file, file.case, questioned["letter"][0])
        file.save(casework.add_suspect(file, case, "Ann", demo_pages["Writer 07"]))
        yield file


def findings(file, case):
    return {one.aspect: one for one in assess_exemplars(None, file, case)[-1].findings}


def kinds(finding):
    return {part.kind for part in finding.note.parts}


def png(pixels):
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "PNG", compress_level=1)
    return data.getvalue()


def test_nothing_that_is_not_recorded_is_called_met(file):
    found = findings(file, file.case)
    assert [found[name].standing for name in found if name != "Forms"] == [
        *("met", "met", "unknown", "unknown")
    ]
    assert say.WORDS_BY_SHAPE in kinds(found["Forms"])


def test_one_old_page_in_another_style_lacks_everything(file, demo_pages):
    blank = png(np.full((400, 400), 255, np.uint8))
    case = casework.add_suspect(file, file.case, "Bob", [demo_pages["Writer 02"][0], blank])
    case = replace(case, suspects=case.suspects[1:])
    for page_id, style in (("Q1", "capitals"), ("K2.1", "cursive")):
        page = replace(case.labelled_pages()[page_id], traits=Traits(style=style))
        case = items.read_as(case, page_id, "style", page)
    case = items.describe_items(case, ["Q1"], "date", "4 May 2021")
    case = suspects.describe_exemplars(case, ["K2.1"], "date", "1990s")
    case = suspects.describe_exemplars(case, ["K2.1"], "acquisition", "collected")
    for page_id, text in {"Q1": TEXT, "K2.1": "Leave 45 at the Quay", "K2.2": "Tell"}.items():
        case = transcribe(case, page_id, text)
    (assessed,) = assess_exemplars(None, file, case)
    assert [one.standing for one in assessed.findings] == ["lacking"] * 5
    assert "K2.2" in assessed.findings[0].note and "21 years" in assessed.findings[2].note
    assert "".join(assessed.missing_characters) == "ST0bdlnor"
    assert assessed.missing_words == ("4500", "Street", "Tell", "nobody")


def test_requested_writing_is_checked_against_collected(file, demo_pages):
    def requested(source):
        case = suspects.describe_exemplars(file.case, ["K1.1", "K1.2"], "acquisition", "collected")
        case = suspects.with_exemplars(case, "K1", casework.take_in(file, source))
        case = suspects.describe_exemplars(case, ["K1.4"], "acquisition", "requested")
        case = suspects.remove_pages(case, ["K1.3"])
        return findings(file, case)["Requested and collected"]

    own = demo_pages["Writer 07"][2]
    assert requested(own).note.kind is say.REQUESTED_AGREES
    assert requested(demo_pages["Writer 02"][0]).standing != "met"
    pixels = api.read_page(own).pixels
    shear, size = np.array([[1, 0.5, 0], [0, 1, 0.0]]), (2 * pixels.shape[1], len(pixels))
    backhand = requested(png(cv2.warpAffine(pixels, shear, size, borderValue=(255,) * 3)))
    assert backhand.standing == "lacking" and "Slant" in backhand.note


def test_the_sheets_show_nothing_of_the_text_and_the_script_all(file, tmp_path):
    case = replace(transcribe(file.case, "Q1", TEXT), question=f"Who wrote {TEXT}?")
    script = write_dictation(case, "K1", tmp_path / "sheets.pdf", repeats=2)
    sheets, dictated = page_texts(tmp_path / "sheets.pdf"), text_of(script)
    assert len(sheets) == 5 and all(f"Sheet {n} of 5" in one for n, one in enumerate(sheets, 1))
    assert "Ann" in sheets[0] and "24/7" in sheets[0]
    for word in ("Leave", "4500", "Quay", "nobody", "synthetic-letter"):
        assert word not in " ".join(sheets)
        assert f" {word}".encode() not in (tmp_path / "sheets.pdf").read_bytes()
    assert dictated.count(TEXT) == 3 and "Sheet 5" in dictated and "NOT FOR THE WRITER" in dictated


def as_photographed(pixels):
    rows, columns = pixels.shape
    corners = np.float32([(0, 0), (columns, 0), (columns, rows), (0, rows)])
    seen = np.float32([(330, 200), (1900, 280), (2050, 2500), (150, 2400)])
    view = cv2.getPerspectiveTransform(corners, seen)
    return cv2.warpPerspective(pixels, view, (2200, 2700), borderValue=90), view


def as_it_is(pixels):
    return pixels, np.eye(3)


def upside_down_and_cropped(pixels):
    rows, columns = pixels.shape
    view = np.array([[-1, 0, columns], [0, -1, rows - 190.0], [0, 0, 1]])
    return cv2.warpPerspective(pixels, view, (columns, rows - 190)), view


def faxed(pixels):
    small = cv2.resize(pixels, None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA)
    return np.where(small > 190, 255, 0).astype(np.uint8), np.diag([0.75, 0.75, 1])


@pytest.mark.parametrize(
    ("paper", "ruled", "channel"),
    [
        ("A4", False, as_it_is),
        ("Letter", True, as_it_is),
        ("A4", False, as_photographed),
        ("A4", True, upside_down_and_cropped),
        ("Letter", False, faxed),
    ],
)
def test_scanned_back_only_the_writing_between_the_lines_is_read(
    file, tmp_path, demo_pages, paper, ruled, channel
):
    Laboratory(name="Document Laboratory", paper=paper).save()
    write_dictation(transcribe(file.case, "Q1", TEXT), "K1", tmp_path / "s.pdf", ruled=ruled)
    with pypdfium2.PdfDocument(tmp_path / "s.pdf") as pdf:
        blank = np.array(pdf[0].render(200 / 72).to_pil().convert("L"))
    with pytest.raises(NoHandwritingError, match="No handwriting was found"):
        api.prepare(Page(channel(blank)[0]))
    writing, clerks = (
        np.array(Image.open(demo_pages[name][0]).convert("L"))
        for name in ("Writer 07", "Writer 02")
    )
    sheet, writing = blank.copy(), writing[:900, :1450]
    for top, ink in ((620, writing), (310, clerks[60:200, :1450]), (2000, clerks[60:200, :1450])):
        under = sheet[top : top + len(ink), 110 : 110 + ink.shape[1]]
        under[:] = np.minimum(under, ink)
    pixels, view = channel(sheet)
    handwriting = api.prepare(Page(pixels)).handwriting
    rows = cv2.perspectiveTransform(handwriting.points[None, :, ::-1], np.linalg.inv(view))[0, :, 1]
    assert rows.min() > 620 and rows.max() < 620 + len(writing)
    assert handwriting.strokes.letters == pytest.approx(api.prepare(Page(writing)).letters, rel=0.2)
    if channel is as_it_is and not ruled:
        boxed = Adjustments((Region.from_box((2000, 300, 2140, 1300)),))
        assert api.prepare(Page(pixels), boxed).letters > 5
        case = casework.add_suspect(file, file.case, "Bob", [png(pixels)])
        assert findings(file, case)["Requested and collected"].note.kind is say.ONLY_REQUESTED


def test_no_other_page_is_taken_for_a_sheet(questioned):
    assert not any(printed_bands(api.read_page(path).pixels) for path, _ in questioned.values())


def test_the_command(file, tmp_path, capsys):
    case, request = str(file.path), tmp_path / "request.pdf"
    assert main(["exemplars", case, "--sheets", str(tmp_path / "s.pdf")]) != 0
    assert "Type in the questioned text" in capsys.readouterr().err
    assert main(["exemplars", case, "--text", "Q1", TEXT, "--json", "--request", str(request)]) == 0
    assessed = json.loads(capsys.readouterr().out)
    assert assessed["suspect_id"] == "K1" and "4" in assessed["missing_characters"]
    letter = text_of(request)
    assert "From Ann (K1)" in letter and "written to dictation" in letter and "Quay" not in letter
    assert main(["exemplars", case, "--sheets", str(tmp_path / "s.pdf")]) == 0
    assert TEXT in text_of(tmp_path / "s.script.pdf")
