"""Bring a page's handwriting upright and to the standard size and pen, and say what was done."""

from typing import Literal

import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.errors import NoHandwritingError, WriterIdError
from writerid_gui.ink.cleaning import Cleaned, clean
from writerid_gui.ink.handwriting import Handwriting, Layer, enclosing, mapped, turn_step
from writerid_gui.ink.level import levelling_turn, turned
from writerid_gui.ink.outlines import Edges, smooth_edges
from writerid_gui.ink.pose import judge_pose, shipped_pose_model
from writerid_gui.ink.preparation import Adjustments, Preparation, Step
from writerid_gui.ink.shapes import pen_width
from writerid_gui.ink.strokes import EDGE_PER_LETTER, LETTER_SIZE, STEP, Strokes, corner
from writerid_gui.scans.page import Page

FEWEST_LETTERS = 1.2
"""Two plain letters, such as "it", have little more edge than one average letter."""
WIDEST_WRITING = 500 * LETTER_SIZE
SHORT_TEXT = 25
"""Below this many letters, accuracy falls (docs/figures.md)."""
TWO_WORDS = 12
SURE = 0.55
"""How far from 0 the judgement of which way is up must be to settle it."""
COARSE_LETTER = 11.0
"""In pixels. Smaller letters have lost their finer shape."""
USUAL_LETTER_MM = 2.4
PLAUSIBLE_LETTER_MM = (1.35, 4.0)
SCREEN_DPIS = (72, 96, 120, 144, 180)
"""What cameras and editors write when they know nothing."""


def normalise(page: Page, adjustments: Adjustments) -> Handwriting:
    """Raises NoHandwritingError for a page that is blank, all print, or holds only a few marks."""
    _check(adjustments)
    cleaned = clean(page.pixels, adjustments.regions)
    letters, (rows, columns) = cleaned.letters, page.pixels.shape[:2]
    reduction = columns / letters.mask.shape[1]
    to_level, rotation = levelling(cleaned, adjustments.rotation)
    rough = strokes_of(letters.rough_edges, to_level)

    pose = judge_pose(rough, letters.rough_size, shipped_pose_model())
    scale = pose.scale
    if adjustments.dpi:
        usual = LETTER_SIZE * reduction * 25.4 / (USUAL_LETTER_MM * adjustments.dpi)
        scale = _steadied(scale, usual, rough.scaled(scale).letters)
    edges = smooth_edges(letters.outlines, letters.mask, STEP / scale)
    if len(edges.points) * STEP < FEWEST_LETTERS * EDGE_PER_LETTER:
        raise NoHandwritingError(
            "There is too little handwriting to compare: less than two letters."
        )
    strokes = strokes_of(edges, to_level).scaled(scale)
    if -(corner(strokes.spine) + corner(-strokes.spine)).min() > WIDEST_WRITING:
        raise NoHandwritingError("The marks are too small and scattered to be a written page.")
    to_page = np.diag([reduction, reduction, 1]) @ np.linalg.inv(
        np.diag([scale, scale, 1]) @ to_level
    )

    letter_size = LETTER_SIZE / scale * reduction
    dpi, dpi_source, dpi_detail = _resolution(page.dpi, adjustments.dpi, letter_size)
    pen = pen_width(edges) * reduction
    pen_text = f"{pen * 25.4 / dpi:.2f} mm" if dpi else f"{pen:.1f} pixels"
    flattening = Step("Perspective", "Made the photographed sheet rectangular.")
    steps = (
        *cleaned.trail.steps(),
        *([flattening] if cleaned.flatten is not None else []),
        turn_step(rotation, adjustments.rotation is not None),
        Step(
            "Size",
            f"Brought letters about {letter_size:.0f} pixels high to a standard size. {dpi_detail}",
        ),
        Step("Pen", f"Redrew strokes about {pen_text} wide at a standard width."),
    )
    preparation = Preparation(
        adjustments=adjustments,
        steps=steps,
        rotation=rotation,
        dpi=dpi,
        dpi_source=dpi_source,
        letter_size=round(letter_size, 1),
        letters=round(strokes.letters),
        quality=round(_quality(letter_size, pen), 2),
        box=enclosing(mapped(strokes.spine, to_page), pen, (rows, columns)),
        excerpt=enclosing(mapped(_legible_part(strokes), to_page), 0, (rows, columns)),
        warnings=_warnings(strokes.letters, letter_size, pen),
    )
    # A few letters say little about which way is up.
    upright = pose.upright * np.sqrt(strokes.letters / (strokes.letters + SHORT_TEXT))
    # Trying a word both ways up finds more chance likenesses than it mends upturned scans.
    presumed = strokes.letters < TWO_WORDS and abs(rotation) < 45 and upright > -SURE
    settled = adjustments.rotation is not None or presumed
    handwriting = Handwriting(
        strokes=strokes,
        to_page=to_page,
        page_shape=(rows, columns),
        surely_upright=bool(settled or abs(upright) > SURE),
        analysed=Layer("Analysed ink", letters.painted),
        stages=cleaned.trail.layers(),
        preparation=preparation,
    )
    # A page near level is presumed upright as scanned; one lying sideways has no such presumption.
    flip = not settled and upright < (-SURE if abs(rotation) < 45 else 0)
    return handwriting.upside_down() if flip else handwriting


