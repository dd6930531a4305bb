"""From a page to the edges of its handwriting alone, one named stage after another."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink import shapes
from writerid_gui.ink.handwriting import Layer
from writerid_gui.ink.level import levelling_turn, turned
from writerid_gui.ink.machine_print import printed_shapes
from writerid_gui.ink.outlines import Edges, Outlines, smooth_edges, trace
from writerid_gui.ink.paper import find_marks
from writerid_gui.ink.preparation import Region, Step
from writerid_gui.ink.ruling import remove_ruling
from writerid_gui.ink.sheet import find_sheet
from writerid_gui.ink.stamps import coloured_marks

LONGEST_SIDE = 4400
"""Finer scans are reduced by a whole factor: 300 dpi holds all the detail that is matched."""
MOST_SHAPES = 30_000
LEAST_ROUGH_SIZE = 6
SAMPLING = 24
"""Edges are smoothed and sampled at this fraction of the rough size."""


@dataclass(eq=False)
class Trail:
    """The marks still under consideration, and the record of what was taken away."""

    mask: Bytes
    steps: list[Step] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)

    def note(self, name: str, detail: str, shown: Bytes) -> None:
        self.steps.append(Step(name, detail))
        self.layers.append(Layer(name, shown.view(np.bool_)))

    def remove(self, name: str, detail: str, unwanted: Bytes) -> None:
        removed = self.mask & unwanted
        if removed.any():
            self.mask = self.mask ^ removed
            self.note(name, detail, removed)

    def remove_shapes(self, name: str, detail: str, outlines: Outlines, which: Mask) -> Outlines:
        if not which.any():
            return outlines
        self.remove(name, detail, outlines.only(which).painted(self.mask.shape))
        return outlines.only(~which)


@dataclass(frozen=True, eq=False)
class Cleaned:
    """All lengths are in the pixels of `trail.mask`."""

    trail: Trail
    edges: Edges
    rough_size: float
    turn: float | None
    """The levelling turn, where cleaning has already found it."""
    flatten: Floats | None


def clean(pixels: Bytes, regions: tuple[Region, ...]) -> Cleaned:
    """Raises NoHandwritingError, naming the cause, where nothing is left."""
    page_shape = pixels.shape[:2]
    pixels = _reduced(pixels)
    marks = find_marks(pixels if pixels.ndim == 2 else _grey(pixels))
    trail = Trail(marks.mask)
    light = "Evened out shadow and paper tint" if marks.unevenness > 0.15 else "Removed paper tint"
    trail.note("Ink", f"{light}, and separated every mark from the paper.", marks.mask)

    sheet = find_sheet(marks.paper)
    if sheet.outside is not None:
        outside = cv2.resize(sheet.outside, trail.mask.shape[::-1], interpolation=cv2.INTER_NEAREST)
        detail = "Left out borders, holes and whatever lies around the sheet."
        trail.remove("Surround", detail, np.asarray(outside))

    unruled = trail.mask.copy()
    if lines := remove_ruling(unruled, marks.darkness):
        detail = (
            f"Removed {lines} ruled or boxing line{'s' * (lines > 1)}, keeping crossing strokes."
        )
        trail.remove("Ruling", detail, unruled ^ 1)

    if regions:
        detail = "Left out the ink that the examiner's regions exclude."
        trail.remove("Regions", detail, _excluded(regions, page_shape, trail.mask.shape))

    nothing = "The chosen region holds no handwriting." if regions else _BLANK
    outlines, edges, size = _letters(trail, trace(trail.mask), nothing)
    turn: float | None = levelling_turn(edges.points, size)
    level_boxes = shapes.boxes_of(
        turned(edges.points, turn or 0), edges.shapes, outlines.shape_count
    )
    lengths = shapes.perimeters(outlines)
    printed = printed_shapes(trail.mask, shapes.pixel_boxes(outlines), level_boxes, lengths)
    if printed.any():
        if lengths[~printed].sum() < min(0.06 * lengths.sum(), 400 * size):
            raise NoHandwritingError(_ONLY_PRINT)
        detail = f"Removed {printed.sum()} machine-printed characters."
        outlines = trail.remove_shapes("Print", detail, outlines, printed)
        (_, edges, size), turn = _letters(trail, outlines, _ONLY_PRINT), None

    if pixels.ndim == 3 and (stamps := coloured_marks(pixels, trail.mask)) is not None:
        trail.remove("Stamps", "Removed stamps or corrections in a second colour of ink.", stamps)
        (_, edges, size), turn = _letters(trail, trace(trail.mask), nothing), None
    return Cleaned(trail, edges, size, turn, sheet.flatten)


_BLANK = "No handwriting was found: the page is blank, or its marks are too faint or too small."
_ONLY_PRINT = (
    "The page holds machine print, and too little handwriting to tell from it. If there is a "
    "short handwritten note, draw a region around it."
)
_DIRT = "Specks and blots"


def _letters(trail: Trail, outlines: Outlines, nothing: str) -> tuple[Outlines, Edges, float]:
    """Drop specks and blots, and sample the edges of what is left."""
    if not outlines.shape_count or (size := shapes.rough_size(outlines)) < LEAST_ROUGH_SIZE:
        raise NoHandwritingError(nothing)
    dirt = shapes.specks(outlines, size)
    if (~dirt).sum() > MOST_SHAPES:
        raise NoHandwritingError("This looks like a picture or a pattern, not a written page.")
    step = size / SAMPLING
    edges = smooth_edges(outlines, trail.mask, max(step, 1.0), step)
    if len(edges.points) < SAMPLING:
        raise NoHandwritingError(nothing)
    dirt |= shapes.blots(edges, outlines.shape_count)
    if dirt.all():
        raise NoHandwritingError(nothing)
    earlier = [layer.mask for layer in trail.layers if layer.name == _DIRT]
    if earlier and dirt.any():
        removed = outlines.only(dirt).painted(trail.mask.shape) & trail.mask
        earlier[0] |= removed.view(np.bool_)
        trail.mask = trail.mask ^ removed
        return outlines.only(~dirt), edges.only(~dirt), size
    detail = "Removed marks too small or too thick to be pen strokes."
    return trail.remove_shapes(_DIRT, detail, outlines, dirt), edges.only(~dirt), size


def _grey(colour: Bytes) -> Bytes:
    return np.asarray(cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY))


def _reduced(pixels: Bytes) -> Bytes:
    rows, columns = pixels.shape[:2]
    if min(rows, columns) < 2 * LEAST_ROUGH_SIZE:
        raise NoHandwritingError("The image is too small to hold any handwriting.")
    factor = min(-(-max(rows, columns) // LONGEST_SIDE), max(1, min(rows, columns) // 100))
    if factor == 1:
        return pixels
    whole = pixels[: rows - rows % factor, : columns - columns % factor]
    size = (columns // factor, rows // factor)
    return np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_AREA))


def _excluded(regions: tuple[Region, ...], page: tuple[int, ...], shape: tuple[int, ...]) -> Bytes:
    excluded = np.full(shape, any(region.include for region in regions), np.uint8)
    for region in sorted(regions, key=lambda region: not region.include):
        corners = np.clip(np.array(region.corners).reshape(-1, 2) * shape / page, -1e5, 1e5)
        if len(corners):
            cv2.fillPoly(
                excluded, [corners[:, ::-1].round().astype(np.int32)], (not region.include,)
            )
    return excluded
