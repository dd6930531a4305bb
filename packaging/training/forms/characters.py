"""Teach the network that names separate digits and capitals, from bent and patched fonts."""

import io
from pathlib import Path

import numpy as np
from PIL import ImageFont
from scipy.special import softmax

from writerid_gui.explain.finding.characters import CLASSES, JOINED, WEIGHTS, shape_of
from writerid_gui.explain.slant import lean

from .fonts import FONTS, fetched, traced_letter

EXAMPLES, HIDDEN, EPOCHS, BATCH = 220_000, 320, 10, 256
JOINED_SHARE, DRAWN_SHARE = 0.12, 0.25
DRAWN = {
    "0": ["50,0 5,25 5,80 45,100 85,75 85,20 50,0", "50,0 5,30 20,98 80,80 80,10 50,0|90,0 0,100"],
    "1": ["20,0 20,100", "0,45 40,0 40,0 40,100", "5,20 30,0 30,0 30,100|0,100 60,100"],
    "2": ["5,20 40,0 65,25 35,85 5,98 5,75 35,82 80,100", "5,15 40,0 62,25 0,100 0,100 75,98"],
    "3": ["5,0 65,0 65,0 25,42 25,42 65,65 40,98 0,90"],
    "4": ["10,0 2,55 2,55 75,55|55,0 55,100", "40,0 0,65 0,65 75,65|50,35 50,100"],
    "5": ["70,0 15,2 15,2 10,45 10,45 55,48 55,90 0,95"],
    "6": ["55,0 10,45 8,88 40,100 62,72 40,55 10,75"],
    "7": ["0,2 65,0 65,0 25,100|15,52 75,50", "0,20 3,2 3,2 65,0 65,0 40,100"],
    "8": ["55,12 30,0 8,20 55,70 35,100 5,80 62,15"],
    "9": ["58,8 25,0 2,28 28,45 58,10 58,10 55,100", "58,8 20,2 5,35 58,30 58,8 55,85 5,95"],
    "A": ["0,100 8,25 35,0 60,25 65,100|0,60 65,58"],
    "E": ["65,8 30,0 12,22 42,45 42,45 5,70 25,100 72,88", "65,0 12,15 5,80 68,100|8,50 58,48"],
    "G": ["70,8 30,2 2,55 30,100 70,65|40,58 80,55 80,55 75,105"],
    "I": ["20,0 20,100", "30,0 30,100|0,0 60,0|0,100 60,100"],
    "J": ["50,0 52,80 25,100 0,78|10,0 90,0", "5,0 55,0 55,0 55,80 28,100 0,78"],
    "M": ["0,100 15,0 15,0 45,60 45,60 75,0 75,0 90,100"],
    "U": ["2,0 3,80 28,100 58,70 62,0 62,0 68,100"],
    "W": ["0,0 8,85 28,98 48,45 48,45 65,98 88,80 95,0"],
    "Y": ["2,0 8,35 35,42 60,0 60,0 50,100", "0,0 32,48|65,0 15,100"],
    "Z": ["0,0 70,0 70,0 0,100 0,100 72,100|12,50 62,50"],
}
"""Forms that pens make and fonts seldom do: strokes through (x, y), sharp at a repeated point."""


def font_letters(font: bytes) -> dict[str, np.ndarray]:
    """Each character's upright points, as (row, column, down, right)."""
    probe = ImageFont.truetype(io.BytesIO(font), 200)
    face = ImageFont.truetype(
        io.BytesIO(font), round(200 * 90 / -probe.getbbox("H", anchor="ls")[1])
    )
    letters = {name: traced_letter(face, name, 0).points for name in CLASSES[:-1]}
    slant = lean(np.vstack(list(letters.values()))[:, :1:-1] * (1, -1))
    upright = np.kron(np.eye(2), [[1, slant], [0, 1]])
    return {name: points @ upright for name, points in letters.items() if len(points) > 8}


def drawn(form: str, rng: np.random.Generator) -> np.ndarray:
    strokes = []
    for stroke in form.split("|"):
        places = {one: np.array(one.split(",")[::-1], float) for one in stroke.split()}
        places = {one: place + rng.normal(0, 4, 2) for one, place in places.items()}
        path = np.array([places[one] for one in stroke.split()])
        for _ in range(3):  # Chaikin's corner cutting
            cuts = np.stack([3 * path[:-1] + path[1:], path[:-1] + 3 * path[1:]], 1) / 4
            path = np.vstack([path[0], *cuts, path[-1]])
        along = np.r_[0, np.hypot(*np.diff(path, axis=0).T).cumsum()]
        even = np.column_stack([np.interp(np.arange(0, along[-1], 3), along, p) for p in path.T])
        strokes.append(np.hstack([even[1:], np.diff(even, axis=0)]))
    return np.vstack(strokes)