def levelling(cleaned: Cleaned, rotation: float | None) -> tuple[Floats, float]:
    """The homography that makes the writing flat and level, and the turn that it gives the page."""
    letters, sheet_turn, turn = cleaned.letters, 0.0, cleaned.letters.turn
    flatten = np.eye(3) if cleaned.flatten is None else cleaned.flatten
    if cleaned.flatten is not None:
        sheet_turn = float(np.degrees(np.arctan2(flatten[1, 0], flatten[1, 1])))
        turn = levelling_turn(mapped(letters.rough_edges.points, flatten), letters.rough_size)
    if rotation is not None:
        turn = rotation - sheet_turn
    turning = np.eye(3)
    turning[:2, :2] = turned(np.eye(2), turn).T
    return turning @ flatten, round(turn + sheet_turn, 1)


def strokes_of(edges: Edges, to_level: Floats) -> Strokes:
    """Level, but still in the page's pixels."""
    spine = edges.points + edges.normals * np.float32(pen_width(edges) / 2)
    level = mapped(spine, to_level)
    across = turned(mapped(spine + turned(edges.normals, 90), to_level) - level, -90)
    normals = across / np.hypot(across[:, 0], across[:, 1])[:, None]
    return Strokes(level, normals, edges.step, edges.shapes)


def _check(adjustments: Adjustments) -> None:
    if adjustments.dpi is not None and not 10 <= adjustments.dpi <= 20_000:
        raise WriterIdError(f"A scale of {adjustments.dpi:g} dpi is outside 10 to 20,000.")
    numbers = [c for region in adjustments.regions for point in region.corners for c in point]
    if not np.isfinite([adjustments.rotation or 0, *numbers]).all():
        raise WriterIdError("The rotation and the regions' corners must be ordinary numbers.")


def _steadied(judged: float, usual: float, letters: float) -> float:
    """With a true scale, a few letters' judged size leans on the usual size of handwriting."""
    trust = letters / (letters + 2)
    return float(judged**trust * usual ** (1 - trust))


def _resolution(
    tagged: float | None, set_by_examiner: float | None, letter_size: float
) -> tuple[float | None, Literal["examiner", "file", "unknown"], str]:
    """The resolution serves the ruler. A tag never affects a score."""
    if set_by_examiner:
        return set_by_examiner, "examiner", f"The examiner set {set_by_examiner:.0f} dpi."
    if not tagged:
        return None, "unknown", "The file states no resolution."
    least, most = PLAUSIBLE_LETTER_MM
    if round(tagged) in SCREEN_DPIS or not least <= letter_size * 25.4 / tagged <= most:
        return None, "unknown", f"The file's claim of {tagged:.0f} dpi is not trusted."
    return round(tagged, 1), "file", f"The file's {tagged:.0f} dpi is plausible for this writing."


def _quality(letter_size: float, pen: float) -> float:
    coarseness = min(1.0, letter_size / (1.5 * COARSE_LETTER))
    clogging = min(1.0, 0.3 * letter_size / pen)
    return float((coarseness * clogging) ** 2)


def _warnings(letters: float, letter_size: float, pen: float) -> tuple[str, ...]:
    found = {
        f"There is little writing (about {letters:.0f} letters). With less than a line, the true "
        "writer is often not ranked first.": letters < SHORT_TEXT,
        "The image is coarse for this writing. Rescan at 300 dpi if you can.": letter_size
        < COARSE_LETTER,
        "The strokes are very thick for the size of the letters, which hides their shape.": pen
        > 0.45 * letter_size,
    }
    return tuple(warning for warning, applies in found.items() if applies)


def _legible_part(strokes: Strokes) -> Floats:
    """The corners of a window of about three words, where the writing is densest."""
    half = np.array([3.0, 9.0], np.float32) * LETTER_SIZE
    some = strokes.spine[strokes.spread(300)]
    near = (np.abs(some[:, None, 0] - some[:, 0]) < half[0] / 2) & (
        np.abs(some[:, None, 1] - some[:, 1]) < half[1]
    )
    middle = some[near[near.sum(axis=1).argmax()]].mean(axis=0)
    return np.asarray(middle + half * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]))
