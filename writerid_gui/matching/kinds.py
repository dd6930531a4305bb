"""Which kind of writing a sample is, judged from its ink.

Each axis is the direction in which a descriptor moves when one font writes another script,
capitals or numerals in place of small Latin letters.
"""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats

HALF_STEADY_LETTERS = 16
"""A text this short holds half as much of its kind, and of its writer, as a very long one."""
LEAST_NOISE, NOISE_OF_A_LETTER = 0.05, 0.6
"""Of a gap along one axis, between two samples of one kind: a deviation, and the variance that one
letter adds.
"""
PLAIN_GAP = 0.15
"""Beyond that noise. Real hands move a quarter to a half as far as fonts do."""
ALL_AXES = 1.5
"""Noise along all the axes together is this many times that along the worst one."""


def steadiness(letters: Floats | float) -> Floats:
    """The share of what a very long text shows that this many letters do."""
    return np.asarray(letters / (letters + np.float64(HALF_STEADY_LETTERS)))


def beyond_noise(gaps: Floats, letters: Floats | float, other_letters: Floats) -> Floats:
    """From 0 to 1: how plain these gaps are, between texts of these lengths."""
    variance = NOISE_OF_A_LETTER * (1 / np.maximum(letters, 1) + 1 / np.maximum(other_letters, 1))
    return np.asarray(np.clip((gaps - np.sqrt(LEAST_NOISE**2 + variance)) / PLAIN_GAP, 0, 1))


@dataclass(frozen=True, eq=False)
class KindAxes:
    names: tuple[str, ...]
    axes: Floats
    """(kinds, SHAPE_LENGTH), scaled so that the fonts move by 1 along each."""
    latin: Floats
    """The mean direction of the built-in writers' shapes, less the part that a mirror keeps."""
    usual_latin: float
    """How nearly most of those writers point that way."""

    def places(self, shapes: Floats, letters: Floats) -> Floats:
        """(samples, kinds): where these samples lie, as if each were a long text."""
        faded = np.sqrt(steadiness(np.maximum(letters, 1)))
        return np.asarray(np.dot(shapes, self.axes.T) / faded[:, None])


def kind_gaps(mine: Floats, my_letters: Floats | float, theirs: Floats, letters: Floats) -> Floats:
    """From 0 to 1, for each of `theirs` places: how plainly it is of another kind than mine."""
    return beyond_noise(np.linalg.norm(theirs - mine, axis=-1) / ALL_AXES, my_letters, letters)
