"""Find the runs of writing whose ink or pen is unlike most of the page's.

The strokes are cut into pieces of about a letter, and each is measured. The covariance S of the
pieces within words is what one pen does on this paper and scanner, and no added word can widen it.
A run of n letters whose mean lies d from the page's usual one departs by

    dᵀ (S (1/n + DRIFT) + P MISHAP/n² + F²)⁻¹ d,

where P is the part of S that goes with the line's depth and width, and F holds the least
differences that count. That is divided by how far the page's ordinary
words depart, so that uneven light or a failing pen raises the bar. A scanner's sensor tints each
column of the page a little, so what the other lines show at the same place is taken out first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.distance import cdist
from scipy.special import chdtri

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.strokes import LETTER_SIZE
from writerid_gui.studies.entries.ink_measures import InkAtPoints

HUE, PEN = slice(0, 2), slice(2, 5)
FLOORS = (0.004, 0.007, 0.01, 0.03, 0.005)
"""Of red against green, those two against blue, log depth, log width, and unevenness."""
LAYER_FLOOR = 0.04
"""As a share of the ink's contrast in ordinary light."""
DRIFT = 0.03
"""The share of a letter's variance that no length of run averages away."""
DIFFERENT = 56.0
"""The departure from which a run is pointed out."""
MOST_ALLOWANCE = 6.0
"""A page that varies more than this many times as much as its words do holds several pens."""
MISHAP = 20.0
"""Any pen may start dry, blot or be scribbled over for a letter or two, which is no other pen."""
SMALLEST_PIECE, SHORTEST_RUN = 0.2, 0.7
"""In letters."""
LONGEST_RUN = 4
"""In words."""
COLUMN_WIDTH, COLUMN_DOUBT = 2.5, 0.5
"""A column's tint is averaged over this many letter sizes each way, and halved where each of them
holds only this many letters.
"""
SHORT_PAGE = 20
"""With so few pieces the bar is twice as high, since neither S nor the tints are well known."""
STRAY = 5.0
"""A piece this many upper quartiles from its word says nothing of how the word's pen varies."""
FEWEST_PIECES = 12
"""Beyond one to a word. With fewer, the pen's own variation is unknown."""


