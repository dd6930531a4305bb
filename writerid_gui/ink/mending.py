"""Give the handwriting back what a coarse scan, a shaken camera or a poor pen took from it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.ink import fax, pens, shapes
from writerid_gui.ink.blur import Blur, find_blur, sharpened
from writerid_gui.ink.hairlines import hairlines
from writerid_gui.ink.letters import Letters
from writerid_gui.ink.paper import Marks, find_marks
from writerid_gui.ink.preparation import BLUR, GAPS, HAIRLINES, MARKER_PEN
from writerid_gui.ink.trail import Painter, Trail, resized
from writerid_gui.notes import steps

SMALL_WRITING = 20
"""Below this rough size in pixels, the page is enlarged so that grey edges place the outline."""
LARGEST_ENLARGED = 4400
RESOLVED = 2.7
"""In the scan's pixels. Beside a narrower stroke, faint ridges come of compression."""
SKIPPING = 2.3
"""Gaps, and fragments, to a hundred pen widths of stroke. Dots and near misses make fewer."""
BY_CHANCE = 3
"""Among a few letters, this many gaps or fragments are no sign of anything."""
FRAGMENT = 8
"""The longest outline of one, in pen widths."""
CROWDED = 0.3
"""The pen's width over the rough size, beyond which every stroke's end is near another."""
CLOGGED, BLOB = 0.2, 1.6
"""With this share of the edge on blobs so many pens wide, the pen is giving too much ink."""
USUAL_PEN, MARKER = 0.17, 0.28
"""In letter sizes."""
THINNEST = 0.4
"""As a share of the pen's own width."""
LEAST_THINNING = 2
"""In pixels, before any enlarging. Less is the scan's coarseness, and not the pen's."""


@dataclass(frozen=True)
class Faults:
    """As measured before mending. Lengths are in the pixels of the mended letters."""

    blur: float = 0.0
    shaken: bool = False
    gaps: float = 0.0
    """To a hundred pen widths of stroke."""
    coarseness: float = 1.0
    """The rows of the scan to each true one, where a fax was enlarged."""


@dataclass(eq=False)
class Mending:
    trail: Trail
    marks: Marks
    letters: Letters
    barred: Painter
    """Where no ink may be added: on ruling, print and pictures, and outside the chosen regions."""
    threshold: float
    is_screened: bool
    """Its greys are smoothed dots, so its softness and faint ridges are not the pen's."""
    reduction: float
    """The scan's own pixels to one of these."""

    def mend(self) -> Faults:
        two_toned = self.marks.two_toned
        coarseness = fax.coarseness_of(self.letters) if two_toned else 1.0
        if coarseness > 1 and self.trail.note(BLUR, steps.FAX_SMOOTHED()):
            self.marks = find_marks(fax.smoothed(self.letters.painted(), coarseness))
            self.letters = Letters.of(self.marks.mask)
        is_resolved = self.letters.pen * self.reduction >= RESOLVED
        zoom = self._enlarge()
        blur = None
        if not (two_toned or self.is_screened):
            blur = self._sharpen(zoom)
            if is_resolved and not (blur and blur.shaken):
                self._follow_hairlines()
        gaps = self._bridge_gaps()
        return Faults(blur.length if blur else 0.0, bool(blur and blur.shaken), gaps, coarseness)

    def _enlarge(self) -> int:
        """Enlarges small writing, and gives the factor."""
        darkness, size = self.marks.darkness, self.letters.rough_size
        zoom = min(math.ceil(SMALL_WRITING / size), LARGEST_ENLARGED // max(darkness.shape))
        if zoom < 2:
            return 1
        larger = cv2.resize(darkness, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
        self._cut_afresh(np.asarray(larger), reach=zoom)
        return zoom

    def _barred(self) -> Bytes:
        return resized(self.barred(), self.marks.mask.shape)

    def _cut_afresh(self, darkness: Bytes, reach: int) -> None:
        """Take the ink from a better picture, within `reach` pixels of where it was."""
        self.marks = find_marks(~darkness, self.threshold)
        before = resized(self.letters.painted(), darkness.shape)
        near = cv2.dilate(before, np.ones((2 * reach + 1,) * 2, np.uint8))
        self.letters = Letters.of(self.marks.mask & near & (before | ~self._barred()))

    def _sharpen(self, zoom: int) -> Blur | None:
        darkness, letters = self.marks.darkness, self.letters
        blur = find_blur(darkness, letters.rough_edges, letters.rough_size, zoom)
        undone = steps.SHAKE_UNDONE if blur and blur.shaken else steps.DEFOCUS_UNDONE
        if blur and self.trail.note(BLUR, undone()):
            self._cut_afresh(sharpened(darkness, blur), reach=round(blur.length))
        return blur

    def _follow_hairlines(self) -> None:
        letters = self.letters
        whole, detail = hairlines(self.marks, letters, self._barred), steps.HAIRLINES_FOLLOWED()
        if whole is not None and self.trail.note(
            HAIRLINES, detail, lambda: whole ^ letters.painted()
        ):
            self.letters = Letters.of(whole)

    def _bridge_gaps(self) -> float:
        letters = self.letters

        def rate(count: int) -> float:
            return 100 * max(count - BY_CHANCE, 0) * letters.pen / letters.length

        fragments = rate(int((letters.outlines.perimeters < FRAGMENT * letters.pen).sum()))
        if fragments < SKIPPING or letters.pen > CROWDED * letters.rough_size:
            return 0.0
        if np.mean(letters.rough_edges.widths > BLOB * letters.pen) > CLOGGED:
            return 0.0
        pairs = pens.gaps(letters.rough_edges, letters.pen)
        if rate(len(pairs)) < SKIPPING:
            return 0.0
        ink = letters.painted()
        whole = pens.made_whole(ink, pairs, letters.pen, letters.rough_edges.step)
        detail = steps.GAPS_BRIDGED(gaps=len(pairs))
        if self.trail.note(GAPS, detail, lambda: whole & ~ink):
            self.letters = Letters.of(whole)
        return rate(len(pairs))


def thinned(trail: Trail, letters: Letters, letter_size: float, pixel: float) -> Letters:
    """As if a marker's or a broad nib's writing were a ballpoint's. Gives `letters` itself for any
    finer pen. One of its pixels spans `pixel` of the scan's.
    """
    widths = shapes.widths_by_direction(letters.rough_edges)
    excess = widths - np.maximum(USUAL_PEN * letter_size, THINNEST * widths)
    if widths.max() < MARKER * letter_size or excess.max() * min(pixel, 1) < LEAST_THINNING:
        return letters
    ink = letters.painted()
    thin = trail.remove(MARKER_PEN, steps.THINNED(), ink, pens.excess_ink(ink, letters.pen, excess))
    return letters if thin is ink else Letters.of(thin)
