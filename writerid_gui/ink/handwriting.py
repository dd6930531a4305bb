"""Handwriting lifted from its page."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from writerid_gui.arrays import Box, Bytes, Floats, Integers, Mask
from writerid_gui.ink.blocks import MovedBlock
from writerid_gui.ink.lines import lines_of_words
from writerid_gui.ink.preparation import Preparation, Step
from writerid_gui.ink.strokes import Strokes
from writerid_gui.notes.steps import TURNED

TURN = "Turn"
PEN_MARGIN = 0.12
"""In letter sizes: a word's box reaches this far beyond the middles of its strokes."""


@dataclass(frozen=True, eq=False)
class Layer:
    """The pixels that one stage kept or removed. Stretched over the page, it covers it exactly."""

    name: str
    paint: Callable[[], Bytes]
    """Most searches never look at a layer, so it is drawn on demand."""

    @cached_property
    def mask(self) -> Mask:
        return self.paint().view(np.bool_)


@dataclass(frozen=True, eq=False)
class Word:
    indices: Integers
    """Of its points in the page's strokes."""
    box: Box
    """In the original's pixels."""


@dataclass(frozen=True, eq=False)
class Line:
    words: tuple[Word, ...]
    """From left to right once the writing is upright, whichever way the script is read."""
    indices: Integers
    box: Box
    to_page: Floats
    """A homography from the standard frame to the original's pixels that holds for this line."""


@dataclass(frozen=True, eq=False)
class Handwriting:
    strokes: Strokes
    to_page: Floats
    """A homography from the strokes' standard frame to the original's pixels. It does not hold
    for `blocks`, as `on_page` and each line's own do.
    """
    page_shape: tuple[int, int]
    surely_upright: bool
    analysed: Layer
    """Exactly the ink that is matched."""
    stages: tuple[Layer, ...]
    """All the marks found, then what each later stage removed. Each is named as its step is."""
    preparation: Preparation
    blocks: tuple[MovedBlock, ...] = ()
    """Writing that ran its own way, and was levelled apart."""

    @property
    def points(self) -> Floats:
        """(n, 2) places along the strokes, in the original's pixels."""
        return self.on_page(self.strokes.spine)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """From the top. Every point of the strokes is in exactly one word of one line."""
        points = self.points
        margin = self.preparation.letter_size * PEN_MARGIN

        def box(indices: Integers) -> Box:
            return enclosing(points[indices], margin, self.page_shape)

        def line(words: list[Integers]) -> Line:
            indices = np.sort(np.concatenate(words))
            boxed = tuple(Word(word, box(word)) for word in words)
            row = self.strokes.spine[indices[0], 0]
            to_main = next((block.to_main for block in self.blocks if block.holds(row)), np.eye(3))
            return Line(boxed, indices, box(indices), self.to_page @ to_main)

        return tuple(map(line, lines_of_words(self.strokes)))

    @property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for line in self.lines for word in line.words)

    def on_page(self, points: Floats) -> Floats:
        placed, points = mapped(points, self.to_page), np.reshape(points, (-1, 2))
        for block in self.blocks:
            if (own := block.holds(points[:, 0])).any():
                placed[own] = mapped(points[own], self.to_page @ block.to_main)
        return placed

    def box_on_page(self, points: Floats) -> Box:
        return enclosing(self.on_page(points), 0, self.page_shape)

    def upside_down(self) -> "Handwriting":
        rotation = self.preparation.rotation % 360 - 180
        steps = tuple(turn_step(rotation) if s.name == TURN else s for s in self.preparation.steps)
        return replace(
            self,
            strokes=self.strokes.upside_down(),
            blocks=tuple(block.upside_down() for block in self.blocks),
            to_page=self.to_page @ np.diag([-1.0, -1.0, 1.0]),
            preparation=replace(self.preparation, rotation=round(rotation, 1), steps=steps),
        )


def mapped(points: Floats, homography: Floats) -> Floats:
    """(n, 2) points after the homography."""
    column = np.asarray(points, np.float32).reshape(-1, 1, 2)
    return np.asarray(cv2.perspectiveTransform(column, homography), np.float32)[:, 0]


def enclosing(points: Floats, margin: float, page_shape: tuple[int, int]) -> Box:
    """The box on the page that holds the points, with this margin."""
    (top, bottom), (left, right) = (
        (
            min(max(int(axis.min() - margin), 0), side - 1),
            min(max(int(axis.max() + margin + 1), 1), side),
        )
        for axis, side in zip(points.T, page_shape, strict=True)
    )
    return top, left, bottom, right


def turn_step(rotation: float, by_examiner: bool = False) -> Step:
    """The step that records this turn of the page."""
    return Step(TURN, TURNED(degrees=round(float(rotation), 1), by_examiner=by_examiner))
