import cv2
import numpy as np
import pytest
import skimage.data

from tests.benchmarks.figures.ink import kept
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
    steps,
)
from writerid_gui import api
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink import finder
from writerid_gui.ink.preparation import Region
from writerid_gui.notes.reading import UNLIKE_HANDWRITING
from writerid_gui.notes.steps import INVERTED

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
    moved = np.any([b.holds(handwriting.strokes.spine[:, 0]) for b in handwriting.blocks], axis=0)
    assert np.mean(moved == (handwriting.points[:, 0] > len(written))) > 0.97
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


def capitals(rng, count, height):
    """Separate capitals and digits, each a little unlike the last of its kind."""
    forms = ["00 38 60 51 53 13", "68 08 04 44 04 00 60", "00 18 43 78 80", "08 68 00 60"]
    forms += ["08 00 50", "00 08 60 68", "08 68 20", "06 28 57 55 00 60", "38 03 63 43 46 40"]
    for form in rng.choice(forms, count):
        corners = np.array([(int(x), 8 - int(y)) for x, y in form.split()]) / 8
        corners += rng.normal(0, 0.06, corners.shape)
        path = np.linspace(corners[:-1], corners[1:], 8, axis=1).reshape(-1, 2)
        bows = cv2.resize(rng.normal(0, 0.025, (len(corners) * 2, 2)), (2, len(path)))
        yield height * cv2.blur(path + bows, (1, 3), borderType=cv2.BORDER_REPLICATE)


@pytest.fixture(scope="module")
def comb_form():
    """The print with its boxes, and the entries."""
    rng, shape, rows = np.random.default_rng(0), (1000, 1500), range(60, 940, 110)
    labels = ["Family name", "Given names", "Street and number", "Town or city", "Postcode"]
    labels += ["Account holder", "Sort code", "Reference"]

    def printed(draw):
        for top, label in zip(rows, labels, strict=True):
            draw.text((40, top + 8), label, 255, font(30))
            draw.text((40, top + 62), "Write in capitals, one to a box, " * 3, 255, font(22))
            for left in range(340, 1400, 48):
                draw.rectangle((left, top, left + 48, top + 56), outline=255, width=2)

    def entries(draw):
        for top in rows:
            for place, path in enumerate(capitals(rng, 12, 32)):
                corner = rng.normal((352 + 48 * place, top + 12), 2)
                draw.line([*map(tuple, path + corner)], 255, 3, joint="curve")

    return drawn(shape, printed), drawn(shape, entries)


SAVED = {
    "colour": lambda page: page,
    "grey": lambda page: page[..., 1],
    "jpeg": lambda page: cv2.imdecode(cv2.imencode(".jpg", page, (1, 60))[1], 1),
    "one bit": lambda page: np.uint8(255) * (page[..., 1] > 165),
}


@pytest.mark.parametrize("saved", SAVED)
def test_capitals_in_a_comb_are_found_however_the_form_was_saved(comb_form, saved):
    form, entries = comb_form
    handwriting = read(SAVED[saved](sheet((form, BLACK), (entries, BLUE))))
    assert share_analysed(handwriting, entries) > 0.9
    assert share_analysed(handwriting, form) < 0.02
    assert abs(handwriting.preparation.rotation) < 1


def test_a_real_comb_form_holds_as_much_writing_in_grey_or_compressed(shared):
    page = api.read_page(shared / "documents/comb-form.jpg").pixels
    in_colour, *others = (
        read(SAVED[way](page)).strokes.letters for way in ("colour", "grey", "jpeg")
    )
    assert in_colour > 400
    assert others == pytest.approx([in_colour] * len(others), rel=0.1)


def test_a_blank_form_is_refused(comb_form):
    with pytest.raises(NoHandwritingError, match="print"):
        read(sheet((comb_form[0], BLACK)))


def flourish(draw):
    time = np.linspace(0, 1, 600)
    swing = np.sin(38 * time**1.3) * (25 + 110 * np.exp(-6 * time) + 15 * np.sin(11 * time))
    along = 300 + 480 * time + 22 * np.cos(38 * time**1.3) + 0.4 * swing
    draw.line([*zip(along, 260 - swing - 110 * time, strict=True)], 255, 4, joint="curve")


