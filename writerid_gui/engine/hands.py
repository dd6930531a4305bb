"""Find every hand on a page, by the shapes of its words and by their ink.

The words propose a division. Size, blur and a camera's angle change words too, so each part is
then read by itself, and the model of evidence decides whether the parts stay apart.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from writerid_gui.arrays import Box, Floats, Integers, Mask
from writerid_gui.engine.profiles import ProfiledPages
from writerid_gui.engine.samples import Sample, part_of
from writerid_gui.engine.weighing import Claim, Questioned, Weigher
from writerid_gui.evidence import wording
from writerid_gui.evidence.verbal_scale import points_either_way
from writerid_gui.features import inks
from writerid_gui.features.words import shape_vectors
from writerid_gui.matching import segments
from writerid_gui.matching.segments import WordLikeness
from writerid_gui.notes import Note

SHAPES, COLOUR, PEN = "shapes", "colour", "pen"
SEARCHABLE = 20
"""A hand with fewer letters is too small to change a page's result, or to have one of its own."""
BAND_LETTERS, MOST_BANDS = 18, 14
SUSPICION = 0.125
"""Bands this far apart make the words worth a look. One page in five by one hand has them."""
ONE_WRITER = 1.0
"""The log10 ratio that outweighs a plain difference between two sets of words."""
MOST_WORDS = 1500


@dataclass(frozen=True)
class Hand:
    boxes: tuple[Box, ...]
    """Of its words."""
    letters: int
    rests_on: tuple[str, ...]
    """What sets it apart from the first hand, or the first from the second: any of SHAPES, COLOUR
    and PEN. One person may change pens.
    """


@dataclass(frozen=True)
class WordHand:
    box: Box
    hand: int
    """A place in `Hands.hands`."""
    sureness: float
    """From 0 to 1. It orders the words by doubt, and is no calibrated probability."""


@dataclass(frozen=True)
class Hands:
    hands: tuple[Hand, ...]
    """The one with the most writing first."""
    words: tuple[WordHand, ...]
    """In the order of the sample's words."""
    finding: Note


@dataclass(frozen=True, eq=False)
class HandApart:
    """One of several hands, read by itself at its own size and pen."""

    boxes: tuple[Box, ...]
    sample: Sample


def word_vectors(sample: Sample) -> tuple[Floats, Floats]:
    """Each word's descriptor and amount of writing. On a huge page, neighbours share one."""
    strokes, words = sample.handwriting.strokes, sample.handwriting.words
    unit_of = _units(len(words))
    of_points = np.zeros(len(strokes.spine), np.int64)
    for unit, word in zip(unit_of, words, strict=True):
        of_points[word.indices] = unit
    letters = np.bincount(of_points) * strokes.letters / len(of_points)
    shapes = sample.described().shapes
    return shape_vectors(shapes, of_points[shapes.at], len(letters)), letters


def _units(words: int) -> Integers:
    return np.arange(words) // -(-words // MOST_WORDS)


def tell_hands(sample: Sample) -> Hands:
    """The one division of a page, which a search follows too."""
    return sample.once("hands", lambda: _told(sample))


def several_hands(sample: Sample) -> list[HandApart]:
    """The searchable hands of `tell_hands`, in its order; empty unless their shapes show several.

    Every search and enrolment asks, so a glance at a few bands settles most pages.
    """

    def found() -> list[HandApart]:
        if sample.one_hand or sample.letters < 2 * SEARCHABLE or band_distance(sample) < SUSPICION:
            return []
        told = tell_hands(sample)
        large = [hand for hand in told.hands if hand.letters >= SEARCHABLE]
        if not any(SHAPES in hand.rests_on for hand in large[1:]):
            return []
        hand_of = np.array([word.hand for word in told.words])
        return [
            HandApart(hand.boxes, _read_apart(sample, _words_in(hand_of == number)))
            for number, hand in enumerate(large)
        ]

    return sample.once("several hands", found)


def _told(sample: Sample) -> Hands:
    boxes = [word.box for word in sample.handwriting.words]
    page = _Words.of(sample)
    likeness, unit_of = page.likeness, page.unit_of
    hand_of = _largest_first(page.rejoined(page.proposed()), likeness.letters)
    sureness = np.ones(len(hand_of))
    for places in page.by_ink():
        within = np.unique(hand_of[places], return_inverse=True)[1]
        sureness[places] = segments.sureness(likeness.only(places), within)

    def hand(number: int) -> Hand:
        own, other = hand_of == number, hand_of == int(number == 0)
        own_boxes = tuple(boxes[word] for word in np.flatnonzero(own[unit_of]))
        rests_on = page.grounds(own, other) if other.any() else ()
        return Hand(own_boxes, round(likeness.letters[own].sum()), rests_on)

    hands = tuple(map(hand, range(hand_of.max() + 1)))
    return Hands(
        hands,
        tuple(map(WordHand, boxes, hand_of[unit_of].tolist(), sureness[unit_of].round(2).tolist())),
        wording.hands_finding([one.rests_on for one in hands]),
    )


