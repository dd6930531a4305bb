"""Find the digits and Latin capitals that stand apart from their neighbours.

A small network, taught by packaging/training/forms/characters.py, names each separate mark.
Its word then settles what one mark cannot, such as whether a ring is 0, O or o.
"""

from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from scipy.special import logsumexp, softmax

from writerid_gui.arrays import Floats, Integers
from writerid_gui.explain.cutting import Form, outline_around
from writerid_gui.explain.slant import lean
from writerid_gui.ink.finder import weights_in
from writerid_gui.ink.handwriting import Handwriting, Line, enclosing
from writerid_gui.ink.strokes import LETTER_SIZE
from writerid_gui.resources import RESOURCES

WEIGHTS = RESOURCES / "forms" / "characters.npz"
CHARTED = digits + ascii_uppercase
JOINED = "*"
"""Stands for several letters in one mark, or a part of one."""
CLASSES = CHARTED + ascii_lowercase + JOINED
CELLS, ORIENTATIONS = 7, 4
OVERLAPPING = 0.45
"""Marks that share this much of the narrower one's width are one character."""
LOWEST, AMONG_SMALL = 0.55, 1.3
"""In letter sizes: the least height of a character, and of one among small letters."""
SURE = 0.7
TEMPERATURE = 1.7
"""The network learned from fonts, and is this much too sure of handwriting."""
_DIGIT, _CAPITAL, _SMALL = (
    np.array([name in some for name in CLASSES]) / len(some)
    for some in (digits, ascii_uppercase, ascii_lowercase)
)
_JOINED = np.array([name == JOINED for name in CLASSES])
_RUNNING = 0.6 * _SMALL + 0.4 * _JOINED
_KINDS_OF_WORD = np.array(
    [
        [_RUNNING, _RUNNING],
        [_CAPITAL, _RUNNING],
        *([0.9 * one + 0.1 * _JOINED] * 2 for one in (_DIGIT, _CAPITAL, (_DIGIT + _CAPITAL) / 2)),
    ]
)
"""(kinds, 2, classes): how often each class comes first in such a word, and later."""
_USUAL_KINDS = np.array([0.4, 0.1, 0.25, 0.22, 0.03])


@dataclass(frozen=True, eq=False)
class Character:
    name: str
    """One of CHARTED."""
    sureness: float
    indices: Integers
    """Of its points in the page's strokes."""
    line: Line

    def form(self, handwriting: Handwriting) -> Form:
        points, size = handwriting.points, handwriting.preparation.letter_size
        own, middle = points[self.indices], handwriting.strokes.spine[self.indices].mean(axis=0)
        start, end = handwriting.on_page(np.array([middle, np.add(middle, (0, 4))]))
        return Form(
            enclosing(own, 0.3 * size, handwriting.page_shape),
            outline_around(own, np.delete(points, self.indices, axis=0), size),
            (round(float(start[0]), 1), round(float(start[1]), 1)),
            round(float(np.degrees(np.arctan2(*(end - start)))), 1),
            size,
        )


def characters(handwriting: Handwriting) -> list[Character]:
    """The digits and capitals that were read with confidence, in reading order."""
    spine, normals = handwriting.strokes.spine, handwriting.strokes.normals
    shear = np.array([[1, lean(normals)], [0, 1]], np.float32)
    points, directions = spine @ shear, (normals[:, ::-1] * (-1, 1)) @ shear
    words = [
        (line, marks)
        for line in handwriting.lines
        for word in line.words
        if (marks := _separate(word.indices, handwriting.strokes.mark_numbers, points))
    ]
    if not words:
        return []
    joint = [
        _by_kind_of_word(
            likelihoods(np.array([shape_of(points[one], directions[one]) for one in marks])),
            np.ptp(points[marks[0], 0]) >= AMONG_SMALL * LETTER_SIZE,
        )
        for _, marks in words
    ]
    kinds = _kinds_of_words(np.array([np.log(one.sum(axis=2)).sum(axis=1) for one in joint]))
    is_running = kinds[:, :2].sum() > len(words) / 2
    lowest, found = (AMONG_SMALL if is_running else LOWEST) * LETTER_SIZE, []
    for (line, marks), chances, kind in zip(words, joint, kinds, strict=True):
        named = np.tensordot(kind, chances / chances.sum(axis=2, keepdims=True), 1)
        found += [
            Character(CHARTED[best], float(row[best]), mark, line)
            for mark, row in zip(marks, named, strict=True)
            if row[best := int(row[: len(CHARTED)].argmax())] >= SURE
            and np.ptp(points[mark, 0]) >= lowest
        ]
    return found


