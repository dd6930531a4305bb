"""A synthetic hand: a font's letter skeletons, bent by habit and by chance, redrawn with a pen."""

import io
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

Floats = NDArray[np.float64]

TRACED_HEIGHT = 64
"""The height in pixels of a small letter while its skeleton is traced."""
OVERSAMPLING = 2
MARGIN = 110


@dataclass(frozen=True)
class Hand:
    """One writer's habits. Lengths are in heights of a small letter."""

    font: bytes
    size: float
    """The height of a small letter in pixels."""
    slant: float
    width: float
    reach: float
    """Stretches ascenders and descenders."""
    word_gap: float
    line_gap: float
    unrest: float
    """How much one instance of a letter differs from the next."""

    @classmethod
    def invent(cls, font: bytes, rng: Generator) -> "Hand":
        return cls(
            font,
            size=rng.uniform(25, 31),
            slant=rng.uniform(-0.1, 0.3),
            width=rng.uniform(0.95, 1.15),
            reach=rng.uniform(0.85, 1.15),
            word_gap=rng.uniform(1.0, 1.7),
            line_gap=rng.uniform(3.9, 4.5),
            unrest=rng.uniform(0.9, 1.2),
        )


@cache
def _sized(font: bytes) -> ImageFont.FreeTypeFont:
    probe = ImageFont.truetype(io.BytesIO(font), 200)
    height = np.mean([-probe.getbbox(letter, anchor="ls")[1] for letter in "aemnou"])
    return ImageFont.truetype(io.BytesIO(font), round(200 * TRACED_HEIGHT / height))


def skeleton(font: bytes, word: str) -> tuple[Floats, Floats]:
    """The word's centre lines as (down from the baseline, along from its start)."""
    face = _sized(font)
    left, top, right, bottom = map(int, face.getbbox(word, anchor="ls"))
    image = Image.new("L", (right - left + 8, bottom - top + 8))
    ImageDraw.Draw(image).text((4 - left, 4 - top), word, 255, face, anchor="ls")
    smooth = cv2.GaussianBlur(np.asarray(image), (0, 0), 1.2)
    rows, columns = np.nonzero(skeletonize(smooth > 80))
    return (rows + top - 4) / TRACED_HEIGHT, (columns - columns.min()) / TRACED_HEIGHT


def wobble(down: Floats, along: Floats, wavelength: float, rng: Generator) -> Floats:
    """A smooth random field of unit variance, read at the given points."""
    waves = 12
    frequencies = rng.normal(0, 2 * np.pi / wavelength, (2, waves))
    phases = np.column_stack([down, along]) @ frequencies + rng.uniform(0, 2 * np.pi, waves)
    return np.asarray(np.sin(phases).sum(axis=1) * np.sqrt(2 / waves))


def _word(hand: Hand, word: str, rng: Generator) -> tuple[Floats, Floats]:
    down, along = skeleton(hand.font, word)
    body = down.clip(-1, 0)
    down = body + (down - body) * hand.reach
    flat = np.zeros_like(down)
    # Height and slant drift from letter to letter; two finer fields reshape each letter.
    down = down * (1 + 0.09 * hand.unrest * wobble(flat, along, 6, rng))
    slant = hand.slant + 0.06 * hand.unrest * wobble(flat, along, 8, rng)
    for wavelength, amount in ((7.0, 0.075), (2.4, 0.035)):
        down, along = (
            down + amount * hand.unrest * wobble(down, along, wavelength, rng),
            along + amount * hand.unrest * wobble(down, along, wavelength, rng),
        )
    scale = rng.normal(1, 0.04)
    along = along * hand.width * rng.normal(1, 0.04)
    return scale * (down + rng.normal(0, 0.015) * along), scale * (along - slant * down)


def write(
    hand: Hand, text: str, width: int, rng: Generator, line_gap: float | None = None
) -> Floats:
    """Ink cover from 0 to 1. With a `line_gap` in pixels, the lines follow a ruling.

    A line ends where it is full, and at a word that is a slash.
    """
    size = hand.size * rng.normal(1, 0.03)
    gap = line_gap or hand.line_gap * size
    climb = 0 if line_gap else rng.normal(0, 0.005)
    baseline, start, tilt = MARGIN + gap / 2, float(MARGIN), climb
    rows, columns = [], []
    for word in text.split():
        if word == "/":
            start = width
            continue
        down, along = _word(hand, word, rng)
        if start + size * along.max() > width - MARGIN / 2:
            baseline += gap * (1 if line_gap else rng.normal(1, 0.03))
            start, tilt = MARGIN + rng.normal(0, 12), climb + rng.normal(0, 0.003)
        columns.append(start + size * along)
        rows.append(baseline + size * (down + rng.normal(0, 0.07)) + tilt * columns[-1])
        start += size * (along.max() + hand.word_gap * rng.normal(1, 0.12))
    shape = round(baseline + MARGIN + size), width
    return _ink(np.concatenate(rows), np.concatenate(columns), shape, rng)


def _ink(rows: Floats, columns: Floats, shape: tuple[int, int], rng: Generator) -> Floats:
    """Draw the points with a pen of this page's own, pressed now harder and now less."""
    paper = np.ones((shape[0] * OVERSAMPLING, shape[1] * OVERSAMPLING), np.uint8)
    paper[(rows * OVERSAMPLING).astype(int), (columns * OVERSAMPLING).astype(int)] = 0
    distance = cv2.distanceTransform(paper, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    pressure = cv2.resize(
        rng.normal(1, 0.13, (shape[0] // 18, shape[1] // 18)),
        distance.shape[::-1],
        interpolation=cv2.INTER_CUBIC,
    )
    radius = rng.uniform(1.6, 2.2) * OVERSAMPLING * pressure
    cover = cv2.GaussianBlur((distance < radius).astype(np.float64), (0, 0), 1.0)
    return np.asarray(cv2.resize(cover, shape[::-1], interpolation=cv2.INTER_AREA))