@dataclass(frozen=True, eq=False)
class LetterPieces:
    """The strokes in pieces of about a letter, in reading order. None spans two marks."""

    points: list[Integers]
    letters: Floats
    marks: Integers
    words: Integers
    lines: Integers
    columns: Integers
    """Along the lines, in letter sizes from the leftmost."""

    @classmethod
    def of(cls, handwriting: Handwriting, usable: Mask) -> "LetterPieces":
        strokes = handwriting.strokes
        along, per_point = strokes.spine[:, 1], strokes.letters / len(strokes.spine)
        points, places = list[Integers](), list[tuple[int, int, int]]()
        words = [(n, word) for n, line in enumerate(handwriting.lines) for word in line.words]
        for word_number, (line_number, word) in enumerate(words):
            kept = word.indices[usable[word.indices]]
            kept = kept[np.argsort(along[kept], kind="stable")]
            for mark in dict.fromkeys(strokes.mark_numbers[kept].tolist()):
                own = kept[strokes.mark_numbers[kept] == mark]
                if len(own) * per_point >= SMALLEST_PIECE:
                    parts = np.array_split(own, max(round(len(own) * per_point), 1))
                    points += parts
                    places += [(mark, word_number, line_number)] * len(parts)
        letters = np.array([len(piece) * per_point for piece in points])
        marks, in_words, lines = np.array(places, np.int64).reshape(-1, 3).T
        columns = np.array([along[piece[len(piece) // 2]] for piece in points]) - along.min()
        groups = _lone_pieces_joined(in_words, lines)
        return cls(points, letters, marks, groups, lines, (columns / LETTER_SIZE).astype(int))

    @property
    def show_variation(self) -> bool:
        return len(self.points) - len(np.unique(self.words)) >= FEWEST_PIECES

    def word_runs(self) -> list[Integers]:
        return np.split(np.arange(len(self.words)), np.flatnonzero(np.diff(self.words)) + 1)

    def runs(self) -> Iterator[Integers]:
        """What may have been added: a few words, a mark, or either end of a word."""
        words = self.word_runs()
        for place, word in enumerate(words):
            for last in words[place : place + LONGEST_RUN]:
                if self.lines[last[0]] == self.lines[word[0]]:
                    yield np.arange(word[0], last[-1] + 1)
            breaks = np.flatnonzero(np.diff(self.marks[word])) + 1
            yield from np.split(word, breaks)[1:-1]
            for at in breaks:
                yield from (word[:at], word[at:])


@dataclass(frozen=True, eq=False)
class InkDeparture:
    pieces: Integers
    size: float
    shift: Floats
    """Its mean of each measure, less the page's usual."""
    covariance: Floats

    def size_in(self, measures: slice) -> float:
        """Its size, had only those been measured."""
        return _squared_length(self.shift[measures], self.covariance[measures, measures])


class UsualInk:
    """The ink that most of a page is written in, and how much it varies."""

    def __init__(self, pieces: LetterPieces, measures: Floats, floors: Sequence[float]) -> None:
        self._pieces, self._measures, self._floor = pieces, measures, np.diag(np.square(floors))
        words = pieces.word_runs()
        means = np.array([self._mean(word) for word in words])
        letters = np.array([pieces.letters[word].sum() for word in words])
        self._spread = _spread_within(words, measures, pieces.letters, floors)
        with_pen = self._spread[:, PEN]
        self._of_pen = with_pen @ np.linalg.pinv(with_pen[PEN]) @ with_pen.T
        self._allowance = 1.0
        whitening = np.linalg.inv(np.linalg.cholesky(self._covariance(letters.mean())))
        half = _tightest_half(means @ whitening.T, letters)
        self._usual = np.average(means[half], axis=0, weights=letters[half])
        for _ in range(2):
            sizes = np.array([self.departure(word).size for word in words])
            ordinary = sizes <= max(DIFFERENT / 2, sizes.min())
            self._usual = np.average(means[ordinary], axis=0, weights=letters[ordinary])
        trusted = pieces.letters * np.repeat(sizes < DIFFERENT, [len(word) for word in words])
        self._measures = measures - _column_tints(pieces, measures - self._usual, trusted)
        sizes = np.array([self.departure(word).size for word in words])
        varying = max(int((np.diag(self._spread) > 1e-9).sum()), 1)
        typical = _weighted_median(sizes, letters) / chdtri(varying, 0.5)
        least = 1 + SHORT_PAGE / len(measures)
        self._allowance = float(np.clip(typical, least, MOST_ALLOWANCE))

    def departure(self, run: Integers) -> InkDeparture:
        shift = self._mean(run) - self._usual
        covariance = self._covariance(self._pieces.letters[run].sum())
        return InkDeparture(run, _squared_length(shift, covariance), shift, covariance)

    def unlike(self, also: Sequence[Integers] = ()) -> list[InkDeparture]:
        """The runs that differ, the plainest first and none overlapping. `also` are tried too."""
        letters = self._pieces.letters
        runs = [run for run in (*self._pieces.runs(), *also) if letters[run].sum() >= SHORTEST_RUN]
        taken, found = np.zeros(len(letters), bool), []
        for one in sorted(map(self.departure, runs), key=lambda one: -one.size):
            if one.size >= DIFFERENT and not taken[one.pieces].any():
                taken[one.pieces] = True
                found.append(one)
        return found

    def _mean(self, run: Integers) -> Floats:
        weights = self._pieces.letters[run]
        return np.asarray(weights @ self._measures[run] / weights.sum())

    def _covariance(self, letters: float) -> Floats:
        varying = self._spread * (1 / letters + DRIFT) + self._of_pen * MISHAP / letters**2
        return np.asarray(self._allowance * (varying + self._floor))


def visible_measures(pieces: LetterPieces, ink: InkAtPoints) -> Floats:
    """(pieces, 5), in the order of FLOORS. On a grey page the hue is 0 throughout."""

    def measured(points: Integers) -> list[float]:
        red, green, blue = np.broadcast_to(np.abs(ink.absorbed[points].sum(axis=0)), 3)
        mean, depths = (red + green + blue) / 3 + 1e-3, np.abs(ink.depth[points]) + 0.01
        width = mean / (len(points) * ink.length * depths.mean())
        hue = [(red - green) / mean, ((red + green) / 2 - blue) / mean]
        return [*hue, np.log(depths.mean()), np.log(width), depths.std() / depths.mean()]

    return np.array([measured(points) for points in pieces.points])


def layer_measures(pieces: LetterPieces, ink: InkAtPoints, in_layer: InkAtPoints) -> Floats:
    """(pieces, 1): the share of its contrast that the ink keeps. It is negative where it glows."""
    kept, whole = (
        np.array([one.absorbed[points].mean() for points in pieces.points])
        for one in (in_layer, ink)
    )
    return np.asarray(kept / (np.abs(whole) + 1e-3))[:, None]


def _lone_pieces_joined(words: Integers, lines: Integers) -> Integers:
    """The word numbers, with spaced-out characters, as in a form's boxes, taken a few together."""
    alone, joined = np.bincount(words)[words] == 1, words.copy()
    for at in np.flatnonzero(alone[1:] & alone[:-1] & (lines[1:] == lines[:-1])) + 1:
        if words[at] - joined[at - 1] < LONGEST_RUN:
            joined[at] = joined[at - 1]
    return joined


def _spread_within(
    words: list[Integers], measures: Floats, letters: Floats, floors: Sequence[float]
) -> Floats:
    """The covariance of one letter about its word, without pieces that are plainly another ink."""
    apart = np.abs(np.vstack([measures[w] - np.median(measures[w], axis=0) for w in words]))
    apart *= np.sqrt(letters)[:, None]
    in_company = np.repeat([len(word) > 1 for word in words], [len(word) for word in words])
    usual = np.quantile(apart[in_company], 0.75, axis=0) + floors
    ordinary = (apart <= STRAY * usual).all(axis=1)
    kept = [own for word in words if len(own := word[ordinary[word]])]
    within = np.vstack([measures[w] - np.average(measures[w], 0, letters[w]) for w in kept])
    freedom = max(len(within) - len(kept), 1)
    return np.asarray((within.T * letters[ordinary]) @ within / freedom)


def _column_tints(pieces: LetterPieces, shifts: Floats, weights: Floats) -> Floats:
    """For each piece, the weighted mean shift of the other lines near its column."""
    sums = np.zeros((pieces.lines.max() + 1, pieces.columns.max() + 1, shifts.shape[1] + 1))
    np.add.at(sums, (pieces.lines, pieces.columns), np.c_[shifts * weights[:, None], weights])
    others = gaussian_filter1d(sums.sum(axis=0) - sums, COLUMN_WIDTH, axis=1, mode="constant")
    near = others[pieces.lines, pieces.columns]
    return np.asarray(near[:, :-1] / (near[:, -1:] + COLUMN_DOUBT))


def _tightest_half(places: Floats, weights: Floats) -> Mask:
    """The half of the weight that lies closest about one of the places."""
    distances = cdist(places[:: len(places) // 300 + 1], places)
    radii = [_weighted_median(row, weights) for row in distances]
    return np.asarray(distances[np.argmin(radii)] <= min(radii))


def _weighted_median(values: Floats, weights: Floats) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _squared_length(shift: Floats, covariance: Floats) -> float:
    return float(shift @ np.linalg.solve(covariance, shift))
