"""One signature, lifted from its page."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from writerid_gui.arrays import Box, Bytes, Floats
from writerid_gui.matching.sketch import Sketch
from writerid_gui.scans.page import MM_PER_INCH
from writerid_gui.studies.signatures.line_quality import LineQuality
from writerid_gui.studies.signatures.pen_path import PenPath

FINEST_PEN = 2.5
"""In the original's pixels. A finer line shows its course, but not its quality."""


@dataclass(frozen=True, eq=False)
class LiftedSignature:
    """Its pictures and path share one frame, in which the signature line is level."""

    box: Box
    """In the original's pixels."""
    original: Bytes
    """The page about it, untouched."""
    mask: Bytes
    """1 on its own ink, without line, print or stamp."""
    darkness: Bytes
    path: PenPath
    zoom: float
    """The frame's pixels to one of the original's."""
    dpi: float | None
    """Of the original, where it can be believed. It serves the ruler, and never a score."""
    line: float | None
    """The row of the printed line that it was signed on, if any."""
    has_greys: bool
    boxed: bool
    """Whether the examiner has said that it is a signature."""

    @property
    def pixels_per_mm(self) -> float | None:
        return self.dpi and self.dpi * self.zoom / MM_PER_INCH

    @property
    def frame(self) -> Box:
        return 0, 0, self.mask.shape[0], self.mask.shape[1]

    @cached_property
    def centre(self) -> Floats:
        return np.asarray(self.path.points.mean(axis=0))

    @cached_property
    def radius(self) -> float:
        """The root mean square distance of its path from its centre."""
        return float(np.hypot(*self.path.points.std(axis=0)))

    @cached_property
    def quality(self) -> LineQuality:
        return LineQuality(self.path, self.radius)

    @property
    def shows_line_quality(self) -> bool:
        return self.has_greys and self.path.pen / self.zoom >= FINEST_PEN

    @cached_property
    def sketch(self) -> Sketch:
        """For the detector of copies."""
        return Sketch.of_ink(self.mask.view(np.bool_))
