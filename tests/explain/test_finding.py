import numpy as np
import pytest
from PIL import Image

from writerid_gui.engine.samples import prepare
from writerid_gui.errors import NoHandwritingError
from writerid_gui.explain.cutting import Form, cut_out, outline_around
from writerid_gui.explain.finding.elastic import best_matches
from writerid_gui.explain.finding.recurring import recurring_forms
from writerid_gui.explain.finding.retracing import traced
from writerid_gui.explain.finding.search import SearchablePages
from writerid_gui.explain.finding.searchable import searchable
from writerid_gui.explain.letterforms import letter_pairs
from writerid_gui.jobs import Job
from writerid_gui.scans import Page
from writerid_gui.workflows.find import find, index_words

THE = (361, 114, 447, 244)
"""In the demo's letter."""
OTHER_THES = [(410, 940), (415, 1710), (670, 1560), (815, 760)]


def holds(box, point):
    return box[0] <= point[0] < box[2] and box[1] <= point[1] < box[3]


@pytest.fixture(scope="module")
def page(letter):
    return index_words(letter)


def test_a_match_may_be_stretched_or_shrunk():
    text = "xxabcxxxaabbccxxacxx"
    unlike = np.array([[a != b for b in text] for a in "abc"], np.float32)
    free = np.zeros(len(text), np.float32)
    paths, costs = best_matches(unlike, free, free, 2)
    assert paths[0].tolist() == [2, 3, 4] and costs[0] == 0
    assert "".join(text[at] for at in paths[1]) == "abc" and 0 < costs[1] < 0.3


def test_every_other_instance_comes_first(page):
    hits = find(page, THE, [page], top=4)
    assert all(any(holds(hit.box, point) for hit in hits) for point in OTHER_THES)


def test_a_loose_box_and_a_click_pick_the_same_word(page):
    word = page.span_in(THE)
    assert page.span_in((340, 90, 470, 300)) == page.word_at((405, 180)) == word
    assert word.is_whole and page.span_again(word.box) == word
    assert page.word_at((5, 5)) is None


def test_a_letter_is_found_inside_words(page):
    letter_h = page.span_in((361, 158, 447, 200))
    assert not letter_h.is_whole and len(letter_h) < 0.7 * len(page.span_in(THE))
    hits = SearchablePages([page]).find(letter_h, 12)
    assert any(not hit.span.is_whole and hit.span.box[0] < 300 for hit in hits)


def test_judged_hits_are_not_offered_again_and_move_their_like(letter, page):
    first, second = find(page, THE, [page], top=2)
    again = find(page, THE, [page], top=8, accepted=[first], rejected=[second])
    assert not {hit.box for hit in again} & {first.box, second.box}
    pages, example = SearchablePages([page]), page.span_in(THE)
    twin = index_words(letter)
    odd = pages.find(example, 12)[-1].span

    def likeness(**judged):
        matches = SearchablePages([twin]).find(example, 60, expand=False, **judged)
        return next((m.likeness for m in matches if holds(m.span.box, odd.form.middle)), -1)

    assert likeness(accepted=[odd]) > likeness() > likeness(rejected=[odd])


def test_size_slant_and_turn_do_not_hide_a_word(letter, page):
    image = Image.fromarray(letter.page.pixels).convert("L")
    leaning = (1.4, 0.4, -380, 0, 1.4, 0)
    image = image.transform((1750, 700), Image.AFFINE, leaning, Image.BICUBIC, fillcolor=250)
    other = index_words(prepare(Page(np.asarray(image.rotate(90, expand=True)))))
    hits = find(page, THE, [other], top=5)
    for row, column in OTHER_THES:
        moved = 1750 - (column + 380 - 0.4 * row / 1.4) / 1.4, row / 1.4
        assert any(holds(hit.box, moved) for hit in hits)


def test_blank_paper_is_no_example(page):
    for box in ((0, 0, 30, 30), (9000, 9000, 9100, 9100)):
        with pytest.raises(NoHandwritingError):
            find(page, box, [page])


def test_any_box_with_ink_can_be_found_and_cut(letter, page):
    rng = np.random.default_rng(0)
    for point in page.points[rng.integers(len(page.points), size=25)].astype(int):
        reach = rng.integers(1, (8, 60, 900)[rng.integers(3)], 2)
        box = (*(point - reach), *(point + reach + 1))
        assert cut_out(letter.page.pixels, page.span_in(box).form).pixels.min() < 200
        assert find(page, box, [page], top=2)


def test_a_cut_is_level(letter):
    tilted = np.asarray(
        Image.fromarray(letter.page.pixels).convert("L").rotate(-20, 3, True, fillcolor=250)
    )
    page = index_words(prepare(Page(tilted)))
    word = max(page.words(), key=len)
    assert word.form.turn == pytest.approx(20, abs=2)
    cut = cut_out(tilted, word.form)
    assert cut.pixels.shape[1] > 2 * cut.pixels.shape[0]
    assert cut.on_page(cut.placed(word.form.middle)) == pytest.approx(word.form.middle)


def test_a_cut_blanks_a_neighbour_and_keeps_an_untraced_hairline():
    pixels = np.full((80, 100), 240, np.uint8)
    pixels[20:60, [30, 31, 60, 61]] = pixels[:28, 45] = 0
    pixels[58, 32:60] = 150
    strokes = np.argwhere(pixels == 0).astype(float)
    own = strokes[:, 1] != 45
    form = Form((0, 0, 1, 1), outline_around(strokes[own], strokes[~own], 20), (40, 45), 0, 20)
    for clean, tail in ((True, 240), (False, 0)):
        cut = cut_out(pixels, form, clean=clean)
        shades = [
            cut.pixels[tuple(map(int, cut.placed(at)))] for at in ((22, 45), (58, 45), (40, 30))
        ]
        assert shades == [tail, 150, 0]


def test_suggestions_show_unlike_hands_too(read, demo_pages, page):
    known = [
        SearchablePages([index_words(read(path)) for path in demo_pages[writer]])
        for writer in ("Writer 07", "Writer 04")
    ]
    forms = recurring_forms(SearchablePages([page]), known, 5, [], Job())
    assert len(forms) == 5 and sum(all(form.known) for form in forms) >= 3
    assert any(
        holds(span.box, at) for form in forms for span in form.questioned for at in OTHER_THES
    )
    more = recurring_forms(SearchablePages([page]), known, 3, forms[0].spans, Job())
    assert not any(a.overlaps(b) for form in more for a in form.spans for b in forms[0].spans)


def test_a_page_pairs_each_form_with_itself(letter):
    forms, places = searchable(letter.handwriting), letter.handwriting.points
    pairs = letter_pairs(forms, forms, places, np.ones(len(places)))
    assert len(pairs) == 12
    assert sum(pair.questioned == pytest.approx(pair.known, abs=15) for pair in pairs) >= 10


def test_retracing_keeps_to_the_writing_and_gives_way_on_grainy_paper(letter):
    writing, grey = letter.handwriting, letter.page.pixels.min(axis=2)
    ruled = grey.copy()
    ruled[20::60] = ruled[21::60] = 120
    plain, lined = (traced(writing, pixels).strokes for pixels in (grey, ruled))
    assert plain is not writing.strokes and lined is not writing.strokes
    assert lined.letters == pytest.approx(plain.letters, rel=0.15)
    grain = np.random.default_rng(0).integers(0, 2, grey.shape, np.uint8)
    for useless in (np.minimum(grey, 255 - 160 * grain), np.full_like(grey, 255)):
        assert traced(writing, useless).strokes is writing.strokes