def shape_of(points: Floats, directions: Floats) -> Floats:
    """The lengths of stroke by place and orientation, at one size, and then the proportions."""
    centred = points - points.mean(axis=0)
    spreads = centred.std(axis=0) + 1e-3
    # A narrow character stays somewhat narrow, or a 1 would be stretched into noise.
    scaled = centred / (spreads**0.6 * spreads.max() ** 0.4)
    nodes = np.linspace(-1.6, 1.6, CELLS)
    near = np.exp(-2 * ((scaled[..., None] - nodes) / (nodes[1] - nodes[0])) ** 2)
    turns = np.arctan2(directions[:, :1], directions[:, 1:])
    ways = np.cos(turns - np.arange(ORIENTATIONS) * np.pi / ORIENTATIONS) ** 6
    lengths = near[:, 0].T @ (near[:, 1, :, None] * ways[:, None]).reshape(len(points), -1)
    proportion = np.log(spreads[1] / spreads[0]).clip(-2, 2)
    return np.append(10 * np.sqrt(lengths / lengths.sum()), proportion).astype(np.float32)


def likelihoods(shapes: Floats) -> Floats:
    """(shapes, CLASSES): how well each class fits, were all equally common."""
    weights = weights_in(WEIGHTS)
    hidden = np.maximum(shapes @ weights["hidden"] + weights["hidden_bias"], 0)
    return np.asarray(
        softmax((hidden @ weights["named"] + weights["named_bias"]) / TEMPERATURE, axis=1)
    )


def _separate(word: Integers, mark_numbers: Integers, points: Floats) -> list[Integers]:
    """A word's marks from the left, with those above one another joined, and no punctuation."""
    marks = [word[mark_numbers[word] == number] for number in np.unique(mark_numbers[word])]
    groups: list[Integers] = []
    for mark in sorted(marks, key=lambda mark: points[mark, 1].mean()):
        if groups and _overlap(points[groups[-1], 1], points[mark, 1]) >= OVERLAPPING:
            groups[-1] = np.concatenate([groups[-1], mark])
        else:
            groups.append(mark)
    return [group for group in groups if np.ptp(points[group, 0]) >= LOWEST * LETTER_SIZE]


def _overlap(one: Floats, other: Floats) -> float:
    pen = 0.15 * LETTER_SIZE
    shared = min(one.max(), other.max()) - max(one.min(), other.min())
    return float((shared + pen) / (min(np.ptp(one), np.ptp(other)) + pen))


def _by_kind_of_word(fits: Floats, starts_tall: bool) -> Floats:
    """(kinds, marks, classes): the chance of each mark's shape and class in such a word."""
    priors = _KINDS_OF_WORD[:, np.minimum(np.arange(len(fits)), 1)]
    if not starts_tall or len(fits) < 2:
        priors[1] = priors[0]
    return np.asarray(priors * (fits + 1e-4))


def _kinds_of_words(evidence: Floats) -> Floats:
    """(words, kinds) from their log likelihoods, given how common the page itself makes each."""
    shares = _USUAL_KINDS
    for _ in range(5):
        joint = evidence + np.log(shares)
        kinds = np.exp(joint - logsumexp(joint, axis=1, keepdims=True))
        shares = kinds.sum(axis=0) + 2 * _USUAL_KINDS
    return np.asarray(kinds)
