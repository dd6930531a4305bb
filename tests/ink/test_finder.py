import cv2
import numpy as np
import pytest
import skimage.data

from tests.ink.sheets import (
    BLACK,
    BLUE,
    PENCIL,
    RED,
    cover,
    drawn,
    font,
    likeness,
    read,
    share_analysed,
    sheet,
    stacked,
)
from writerid_gui.errors import NoHandwritingError

BAND = (420, 1500)
ARABIC = "يرجى كتابة الاسم الكامل والعنوان ورقم الهاتف في المكان المخصص لذلك"


def typed(draw):
    text = "Dear customer, your parcel was held at the depot on Monday\nbecause the address on its "
    text += "label could not be read. Please bring\nthis card and some proof of who you are."
    draw.multiline_text((60, 60), text, 255, font(46), spacing=30)


def typed_in_arabic(draw):
    for row in range(3):
        text = ARABIC[7 * row :] + ARABIC[: 7 * row]
        draw.text((60, 40 + 110 * row), text, 255, font(52, "NotoSansArabic-Regular"))


def postmark(draw):
    draw.ellipse((100, 40, 440, 380), outline=255, width=5)
    draw.text((270, 210), "LEEDS\n3 OCT\n1998", 255, font(56, "NotoSans-Bold"), "mm")
    along = np.arange(480, 1400, 3)
    for row in range(90, 380, 60):
        draw.line([*zip(along, row + 16 * np.cos(along / 30), strict=True)], 255, 4)


def rosette(draw):
    turn = np.linspace(0, 2 * np.pi, 2000)
    curve = 700 + 210j + 130 * np.exp(3j * turn) + 60 * np.exp(-13j * turn)
    draw.line([*zip(curve.real, curve.imag, strict=True)], 255, 3)


def barcode(draw):
    for left in np.flatnonzero(np.random.default_rng(0).random(120) < 0.5):
        draw.rectangle((200 + 6 * left, 100, 205 + 6 * left, 300), 255)


def spiral_binding(draw):
    for left in range(40, 1450, 70):
        draw.ellipse((left, 120, left + 36, 260), outline=255, width=8)


def scribble(draw):
    swings = np.random.default_rng(0).normal(0, 5, (50, 2))
    points = [(300 + 5 * i + 12 * (-1) ** i, 200 - 28 * (-1) ** i) for i in range(50)] + swings
    draw.line([*map(tuple, points)], 255, 4)


THINGS = {
    thing.__name__: drawn(BAND, thing)
    for thing in (typed, typed_in_arabic, postmark, rosette, barcode, spiral_binding, scribble)
}
THINGS["photograph"] = np.pad(cover(skimage.data.moon()[:400]) * 4 % 1, ((10, 10), (300, 688)))


@pytest.mark.parametrize("name", THINGS)
def test_what_is_not_writing_is_left_out_though_in_the_pens_own_colour(written, name):
    thing, writing = stacked(THINGS[name], cover(written))
    handwriting = read(sheet((thing, BLACK), (writing, BLACK)))
    assert share_analysed(handwriting, thing) < 0.03
    assert share_analysed(handwriting, writing) > 0.97


@pytest.mark.parametrize("name", THINGS)
def test_a_page_with_no_handwriting_is_refused(name):
    with pytest.raises(NoHandwritingError):
        read(sheet((THINGS[name], BLACK)))


@pytest.mark.parametrize("ground", ["dots", "lattice", "bent ruling"])
def test_writing_is_lifted_from_a_printed_ground(written, ground):
    rows, columns = np.indices(written.shape)
    marked, colour = {
        "dots": (np.hypot(rows % 47 - 20, columns % 47 - 20) < 3, (110, 110, 120)),
        "lattice": ((rows + 25 * np.cos(columns / 33)) % 23 < 2, (225, 170, 160)),
        "bent ruling": ((rows + (columns / 190) ** 2) % 101 < 3, (110, 130, 170)),
    }[ground]
    handwriting = read(sheet((marked.astype("f4"), colour), (cover(written), BLUE)))
    assert handwriting.strokes.letters == pytest.approx(read(written).strokes.letters, rel=0.1)
    assert likeness(handwriting, read(written)) > 0.6


