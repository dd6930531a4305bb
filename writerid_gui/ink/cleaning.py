"""From a page to the outlines of its handwriting alone, one named stage after another."""

from dataclasses import dataclass
from functools import cache, reduce

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink import network, overrides, pens, shapes
from writerid_gui.ink.finder import Survey, painted
from writerid_gui.ink.ground import pale_ground
from writerid_gui.ink.letters import LEAST_ROUGH_SIZE, Letters
from writerid_gui.ink.mending import Faults, Mending
from writerid_gui.ink.outlines import trace
from writerid_gui.ink.paper import Marks, find_marks, is_dithered
from writerid_gui.ink.preparation import (
    DOUBTFUL,
    GAPS,
    PICTURES,
    PRINT,
    RULING,
    SPECKS,
    STAINS,
    Adjustments,
)
from writerid_gui.ink.ruling import without_ruling
from writerid_gui.ink.sheet import find_sheet
from writerid_gui.ink.sorting import LETTER, NAMED, kept_points, recognised
from writerid_gui.ink.tones import grey_of, made_positive
from writerid_gui.ink.trail import Trail
from writerid_gui.notes import steps, together

LONGEST_SIDE = 4400
"""Finer scans are reduced by a whole factor: 300 dpi holds all the detail that is matched."""
DITHER_BLUR = 0.8
"""In pixels. More would close small loops."""
SHADOWED = 0.15
"""The unevenness of the paper that is worth a mention."""
NEARLY_ALL = 0.97
"""With this much kept, what was measured of all the marks holds for the handwriting."""

_UNADJUSTED = Adjustments()
_BLANK = "No handwriting was found: the page is blank, or its marks are too faint or too small."
_NONE_CHOSEN = "The chosen region, colour or threshold leaves no handwriting."
_NOT_HANDWRITING = (
    "No handwriting was found, only {}. If there is some, brush it in or put that step back."
)
_CAUSES = {
    PRINT: "machine print",
    PICTURES: "pictures or patterns",
    STAINS: "stains",
    DOUBTFUL: "doubtful marks",
}


@dataclass(frozen=True, eq=False)
class Cleaned:
    trail: Trail
    letters: Letters
    turn: float | None
    """That makes the writing level, where it is already known."""
    flatten: Floats | None
    faults: Faults
    doubtful: float
    """Letters' worth of marks that were left out, but may be handwriting."""


def clean(pixels: Bytes, adjustments: Adjustments = _UNADJUSTED) -> Cleaned:
    """Raises NoHandwritingError, naming the cause, where nothing is left."""
    trail, page_shape = Trail(adjustments.undone), pixels.shape[:2]
    reduced = reduced_for_reading(pixels)
    pixels = made_positive(reduced)
    marks = find_marks(grey_of(pixels), adjustments.threshold)
    _note_marks(trail, marks, adjustments.threshold, inverted=pixels is not reduced)
    if (joined := _joined_up(trail, marks)) is not None:
        pixels, marks = joined, find_marks(joined, adjustments.threshold)
    sheet = find_sheet(marks.paper)
    unruled = _without_ruling(trail, marks)
    choice = overrides.choose(adjustments, page_shape, reduced, marks)
    mask = unruled
    for name, detail, unwanted in choice.exclusions:
        mask = trail.remove(name, detail, mask, unwanted)

    outlines = trace(mask)
    found = recognised(pixels, marks, mask, outlines.only(~shapes.dust(outlines)), sheet.outside)
    if found is None:
        is_chosen = mask is not unruled and adjustments != _UNADJUSTED
        raise NoHandwritingError(_NONE_CHOSEN if is_chosen else _BLANK)
    surveyed, verdict = found
    kept, doubtful = kept_points(trail, surveyed, verdict)
    insisted = choice.insisted
    if RULING in adjustments.undone:
        ruling = choice.allowed(trail.painted((RULING,), mask.shape))
        insisted = ruling if insisted is None else insisted | ruling
    letters = _letters(trail, surveyed, kept, insisted)
    patterned = ~kept & (verdict.kinds >= network.PICTURE)
    if (ground := pale_ground(marks, surveyed, kept, patterned)) is not None:
        ground = ground if insisted is None else ground & ~insisted
        letters = Letters.of(trail.remove(*NAMED[network.PICTURE], letters.painted(), ground))

    @cache
    def barred() -> Bytes:
        clutter = trail.painted((RULING, PRINT, PICTURES), mask.shape)
        clutter = clutter if ground is None else clutter | ground
        return reduce(np.bitwise_or, (unwanted for *_, unwanted in choice.exclusions), clutter)

    mending = Mending(trail, marks, letters, barred, adjustments.threshold)
    faults = mending.mend()
    letters = mending.letters
    if insisted is None:
        letters = _without_specks(trail, letters)
    if choice.insisted is not None:
        trail.note("Brushed in", steps.BRUSHED_IN())
    zoom = letters.mask.shape[1] / mask.shape[1]
    flatten = sheet.flatten
    if flatten is not None:
        flatten = np.diag([zoom, zoom, 1]) @ flatten @ np.diag([1 / zoom, 1 / zoom, 1])
    turn = surveyed.turn if kept.mean() > NEARLY_ALL and not faults.blur else None
    return Cleaned(trail, letters, turn, flatten, faults, doubtful)


