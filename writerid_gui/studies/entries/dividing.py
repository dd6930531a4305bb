"""Divide a page's writing into entries, and say which strokes each holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from skimage.measure import points_in_poly

from writerid_gui.arrays import Box, Integers
from writerid_gui.ink.handwriting import Handwriting, Word
from writerid_gui.ink.preparation import Region
from writerid_gui.ink.strokes import LETTER_SIZE

Division = Literal["fields", "rows", "passages"]
DIVISIONS: dict[Division, str] = {"fields": "Fields", "rows": "Rows", "passages": "Boxed passages"}
FIELD_GAP = 4.0
"""In letter sizes. Words further apart are in different fields."""
SAME_ROW = 1.2
"""In letter sizes. Lines that lie side by side, this near in height, are one row of a table."""


@dataclass(frozen=True)
class PageEntry:
    name: str
    """Such as "Row 3", or a passage's id."""
    regions: tuple[Region, ...]

    @property
    def box(self) -> Box:
        corners = np.vstack([region.corners for region in self.regions])
        top, left, bottom, right = map(round, (*corners.min(axis=0), *corners.max(axis=0)))
        return top, left, bottom, right


def rows(handwriting: Handwriting) -> tuple[PageEntry, ...]:
    """An entry for each line of writing, from the top."""
    return tuple(_entry(f"Row {n}", row) for n, row in enumerate(_rows(handwriting), 1))


def fields(handwriting: Handwriting) -> tuple[PageEntry, ...]:
    """An entry for each run of words that wide gaps set apart, row by row."""
    runs = (run for row in _rows(handwriting) for run in _close_runs(handwriting, row))
    return tuple(_entry(f"Field {n}", run) for n, run in enumerate(runs, 1))


def entry_of_points(handwriting: Handwriting, entries: Sequence[PageEntry]) -> Integers:
    """For each point of the strokes, the place of the entry that holds most of its mark.

    A mark that lies mostly outside them all gets `len(entries)`.
    """
    points = handwriting.points
    marks = np.unique(handwriting.strokes.mark_numbers, return_inverse=True)[1]
    sizes, held = np.bincount(marks), []
    for entry in entries:
        top, left, bottom, right = entry.box
        near = np.flatnonzero(((points >= (top, left)) & (points <= (bottom, right))).all(axis=1))
        each = [points_in_poly(points[near], one.corners) for one in entry.regions]  # type: ignore[no-untyped-call]
        held.append(np.bincount(marks[near], np.any(each, axis=0), len(sizes)))
    return np.asarray(np.argmax([*held, sizes / 2], axis=0)[marks])


def _rows(handwriting: Handwriting) -> list[list[Word]]:
    """The words of each row from the left."""
    spine, rows, last = handwriting.strokes.spine, list[list[Word]](), -np.inf
    heights = {line: float(np.median(spine[line.indices, 0])) for line in handwriting.lines}
    for line in sorted(heights, key=heights.__getitem__):
        if heights[line] - last > SAME_ROW * LETTER_SIZE:
            rows.append([])
            last = heights[line]
        rows[-1] += line.words
    return [sorted(row, key=lambda word: spine[word.indices, 1].min()) for row in rows]


def _close_runs(handwriting: Handwriting, row: list[Word]) -> list[list[Word]]:
    runs, end = list[list[Word]](), -np.inf
    for word in row:
        along = handwriting.strokes.spine[word.indices, 1]
        if along.min() - end > FIELD_GAP * LETTER_SIZE:
            runs.append([])
        runs[-1].append(word)
        end = max(end, along.max())
    return runs


def _entry(name: str, words: Sequence[Word]) -> PageEntry:
    return PageEntry(name, tuple(Region.from_box(word.box) for word in words))
