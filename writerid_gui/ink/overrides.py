"""The examiner's regions, brushes and ink colours, as masks over the page."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, Mask, Point
from writerid_gui.errors import WriterIdError
from writerid_gui.ink.dictation_sheet import SHEET_STEP, printed_bands
from writerid_gui.ink.paper import Marks
from writerid_gui.ink.preparation import UNDOABLE, Adjustments, Brush, InkColour, Region
from writerid_gui.notes import Note, steps

HUE_TOLERANCE = (0.055, 0.5)
"""For a grey ink, and the further share of a vivid ink's own hue: thin strokes look paler."""
DARKNESS_TOLERANCE = 0.55
"""On a log scale. It parts pencil from black ink."""
STROKE = (5, 5)
"""The pixels over which an ink's colour is averaged."""
Shape = tuple[int, ...]
CLICK_REACH = 12
STROKE_MIDDLE = 0.7
"""The share of the greatest contrast near a click that is the stroke's own colour."""
LEAST_ABSORBED = 0.02


def check(adjustments: Adjustments) -> None:
    """Raises WriterIdError for an override that is out of range."""
    if adjustments.dpi is not None and not 10 <= adjustments.dpi <= 20_000:
        raise WriterIdError(f"A scale of {adjustments.dpi:g} dpi is outside 10 to 20,000.")
    paths = [r.corners for r in adjustments.regions] + [b.path for b in adjustments.brushes]
    numbers = [number for path in paths for point in path for number in point]
    if not np.isfinite([adjustments.rotation or 0, *numbers]).all():
        raise WriterIdError("The rotation, regions and brush strokes must be ordinary numbers.")
    if not -1 <= adjustments.threshold <= 1:
        raise WriterIdError(f"A threshold of {adjustments.threshold:g} is outside -1 to 1.")
    if not all(0 < brush.width <= 10_000 for brush in adjustments.brushes):
        raise WriterIdError("A brush must be from 1 to 10,000 pixels wide.")
    for colour in adjustments.colours:
        if len(colour.rgb) != 3 or not all(0 <= level <= 255 for level in colour.rgb):
            raise WriterIdError("An ink colour is three numbers from 0 to 255.")
    for name in adjustments.undone:
        if name not in UNDOABLE:
            raise WriterIdError(f"“{name}” cannot be undone. These can: {', '.join(UNDOABLE)}.")


@dataclass(frozen=True, eq=False)
class InkChoice:
    exclusions: list[tuple[str, Note, Bytes]]
    """Each with its step's name and detail."""
    insisted: Bytes | None
    """The marks that were brushed in."""
    boxed: bool
    """The examiner has drawn round what is to be used."""

    def allowed(self, mask: Bytes) -> Bytes:
        for *_, unwanted in self.exclusions:
            mask = mask & ~unwanted
        return mask


def choose(adjustments: Adjustments, page: Shape, pixels: Bytes, marks: Marks) -> InkChoice:
    """`page` is the original's shape, of which `pixels` may be a reduction."""
    exclusions, insisted, shape = [], None, marks.mask.shape
    boxed = any(region.include for region in adjustments.regions)
    # An examiner who boxes something there, such as the signature, means it to be examined.
    if not boxed and (bands := printed_bands(pixels)):
        regions = tuple(Region(tuple(map(tuple, band)), include=False) for band in bands)
        printed = _outside_regions(regions, pixels.shape[:2], shape)
        exclusions.append((SHEET_STEP, steps.SHEET_PRINT_LEFT_OUT(), printed))
    if adjustments.regions:
        detail = steps.REGIONS_LEFT_OUT()
        exclusions.append(("Regions", detail, _outside_regions(adjustments.regions, page, shape)))
    if adjustments.colours:
        detail = steps.COLOURS_LEFT_OUT()
        exclusions.append(
            ("Colours", detail, _of_unwanted_colours(adjustments.colours, pixels, marks))
        )
    if adjustments.brushes:
        wanted, unwanted = _brushed(adjustments.brushes, page, shape)
        exclusions = [(name, detail, mask & ~wanted) for name, detail, mask in exclusions]
        exclusions.append(("Brushed out", steps.BRUSHED_OUT(), unwanted))
        insisted = wanted & marks.mask if wanted.any() else None
    return InkChoice(exclusions, insisted, boxed)