def joined(letters: dict[str, np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """Several characters that touch."""
    names = [name for name in letters if name.islower() or rng.random() < 0.2]
    parts, column = [], 0.0
    for name in rng.choice(names, rng.choice([2, 2, 2, 3, 3, 4, 6])):
        points = letters[name]
        parts.append(points + np.array([0, column - points[:, 1].min(), 0, 0]))
        column += np.ptp(points[:, 1]) * rng.uniform(0.8, 1.05)
    return np.vstack(parts)[:: 1 + len(parts) // 3]


def bent(points: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The places and directions, as another hand might make them."""
    places = points[:, :2] - points[:, :2].mean(axis=0)
    size = np.abs(places[:, 0]).max() + 1
    linear = np.eye(2) + rng.normal(0, 1, (2, 2)) * [[0.1, 0.17], [0.13, 0.2]]
    waves, phases = rng.normal(0, 1.7 / size, (2, 4)), rng.uniform(0, 2 * np.pi, 4)
    reach = rng.normal(0, 0.065 * size, (4, 2))
    angles = places @ waves + phases
    directions = points[:, 2:] @ linear + (np.cos(angles) * (points[:, 2:] @ waves)) @ reach
    kept = np.hypot(*(places - places[rng.integers(len(places))]).T) > rng.uniform(-0.5, 0.3) * size
    kept |= kept.sum() < 8
    return (places @ linear + np.sin(angles) @ reach)[kept], directions[kept]


def examples(fonts: list[dict[str, np.ndarray]], rng: np.random.Generator):
    shapes, classes = [], []
    while len(shapes) < EXAMPLES:
        letters = fonts[rng.integers(len(fonts))]
        name = JOINED if rng.random() < JOINED_SHARE else CLASSES[rng.integers(len(CLASSES) - 1)]
        if name in DRAWN and rng.random() < DRAWN_SHARE:
            points = drawn(DRAWN[name][rng.integers(len(DRAWN[name]))], rng)
        else:
            points = joined(letters, rng) if name == JOINED else letters.get(name)
        if points is not None:
            shapes.append(shape_of(*bent(points, rng)))
            classes.append(CLASSES.index(name))
    return np.array(shapes), np.array(classes)


def fitted(shapes: np.ndarray, classes: np.ndarray, rng: np.random.Generator):
    """One hidden layer, by Adam, with the classes' own frequencies taken out at the end."""
    mean, sizes = shapes.mean(axis=0), ((shapes.shape[1], HIDDEN), (HIDDEN, len(CLASSES)))
    hidden, named = (rng.normal(0, size[0] ** -0.5, size).astype(np.float32) for size in sizes)
    weights = [hidden, np.zeros(HIDDEN, np.float32), named, np.zeros(len(CLASSES), np.float32)]
    means, squares = ([np.zeros_like(one) for one in weights] for _ in range(2))
    steps = EPOCHS * len(shapes) // BATCH
    for step in range(steps):
        chosen = rng.integers(len(shapes), size=BATCH)
        seen = shapes[chosen] - mean
        inner = np.maximum(seen @ hidden + weights[1], 0)
        error = softmax(inner @ named + weights[3], axis=1)
        error[np.arange(BATCH), classes[chosen]] -= 1
        back = error @ named.T * (inner > 0)
        slopes = seen.T @ back, back.sum(axis=0), inner.T @ error, error.sum(axis=0)
        rate = 3e-3 * min(step / 200, 1 - step / steps)
        for weight, slope, first, second in zip(weights, slopes, means, squares, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            weight -= rate * (first / (np.sqrt(second) + 1e-6) + 0.1 * weight)
    return {
        "hidden": hidden,
        "hidden_bias": weights[1] - mean @ hidden,
        "named": named,
        "named_bias": weights[3] - np.log(np.bincount(classes) / len(classes)),
    }


def build(folder: Path) -> None:
    """The fonts are fetched into `folder`."""
    rng = np.random.default_rng(0)
    fonts = [font_letters(fetched(name, "latin", folder)) for name in FONTS["latin"].split()]
    arrays = fitted(*examples(fonts, rng), rng)
    np.savez_compressed(WEIGHTS, **{name: one.astype(np.float16) for name, one in arrays.items()})
