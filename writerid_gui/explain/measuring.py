"""Measure slant, size, proportions and spacing. These are observations, and feed no score.

Everything is measured between the centre lines of strokes, so the pen's width does not count.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from writerid_gui.arrays import Floats, Point
from writerid_gui.explain.slant import lean, middle_of_line
from writerid_gui.ink.handwriting import Handwriting, Line
from writerid_gui.ink.strokes import LETTER_SIZE, Strokes

MIDDLE_SMOOTHING = 2.5 * LETTER_SIZE
PROFILE_SMOOTHING = 0.08 * LETTER_SIZE
EXTENDER = 0.45
"""In letter heights: an ascender or descender reaches at least this far past the small letters."""
GAP_ZONE = 0.75
"""In letter heights from the line's middle: gaps are measured here, under bars and over tails."""
WIDEST_WORD_GAP = 8
"""In letter heights. Anything wider is the layout of the page."""
SHORT_LINE = 9
"""In letters. A line shorter than this has no course of its own."""
STRAY = 0.1
"""A line with less than this share of the longest one's letters is a speck or an insertion."""
NEW_PARAGRAPH = 1.6
"""Lines this many times further apart than usual do not follow one another."""
FEWEST = 2
"""Ascenders, descenders or gaps that a value needs."""
PASSAGE = 70
"""In letters."""

Path = tuple[Point, ...]


@dataclass(frozen=True)
class Measurements:
    values: dict[str, float]
    """By the keys of `quantities.QUANTITIES`, without those that the writing has too little of.
    The height is in the original's pixels, and other lengths are in letter heights.
    """
    guides: dict[str, tuple[Path, ...]]
    """What each value was taken from, to draw on the original."""
    passages: tuple[dict[str, float], ...]
    """The values for each few lines, which show how the hand varies."""


@dataclass(frozen=True, eq=False)
class _Line:
    """Straightened: its rows are counted from its own middle."""

    rows: Floats
    columns: Floats
    normals: Floats
    words: list[Floats]
    """Each word's (n, 2) rows and columns."""
    knots: Floats
    middles: Floats
    letters: float

    @property
    def is_long(self) -> bool:
        return self.letters > SHORT_LINE and len(self.knots) > 2

    def at(
        self, rows: Floats | Sequence[float] | float, columns: Floats | Sequence[float]
    ) -> Floats:
        """In the standard frame."""
        return np.column_stack([np.interp(columns, self.knots, self.middles) + rows, columns])


_Found = tuple[float | None, list[Floats]]
"""A value, and its guides in the standard frame."""


def measure(handwriting: Handwriting) -> Measurements:
    """The slant, size and spacing of the writing, with what each was taken from."""
    lines = [_straightened(handwriting.strokes, line) for line in handwriting.lines]
    longest = max(line.letters for line in lines)
    lines = [line for line in lines if line.letters >= STRAY * longest]
    distances = [distance for distance, _ in _line_distances(lines, 0)]
    widest = NEW_PARAGRAPH * float(np.median(distances)) if distances else np.inf
    found = _measured(lines, widest, handwriting)
    return Measurements(
        values=_values(found),
        guides={
            key: tuple(tuple(map(tuple, handwriting.on_page(path).tolist())) for path in paths)
            for key, (value, paths) in found.items()
            if value is not None
        },
        passages=tuple(_values(_measured(some, widest, handwriting)) for some in _passages(lines)),
    )


def _straightened(strokes: Strokes, line: Line) -> _Line:
    spine, normals = strokes.spine[line.indices], strokes.normals[line.indices]
    knots, middles = middle_of_line(spine, normals, MIDDLE_SMOOTHING)
    # A speck far along the line says nothing of its course.
    first, last = np.searchsorted(knots, np.percentile(spine[:, 1], (2, 98)))
    knots, middles = (part[max(first - 2, 0) : last + 2] for part in (knots, middles))

    def straight(points: Floats) -> Floats:
        return np.column_stack(
            [points[:, 0] - np.interp(points[:, 1], knots, middles), points[:, 1]]
        )

    words = [straight(strokes.spine[word.indices]) for word in line.words]
    letters = strokes.letters * len(spine) / len(strokes.spine)
    return _Line(straight(spine)[:, 0], spine[:, 1], normals, words, knots, middles, letters)


