"""Which of a page's entries differ from the rest of its writing, and in what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from writerid_gui.arrays import Box, Bytes, Integers, Mask
from writerid_gui.engine.hands import SHAPES, tell_hands
from writerid_gui.engine.samples import Sample
from writerid_gui.ink.handwriting import PEN_MARGIN, enclosing
from writerid_gui.studies.entries import differences
from writerid_gui.studies.entries.differences import HUE, PEN, InkDeparture, LetterPieces, UsualInk
from writerid_gui.studies.entries.dividing import PageEntry, entry_of_points
from writerid_gui.studies.entries.ink_measures import InkAtPoints, StrokePixels

Aspect = Literal["ink", "pen", "hand", "layer"]
WAYS = (
    ("redder", "greener"),
    ("less blue", "bluer"),
    ("paler", "darker"),
    ("finer", "broader"),
    ("more even", "less even"),
)
"""For each visible measure, the words for less of it and for more."""
WHOLE = 0.7
"""An entry differs as a whole once this share of it does."""
PLAIN = 3.0
"""In standard deviations: a way of differing is named from here."""
LETTERS_OF_A_HAND = 4
"""Less than this of an entry, such as a tick, shows no hand of its own."""
LEAST_CHROMA = 12
"""A page whose channels never part by this many levels is grey."""


@dataclass(frozen=True)
class Observation:
    """One entry, or a part of it, is unlike most of the page. It says nothing of why."""

    entry: int | None
    """Its place among the entries; None for writing outside them all."""
    aspect: Aspect
    boxes: tuple[Box, ...]
    whole: bool
    ways: tuple[str, ...] = ()
    """Among WAYS, or for a layer "lighter" or "darker"."""
    layer: int | None = None


@dataclass(frozen=True)
class Observed:
    observations: tuple[Observation, ...]
    letters: tuple[int, ...]
    """The amount of writing in each entry."""
    in_colour: bool
    measurable: bool
    """Whether there is enough writing to know how much one pen varies."""

    def of_entry(self, place: int | None) -> list[Observation]:
        return [one for one in self.observations if one.entry == place]


@dataclass(frozen=True, eq=False)
class _Unlike:
    aspect: Aspect
    points: Integers
    ways: tuple[str, ...] = ()
    layer: int | None = None


def observe(
    sample: Sample, entries: Sequence[PageEntry], layers: Sequence[tuple[Bytes, Mask]] = ()
) -> Observed:
    """What differs, entry by entry. Each layer is laid on the page, with where it covers it."""
    handwriting, pixels = sample.handwriting, sample.page.pixels
    entry_of, around = entry_of_points(handwriting, entries), StrokePixels(handwriting)
    ink = around.ink_in(pixels)
    pieces, unlike = LetterPieces.of(handwriting, ink.clear), list(_other_hands(sample))
    if pieces.show_variation:
        usual = UsualInk(pieces, differences.visible_measures(pieces, ink), differences.FLOORS)
        for run in usual.unlike(_entry_runs(pieces, entry_of)):
            unlike += _in_ink_or_pen(run, _points(pieces, run))
    for place, (layer, covered) in enumerate(layers):
        shown = LetterPieces.of(handwriting, ink.clear & covered[around.middles])
        unlike += _in_layer(shown, entry_of, ink, around.ink_in(layer), place)
    per_point = sample.letters / len(entry_of)
    letters = np.bincount(entry_of, minlength=len(entries))[: len(entries)] * per_point
    return Observed(
        tuple(_by_entry(sample, unlike, entry_of, len(entries))),
        tuple(map(round, letters.tolist())),
        is_in_colour(pixels),
        pieces.show_variation,
    )


def is_in_colour(pixels: Bytes) -> bool:
    """Whether the scan shows any hue."""
    return pixels.ndim == 3 and bool(np.ptp(pixels[::5, ::5], axis=2).max() >= LEAST_CHROMA)


def _in_ink_or_pen(run: InkDeparture, points: Integers) -> list[_Unlike]:
    """Pressure changes a line's depth and, with it, its hue. So the ink answers only for what the
    pen's measures leave unexplained.
    """
    of_pen, deviations = run.size_in(PEN), run.shift / np.sqrt(np.diag(run.covariance))

    def ways(measures: slice) -> tuple[str, ...]:
        least = min(PLAIN, np.abs(deviations[measures]).max())
        pairs = zip(WAYS[measures], deviations[measures], strict=True)
        return tuple(words[int(far > 0)] for words, far in pairs if abs(far) >= least)

    parts: dict[Aspect, tuple[float, slice]] = {
        "ink": (run.size - of_pen, HUE),
        "pen": (of_pen, PEN),
    }
    return [
        _Unlike(aspect, points, ways(measures))
        for aspect, (size, measures) in parts.items()
        if size >= differences.DIFFERENT / 2
    ]


def _in_layer(
    pieces: LetterPieces, entry_of: Integers, ink: InkAtPoints, in_layer: InkAtPoints, place: int
) -> Iterator[_Unlike]:
    if pieces.show_variation:
        measures = differences.layer_measures(pieces, ink, in_layer)
        usual = UsualInk(pieces, measures, [differences.LAYER_FLOOR])
        for run in usual.unlike(_entry_runs(pieces, entry_of)):
            way = "darker" if run.shift[0] > 0 else "lighter"
            yield _Unlike("layer", _points(pieces, run), (way,), place)


def _other_hands(sample: Sample) -> Iterator[_Unlike]:
    """The words that Hands sets apart by their shapes."""
    told = tell_hands(sample)
    for word, given in zip(sample.handwriting.words, told.words, strict=True):
        if given.hand and SHAPES in told.hands[given.hand].rests_on:
            yield _Unlike("hand", word.indices)


def _entry_runs(pieces: LetterPieces, entry_of: Integers) -> list[Integers]:
    of_pieces = entry_of[[points[0] for points in pieces.points]]
    return [np.flatnonzero(of_pieces == place) for place in np.unique(of_pieces)]


def _points(pieces: LetterPieces, run: InkDeparture) -> Integers:
    return np.concatenate([pieces.points[piece] for piece in run.pieces])


def _by_entry(
    sample: Sample, unlike: list[_Unlike], entry_of: Integers, entries: int
) -> Iterator[Observation]:
    handwriting, sizes = sample.handwriting, np.bincount(entry_of)
    places, margin = handwriting.points, 2 * PEN_MARGIN * handwriting.preparation.letter_size
    per_letter = len(entry_of) / sample.letters
    fewest = differences.SHORTEST_RUN / 2 * per_letter
    found: dict[tuple[int, Aspect, int | None], list[tuple[Integers, tuple[str, ...]]]] = {}
    for one in unlike:
        for entry in np.unique(entry_of[one.points]).tolist():
            if len(own := one.points[entry_of[one.points] == entry]) >= fewest:
                found.setdefault((entry, one.aspect, one.layer), []).append((own, one.ways))
    for (entry, aspect, layer), parts in sorted(found.items(), key=lambda pair: pair[0][:2]):
        points = sum(len(own) for own, _ in parts)
        if aspect == "hand" and points < LETTERS_OF_A_HAND * per_letter:
            continue
        yield Observation(
            entry if entry < entries else None,
            aspect,
            tuple(enclosing(places[own], margin, handwriting.page_shape) for own, _ in parts),
            bool(points >= WHOLE * sizes[entry]),
            max(parts, key=lambda part: len(part[0]))[1],
            layer,
        )
