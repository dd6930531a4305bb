"""Take the slant and the width out of writing: what a disguise, a fax or a camera changes first.

With t the short chords along all the strokes, T = Σ t tᵀ / |t| says which ways the pen went. The
posture is the shear and stretch, of unit determinant and leaving level lines level, after which
T is diagonal and of the usual proportions. Chords pass over the jitter of a poor copy.
"""

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.compiled import kernel
from writerid_gui.ink.strokes import LETTER_SIZE, STEP, Posture, Strokes

CHORD = 0.375 * LETTER_SIZE
USUAL_PROPORTION = 1.4
"""Of T's vertical to its horizontal part."""
DIRECTIONS, ROUNDS = 64, 8
DRIFT_REACH = 2.5
"""In letter sizes: the slant at a height is that of the writing this far above and below."""
DRIFT_PRIOR = 12
"""The whole page's slant counts as this many letters at every height."""

_ANGLES = (np.arange(DIRECTIONS) + 0.5) * np.pi / DIRECTIONS
_DOWN, _ACROSS = np.sin(_ANGLES), np.cos(_ANGLES)


def measured_posture(strokes: Strokes) -> Posture:
    """The posture of strokes that are at about the standard size."""
    directions, lengths = _chords(strokes)
    counts = np.bincount(directions, lengths, DIRECTIONS) + 0.5
    (slant,), (stretch,) = _balancing(counts[None], None)
    return Posture(float(slant), float(stretch))


def straightened(strokes: Strokes) -> tuple[Strokes, Integers]:
    """The strokes without their posture, line by line, and the point that each new one is from."""
    rows, posture = strokes.spine[:, 0], strokes.posture
    top = float(rows.min())
    bands = ((rows - top) / LETTER_SIZE).astype(np.int64)
    slants = posture.slant + _drift(strokes, bands)
    shifts = (slants.cumsum() - slants) * LETTER_SIZE
    return _evenly(strokes, bands, slants, shifts - slants * _band_tops(top, len(slants)), posture)


def reposed(strokes: Strokes, posture: Posture, scale: float) -> Strokes:
    """The strokes less this posture, alike all over the page, and enlarged by `scale`."""
    one_band = np.zeros(len(strokes.spine), np.int64)
    slants = np.array([posture.slant])
    return _evenly(strokes.scaled(scale), one_band, slants, np.zeros(1), posture)[0]


def _band_tops(top: float, count: int) -> Floats:
    return top + LETTER_SIZE * np.arange(count)


def _evenly(
    strokes: Strokes, bands: Integers, slants: Floats, shifts: Floats, posture: Posture
) -> tuple[Strokes, Integers]:
    spine, normals, source = _resampled(
        np.ascontiguousarray(strokes.spine, np.float32),
        np.ascontiguousarray(strokes.normals, np.float32),
        bands,
        slants,
        shifts,
        float(np.exp(posture.stretch)),
        float(strokes.step),
    )
    return Strokes(spine, normals, STEP, strokes.mark_numbers[source]), source


def _chords(strokes: Strokes) -> tuple[Integers, Floats]:
    """Each one's direction, and its length as a share of the edge. 0 where it spans two edges."""
    reach = max(1, round(CHORD / strokes.step))
    down, across = (strokes.spine[reach:, axis] - strokes.spine[:-reach, axis] for axis in (0, 1))
    lengths = np.sqrt(down * down + across * across) / (reach * strokes.step)
    turns = np.arctan2(down, across) * np.float32(DIRECTIONS / np.pi) + 2 * DIRECTIONS
    return turns.astype(np.int64) % DIRECTIONS, np.where(lengths < 1.4, lengths, 0)


def _drift(strokes: Strokes, bands: Integers) -> Floats:
    """How much further than the whole page each band of rows leans."""
    count = int(bands.max()) + 1
    directions, lengths = _chords(strokes)
    if count <= 2 * DRIFT_REACH or not lengths.any():
        return np.zeros(count)
    cells = bands[: len(directions)] * DIRECTIONS + directions
    counts = np.bincount(cells, lengths, count * DIRECTIONS).reshape(count, DIRECTIONS)
    places, whole = np.arange(count), counts.sum(axis=0) + 0.5
    nearby = np.exp(-0.5 * ((places[:, None] - places) / DRIFT_REACH) ** 2) @ counts
    nearby += whole * DRIFT_PRIOR / strokes.letters
    slants = _balancing(np.vstack([nearby, whole]), strokes.posture.stretch)[0]
    return np.asarray(slants[:-1] - slants[-1])


def _balancing(counts: Floats, stretch: float | None) -> tuple[Floats, Floats]:
    """For each row of counts by direction, the slant and (unless given) the stretch."""
    slants: Floats = np.zeros(len(counts))
    stretches: Floats = np.full(len(counts), stretch or 0.0)
    for _ in range(ROUNDS):
        taller = np.exp(stretches)[:, None]
        down, across = taller * _DOWN, (_ACROSS + slants[:, None] * _DOWN) / taller
        weights = counts / np.hypot(down, across)
        upright, leaning = np.vecdot(weights, down * down), np.vecdot(weights, down * across)
        # Longer chords gain weight as the strokes move, so each step may go further than T says.
        slants -= 1.3 * leaning / upright * taller[:, 0] ** 2
        if stretch is None:
            level = np.vecdot(weights, across * across) - leaning**2 / upright
            stretches += 1.3 * np.log(USUAL_PROPORTION * level / upright) / 4
        slants, stretches = Posture.within_reason(slants, stretches)
    return slants, stretches


@kernel
def _resampled(
    spine: Floats,
    normals: Floats,
    bands: Integers,
    slants: Floats,
    shifts: Floats,
    taller: float,
    step: float,
) -> tuple[Floats, Floats, Integers]:
    """The moved strokes, with points STEP apart again: an edge counts by its new length."""
    count = len(spine)
    moved, tangents = np.empty((count, 2), np.float32), np.empty((count, 2), np.float32)
    lengths, total = np.empty(count), 0.0
    for index in range(count):
        row, slant = spine[index, 0], slants[bands[index]]
        moved[index, 0] = row * taller
        moved[index, 1] = (spine[index, 1] + slant * row + shifts[bands[index]]) / taller
        down = normals[index, 1] * taller
        across = (slant * normals[index, 1] - normals[index, 0]) / taller
        length = np.sqrt(down * down + across * across) + 1e-9
        tangents[index, 0], tangents[index, 1] = down / length, across / length
        lengths[index] = length * step
        total += lengths[index]
    most = int(total / STEP) + 2
    points, turned = np.empty((most, 2), np.float32), np.empty((most, 2), np.float32)
    source, made, due = np.empty(most, np.int64), 0, 0.0
    for index in range(count):
        after = min(index + 1, count - 1)
        apart = abs(spine[after, 0] - spine[index, 0]) + abs(spine[after, 1] - spine[index, 1])
        after = after if apart < 4 * step else index
        while due < lengths[index] and made < most:
            share = due / lengths[index]
            for axis in range(2):
                start = moved[index, axis]
                points[made, axis] = start + share * (moved[after, axis] - start)
            down = tangents[index, 0] + share * (tangents[after, 0] - tangents[index, 0])
            across = tangents[index, 1] + share * (tangents[after, 1] - tangents[index, 1])
            length = np.sqrt(down * down + across * across) + 1e-9
            turned[made, 0], turned[made, 1], source[made] = -across / length, down / length, index
            made, due = made + 1, due + STEP
        due -= lengths[index]
    return points[:made], turned[:made], source[:made]
