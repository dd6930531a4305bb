"""Find the signatures on a page, and lift each from its line, print and stamp."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from scipy.sparse.csgraph import connected_components

from writerid_gui.arrays import Box, Bytes, Floats, Integers, Mask
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink import network, overrides
from writerid_gui.ink.cleaning import reduced_for_reading
from writerid_gui.ink.normalise import SCREEN_DPIS
from writerid_gui.ink.paper import Marks, find_marks
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.ink.ruling import RuledLine, without_lines
from writerid_gui.ink.tones import grey_of, made_positive
from writerid_gui.scans.page import MM_PER_INCH, Page
from writerid_gui.studies.signatures.pen_path import follow
from writerid_gui.studies.signatures.signature import LiftedSignature
from writerid_gui.studies.signatures.stationery import (
    SortedMarks,
    printed_lines,
    rows_of_print,
    sort_marks,
    straightened,
)
from writerid_gui.studies.signatures.unprinting import without_box_sides, without_print

WORD_GAP, LINE_GAP = 2.2, 0.25
"""In the height of a typical mark: the gaps within one signature."""
STRAY_GAPS, SPECK_REACH = (1.0, 3.0), 0.25
"""Down and across to an initial or an underline, and the share of that to a dot."""
MINOR = 0.3
"""With less than this share of a neighbour's ink, marks are a part of it."""
SHORTEST = 15
"""In pen widths of line. Less is a tick or a blot."""
MOST_MARKS, MOST_SIGNATURES, MOST_WORDS = 1500, 60, 3
PEN_RANGE, USUAL_PEN = (3.0, 8.0), 5.0
"""In pixels. Outside the range, the frame is scaled to the usual."""
PLAUSIBLE_PEN_MM = (0.12, 1.5)
MARGIN = 6
"""In pen widths."""

NO_SIGNATURE = "No signature was found. If there is one, draw a box around it."
_UNADJUSTED = Adjustments()


@dataclass(frozen=True, eq=False)
class _Sheet:
    """A page with its marks sorted. All is in the pixels of `pixels`, which may be a reduction."""

    page: Page
    adjustments: Adjustments
    pixels: Bytes
    marks: Marks
    sorted: SortedMarks
    lines: list[RuledLine]
    printed: Mask
    strips: Bytes
    pen: float

    @cached_property
    def underlying(self) -> Bytes:
        """1 along the rows of print and the printed lines."""
        covered = self.strips.copy()
        for line in self.lines:
            points = np.c_[line.start : line.stop, np.rint(line.path[line.start : line.stop])]
            cv2.polylines(
                covered, [points.astype(np.int32)], False, (1,), round(line.thickness) + 2
            )
        return covered


def find_signatures(page: Page, adjustments: Adjustments = _UNADJUSTED) -> list[LiftedSignature]:
    """Every piece of pen work that may be a signature, in reading order. Each region
    that the examiner has included holds one. Raises NoHandwritingError if there is none.
    """
    overrides.check(adjustments)
    reduced = reduced_for_reading(page.pixels)
    pixels = made_positive(reduced)
    marks = find_marks(grey_of(pixels), adjustments.threshold)
    across, down = printed_lines(marks)
    mask = without_lines(marks.mask, marks.darkness, across, down)
    if (sorted_marks := sort_marks(pixels, marks, mask)) is None:
        raise NoHandwritingError(NO_SIGNATURE)
    printed, strips = rows_of_print(sorted_marks)
    pen_work = ~printed & (sorted_marks.shares.sum(axis=1) > 0)
    shape = page.pixels.shape[:2]
    choice = overrides.choose(adjustments, shape, reduced, marks)
    ink = choice.allowed(pen_work[sorted_marks.labels].view(np.uint8))
    if choice.insisted is not None:
        ink, strips = ink | choice.insisted, strips & ~choice.insisted
    pen = _pen_width(ink)
    sheet = _Sheet(page, adjustments, pixels, marks, sorted_marks, across, printed, strips, pen)
    if boxed := [Adjustments((region,)) for region in adjustments.regions if region.include]:
        parts = [overrides.choose(one, shape, reduced, marks).allowed(ink) for one in boxed]
    else:
        groups = _groups(sorted_marks, pen_work, pen, down)
        if not (printed.any() or down) and _are_one_row([sorted_marks.boxes[g] for g in groups]):
            groups = [np.any(groups, axis=0)]
        parts = [ink & group[sorted_marks.labels] for group in groups[:MOST_SIGNATURES]]
    lifted = [one for part in parts if (one := _lift(sheet, part)) is not None]
    if not lifted:
        raise NoHandwritingError(NO_SIGNATURE)
    return _in_reading_order(lifted)