def _note_marks(trail: Trail, marks: Marks, threshold: float, inverted: bool) -> None:
    done = [steps.SHADOW_EVENED() if marks.unevenness > SHADOWED else steps.TINT_REMOVED()]
    if inverted:
        done.append(steps.INVERTED())
    if threshold:
        done.append(steps.THRESHOLD_MOVED(threshold=threshold))
    mask = marks.mask  # so that the layer does not keep the grey images alive
    trail.note("Ink", together(*done), lambda: mask)


def _joined_up(trail: Trail, marks: Marks) -> Bytes | None:
    """The page again, black on white, if its strokes have crumbled."""
    crumbs = marks.mask
    if not marks.two_toned or (whole := pens.joined_up(crumbs)) is None:
        return None
    stands = trail.note(GAPS, steps.CRUMBS_JOINED(), lambda: whole ^ crumbs)
    return ~(whole * np.uint8(255)) if stands else None


def _without_ruling(trail: Trail, marks: Marks) -> Bytes:
    ruled = marks.mask
    unruled, lines = without_ruling(ruled, marks.darkness)
    if lines:
        detail = steps.RULING_REMOVED()
        trail.note(RULING, detail, lambda: ruled ^ unruled)
    return unruled


def _letters(trail: Trail, surveyed: Survey, kept: Mask, insisted: Bytes | None) -> Letters:
    """The marks that the finder kept, and those that the examiner `insisted` on."""
    if insisted is not None:
        return Letters.of(painted(surveyed, kept) | insisted)
    if kept.sum() < LETTER / 2 and not kept.all():
        left_out = [_CAUSES[name] for name in trail.details if name in _CAUSES]
        raise NoHandwritingError(_NOT_HANDWRITING.format(" and ".join(left_out[:2])))
    outlines, marks = surveyed.outlines, surveyed.edges.shapes
    some, rest = (np.bincount(marks, k, outlines.shape_count) > 0 for k in (kept, ~kept))
    if (some & rest).any():
        return Letters.of(painted(surveyed, kept))
    if kept.mean() > NEARLY_ALL and shapes.rough_size(outlines) == surveyed.size:
        return Letters(surveyed.mask, outlines, surveyed.edges, surveyed.size).without(~some)
    return Letters.of(surveyed.mask, outlines.only(some))


def _without_specks(trail: Trail, letters: Letters) -> Letters:
    outlines, mask = letters.outlines, letters.mask
    specks = shapes.specks(outlines, letters.rough_size)
    detail = steps.SPECKS_REMOVED()
    if specks.any() and trail.note(SPECKS, detail, lambda: outlines.only(specks).painted(mask)):
        return letters.without(specks)
    return letters


def reduced_for_reading(pixels: Bytes) -> Bytes:
    """The page no finer than is needed, with any dithering smoothed into greys."""
    if is_dithered(pixels):
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), DITHER_BLUR))
    rows, columns = pixels.shape[:2]
    if min(rows, columns) < 2 * LEAST_ROUGH_SIZE:
        raise NoHandwritingError("The image is too small to hold any handwriting.")
    factor = min(-(-max(rows, columns) // LONGEST_SIDE), max(1, min(rows, columns) // 100))
    if factor == 1:
        return pixels
    whole = pixels[: rows - rows % factor, : columns - columns % factor]
    size = (columns // factor, rows // factor)
    return np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_AREA))
