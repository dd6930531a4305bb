"""From a page to the outlines of its handwriting alone, one named stage after another."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink import shapes
from writerid_gui.ink.level import levelling_turn, turned
from writerid_gui.ink.machine_print import printed_shapes
from writerid_gui.ink.outlines import Edges, Outlines, boxes_of, smooth_edges, trace
from writerid_gui.ink.paper import Marks, faint_marks, find_marks, is_dithered
from writerid_gui.ink.preparation import Region
from writerid_gui.ink.ruling import without_ruling
from writerid_gui.ink.sheet import find_sheet
from writerid_gui.ink.stamps import coloured_marks
from writerid_gui.ink.trail import Trail

LONGEST_SIDE = 4400
"""Finer scans are reduced by a whole factor: 300 dpi holds all the detail that is matched."""
SMALL_WRITING = 20
"""Below this rough size in pixels, the page is doubled so that grey edges place the outline."""
MOST_SHAPES = 30_000
LEAST_ROUGH_SIZE = 6
ROUGH_SAMPLING = 14

_BLANK = "No handwriting was found: the page is blank, or its marks are too faint or too small."
_ONLY_PRINT = (
    "The page holds machine print, and too little handwriting to tell from it. If there is a "
    "short handwritten note, draw a region around it."
)


@dataclass(frozen=True, eq=False)
class Letters:
    """The marks that may be handwriting. Lengths are in the pixels of `mask`."""

    mask: Bytes
    """It holds these marks, and perhaps others that have been dropped."""
    outlines: Outlines
    rough_edges: Edges
    rough_size: float
    turn: float

    def painted(self) -> Bytes:
        return self.outlines.painted(self.mask)


@dataclass(frozen=True, eq=False)
class Cleaned:
    trail: Trail
    letters: Letters
    flatten: Floats | None


def clean(pixels: Bytes, regions: tuple[Region, ...]) -> Cleaned:
    """Raises NoHandwritingError, naming the cause, where nothing is left."""
    if is_dithered(pixels):
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), 1.3))
    page_shape, pixels = pixels.shape[:2], _reduced(pixels)
    trail, marks, mask, flatten = _lift(pixels, regions, page_shape)
    outlines = trace(mask)
    nothing = "The chosen region holds no handwriting." if regions else _BLANK
    if (size := shapes.rough_size(outlines)) < LEAST_ROUGH_SIZE:
        raise NoHandwritingError(nothing)
    if size < SMALL_WRITING and 2 * max(mask.shape) <= LONGEST_SIDE:
        pixels = np.asarray(cv2.resize(pixels, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC))
        mask = _enlarged(pixels, marks.mask, mask)
        outlines = trace(mask)
        if flatten is not None:
            flatten = np.diag([2, 2, 1]) @ flatten @ np.diag([0.5, 0.5, 1])
    letters = _without_print(trail, _without_dirt(trail, mask, outlines, nothing))
    letters = _without_stains(trail, letters, marks.peaks)
    if pixels.ndim == 3:
        letters = _without_stamps(trail, letters, pixels)
    return Cleaned(trail, letters, flatten)


def _lift(
    pixels: Bytes, regions: tuple[Region, ...], page_shape: tuple[int, ...]
) -> tuple[Trail, Marks, Bytes, Floats | None]:
    """The stages that work on pixels."""
    trail, marks = Trail(), find_marks(_grey(pixels))
    light = "Evened out shadow and paper tint" if marks.unevenness > 0.15 else "Removed paper tint"
    mask = found = marks.mask
    trail.note("Ink", f"{light}, and separated every mark from the paper.", lambda: found)

    sheet = find_sheet(marks.paper)
    if sheet.outside is not None:
        outside = cv2.resize(sheet.outside, mask.shape[::-1], interpolation=cv2.INTER_NEAREST)
        detail = "Left out borders, holes and whatever lies around the sheet."
        mask = trail.remove("Surround", detail, mask, np.asarray(outside))

    ruled = mask
    unruled, lines = without_ruling(ruled, marks.darkness)
    if lines:
        detail = "Removed ruled lines or boxes, keeping the strokes that cross them."
        trail.note("Ruling", detail, lambda: ruled ^ unruled)
    mask = unruled

    if regions:
        detail = "Left out the ink that the examiner's regions exclude."
        mask = trail.remove("Regions", detail, mask, _excluded(regions, page_shape, mask.shape))
    return trail, marks, mask, sheet.flatten


def _without_dirt(trail: Trail, mask: Bytes, outlines: Outlines, nothing: str) -> Letters:
    name, detail = "Specks and blots", "Removed marks too small, stray or thick to be pen strokes."
    if (size := shapes.rough_size(outlines)) < LEAST_ROUGH_SIZE:
        raise NoHandwritingError(nothing)
    outlines = trail.drop(name, detail, mask, outlines, shapes.specks(outlines, size))
    if outlines.shape_count > MOST_SHAPES:
        raise NoHandwritingError("This looks like a picture or a pattern, not a written page.")
    edges = smooth_edges(outlines, mask, size / ROUGH_SAMPLING)
    if len(edges.points) and (blots := shapes.blots(edges, outlines.shape_count)).any():
        outlines = trail.drop(name, detail, mask, outlines, blots)
        edges = smooth_edges(outlines, mask, size / ROUGH_SAMPLING)
    if len(edges.points) < ROUGH_SAMPLING:
        raise NoHandwritingError(nothing)
    return Letters(mask, outlines, edges, size, levelling_turn(edges.points, size))


def _without_print(trail: Trail, letters: Letters) -> Letters:
    outlines, edges = letters.outlines, letters.rough_edges
    level_boxes = boxes_of(turned(edges.points, letters.turn), edges.shapes, outlines.shape_count)
    lengths = outlines.perimeters
    printed = printed_shapes(letters.mask, outlines.boxes, level_boxes, lengths)
    if not printed.any():
        return letters
    if lengths[~printed].sum() < min(0.06 * lengths.sum(), 400 * letters.rough_size):
        raise NoHandwritingError(_ONLY_PRINT)
    detail = f"Removed {printed.sum()} machine-printed characters."
    written = trail.drop("Print", detail, letters.mask, outlines, printed)
    return _without_dirt(trail, letters.mask, written, _ONLY_PRINT)


def _without_stains(trail: Trail, letters: Letters, peaks: Bytes) -> Letters:
    """After the print has gone, so that pencil on a printed form is not taken for a stain."""
    faint = faint_marks(peaks, letters.rough_edges.points[::3], letters.mask.shape)
    if faint is None:
        return letters
    detail = "Removed marks much fainter than the writing, such as stains and show-through."
    mask = trail.remove("Faint marks", detail, letters.painted(), faint)
    return _without_dirt(trail, mask, trace(mask), _BLANK)


def _without_stamps(trail: Trail, letters: Letters, pixels: Bytes) -> Letters:
    edges = letters.rough_edges
    middles = edges.points[::5] + edges.normals[::5] * (shapes.pen_width(edges) / 2)
    stamps = coloured_marks(pixels, middles, letters.painted)
    if stamps is None:
        return letters
    detail = "Removed stamps or corrections in a second colour of ink."
    mask = trail.remove("Stamps", detail, letters.painted(), stamps)
    return _without_dirt(trail, mask, trace(mask), _BLANK)


def _enlarged(doubled: Bytes, found: Bytes, kept: Bytes) -> Bytes:
    """The marks that were `kept` of those `found`, cut afresh from the page at twice the size."""
    allowed = cv2.dilate(kept, np.ones((3, 3), np.uint8)) & ~(found ^ kept)
    allowed = cv2.resize(allowed, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    return np.asarray(find_marks(_grey(doubled)).mask & allowed, np.uint8)


def _grey(pixels: Bytes) -> Bytes:
    return pixels if pixels.ndim == 2 else np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))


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
