"""The descriptor is of the writing with its slant and width taken out."""

import math

import cv2
import numpy as np
import pytest

from writerid_gui import api
from writerid_gui.ink.posture import measured_posture, straightened
from writerid_gui.ink.strokes import STEP, Posture, Strokes
from writerid_gui.notes.observations import LEANS, WIDTH

POSES = [(0.5, 1), (-0.6, 1), (0, 1.4), (0.3, 0.7)]
"""A shear to the right, after a widening."""


def loops(slant, width):
    """A row of rings, traced at even steps once they have been widened and sheared."""
    turns = np.linspace(0, 2 * np.pi, 4000)
    rows = 60 * np.sin(turns)
    columns = 60 * width * np.cos(turns) - slant * rows
    along = np.r_[0, np.hypot(np.diff(rows), np.diff(columns)).cumsum()]
    ring = np.column_stack(
        [np.interp(np.arange(0, along[-1], STEP), along, x) for x in (rows, columns)]
    )
    down, across = np.gradient(ring, axis=0).T / STEP
    spine = np.vstack([ring + np.array((0, 300 * n)) for n in range(12)])
    normals = np.tile(np.column_stack([-across, down]), (12, 1))
    return Strokes(spine.astype("f4"), normals.astype("f4"), STEP)


@pytest.mark.parametrize(("slant", "width"), POSES)
def test_a_known_shear_and_stretch_are_recovered(slant, width):
    plain, posed = measured_posture(loops(0, 1)), measured_posture(loops(slant, width))
    assert (plain.slant, posed.slant) == pytest.approx((0, slant), abs=0.02)
    assert math.exp(2 * (posed.stretch - plain.stretch)) == pytest.approx(width, rel=0.02)


@pytest.mark.parametrize(("slant", "width"), POSES)
def test_taking_them_out_leaves_rings(slant, width):
    posed = loops(slant, width)
    posture = Posture(slant, math.log(width) / 2)
    upright, source = straightened(Strokes(posed.spine, posed.normals, STEP, None, posture))
    first = upright.spine[source < len(posed.spine) // 12]
    radii = np.linalg.norm(first - first.mean(axis=0), axis=1)
    assert radii == pytest.approx(60 * width**0.5, rel=0.05)


@pytest.mark.parametrize(("slant", "width", "observed"), [(-0.6, 1, LEANS), (0, 0.6, WIDTH)])
def test_a_disguised_page_keeps_its_support_and_the_difference_is_observed(
    samples, samples_by, slant, width, observed
):
    pixels = samples["letter"].page.pixels
    rows, columns = pixels.shape[:2]
    size = round(width * columns + abs(slant) * rows), rows
    posing = np.array([(width, -slant, max(slant, 0) * rows), (0, 1, 0)])
    posed = cv2.warpAffine(pixels, posing, size, borderMode=cv2.BORDER_REPLICATE)
    plain, disguised = (
        api.compare(None, one, samples_by(7))
        for one in (samples["letter"], api.prepare(api.Page(posed)))
    )
    assert disguised.log10_lr > 2
    assert not plain.observations
    assert [note.kind for note in disguised.observations] == [observed]
