"""From a page to the outlines of its handwriting alone, one named stage after another."""

from dataclasses import dataclass
from functools import cache, reduce

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink import network, overrides, pens, shapes
from writerid_gui.ink.dictation_sheet import SHEET_STEP
from writerid_gui.ink.finder import painted
from writerid_gui.ink.ground import pale_ground
from writerid_gui.ink.letters import LEAST_ROUGH_SIZE, Letters
from writerid_gui.ink.mending import Faults, Mending
from writerid_gui.ink.overrides import InkChoice
from writerid_gui.ink.paper import Marks, find_marks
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
from writerid_gui.ink.screens import without_dots
from writerid_gui.ink.sheet import find_sheet
from writerid_gui.ink.sorting import LETTER, NAMED, Sorting, recognised, sorted_out
from writerid_gui.ink.tones import grey_of, made_positive
from writerid_gui.ink.trail import Trail
from writerid_gui.notes import steps, together

INK = "Ink"
LONGEST_SIDE = 4400
"""Finer scans are reduced by a whole factor: 300 dpi holds all the detail that is matched."""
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
    flatten: Floats | None
    faults: Faults
    page_turn: float
    """Degrees anticlockwise that level all the page's marks, print and all."""
    share: float
    """Of those marks' edges, how much is handwriting."""
    doubtful: float
    """Letters' worth of marks that were left out, but may be handwriting."""
    overruled: bool
    """All in the examiner's box is kept, though the finder saw no handwriting there."""


@dataclass(frozen=True, eq=False)
class _Scan:
    as_read: Bytes
    """Reduced, and with its greys back, but not inverted."""
    positive: Bytes
    """Dark marks on a light ground."""
    marks: Marks
    is_screened: bool
    reduction: float


def clean(pixels: Bytes, adjustments: Adjustments = _UNADJUSTED) -> Cleaned:
    """The page's handwriting. Raises NoHandwritingError, naming the cause, where none is left."""
    trail, threshold = Trail(adjustments.undone), adjustments.threshold
    scan = _marks_on_paper(trail, pixels, threshold)
    sheet = find_sheet(scan.marks.paper)
    mask = _without_ruling(trail, scan.marks)
    choice = overrides.choose(adjustments, pixels.shape[:2], scan.as_read, scan.marks)
    sorting = _found_handwriting(trail, scan, mask, choice, sheet.outside)
    insisted = _insisted(trail, choice, mask.shape)
    letters = _letters(trail, sorting, insisted)
    _note_inversion(trail, scan, letters)
    letters, ground = _without_ground(trail, scan.marks, sorting, letters, insisted)
    letters, faults = _mended(trail, scan, letters, choice, ground, threshold)
    if insisted is None:
        letters = _without_specks(trail, letters)
    if choice.insisted is not None:
        trail.note("Brushed in", steps.BRUSHED_IN())
    return Cleaned(
        trail=trail,
        letters=letters,
        flatten=_zoomed(sheet.flatten, letters.mask.shape[1] / mask.shape[1]),
        faults=faults,
        page_turn=sorting.surveyed.turn,
        share=float(sorting.kept.mean()),
        doubtful=sorting.doubtful,
        overruled=sorting.overruled,
    )


def _marks_on_paper(trail: Trail, original: Bytes, threshold: float) -> _Scan:
    smooth = without_dots(original)
    as_read = _reduced(smooth)
    positive = made_positive(as_read)
    marks = find_marks(grey_of(positive), threshold)
    done = [steps.SHADOW_EVENED() if marks.unevenness > SHADOWED else steps.TINT_REMOVED()]
    if marks.paper.min() == 255:
        done = [steps.MARKS_SEPARATED()]
    if smooth is not original:
        done.append(steps.DOTS_SMOOTHED())
    if threshold:
        done.append(steps.THRESHOLD_MOVED(threshold=threshold))
    mask = marks.mask  # so that the layer does not keep the grey images alive
    trail.note(INK, together(*done), lambda: mask)
    if (joined := _joined_up(trail, marks)) is not None:
        marks = find_marks(joined, threshold)
    return _Scan(as_read, positive, marks, smooth is not original, len(original) / len(as_read))


def _note_inversion(trail: Trail, scan: _Scan, letters: Letters) -> None:
    """Only if handwriting came of it: a dark border with bright scratches is inverted too."""
    if scan.positive is not scan.as_read:
        rows, columns = letters.outlines.pixels[::16].T
        if np.mean(scan.positive[rows, columns] != scan.as_read[rows, columns]) > 1 - NEARLY_ALL:
            trail.note(INK, together(*trail.details[INK].parts, steps.INVERTED()))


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


