"""A page with its faint marks deepened, for viewing only."""

import cv2
import numpy as np

from writerid_gui.gui.widgets.pyramid import Pyramid

GREATEST_GAIN = 6.0


def deepened(pyramid: Pyramid, amount: float) -> Pyramid:
    """`amount` runs from 0 to 1. The paper turns white, so that only marks are deepened."""
    smallest = np.atleast_3d(pyramid.levels[-1])
    paper = np.percentile(smallest, 70, axis=(0, 1)) + 1
    darkness = 1 - np.arange(256)[:, None] / paper
    table = np.clip(250 * (1 - darkness * GREATEST_GAIN**amount), 0, 255).astype(np.uint8)
    return Pyramid(tuple(np.asarray(cv2.LUT(level, table[None])) for level in pyramid.levels))