def _in_reading_order(signatures: list[LiftedSignature]) -> list[LiftedSignature]:
    """A signature is in the row of an earlier one that reaches below its middle."""
    rows: list[list[LiftedSignature]] = []
    for one in sorted(signatures, key=lambda one: one.box):
        if not rows or (one.box[0] + one.box[2]) / 2 > rows[-1][0].box[2]:
            rows.append([])
        rows[-1].append(one)
    return [one for row in rows for one in sorted(row, key=lambda one: one.box[1])]


def _pen_width(ink: Bytes) -> float:
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return max(2 * cv2.countNonZero(ink) / max(sum(map(len, outlines)), 1), 1.0)


def _groups(marks: SortedMarks, pen_work: Mask, pen: float, walls: list[RuledLine]) -> list[Mask]:
    """The marks of each signature, the likeliest first."""
    which = np.flatnonzero(pen_work & (marks.areas > pen**2))
    which = which[np.argsort(-marks.areas[which], kind="stable")[:MOST_MARKS]]
    if not len(which):
        return []
    boxes, areas = marks.boxes[which], marks.areas[which]
    sides = (boxes[:, 2:] - boxes[:, :2]).min(axis=1)
    height = max(float(np.quantile(sides, 0.6, weights=areas, method="inverted_cdf")), 8 * pen)
    gaps = np.maximum(boxes[:, None, :2] - boxes[:, 2:], boxes[:, :2] - boxes[:, None, 2:]) / height
    apart = _walled_apart(boxes, walls)
    # A speck joins its nearest stroke, but is no stepping stone to others.
    strokes = areas > 6 * pen**2
    near = (gaps[..., 0] < LINE_GAP) & (gaps[..., 1] < WORD_GAP) & ~apart
    count, group = connected_components(near & strokes & strokes[:, None], directed=False)
    distances = np.where(apart, np.inf, np.hypot(*(gaps / STRAY_GAPS).clip(min=0).T))
    inks = np.bincount(group, areas)
    host = np.arange(count)
    for minor in np.argsort(-inks):
        to_major = np.where(inks[minor] < MINOR * inks[group], distances[group == minor], np.inf)
        reach = 1 if strokes[group == minor].any() else SPECK_REACH
        if to_major.min() < reach:
            host[minor] = host[group[to_major.min(axis=0).argmin()]]
    group = host[group]
    inks = np.bincount(group, areas)
    # The finder takes many a flourish for a drawing, so those count for a little.
    chances = marks.written[which] + 0.2 * marks.shares[which, network.PICTURE] + 0.01
    likely = np.bincount(group, areas * chances)
    chosen = [one for one in np.argsort(-likely) if inks[one] > SHORTEST * pen**2]
    labels = np.arange(len(pen_work))
    return [np.isin(labels, which[group == one]) for one in chosen]


def _are_one_row(groups: list[Integers]) -> bool:
    """Whether a picture holds just two or three words side by side: one name, widely spaced."""
    if not 1 < len(groups) <= MOST_WORDS:
        return False
    tops, lefts = np.array([boxes[:, :2].min(axis=0) for boxes in groups]).T
    bottoms, rights = np.array([boxes[:, 2:].max(axis=0) for boxes in groups]).T
    gaps = np.sort(lefts)[1:] - np.sort(rights)[:-1]
    return bool(tops.max() < bottoms.min() and gaps.max() < (rights - lefts).max())


def _walled_apart(boxes: Integers, walls: list[RuledLine]) -> Mask:
    """For each pair of marks, whether the side of a printed box stands between them."""
    rows, columns = (boxes[:, :2] + boxes[:, 2:]).T / 2
    apart = np.zeros((len(boxes), len(boxes)), np.bool_)
    for wall in walls:
        beside = (wall.start < rows) & (rows < wall.stop)
        left = columns < wall.path[rows.astype(int).clip(wall.start, wall.stop - 1)]
        apart |= beside & beside[:, None] & (left != left[:, None])
    return apart


