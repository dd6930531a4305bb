import numpy as np
import pytest

from tests.ink.sheets import drawn, font, read
from writerid_gui.ink.normalise import normalise
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.notes.reading import REPEATED_MARKS, SYMBOL_CODED
from writerid_gui.scans import Page, read_page


def kinds(handwriting):
    return {note.kind for note in handwriting.preparation.warnings}


def test_a_symbol_coded_page_is_poor_however_it_looks(written):
    plain, coded = read(written), normalise(Page(written, is_symbol_coded=True), Adjustments())
    assert kinds(coded) - kinds(plain) == {SYMBOL_CODED}
    assert coded.preparation.quality < 0.5 < plain.preparation.quality


@pytest.mark.parametrize("two_toned", [False, True])
def test_marks_that_repeat_exactly_are_told(written, two_toned):
    page = np.where(written < 128, 0, 255).astype(np.uint8) if two_toned else written
    words = page[:, : page.shape[1] // 4][: len(page) // 3]
    below = np.pad(words, ((0, 0), (37, page.shape[1] - words.shape[1] - 37)), constant_values=255)
    pasted = read(np.vstack([page, below]))
    assert kinds(pasted) - kinds(read(page)) == {REPEATED_MARKS}
    assert pasted.preparation.quality < 0.5


def test_a_forms_digital_type_is_no_repeat(written):
    words, shape = "Name and address of the sender, assessed 2002", (300, written.shape[1])
    printed = drawn(
        shape, lambda draw: [draw.text((30, top), words, 255, font(40)) for top in (30, 160)]
    )
    form = np.vstack([(255 * (1 - printed)).astype(np.uint8), written])
    assert REPEATED_MARKS not in kinds(read(form))


def test_a_real_lossy_jbig2(shared):
    page = read_page(shared / "documents" / "symbol-coded.pdf")
    assert SYMBOL_CODED in kinds(normalise(page, Adjustments()))