@dataclass(frozen=True, eq=False)
class _Words:
    """A page's words, in the units of `word_vectors`."""

    sample: Sample
    likeness: WordLikeness
    unit_of: Integers
    firsts: Integers
    """Each unit's first word."""
    ink_of: Integers

    @classmethod
    def of(cls, sample: Sample) -> "_Words":
        likeness = WordLikeness.of(*word_vectors(sample), sample.model.word_axes)
        unit_of = _units(len(sample.handwriting.words))
        firsts = np.unique(unit_of, return_index=True)[1]
        colours = inks.colours(sample.page.pixels, sample.handwriting)[firsts]
        return cls(sample, likeness, unit_of, firsts, _by_colour(colours, likeness.letters))

    def by_ink(self) -> list[Integers]:
        return [np.flatnonzero(self.ink_of == ink) for ink in range(self.ink_of.max() + 1)]

    def proposed(self) -> Integers:
        """A number for each one's hand, by its colour and then by its shapes."""
        hand_of = self.ink_of * segments.MOST_HANDS
        for places in self.by_ink():
            hand_of[places] += segments.hands_of(self.likeness.only(places))
        return hand_of

    def rejoined(self, hand_of: Integers) -> Integers:
        """With any two hands in one ink that may be one writer's made one, the likeliest first."""
        while True:
            pairs = combinations((hand_of == hand for hand in np.unique(hand_of)), 2)
            joinable = [
                pair for pair in pairs if self._in_one_ink(*pair) and not self._stay_apart(*pair)
            ]
            if not joinable:
                return hand_of
            kept, gone = max(joinable, key=lambda pair: self._log10_lr(*pair))
            hand_of = np.where(gone, hand_of[kept][0], hand_of)

    def grounds(self, own: Mask, other: Mask) -> tuple[str, ...]:
        """What sets two of the final hands apart."""
        in_one_ink = self._in_one_ink(own, other)
        apart = {
            SHAPES: in_one_ink
            or (self.likeness.margin(own, other) >= 0 and self._stay_apart(own, other)),
            COLOUR: not in_one_ink,
            PEN: self._in_two_pens(own, other),
        }
        return tuple(name for name, is_apart in apart.items() if is_apart)

    def _stay_apart(self, one: Mask, other: Mask) -> bool:
        """Words that are plainly unlike stay apart unless the ratio is well for one writer. If
        they are only faintly so, or differ in the ink's width, as blur would, it must be for two.
        """
        log10_lr = self._log10_lr(one, other)
        is_plain = self.likeness.margin(one, other) >= segments.LEAST_DISTANCE
        if is_plain and not self._in_two_pens(one, other):
            return log10_lr < ONE_WRITER
        return log10_lr < 0 and points_either_way(log10_lr)

    def _log10_lr(self, one: Mask, other: Mask) -> float:
        """For one writer of both. Reading each afresh is slow, and needless if they agree as is."""
        sides = tuple(_words_in(side[self.unit_of]) for side in (one, other))

        def weighed() -> float:
            as_they_lie = _log10_lr_of(part_of(self.sample, words) for words in sides)
            if as_they_lie >= ONE_WRITER:
                return as_they_lie
            return _log10_lr_of(_read_apart(self.sample, words) for words in sides)

        return self.sample.once(("ratio", frozenset(sides)), weighed)

    def _in_one_ink(self, one: Mask, other: Mask) -> bool:
        return bool(self.ink_of[one][0] == self.ink_of[other][0])

    def _in_two_pens(self, one: Mask, other: Mask) -> bool:
        widths = self.sample.once("widths", lambda: inks.log_widths(self.sample.handwriting))
        return inks.are_apart(widths[self.firsts], one, other, inks.WIDTH_APART)


def _log10_lr_of(two: Iterable[Sample]) -> float:
    """For one writer of both, with no collection. 0 where there is no ratio."""
    lesser, greater = sorted(two, key=lambda part: part.letters)
    population, calibration = lesser.model.population, lesser.model.calibration
    question = Questioned.of(lesser, population, False), Claim(np.arange(1))
    (working,) = Weigher(ProfiledPages.of(greater), population, calibration).workings([question])
    return working.log10_lr if working else 0


def _words_in(chosen: Mask) -> tuple[int, ...]:
    return tuple(np.flatnonzero(chosen).tolist())


def _read_apart(sample: Sample, words: tuple[int, ...]) -> Sample:
    return sample.once(("part", words), lambda: part_of(sample, words, resized=True))


def band_distance(sample: Sample) -> float:
    """The greatest distance between bands of whole marks, across the page or down it."""
    described, strokes = sample.described(), sample.handwriting.strokes
    marks = np.unique(strokes.mark_numbers[described.shapes.at], return_inverse=True)[1]
    count = int(min(sample.letters // BAND_LETTERS, MOST_BANDS))
    sizes, band_of, bands = np.bincount(marks), [], (max(count, 4), max(count // 2, 4))
    for axis, number in enumerate(bands):
        order = np.argsort(np.bincount(marks, described.points[:, axis]) / sizes, kind="stable")
        of_marks = np.empty(len(sizes), np.int64)
        of_marks[order] = (sizes[order].cumsum() - sizes[order] / 2) * number // len(marks)
        band_of.append(of_marks[marks])
    distances = []
    for of_points, number in zip(band_of, bands, strict=True):
        vectors = shape_vectors(described.shapes, of_points, number)
        letters = np.bincount(of_points, minlength=number) * sample.letters / len(marks) + 0.1
        distances.append(
            WordLikeness.of(vectors, letters, sample.model.word_axes).widest_distance()
        )
    return max(distances)


def _by_colour(colours: Floats, letters: Floats) -> Integers:
    """A number for each word's ink. Each is divided again, for as long as it clearly holds two."""
    kind_of, kind = np.zeros(len(letters), np.int64), 0
    while kind <= kind_of.max() < segments.MOST_HANDS:
        places = np.flatnonzero(kind_of == kind)
        second = inks.second_kind(colours[places], letters[places], inks.COLOUR_APART)
        if second is None:
            kind += 1
        else:
            kind_of[places[second]] = kind_of.max() + 1
    return kind_of


def _largest_first(hand_of: Integers, letters: Floats) -> Integers:
    order = np.argsort(-np.bincount(hand_of, letters), kind="stable")
    return np.asarray(np.argsort(order)[hand_of])
