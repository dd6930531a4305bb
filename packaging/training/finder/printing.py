"""Layers of type: set, typewritten, or from a dot-matrix printer."""

from dataclasses import dataclass

import cv2
import numpy as np

from . import fonts
from .drawing import as_layer, blurred, noise, paste, pick, spread, warped, worn, zoomed

SIZE = 48
"""In pixels. Words are set once at this size, and scaled as a scan scales them."""
SCRIPTS = ["latin"] * 40 + ["digits"] * 3 + ["chinese", "arabic"] * 5 + ["cyrillic"] * 2
KEYS = fonts.SCRIPTS["latin"] + "ETAOINSRHLDCMPB0123456789.,"


@dataclass(frozen=True)
class Typeface:
    words: list
    capitals: list
    """Images two sizes high, as `fonts.line_of` makes them."""

    @classmethod
    def sample(cls, rng, faces):
        script = pick(rng, SCRIPTS + list(fonts.SCRIPTS))
        paths, kind = faces.printed[script], rng.random()
        if kind < 0.4:
            paths = [path for path in paths if fonts.is_among(path, fonts.COMMON)] or paths
        elif kind < 0.44 and script == "latin":  # which only its exact repetition betrays
            paths = [
                path for path in faces.handlike[script] if fonts.is_among(path, fonts.UNJOINED)
            ]
        path = pick(rng, paths)

        def word(capitals):
            numeral = script == "latin" and rng.random() < 0.12
            text = fonts.words(rng, "digits" if numeral else script, 1, capitals)
            return fonts.line_of(text, path, SIZE)[:, SIZE // 3 : -SIZE // 3]

        return cls([word(0) for _ in range(44)], [word(1) for _ in range(16)])

    def line(self, rng, length, size, capitals=False):
        """Bytes, two sizes high. It holds at least one word, cut to `length` if need be."""
        choices = self.capitals if capitals else self.words
        words = [
            choices[index] for index in rng.integers(len(choices), size=int(length / size) + 1)
        ]
        fitting = np.searchsorted(
            np.cumsum([word.shape[1] for word in words]), length * SIZE / size
        )
        line = zoomed(np.hstack(words[: max(fitting, 1)]), size / SIZE)[:, : max(int(length), 1)]
        if size > 1.3 * SIZE:
            line = cv2.addWeighted(line, size / SIZE, line, 0, 127 * (1 - size / SIZE))
        return line


def typewriter(rng, faces):
    """The image of each key."""
    paths = [path for path in faces.printed["latin"] if fonts.is_among(path, fonts.TYPEWRITTEN)]
    path = pick(rng, paths)
    return [fonts.glyph_of(key, path, SIZE) for key in KEYS]


def text(rng, sources, shape, letter, most_lines=30):
    face = pick(rng, sources.typefaces)
    size = np.clip(letter * spread(rng, 0.6, 2.8), 9, max(shape[0] * 0.7, 9))
    sheet = np.zeros((max(shape[0], int(2 * size) + 1), shape[1]), np.uint8)
    capitals, ragged = pick(rng, (0, 0, 0.2, 1)), rng.random() < 0.5
    tops = np.arange(0, len(sheet) - 2 * size, size * rng.uniform(1.1, 2.2))
    for top in tops[: min(pick(rng, (1, 2, 4, 30, 30)), most_lines)]:
        length = shape[1] * (rng.random() if ragged else 1)
        line = face.line(rng, max(length, 3 * size), size, rng.random() < capitals)
        paste(sheet, line, top, (shape[1] - line.shape[1]) // 2 * (capitals > 0))
    layer = as_layer(sheet)
    if rng.random() < 0.15:
        layer = cv2.dilate(layer, np.ones((1 + int(size / 25),) * 2, np.uint8))
    return layer


def typewritten(rng, sources, shape, letter):
    """Each key is bent and clogged in its own way, and each blow differs in force and place."""
    size = letter * spread(rng, 1.2, 2.6)
    wear, keys = rng.uniform(0.2, 1), pick(rng, sources.typewriters)
    bent = rng.normal(0, 0.035 * wear * size, (len(keys), 2))
    keys = [as_layer(zoomed(key, size / SIZE)) for key in keys]
    clog = np.ones((2 + int(size / 7),) * 2, np.uint8)
    for index in rng.integers(len(keys), size=int(12 * wear)):
        keys[index] = cv2.morphologyEx(keys[index], cv2.MORPH_CLOSE, clog)
    layer, pitch = np.zeros((max(shape[0], int(2 * size)), shape[1]), np.float32), 0.6 * size
    first = len(KEYS) - 27 if rng.random() < 0.2 else 0
    for top in np.arange(0, len(layer) - 1.6 * size, size * rng.uniform(1, 2.1))[:14]:
        count = max(int(shape[1] / pitch * rng.uniform(0.6, 1)) - 1, 1)
        struck = rng.integers(first, len(keys), count)
        places = bent[struck] + rng.normal(0, 0.018 * wear * size, (count, 2))
        forces = 1 - 0.55 * wear * rng.random(count)
        for at in np.flatnonzero(rng.random(count) > 0.17):
            key = keys[struck[at]] * np.float32(forces[at])
            left = (at + 0.5) * pitch - key.shape[1] / 2
            paste(layer, key, top + places[at, 0], left + places[at, 1])
    layer = blurred(layer, 0.4 + size * rng.uniform(0, 0.035))
    ribbon = noise(rng, layer.shape, max(1.5, size * spread(rng, 0.04, 0.25))) * wear * 0.4
    return np.clip(layer * rng.uniform(1.1, 2.6) * (1 + ribbon), 0, 1)


def dot_matrix(rng, sources, shape, letter):
    pitch = max(2, round(letter * rng.uniform(0.1, 0.2)))
    coarse = (max(shape[0] // pitch, 24), max(shape[1] // pitch, 24))
    pins = text(rng, sources, coarse, 8) > 0.35
    layer = np.zeros((pins.shape[0] * pitch, pins.shape[1] * pitch), np.float32)
    layer[::pitch, ::pitch] = pins
    return np.clip(blurred(layer, 0.36 * pitch) * pitch**2 * rng.uniform(0.8, 1.6), 0, 1)


def printing(rng, sources, shape, letter):
    kind = pick(rng, [text] * 14 + [typewritten] * 5 + [dot_matrix])
    layer = kind(rng, sources, shape, letter)
    if kind is text and rng.random() < 0.25:  # from worn metal, or copied many times
        layer = worn(rng, warped(rng, layer, rng.uniform(0, 0.7), letter * spread(rng, 0.2, 1)))
    if rng.random() < 0.15:  # on a sheet that does not lie flat
        layer = warped(rng, layer, letter * rng.uniform(0.1, 0.5), 20 * letter)
    return layer