def _found_handwriting(
    trail: Trail, scan: _Scan, unruled: Bytes, choice: InkChoice, outside: Bytes | None
) -> Sorting:
    mask = unruled
    for name, detail, unwanted in choice.exclusions:
        mask = trail.remove(name, detail, mask, unwanted)
    if (found := recognised(scan.positive, scan.marks, mask, outside, choice.boxed)) is None:
        is_chosen = any(
            name != SHEET_STEP and name in trail.details for name, *_ in choice.exclusions
        )
        raise NoHandwritingError(_NONE_CHOSEN if is_chosen else _BLANK)
    return sorted_out(trail, *found, choice.boxed)


def _insisted(trail: Trail, choice: InkChoice, shape: tuple[int, ...]) -> Bytes | None:
    """The marks that the examiner brushed in, and the ruling if that was put back."""
    if RULING not in trail.undone:
        return choice.insisted
    ruling = choice.allowed(trail.painted((RULING,), shape))
    return ruling if choice.insisted is None else choice.insisted | ruling


def _letters(trail: Trail, sorting: Sorting, insisted: Bytes | None) -> Letters:
    """The marks that the finder kept, and those that the examiner `insisted` on."""
    surveyed, kept = sorting.surveyed, sorting.kept
    if insisted is not None:
        return Letters.of(painted(surveyed, kept) | insisted)
    if kept.sum() < LETTER / 2 and not kept.all():
        left_out = [_CAUSES[name] for name in trail.details if name in _CAUSES]
        raise NoHandwritingError(_NOT_HANDWRITING.format(" and ".join(left_out[:2])))
    outlines, marks = surveyed.outlines, surveyed.edges.shapes
    some, rest = (np.bincount(marks, k, outlines.shape_count) > 0 for k in (kept, ~kept))
    if (some & rest).any():
        return Letters.of(painted(surveyed, kept))
    if kept.mean() > NEARLY_ALL and shapes.size_of_letters(outlines) == surveyed.size:
        return Letters(surveyed.mask, outlines, surveyed.edges, surveyed.size).without(~some)
    return Letters.of(surveyed.mask, outlines.only(some))


def _without_ground(
    trail: Trail, marks: Marks, sorting: Sorting, letters: Letters, insisted: Bytes | None
) -> tuple[Letters, Bytes | None]:
    """Scraped of any pale ground that they lie on, and all that is as pale as that ground."""
    patterned = ~sorting.kept & (sorting.verdict.kinds >= network.PICTURE)
    if (ground := pale_ground(marks, sorting.surveyed, sorting.kept, patterned)) is None:
        return letters, None
    ground = ground if insisted is None else ground & ~insisted
    return Letters.of(trail.remove(*NAMED[network.PICTURE], letters.painted(), ground)), ground


def _mended(
    trail: Trail,
    scan: _Scan,
    letters: Letters,
    choice: InkChoice,
    ground: Bytes | None,
    threshold: float,
) -> tuple[Letters, Faults]:
    @cache
    def barred() -> Bytes:
        clutter = trail.painted((RULING, PRINT, PICTURES), scan.marks.mask.shape)
        clutter = clutter if ground is None else clutter | ground
        return reduce(np.bitwise_or, (unwanted for *_, unwanted in choice.exclusions), clutter)

    mending = Mending(
        trail, scan.marks, letters, barred, threshold, scan.is_screened, scan.reduction
    )
    faults = mending.mend()
    return mending.letters, faults


def _zoomed(homography: Floats | None, zoom: float) -> Floats | None:
    if homography is None:
        return None
    return np.diag([zoom, zoom, 1]) @ homography @ np.diag([1 / zoom, 1 / zoom, 1])


def _without_specks(trail: Trail, letters: Letters) -> Letters:
    outlines, mask = letters.outlines, letters.mask
    specks = shapes.specks(outlines, letters.rough_size)
    detail = steps.SPECKS_REMOVED()
    if specks.any() and trail.note(SPECKS, detail, lambda: outlines.only(specks).painted(mask)):
        return letters.without(specks)
    return letters


def reduced_for_reading(pixels: Bytes) -> Bytes:
    """The page no finer than is needed, with any dither or halftone smoothed into greys."""
    return _reduced(without_dots(pixels))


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
