"""A drawn page on which to load or compile every kernel before the first real one arrives."""

import cv2
import numpy as np

from writerid_gui.ink import pens
from writerid_gui.ink.finder import painted, survey
from writerid_gui.ink.outlines import trace
from writerid_gui.ink.paper import find_marks
from writerid_gui.ink.preparation import NOT_HANDWRITING, Adjustments
from writerid_gui.ink.tones import grey_of
from writerid_gui.scans.page import Page


def practice_page() -> tuple[Page, Adjustments]:
    """Runs the kernels that only some pages need. Normalising the result runs the rest."""
    pixels = np.full((260, 900), 250, np.uint8)
    along = np.arange(900)
    loops = 20 + along * 0.9 + 14 * np.cos(along / 5), 150 + (14 + along % 7) * np.sin(along / 5)
    cv2.polylines(pixels, [np.column_stack(loops).astype(np.int32)], False, (0,), 3)
    pixels[220:222] = 0
    marks = find_marks(grey_of(np.dstack([pixels] * 3)))
    if surveyed := survey(pixels, marks, marks.mask, trace(marks.mask), 30):
        painted(surveyed, surveyed.edges.points[:, 1] < 400)
        pens.gaps(surveyed.edges, 3.0)
    return Page(pixels), Adjustments(undone=NOT_HANDWRITING)
