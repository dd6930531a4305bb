"""Hands as stocks of letters, and endless lines of nonsense written in them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from writerid_gui.explain.finding.ribbon import FRAME, heightening, picture
from writerid_gui.explain.slant import lean
from writerid_gui.ink.strokes import LETTER_SIZE, STEP

LETTERS = {
    "latin": "abcdefghijklmnopqrstuvwxyz" * 2 + "eeeettttaaaooiinnsshhhrrdlf" + "0123456789",
    "cyrillic": "абвгдежзиклмнопрстуфхцчшщыьэюя",
    "greek": "αβγδεζηθικλμνξοπρσςτυφχψω",
    "arabic": "ابتثجحخدذرزسشصضطعغفقكلمنهوي",
    "hebrew": "אבגדהוזחטיכךלמםנןסעפצקרשת",
    "chinese-simplified": (
        "的一是不了人我在有他这中大来上国个到说们为子和你地出道也时年得就那要下以生会"
    ),
}
SCRIPTS = list(LETTERS)
ALPHABETS = [sorted(set(letters)) for letters in LETTERS.values()]
PARTS = 3
"""A letter's start, middle and end are told apart, so that frames can be matched in order."""
SPACE, UNKNOWN = 0, -100
CLASSES = 1 + PARTS * max(map(len, ALPHABETS))
USUAL_WIDTH = 1.35 * LETTER_SIZE


def first_class(script: str, letter: str) -> int:
    """Classes are numbered afresh in each script."""
    return 1 + PARTS * ALPHABETS[SCRIPTS.index(script)].index(letter.lower())


@dataclass(frozen=True, eq=False)
class Letter:
    name: str
    points: np.ndarray
    """As a ribbon's, with columns from the letter's start."""
    width: float
    joined: bool = False
    """Whether the hand's next letter followed it in one word."""


@dataclass(frozen=True, eq=False)
class Hand:
    script: str
    letters: list[Letter]
    is_font: bool = False
    stretch: float = 1.0

    @classmethod
    def of_font(cls, script: str, letters: list[Letter]) -> "Hand":
        usual = USUAL_WIDTH * (1.8 if script.startswith("chinese") else 1)
        stretch = usual / np.mean([letter.width for letter in letters])
        points = np.vstack([letter.points for letter in letters])
        upright = np.array([(heightening(points), lean(points[:, :1:-1] * (1, -1))), (0, 1)])
        both = np.kron(np.eye(2), upright).astype(np.float32)
        letters = [replace(letter, points=letter.points @ both) for letter in letters]
        return cls(script, letters, True, float(stretch) ** 0.8)


