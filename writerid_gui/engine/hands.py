"""Find every hand on a page, by the shapes of its words and by their ink."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from writerid_gui.arrays import Box, Floats, Integers
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence import wording
from writerid_gui.features import inks
from writerid_gui.features.words import shape_vectors
from writerid_gui.matching import segments
from writerid_gui.matching.segments import WordLikeness
from writerid_gui.notes import Note

SHAPES, COLOUR, PEN = "shapes", "colour", "pen"
SEARCHABLE = 20
"""A hand with fewer letters is too small to change a page's result, or to have one of its own."""
BAND_LETTERS, MOST_BANDS = 18, 14
SUSPICION = 0.17
"""Bands this far apart make the words worth a look. One page in twenty by one hand has them."""
UNASKED = 0.02
"""The further margin that hands need to be raised by a search, where nobody asked about them."""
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
    handwriting = sample.handwriting
    boxes, unit_of = [word.box for word in handwriting.words], _units(len(handwriting.words))
    words = _word_likeness(sample)
    firsts = np.unique(unit_of, return_index=True)[1]
    measures = {
        COLOUR: (inks.colours(sample.page.pixels, handwriting)[firsts], inks.COLOUR_APART),
        PEN: (inks.log_widths(handwriting)[firsts], inks.WIDTH_APART),
    }
    ink_of: Integers = np.zeros(len(firsts), np.int64)
    for values, least in measures.values():
        ink_of = _divided(ink_of, values, words.letters, least)
    hand_of: Integers = np.zeros_like(ink_of)
    sureness = np.ones(len(ink_of))
    for ink in range(ink_of.max() + 1):
        some = words.only(places := np.flatnonzero(ink_of == ink))
        found = segments.hands_of(some)
        hand_of[places] = found + ink * segments.MOST_HANDS
        sureness[places] = segments.sureness(some, found)
    hand_of = _largest_first(hand_of, words.letters)

    def hand(number: int) -> Hand:
        own, other = hand_of == number, hand_of == int(number == 0)
        grounds = []
        if other.any():
            grounds = [
                name
                for name, (v, least) in measures.items()
                if inks.are_apart(v, own, other, least)
            ]
            if not grounds or words.margin(own, other) >= 0:
                grounds.insert(0, SHAPES)
        own_boxes = tuple(boxes[word] for word in np.flatnonzero(own[unit_of]))
        return Hand(own_boxes, round(words.letters[own].sum()), tuple(grounds))

    hands = tuple(map(hand, range(hand_of.max() + 1)))
    return Hands(
        hands,
        tuple(map(WordHand, boxes, hand_of[unit_of].tolist(), sureness[unit_of].round(2).tolist())),
        wording.hands_finding([one.rests_on for one in hands]),
    )


def several_hands(sample: Sample) -> list[list[int]]:
    """The words of each searchable hand, as `tell_hands` numbers them; empty unless their shapes
    show several.

    Every search and enrolment asks, so a glance at a few bands settles most pages.
    """

    def found() -> list[list[int]]:
        if sample.one_hand or sample.letters < 2 * SEARCHABLE or band_distance(sample) < SUSPICION:
            return []
        words = _word_likeness(sample)
        hand_of = segments.hands_of(words)
        large = np.flatnonzero(np.bincount(hand_of, words.letters) >= SEARCHABLE)
        pairs = combinations((hand_of == hand for hand in large), 2)
        if not any(words.margin(*pair) >= UNASKED for pair in pairs):
            return []
        told = tell_hands(sample)
        parts = [
            [place for place, word in enumerate(told.words) if word.hand == number]
            for number, hand in enumerate(told.hands)
            if hand.letters >= SEARCHABLE
        ]
        return parts * (len(parts) > 1)

    return sample.once("hands", found)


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


def _word_likeness(sample: Sample) -> WordLikeness:
    axes = sample.model.word_axes
    return sample.once("word likeness", lambda: WordLikeness.of(*word_vectors(sample), axes))


def _divided(kind_of: Integers, values: Floats, letters: Floats, least: float) -> Integers:
    """With each kind of ink divided again, for as long as it clearly holds two."""
    kind_of, kind = kind_of.copy(), 0
    while kind <= kind_of.max() < segments.MOST_HANDS:
        places = np.flatnonzero(kind_of == kind)
        second = inks.second_kind(values[places], letters[places], least)
        if second is None:
            kind += 1
        else:
            kind_of[places[second]] = kind_of.max() + 1
    return kind_of


def _largest_first(hand_of: Integers, letters: Floats) -> Integers:
    order = np.argsort(-np.bincount(hand_of, letters), kind="stable")
    return np.asarray(np.argsort(order)[hand_of])
