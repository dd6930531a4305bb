"""Bring a page's handwriting upright and to the standard size and pen, and say what was done."""

from dataclasses import replace
from typing import Literal

import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.blocks import MovedBlock, levelled_by_block
from writerid_gui.ink.cleaning import clean
from writerid_gui.ink.handwriting import Handwriting, Layer, enclosing, mapped, turn_step
from writerid_gui.ink.letters import TOO_LITTLE, Letters
from writerid_gui.ink.mending import thinned
from writerid_gui.ink.orientation import orientation, strokes_of
from writerid_gui.ink.outlines import smooth_edges
from writerid_gui.ink.overrides import check
from writerid_gui.ink.pose import Pose, downstroke_size, judge_pose, shipped_pose_model
from writerid_gui.ink.preparation import BLOCKS, Adjustments, Preparation, Step
from writerid_gui.ink.quality import assess
from writerid_gui.ink.strokes import EDGE_PER_LETTER, LETTER_SIZE, STEP, Strokes, corner
from writerid_gui.ink.trail import Trail
from writerid_gui.notes import Note, steps, together
from writerid_gui.scans.page import MM_PER_INCH, Page

FEWEST_LETTERS = 1.2
"""Two plain letters, such as "it", have little more edge than one average letter."""
WIDEST_WRITING = 500 * LETTER_SIZE
FINEST_PEN = 14
"""Pen widths to a small letter."""
USUAL_LETTER_MM = 2.4
PLAUSIBLE_LETTER_MM = (1.35, 4.0)
SCREEN_DPIS = (72, 96, 120, 144, 180)
"""What cameras and editors write when they know nothing."""
EXCERPT_ROWS, EXCERPT_COLUMNS = 3.0, 9.0
"""In letter sizes from its middle."""
EXCERPT_POINTS = 300


def normalise(page: Page, adjustments: Adjustments) -> Handwriting:
    """Raises NoHandwritingError for a page with no handwriting, or less than two letters of it."""
    check(adjustments)
    cleaned = clean(page.pixels, adjustments)
    trail, (rows, columns) = cleaned.trail, page.pixels.shape[:2]
    pixel = columns / cleaned.letters.mask.shape[1]
    to_level, rotation, surely_upright = orientation(cleaned, adjustments.rotation)

    pose = _pose(cleaned.letters, to_level, adjustments.dpi, pixel)
    letters = thinned(trail, cleaned.letters, LETTER_SIZE / pose.scale, pixel)
    if letters is not cleaned.letters:
        pose = _pose(letters, to_level, adjustments.dpi, pixel)
    strokes = _standard_strokes(letters, to_level, pose.scale)
    to_standard = np.diag([pose.scale, pose.scale, 1]) @ to_level
    to_page = np.diag([pixel, pixel, 1]) @ np.linalg.inv(to_standard)

    letter_size, pen = LETTER_SIZE / pose.scale * pixel, cleaned.letters.pen * pixel
    box = enclosing(mapped(strokes.spine, to_page), pen, (rows, columns))
    excerpt = enclosing(mapped(_legible_part(strokes), to_page), 0, (rows, columns))
    strokes, blocks = _by_block(trail, strokes)
    strokes = replace(strokes, posture=pose.posture)
    dpi, dpi_source, dpi_detail = _resolution(page.dpi, adjustments.dpi, letter_size)
    quality, warnings = assess(
        cleaned, strokes.letters, letter_size, pixel, pose.faded, page.is_symbol_coded
    )
    flattening = Step("Perspective", steps.FLATTENED())
    size = together(steps.RESIZED(pixels=round(letter_size)), dpi_detail)
    redrawn = steps.REDRAWN(width=round(float(pen), 1), unit="pixels")
    if dpi:
        redrawn = steps.REDRAWN(width=round(float(pen * MM_PER_INCH / dpi), 2), unit="mm")
    taken = (
        *trail.steps(),
        *([flattening] if cleaned.flatten is not None else []),
        turn_step(rotation, adjustments.rotation is not None),
        Step("Size", size),
        Step("Pen", redrawn),
    )
    preparation = Preparation(
        adjustments=adjustments,
        steps=taken,
        rotation=rotation,
        dpi=dpi,
        dpi_source=dpi_source,
        letter_size=round(letter_size, 1),
        letters=round(strokes.letters),
        quality=round(quality, 2),
        box=box,
        excerpt=excerpt,
        warnings=warnings,
    )
    return Handwriting(
        strokes=strokes,
        to_page=to_page,
        page_shape=(rows, columns),
        surely_upright=surely_upright,
        analysed=Layer("Analysed ink", letters.painted),
        stages=trail.layers(),
        preparation=preparation,
        blocks=blocks,
    )