def test_a_signature_under_a_page_of_print_is_kept_and_the_print_is_not():
    terms, signature = stacked(np.vstack([THINGS["typed"][:300]] * 4), drawn(BAND, flourish))
    handwriting = read(sheet((terms, BLACK), (signature, BLACK)))
    assert share_analysed(handwriting, signature) > 0.95
    assert share_analysed(handwriting, terms) < 0.005
    assert abs(handwriting.preparation.rotation) < 0.5


def test_a_lone_signature_keeps_its_slope():
    assert read(sheet((drawn(BAND, flourish), BLUE))).preparation.rotation == 0


@pytest.mark.parametrize(
    ("name", "rows"),
    [("handwriting/wills/pages/AN_0217-1.jpg", 1000), ("documents/cyrillic-spread.jpg", None)],
)
def test_faded_ink_and_copperplate_are_not_in_doubt(shared, name, rows):
    """The will's stamps lie below these rows."""
    handwriting = api.prepare(api.read_page(shared / name)).handwriting
    doubtful = [one.mask[:rows].sum() for one in handwriting.stages if one.name == "Doubtful marks"]
    assert sum(doubtful) < 0.3 * handwriting.analysed.mask[:rows].sum()


@pytest.mark.parametrize("name", ["095_2", "196", "153"])
def test_neat_arabic_in_a_full_pen_is_not_taken_for_print(shared, name):
    (path,) = (shared / "handwriting/arabic/pages").glob(f"{name}.*")
    assert kept(path) > 0.95


def test_a_glance_at_the_pieces_keeps_what_a_look_at_each_would(written, monkeypatch):
    thing, writing = stacked(THINGS["typed"], cover(written))
    page = sheet((thing, BLACK), (writing, BLACK))
    glanced = read(page).analysed.mask
    monkeypatch.setattr(finder, "LONGEST_STRIDE", 1)
    assert (glanced != read(page).analysed.mask).sum() < 0.005 * glanced.sum()


def test_a_few_dots_are_not_called_print_or_pictures(shared):
    page = api.read_page(shared / "handwriting/cvl-six/pages/0025_1.jpg")
    assert not steps(api.prepare(page).handwriting) & {"Print", "Pictures"}


def test_worn_typewriting_is_not_handwriting():
    rng, words = np.random.default_rng(0), "WE HAVE your dog and want the money by friday noon "

    def struck(draw):
        for at, key in enumerate(words * 4):
            place = rng.normal((50 + 29 * (at % 47), 40 + 70 * (at // 47)), 1.2)
            draw.text(tuple(place), key, int(rng.integers(150, 256)), font(44))

    ribbon = cv2.resize(rng.uniform(0.4, 1.5, (140, 500)).astype("f4"), BAND[::-1])
    with pytest.raises(NoHandwritingError):
        read(sheet((np.clip(1.4 * ribbon * drawn(BAND, struck), 0, 1), BLACK)))


@pytest.mark.parametrize("name", ["typed", "scribble", "rosette"])
def test_what_the_examiner_boxes_is_examined(name):
    handwriting = read(sheet((THINGS[name], BLACK)), regions=(Region.from_box((0, 0, *BAND)),))
    assert share_analysed(handwriting, THINGS[name]) > 0.9
    assert name != "typed" or UNLIKE_HANDWRITING() in handwriting.preparation.warnings


def test_print_beside_the_writing_in_a_box_is_still_left_out(written):
    thing, writing = stacked(THINGS["typed"], cover(written))
    box = Region.from_box((0, 0, *thing.shape))
    handwriting = read(sheet((thing, BLACK), (writing, BLACK)), regions=(box,))
    assert share_analysed(handwriting, thing) < 0.03
    assert not handwriting.preparation.warnings


def test_inversion_is_claimed_only_if_handwriting_came_of_it(written):
    bordered = np.pad(written, ((0, 500), (0, 0)), constant_values=20)
    bordered[-300:-296, 100:-100] = 230
    for page, claimed in ((bordered, False), (~written, True)):
        assert (INVERTED() in read(page).preparation.steps[0].detail.parts) == claimed