def _outside_regions(regions: tuple[Region, ...], page: Shape, shape: Shape) -> Bytes:
    excluded = np.full(shape, any(region.include for region in regions), np.uint8)
    for region in sorted(regions, key=lambda region: not region.include):
        if region.corners:
            cv2.fillPoly(excluded, [_placed(region.corners, page, shape)], (not region.include,))
    return excluded


def _brushed(brushes: tuple[Brush, ...], page: Shape, shape: Shape) -> tuple[Bytes, Bytes]:
    """What is brushed in, and what is brushed out."""
    last = np.zeros(shape, np.uint8)
    for brush in brushes:
        if brush.path:
            path = _placed(brush.path[:1] + brush.path, page, shape)
            width = max(1, round(brush.width * shape[1] / page[1]))
            cv2.polylines(last, [path], False, (1 if brush.include else 2,), width)
    return (last == 1).view(np.uint8), (last == 2).view(np.uint8)


def _of_unwanted_colours(colours: tuple[InkColour, ...], pixels: Bytes, marks: Marks) -> Bytes:
    rows, columns = np.nonzero(marks.mask)
    paper = _paper_colour(pixels)
    inks = _stroke_colours(pixels, marks.darkness * marks.mask, rows, columns)

    def like(keep: bool) -> Mask:
        chosen = [_is_like(inks, c.rgb, paper) for c in colours if c.keep == keep]
        return np.any(chosen, axis=0) if chosen else np.full(len(rows), keep)

    unwanted = np.zeros(marks.mask.shape, np.float32)
    unwanted[rows, columns] = np.where(like(keep=False) | ~like(keep=True), 1, -1)
    return np.asarray(cv2.blur(unwanted, STROKE) > 0).view(np.uint8)


def ink_colour_at(pixels: Bytes, point: Point, reach: int = CLICK_REACH) -> tuple[int, int, int]:
    """The colour of the stroke nearest to a click."""
    row, column = (int(np.clip(point[axis], 0, pixels.shape[axis] - 1)) for axis in (0, 1))
    near = pixels[max(row - reach, 0) : row + reach, max(column - reach, 0) : column + reach]
    count = near.shape[0] * near.shape[1]
    colours = np.broadcast_to(near.reshape(count, -1), (count, 3))
    contrast = np.abs(colours - _paper_colour(pixels)).sum(axis=1)
    red, green, blue = colours[contrast >= STROKE_MIDDLE * contrast.max()].mean(axis=0)
    return round(red), round(green), round(blue)


def _paper_colour(pixels: Bytes) -> Floats:
    return np.broadcast_to(np.median(pixels[::16, ::16], axis=(0, 1)) + 1, 3)


def _stroke_colours(pixels: Bytes, darkness: Bytes, rows: Integers, columns: Integers) -> Floats:
    """Weighted towards the middle of the stroke, since its edges are mixed with paper."""
    weights = (darkness.astype(np.float32) / 255) ** 3
    total = cv2.blur(weights, STROKE)[rows, columns] + 1e-9
    channels = cv2.split(pixels) if pixels.ndim == 3 else (pixels,)
    means = [cv2.blur(weights * channel, STROKE)[rows, columns] / total for channel in channels]
    return np.broadcast_to(np.column_stack(means), (len(rows), 3))


def _is_like(inks: Floats, rgb: tuple[int, int, int], paper: Floats) -> Mask:
    absorbed = np.abs(1 - np.vstack([rgb, inks]) / paper) + LEAST_ABSORBED
    darkness = absorbed.sum(axis=1)
    hues = absorbed / darkness[:, None]
    tolerance = HUE_TOLERANCE[0] + HUE_TOLERANCE[1] * np.linalg.norm(hues[0] - 1 / 3)
    same_hue = np.linalg.norm(hues[1:] - hues[0], axis=1) < tolerance
    return np.asarray(same_hue & (np.abs(np.log(darkness[1:] / darkness[0])) < DARKNESS_TOLERANCE))


def _placed(points: tuple[Point, ...], page: Shape, shape: Shape) -> Integers:
    """As OpenCV takes them, in an image of this shape."""
    places = np.clip(np.array(points) * shape / page, -1e5, 1e5)
    return np.asarray(places[:, ::-1].round(), np.int32)