def _pose(letters: Letters, to_level: Floats, true_dpi: float | None, pixel: float) -> Pose:
    rough = strokes_of(letters.rough_edges, to_level)
    pose = judge_pose(rough, letters.rough_size, shipped_pose_model())
    if rough.scaled(pose.scale).letters < 3:  # a signature's sprawl passes for one huge letter
        pose = replace(pose, scale=max(pose.scale, LETTER_SIZE / (FINEST_PEN * letters.pen)))
    if size := downstroke_size(rough, LETTER_SIZE / pose.scale):
        pose = replace(pose, scale=min(pose.scale, LETTER_SIZE / round(size, 1)), faded=True)
    if not true_dpi:
        return pose
    usual = LETTER_SIZE * pixel * MM_PER_INCH / (USUAL_LETTER_MM * true_dpi)
    return replace(pose, scale=_steadied(pose.scale, usual, rough.scaled(pose.scale).letters))


def _standard_strokes(letters: Letters, to_level: Floats, scale: float) -> Strokes:
    edges = smooth_edges(letters.outlines, letters.mask, STEP / scale)
    if len(edges.points) * STEP < FEWEST_LETTERS * EDGE_PER_LETTER:
        raise NoHandwritingError(TOO_LITTLE)
    strokes = strokes_of(edges, to_level).scaled(scale)
    if -(corner(strokes.spine) + corner(-strokes.spine)).min() > WIDEST_WRITING:
        raise NoHandwritingError("The marks are too small and scattered to be a written page.")
    return strokes


def _by_block(trail: Trail, strokes: Strokes) -> tuple[Strokes, tuple[MovedBlock, ...]]:
    levelled, blocks = levelled_by_block(strokes)
    if blocks and trail.note(BLOCKS, steps.BLOCKS_LEVELLED()):
        return levelled, blocks
    return strokes, ()


def _steadied(judged: float, usual: float, letters: float) -> float:
    """With a true scale, a few letters' judged size leans on the usual size of handwriting."""
    trust = letters / (letters + 2)
    return float(judged**trust * usual ** (1 - trust))


def _resolution(
    tagged: float | None, set_by_examiner: float | None, letter_size: float
) -> tuple[float | None, Literal["examiner", "file", "unknown"], Note]:
    """The resolution serves the ruler. A tag never affects a score."""
    if set_by_examiner:
        return set_by_examiner, "examiner", steps.DPI_SET(dpi=round(set_by_examiner))
    if not tagged:
        return None, "unknown", steps.NO_DPI()
    least, most = PLAUSIBLE_LETTER_MM
    if round(tagged) in SCREEN_DPIS or not least <= letter_size * MM_PER_INCH / tagged <= most:
        return None, "unknown", steps.DPI_NOT_TRUSTED(dpi=round(tagged))
    return round(tagged, 1), "file", steps.DPI_PLAUSIBLE(dpi=round(tagged))


def _legible_part(strokes: Strokes) -> Floats:
    """The corners of a window of about three words, full of writing and near its middle.

    The densest place would often be a clerk's small note at the edge.
    """
    half = np.array([EXCERPT_ROWS, EXCERPT_COLUMNS], np.float32) * LETTER_SIZE
    some = strokes.spine[strokes.spread(EXCERPT_POINTS)]
    near = (np.abs(some[:, None, 0] - some[:, 0]) < half[0] / 2) & (
        np.abs(some[:, None, 1] - some[:, 1]) < half[1]
    )
    full = np.flatnonzero((counts := near.sum(axis=1)) >= np.median(counts))
    central = np.abs(some[full] - np.median(some, axis=0)).sum(axis=1).argmin()
    middle = some[near[full[central]]].mean(axis=0)
    return np.asarray(middle + half * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]))