def _lift(sheet: _Sheet, ink: Bytes) -> LiftedSignature | None:
    if (box := _box_of(ink)) is None:
        return None
    near = _grown(box, round(MARGIN * sheet.pen))
    printed, strips = sheet.printed[sheet.sorted.labels[near]], sheet.strips[near] > 0
    tones = sheet.pixels[near], sheet.marks.darkness[near]
    ink[near] = without_print(ink[near], *tones, printed, strips, sheet.pen)
    if (box := _box_of(ink)) is None:
        return None
    pen = _pen_width(ink[near])
    corners = [end for line in sheet.lines for end in line.ends()]
    corners_near = np.reshape(corners, (-1, 2)) - (near[0].start, near[1].start)
    ink[near] = without_box_sides(ink[near], corners_near, pen)
    if (box := _box_of(ink)) is None:
        return None
    zoom = 1.0 if PEN_RANGE[0] <= pen <= PEN_RANGE[1] else USUAL_PEN / pen
    line = _line_under(box, sheet.lines)
    turn = _turn(sheet, line)
    to_frame, size = _frame(ink, turn, zoom, MARGIN * pen * zoom)

    def framed(image: Bytes, outside: int = cv2.BORDER_CONSTANT) -> Bytes:
        if zoom < 1:
            image = np.asarray(cv2.GaussianBlur(image, (0, 0), 0.4 / zoom))
        return np.asarray(cv2.warpAffine(image, to_frame, size, borderMode=outside))

    mask = (framed(ink * np.uint8(255)) > 127).view(np.uint8)
    darkness = framed(sheet.marks.darkness)
    path = follow(mask, darkness)
    if path is None or len(path.points) < SHORTEST * path.pen:
        return None
    # Where print or a line lies under the pen, the darkness and width are not the pen's.
    under = framed(sheet.underlying)[*np.rint(path.points).astype(int).T]
    path = replace(path, alone=path.alone & (under == 0))
    reduction = sheet.page.pixels.shape[1] / sheet.pixels.shape[1]
    top, left, bottom, right = (round(side * reduction) for side in box)
    return LiftedSignature(
        box=(top, left, bottom, right),
        original=framed(sheet.pixels, cv2.BORDER_REPLICATE),
        mask=mask,
        darkness=darkness,
        path=path,
        zoom=zoom / reduction,
        dpi=_believed_dpi(sheet, pen * reduction),
        line=None if line is None else float(to_frame[1] @ (*line.ends()[0][::-1], 1)),
        has_greys=not sheet.marks.two_toned,
        boxed=any(region.include for region in sheet.adjustments.regions),
    )


def _box_of(ink: Bytes) -> Box | None:
    left, top, width, height = cv2.boundingRect(ink)
    return (top, left, top + height, left + width) if width else None


def _grown(box: Box, by: int) -> tuple[slice, slice]:
    return slice(max(box[0] - by, 0), box[2] + by), slice(max(box[1] - by, 0), box[3] + by)


def _line_under(box: Box, lines: list[RuledLine]) -> RuledLine | None:
    """The printed line nearest to the foot of the signature, if one runs through or below it."""
    top, left, bottom, right = box
    middle, height = (left + right) // 2, bottom - top

    def drop(line: RuledLine) -> float:
        return abs(float(line.path[middle]) - (bottom - height / 5))

    under = [line for line in lines if line.start <= middle < line.stop]
    return min((line for line in under if drop(line) < 0.7 * height), key=drop, default=None)


def _turn(sheet: _Sheet, line: RuledLine | None) -> float:
    """Degrees anticlockwise that level the page. A signature's own rise is never taken out."""
    if sheet.adjustments.rotation is not None:
        return sheet.adjustments.rotation
    if line is not None:
        return float(np.degrees(np.arctan(straightened(line)[0])))
    is_printed_page = sheet.sorted.areas[sheet.printed].sum() > sheet.sorted.areas[1:].sum() / 2
    return sheet.sorted.turn if is_printed_page else 0.0


def _frame(ink: Bytes, turn: float, zoom: float, margin: float) -> tuple[Floats, tuple[int, int]]:
    """The map into a level frame around the ink, and that frame's size, as OpenCV takes them."""
    matrix = np.asarray(cv2.getRotationMatrix2D((0, 0), turn, zoom))
    places = np.reshape(cv2.findNonZero(ink), (-1, 2)) @ matrix[:, :2].T
    matrix[:, 2] = np.rint(margin - places.min(axis=0))
    width, height = np.ceil(np.ptp(places, axis=0) + 2 * margin).astype(int).tolist()
    return matrix, (width, height)


def _believed_dpi(sheet: _Sheet, pen: float) -> float | None:
    if sheet.adjustments.dpi:
        return sheet.adjustments.dpi
    tagged = sheet.page.dpi
    if not tagged or round(tagged) in SCREEN_DPIS:
        return None
    least, most = PLAUSIBLE_PEN_MM
    return round(tagged, 1) if least <= pen * MM_PER_INCH / tagged <= most else None