@pytest.mark.parametrize("colour", [RED, PENCIL, (40, 150, 80)])
def test_a_paragraph_in_another_ink_is_kept_beside_a_black_note(written, note, colour):
    black, other = stacked(cover(note), cover(written))
    handwriting = read(sheet((black, BLACK), (other, colour)))
    assert min(share_analysed(handwriting, ink) for ink in (black, other)) > 0.95


def test_light_writing_on_the_dark_part_of_a_page_is_kept(written, note):
    ground, dark = stacked(np.ones(written.shape, "f4"), cover(note))
    light, _ = stacked(cover(written), cover(note))
    handwriting = read(sheet((ground, (25, 40, 30)), (light, (235, 235, 180)), (dark, BLACK)))
    assert min(share_analysed(handwriting, ink) for ink in (light, dark)) > 0.9


def test_a_single_short_word_is_read_as_it_lies(written):
    words = sorted(read(written).words, key=lambda word: len(word.indices))
    top, left, bottom, right = next(word for word in words if len(word.indices) > 170).box
    handwriting = read(np.pad(written[top:bottom, left:right], 20, constant_values=255))
    assert handwriting.preparation.letters <= 3
    assert (handwriting.preparation.rotation, handwriting.surely_upright) == (0, True)


@pytest.mark.parametrize("quarters", [1, 3])
def test_a_block_that_runs_another_way_is_levelled_apart(written, note, quarters):
    aside = np.rot90(note[:, : note.shape[1] // 3], quarters)
    page = 255 - 255 * sum(stacked(cover(written), cover(aside)))
    handwriting = read(page.astype(np.uint8))
    together = read(
        (255 - 255 * sum(stacked(cover(written), cover(np.rot90(aside, -quarters))))).astype("u1")
    )
    assert len(handwriting.blocks) == 1
    assert (
        likeness(handwriting, together)
        > likeness(read(page.astype("u1"), undone=("Blocks",)), together) + 0.03
    )
    for way_up in (handwriting, handwriting.upside_down()):
        rows, columns = np.minimum(np.rint(way_up.points), np.array(page.shape) - 1).astype(int).T
        assert (page[rows, columns] < 190).mean() > 0.9
        for line in way_up.lines:
            spine = way_up.strokes.spine[line.indices]
            placed = cv2.perspectiveTransform(spine[None], line.to_page)[0]
            np.testing.assert_allclose(placed, way_up.points[line.indices], atol=0.1)


@pytest.mark.parametrize("writer", ["Writer 01", "Writer 06"])
def test_a_neat_second_hand_is_not_taken_for_print(written, demo_pages, writer):
    first, neat = stacked(cover(written), cover(cv2.imread(str(demo_pages[writer][0]), 0)))
    assert share_analysed(read(sheet((first, BLACK), (neat, BLACK))), neat) > 0.97


def test_a_note_on_a_far_larger_rough_surface_is_found(written):
    line = written[60:230]
    scene = cv2.resize(np.tile(skimage.data.gravel(), (2, 3)), (2400, 1400))
    scene[600 : 600 + len(line), 150 : 150 + line.shape[1]] = line
    assert read(scene).strokes.letters == pytest.approx(read(line).strokes.letters, rel=0.2)


def test_words_that_were_copied_and_pasted_are_still_handwriting(written):
    page = np.pad(written, ((0, 0), (0, 700)), constant_values=255)
    for line in read(written).lines[:4]:
        top, left, bottom, right = line.words[-1].box
        shift = right - left + 40
        page[top:bottom, left + shift : right + shift] = written[top:bottom, left:right]
    assert share_analysed(read(page), cover(page)) > 0.99