def _passages(lines: list[_Line]) -> list[list[_Line]]:
    reached = np.cumsum([line.letters for line in lines])
    count = max(1, int(reached[-1] / PASSAGE))
    numbers = np.minimum(count * (reached - np.diff(reached, prepend=0) / 2) // reached[-1], count)
    return [[lines[at] for at in np.flatnonzero(numbers == n)] for n in np.unique(numbers)]


def _values(found: dict[str, _Found]) -> dict[str, float]:
    return {key: value for key, (value, _) in found.items() if value is not None}


def _measured(lines: list[_Line], widest: float, handwriting: Handwriting) -> dict[str, _Found]:
    leaning = lean(np.vstack([line.normals for line in lines]))
    top, base = _body(lines)
    height = base - top
    edges = [line.at(row, line.knots) for line in lines for row in (top, base)]
    return {
        "slant": (float(np.degrees(np.arctan(leaning))), _slant_guides(lines, leaning, height)),
        "height": (height * handwriting.preparation.letter_size / LETTER_SIZE, edges),
        "ascenders": _extenders(lines, leaning, top, -height),
        "descenders": _extenders(lines, leaning, base, height),
        "width": _width(lines, leaning, top, base, handwriting.strokes.step),
        "word_spacing": _word_spacing(lines, leaning, top, base),
        "line_spacing": _line_spacing(lines, base, height, widest),
        "drift": _drift(lines, base, height),
        "slope": _slope(lines, base, handwriting.on_page),
    }


def _body(lines: list[_Line]) -> tuple[float, float]:
    """The top and the base of the small letters: where a level line crosses half as many strokes
    as it does at their middle.
    """
    rows = np.concatenate([line.rows for line in lines])
    rises = np.concatenate([np.abs(line.normals[:, 1]) for line in lines]) + 1e-6
    pitch, reach = 0.25, 5 * LETTER_SIZE
    counts, edges = np.histogram(rows, round(2 * reach / pitch), (-reach, reach), weights=rises)
    profile = gaussian_filter1d(counts.astype(float), PROFILE_SMOOTHING / pitch)
    plateau = profile[profile >= 0.75 * profile.max()].mean()
    inside = np.flatnonzero(profile >= plateau / 2)
    return float(edges[inside[0]]), float(edges[inside[-1] + 1])


def _slant_guides(lines: list[_Line], leaning: float, height: float) -> list[Floats]:
    reach = 1.5 * height * np.array([-1.0, 1.0])
    return [
        line.at(reach, word[:, 1].mean() - leaning * reach) for line in lines for word in line.words
    ]


def _extenders(lines: list[_Line], leaning: float, edge: float, outwards: float) -> _Found:
    """How far the tall or the tailed letters reach past this edge of the small ones."""
    reaches, guides = [], []
    for line in lines:
        beyond, upright = (line.rows - edge) / outwards, line.columns + leaning * line.rows
        bins = ((upright - upright.min()) * 4 / abs(outwards)).astype(np.int64)
        furthest = np.full(bins.max() + 1, -np.inf)
        np.maximum.at(furthest, bins, beyond.astype(float))
        # A dot or an accent has no stem that leads back to the small letters.
        stems = np.bincount(bins, (beyond > 0.1) & (beyond < EXTENDER)) > 0
        tips = (beyond == maximum_filter1d(furthest, 7)[bins]) & (beyond > EXTENDER)
        for tip in np.flatnonzero(tips & maximum_filter1d(stems, 3)[bins]):
            reaches.append(float(beyond[tip]))
            guides.append(line.at([edge, line.rows[tip]], [line.columns[tip]] * 2))
    return _typical(reaches), guides


def _width(lines: list[_Line], leaning: float, top: float, base: float, step: float) -> _Found:
    """From one upright stroke to the next, within words."""
    middle, height = (top + base) / 2, base - top
    length = crossings = 0.0
    guides = []
    for line in lines:
        band = np.abs(line.rows - middle) < height / 4
        # Each stroke has two edges, and crosses a band half a letter high.
        crossings += step * float(np.abs(line.normals[band, 1]).sum()) / height
        for start, stop in _extents(line, leaning, middle, height / 4):
            length += stop - start
            crossings -= 1
            guides.append(line.at(middle, [start, stop]))
    return length / crossings / height if crossings >= FEWEST else None, guides


def _word_spacing(lines: list[_Line], leaning: float, top: float, base: float) -> _Found:
    middle, height = (top + base) / 2, base - top
    gaps, guides = [], []
    for line in lines:
        for (_, start), (stop, _) in pairwise(_extents(line, leaning, middle, GAP_ZONE * height)):
            if 0 < stop - start < WIDEST_WORD_GAP * height:
                gaps.append((stop - start) / height)
                guides.append(line.at(middle, [start, stop]))
    return _typical(gaps), guides


def _extents(line: _Line, leaning: float, middle: float, reach: float) -> list[tuple[float, float]]:
    """Where each word starts and stops, measured along the slant."""
    bodies = [word[np.abs(word[:, 0] - middle) < reach] for word in line.words]
    uprights = [body[:, 1] + leaning * (body[:, 0] - middle) for body in bodies if len(body)]
    return [(float(upright.min()), float(upright.max())) for upright in uprights]


def _line_spacing(lines: list[_Line], base: float, height: float, widest: float) -> _Found:
    found = [pair for pair in _line_distances(lines, base) if pair[0] <= widest]
    return _typical([distance / height for distance, _ in found], 1), [guide for _, guide in found]


def _line_distances(lines: list[_Line], base: float) -> Iterator[tuple[float, Floats]]:
    for upper, lower in pairwise(line for line in lines if line.is_long):
        shared = upper.knots[(upper.knots > lower.knots[0]) & (upper.knots < lower.knots[-1])]
        if len(shared):
            ends = np.array([upper.at(base, shared), lower.at(base, shared)])
            yield float(np.mean(ends[1, :, 0] - ends[0, :, 0])), ends[:, len(shared) // 2]


def _drift(lines: list[_Line], base: float, height: float) -> _Found:
    """The root mean square distance of the baseline from a straight line."""
    long = [line for line in lines if line.is_long]
    strays = [float(np.std(line.middles - _course(line, 0)[:, 0])) / height for line in long]
    guides = [path for line in long for path in (line.at(base, line.knots), _course(line, base))]
    return _typical(strays, fewest=1), guides


def _slope(lines: list[_Line], base: float, on_page: Callable[[Floats], Floats]) -> _Found:
    """Degrees that the lines rise from the nearest edge of the image."""
    courses = [_course(line, base)[[0, -1]] for line in lines if line.is_long]
    runs = [np.diff(on_page(course), axis=0)[0] for course in courses]
    rises = [(45 - float(np.degrees(np.arctan2(*run)))) % 90 - 45 for run in runs]
    return _typical(rises, fewest=1), courses


def _course(line: _Line, row: float) -> Floats:
    straight = np.polynomial.Polynomial.fit(line.knots, line.middles, 1)
    return np.column_stack([straight(line.knots) + row, line.knots])


def _typical(values: list[float], fewest: int = FEWEST) -> float | None:
    """The mean of the middle half: as deaf to strays as the median, and steadier."""
    if len(values) < fewest:
        return None
    quarter = len(values) // 4
    return float(np.mean(sorted(values)[quarter : len(values) - quarter]))
