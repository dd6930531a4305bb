"""The marks that are taken for handwriting, at some point in a page's cleaning."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from writerid_gui.arrays import Bytes, Mask
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink import shapes
from writerid_gui.ink.outlines import Edges, Outlines, smooth_edges, trace

ROUGH_SAMPLING = 14
"""Edge points to a typical mark's narrower side."""
LEAST_ROUGH_SIZE = 6
EDGE_PER_LETTER = 4.9
"""In rough sizes."""
TOO_LITTLE = "There is too little handwriting to compare: less than two letters."


@dataclass(frozen=True, eq=False)
class Letters:
    """Lengths are in the pixels of `mask`."""

    mask: Bytes
    """It holds these marks, and perhaps others that have been dropped."""
    outlines: Outlines
    rough_edges: Edges
    rough_size: float

    @classmethod
    def of(cls, mask: Bytes, outlines: Outlines | None = None) -> "Letters":
        """All the mask's marks, unless `outlines` chooses some."""
        outlines = trace(mask) if outlines is None else outlines
        if (size := shapes.size_of_letters(outlines)) >= LEAST_ROUGH_SIZE:
            edges = smooth_edges(outlines, mask, size / ROUGH_SAMPLING)
            if len(edges.points) >= ROUGH_SAMPLING:
                return cls(mask, outlines, edges, size)
        raise NoHandwritingError(TOO_LITTLE)

    def without(self, marks: Mask) -> "Letters":
        """Less a few whole marks, which spares tracing the rest again."""
        edges = self.rough_edges.only(~marks[self.rough_edges.shapes])
        if len(edges.points) < ROUGH_SAMPLING:
            raise NoHandwritingError(TOO_LITTLE)
        edges = replace(edges, shapes=(np.cumsum(~marks) - 1)[edges.shapes])
        return Letters(self.mask, self.outlines.only(~marks), edges, self.rough_size)

    @cached_property
    def pen(self) -> float:
        return shapes.pen_width(self.rough_edges)

    @property
    def length(self) -> float:
        """Of all the strokes."""
        return len(self.rough_edges.points) * self.rough_edges.step / 2

    def painted(self) -> Bytes:
        return self.outlines.painted(self.mask)