def line(hand: Hand, frames: int, rng: Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A ribbon's picture, each frame's class, and whether it is part of a capital."""
    stretch = hand.stretch * np.exp(rng.normal(0, 0.14))
    points, edges, classes, capitals = _spelled(hand, frames * FRAME / stretch + 60, rng)
    points[:, 1::2] *= stretch
    warp = _Warp(frames * FRAME, 1.0 if hand.is_font else 0.7, rng)
    moved = warp(points[:, :2])
    points = np.hstack([moved, warp(points[:, :2] + points[:, 2:]) - moved]).astype(np.float32)
    points = _worn(points, rng)
    edges = warp(np.c_[np.zeros(len(edges)), stretch * edges])[:, 1]
    at = np.searchsorted(np.maximum.accumulate(edges), (np.arange(frames) + 0.5) * FRAME) - 1
    at = at.clip(0, len(classes) - 1)
    return picture(points, STEP, frames), classes[at], capitals[at]


def _spelled(hand: Hand, length: float, rng: Generator) -> tuple[np.ndarray, ...]:
    """Real letters keep a few of their neighbours, for the joins, but seldom a whole word."""
    pieces, edges, classes, capitals = [], [], [], []
    column, at, crowding = -rng.uniform(0, 30), 0, rng.uniform(0.85, 1.15)
    narrowest, widest = ((0, 12), (6, 30), (20, 45), (25, 45))[rng.integers(4)]
    while column < length:
        carry_on = hand.letters[at].joined and rng.random() < 0.55
        if not carry_on and rng.random() < (0.22 if hand.is_font else 0.4):
            gap = rng.uniform(narrowest, widest)
            edges.append(column - max(0, FRAME - gap) / 2)
            classes.append(SPACE)
            capitals.append(UNKNOWN)
            if gap > 12 and rng.random() < 0.25:
                pieces.append(_punctuation(column + rng.uniform(3, gap / 2), rng))
            column += gap
        at = at + 1 if carry_on else int(rng.integers(len(hand.letters)))
        letter = hand.letters[at]
        width = letter.width * (crowding if hand.is_font else 1)
        pieces.append(letter.points + np.float32([0, column + (width - letter.width) / 2, 0, 0]))
        first = first_class(hand.script, letter.name)
        start = max(column, edges[-1] + FRAME) if classes[-1:] == [SPACE] else column
        edges += [start + (column + width - start) * part / PARTS for part in range(PARTS)]
        classes += range(first, first + PARTS)
        capitals += [letter.name.isupper()] * PARTS
        column += width
    return np.vstack(pieces), np.array(edges), np.array(classes), np.array(capitals, np.int64)


def _punctuation(column: float, rng: Generator) -> np.ndarray:
    """A stop, a comma or a quotation mark, which belongs to no word."""
    along = np.arange(0, rng.uniform(4, 16), STEP / 2)[:, None]
    turn = rng.normal(-0.3, 0.5)
    way = np.array([np.cos(turn), np.sin(turn)])
    start = (rng.normal(10, 3) if rng.random() < 0.8 else rng.normal(-28, 4), column)
    return np.hstack([start + along * way, 0 * along + way]).astype(np.float32)


class _Warp:
    """A random habit of size, reach and slant, and the unsteadiness of one line."""

    def __init__(self, length: float, unrest: float, rng: Generator) -> None:
        self.knots = np.arange(-80, length + 160, 0.8 * LETTER_SIZE)
        wobbles = unrest * rng.normal(0, 1, (5, len(self.knots)))
        drift = np.interp(self.knots, self.knots[::5], rng.normal(0, 2.5, len(self.knots[::5])))
        self.size = np.exp(rng.normal(0, 0.14) + 0.13 * wobbles[0])
        self.slant = rng.normal(0, 0.09) + 0.10 * wobbles[1]
        self.down = rng.normal(0, 1.5) + drift + 1.6 * wobbles[2]
        self.along = 2.0 * wobbles[3]
        self.bow = 0.003 * wobbles[4]
        self.reach = np.exp(rng.normal(0.05, 0.25, 2))

    def __call__(self, points: np.ndarray) -> np.ndarray:
        rows, columns = points.T
        size, slant, down, along, bow = (
            np.interp(columns, self.knots, values)
            for values in (self.size, self.slant, self.down, self.along, self.bow)
        )
        body = rows.clip(-LETTER_SIZE / 2, LETTER_SIZE / 2)
        rows = body + (rows - body) * np.where(rows < 0, *self.reach)
        bent = slant * rows + bow * np.minimum(rows**2, 900)
        return np.c_[size * rows + down, columns + along + bent]


def _worn(points: np.ndarray, rng: Generator) -> np.ndarray:
    """Lose some hairlines, thicken some downstrokes, and let other lines' tails stray in."""
    if rng.random() < 0.4:
        rising = np.abs(points[:, 2] + points[:, 3]) < 0.5 * np.abs(points[:, 2] - points[:, 3])
        patchy = np.sin(points[:, 1] / rng.uniform(3, 9) + points[:, 0] / 7) > rng.uniform(-1, 0.6)
        points = points[~(rising & patchy)]
    if rng.random() < 0.25:
        points[:, 1] += rng.uniform(1, 2.5) * np.sign(points[:, 2])
    if rng.random() < 0.4:
        stray = points[np.abs(points[:, 0]) > rng.uniform(18, 30)]
        stray[:, 0] -= np.sign(stray[:, 0]) * rng.uniform(60, 80)
        stray[:, 1] += rng.uniform(-150, 150)
        points = np.vstack([points, stray])
    return points
