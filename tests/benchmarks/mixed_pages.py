"""Real pages in which some words have been rubbed out, and written over by another hand; and
pages in one hand that are changed in part.
"""

from dataclasses import dataclass, replace
from itertools import groupby

import cv2
import numpy as np

from tests.matching import forging

WORD_GAP = 50
MARGIN = 250


@dataclass(frozen=True)
class Cutting:
    ink: np.ndarray
    """Black and white, so that a pen's shade is no clue."""
    top: int
    left: int
    line: int

    @property
    def box(self):
        return self.top, self.left, self.top + len(self.ink), self.left + self.ink.shape[1]

    @property
    def middle(self):
        """The row about which its ink balances."""
        return self.top + round(np.average(range(len(self.ink)), weights=self.ink.sum(axis=1)))


def cuttings(file, words):
    """A page's transcribed words, in reading order."""
    grey = cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)
    ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1].astype(bool)
    cut, line = [], 0
    for text, (top, left, bottom, right) in words:
        if text and ink[top:bottom, left:right].any():
            line += bool(cut and (left < cut[-1].left or top > cut[-1].box[2]))
            cut.append(Cutting(ink[top:bottom, left:right].copy(), top, left, line))
    return cut


def written_over(rubbed_out, supply):
    """The supply's words in turn, as many as fit in the room that the others leave on each line."""
    written = []
    for _, words in groupby(rubbed_out, lambda word: word.line):
        words = list(words)
        on_line = _in_a_row(supply[len(written) :], words[0])
        written += [word for word in on_line if word.box[3] <= words[-1].box[3] + WORD_GAP / 2]
    return written


def inserted(words, place, added):
    """The page's words and the added ones, which push the rest of their line to the right."""
    anchor = words[place]
    added = _in_a_row(added, anchor)
    push = added[-1].box[3] + WORD_GAP - anchor.left
    rest = [replace(w, left=w.left + push) if w.line == anchor.line else w for w in words[place:]]
    return words[:place] + rest, added


def _in_a_row(words, first):
    """Starting where the word `first` stands."""
    row, left, middle = [], first.left, first.middle
    for word in words:
        row.append(Cutting(word.ink, word.top + middle - word.middle, left, first.line))
        left = row[-1].box[3] + WORD_GAP
    return row


def drawn(words):
    sheet = np.full(np.max([word.box[2:] for word in words], axis=0) + MARGIN, 255, np.uint8)
    for word in words:
        top, left, bottom, right = word.box
        sheet[top:bottom, left:right][word.ink] = 0
    return sheet


def photographed_obliquely(grey, rng):
    return forging.oblique(grey, rng, rng.uniform(0.25, 0.45))


def half_out_of_focus(grey, rng):
    row = _between_lines(grey, 0.5)
    return np.vstack([grey[:row], cv2.GaussianBlur(grey, (0, 0), rng.uniform(2, 3.5))[row:]])


def with_a_smaller_postscript(grey, rng):
    row, size = _between_lines(grey, 0.7), rng.uniform(0.55, 0.75)
    small = cv2.resize(grey[row:], None, fx=size, fy=size, interpolation=cv2.INTER_AREA)
    margins = (20, 20), (0, grey.shape[1] - small.shape[1])
    return np.vstack([grey[:row], np.pad(small, margins, constant_values=255)])


CHANGES = photographed_obliquely, half_out_of_focus, with_a_smaller_postscript
"""Each takes a page as `forging.read` gives it."""


def _between_lines(grey, share):
    """The emptiest row that has about this share of the ink above it."""
    ink = (grey < 180).sum(axis=1)
    rows = np.flatnonzero(abs(ink.cumsum() / ink.sum() - share) < 0.09)
    return rows[np.convolve(ink, np.ones(9), "same")[rows].argmin()]
