import cv2
import numpy as np
import pytest
from PIL import Image

from writerid_gui.ink.normalise import normalise
from writerid_gui.ink.preparation import Adjustments, Brush
from writerid_gui.scans import Page


def test_words_come_in_lines_with_their_boxes_on_the_original(demo_pages):
    page = np.array(Image.open(demo_pages["Writer 07"][0]).convert("L"))
    sheet, boxes = np.full((600, 2400), 255, np.uint8), []
    words = (word for word in normalise(Page(page), Adjustments()).words if len(word.indices) > 300)
    for line, count in enumerate((5, 3, 4)):
        column = 60
        for _ in range(count):
            top, left, bottom, right = next(words).box
            row = 130 + 160 * line - (bottom - top) // 2
            boxes.append((row, column, row + bottom - top, column + right - left))
            sheet[row : boxes[-1][2], column : boxes[-1][3]] = page[top:bottom, left:right]
            column += right - left + 70
    handwriting = normalise(Page(sheet), Adjustments())
    assert [len(line.words) for line in handwriting.lines] == [5, 3, 4]
    np.testing.assert_allclose([word.box for word in handwriting.words], boxes, atol=12)


def test_every_point_is_in_one_word_on_a_turned_page(demo_pages):
    page = np.rot90(np.array(Image.open(demo_pages["Writer 03"][0]).convert("L")))
    handwriting = normalise(Page(np.ascontiguousarray(page)), Adjustments())
    indices = np.concatenate([word.indices for word in handwriting.words])
    assert np.array_equal(np.sort(indices), np.arange(len(handwriting.strokes.spine)))
    assert sum(handwriting.strokes.only(line.indices).letters for line in handwriting.lines) == (
        pytest.approx(handwriting.strokes.letters)
    )


def test_ticks_far_from_any_line_join_no_word(demo_pages):
    writing = np.array(Image.open(demo_pages["Writer 01"][0]).convert("L"))
    page = np.pad(writing, ((0, 900), (0, 0)), constant_values=255)
    rows = range(len(writing) + 100, len(page) - 100, 250)
    for row in rows:
        tick = np.array([(300, row), (308, row + 14), (330, row - 16)])
        cv2.polylines(page, [tick], isClosed=False, color=0, thickness=3)
    brush = Brush(((rows[0], 310), (rows[-1], 310)), width=80)
    words = normalise(Page(page), Adjustments(rotation=0, brushes=(brush,))).words
    below = [word.box for word in words if word.box[2] > len(writing)]
    assert len(below) == len(rows) and all(bottom - top < 80 for top, _, bottom, _ in below)
