"""Layers of what is not handwriting. Each takes the room that it may fill and a letter's height."""

import cv2
import numpy as np

from . import fonts
from .drawing import (
    as_layer,
    blurred,
    ellipse,
    noise,
    paste,
    pick,
    spread,
    traced,
    wander,
    warped,
    worn,
)
from .printing import text


def stamp(rng, sources, shape, letter):
    side = int(min(*shape, letter * rng.uniform(7, 18)))
    if rng.random() < 0.65:
        face, width = pick(rng, sources.typefaces), min(shape[1], int(side * rng.uniform(1.2, 2.5)))
        sizes = np.minimum(letter * rng.uniform(1, 3.6, rng.integers(1, 5)), width / 4)
        sheet = np.zeros((int(1.3 * sizes.sum() + letter), width), np.uint8)
        for size, baseline in zip(sizes, 1.3 * sizes.cumsum(), strict=True):
            line = face.line(rng, 0.9 * width, size, capitals=rng.random() < 0.7)
            paste(sheet, line, baseline - 1.35 * size, (width - line.shape[1]) / 2)
        layer = as_layer(cv2.dilate(sheet, np.ones((1 + int(letter * rng.uniform(0, 0.15)),) * 2)))
        for inset in range(pick(rng, (0, 1, 1, 2))):
            (top, left), (bottom, right) = (
                (4 + 9 * inset,) * 2,
                np.array(layer.shape) - 5 - 9 * inset,
            )
            frame = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            layer = np.maximum(layer, traced(layer.shape, [frame], rng.uniform(2, 8)))
        return _pressed(rng, layer, letter)
    band = max(side // 5, 20)
    unrolled = np.zeros((int(2.6 * side), side // 2), np.float32)
    legend = text(rng, sources, (band, len(unrolled)), band / 3, 1)[: min(band, side // 2)]
    unrolled[:, -len(legend) :] = legend[::-1].T
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    layer = cv2.warpPolar(unrolled, (side, side), (side / 2, side / 2), side / 2, flags)
    radii = [side / 2 - 5, side / 2 - band, side / 2 - 12][: rng.integers(1, 4)]
    rings = traced(layer.shape, [ellipse((side / 2,) * 2, r) for r in radii], rng.uniform(2, 7))
    inner = pick(rng, (text, symbol, engraving))(rng, sources, (side // 2,) * 2, letter * 0.7)
    inner = inner[: side // 2, : side // 2]
    layer[side // 4 :, side // 4 :][: len(inner), : inner.shape[1]] += inner
    layer = np.clip(np.nan_to_num(layer) + rings, 0, 1)
    return _pressed(rng, cv2.resize(layer, None, fx=pick(rng, (1, 1, 1.5)), fy=1), letter)


def _pressed(rng, layer, letter):
    """Rubber takes ink unevenly, and misses patches of the paper."""
    if rng.random() < 0.5:
        return worn(rng, layer)
    missed = noise(rng, layer.shape, max(letter * spread(rng, 0.1, 0.6), 2))
    return layer * np.clip((rng.uniform(0.6, 1.8) - missed) * spread(rng, 1, 8), 0, 1)


def symbol(rng, sources, shape, letter):
    path, span = pick(rng, sources.fonts.symbols)
    size = int(np.clip(letter * spread(rng, 1.5, 16), 16, max(min(shape), 16))) // 8 * 8
    glyphs = chr(rng.integers(*span)) * (rng.integers(1, 9) if size < 4 * letter else 1)
    layer = as_layer(fonts.line_of(glyphs, path, size))[size // 3 : -size // 3]
    if rng.random() < 0.4:
        layer = cv2.morphologyEx(
            layer, cv2.MORPH_GRADIENT, np.ones((rng.integers(3, 6),) * 2, "u1")
        )
    return warped(rng, layer, size / 60, size / 5) if rng.random() < 0.3 else layer


def photograph(rng, sources, shape, letter):
    if rng.random() < 0.35:
        grains = (spread(rng, 3, 60) for _ in range(3))
        field = sum(noise(rng, shape, g, g * spread(rng, 0.4, 2.5)) * rng.random() for g in grains)
        return np.clip(rng.uniform(0.3, 0.7) + rng.uniform(0.1, 0.5) * field, 0, 1)
    picture = pick(rng, sources.pictures)
    side = int(min(picture.shape) * rng.uniform(0.3, 1))
    top, left = (rng.integers(length - side + 1) for length in picture.shape)
    crop = np.rot90(picture[top : top + side, left : left + side], rng.integers(4))
    layer = as_layer(cv2.resize(crop, shape[::-1], interpolation=cv2.INTER_CUBIC))
    return 1 - layer if rng.random() < 0.8 else layer


def engraving(rng, sources, shape, letter):
    """A picture in lines or dots, as on a banknote, or reduced to its edges."""
    tones, kind = photograph(rng, sources, shape, letter), rng.random()
    if kind < 0.3:
        edges = cv2.Canny((255 * blurred(tones, rng.uniform(1.5, 4))).astype(np.uint8), 10, 30)
        return blurred(as_layer(cv2.dilate(edges, np.ones((rng.integers(2, 5),) * 2, "u1"))), 0.7)
    rows, columns = np.indices(shape, np.float32) * np.float32(2 * np.pi / spread(rng, 5, 16))
    bend = noise(rng, shape, 90) * rng.uniform(0, 7)
    screen = np.sin(rows + rng.uniform(-1, 1) * columns + bend)
    if kind > 0.65:
        screen = (screen + np.sin(columns - rows * rng.uniform(0, 1))) / 2
    return np.clip((2 * tones - 1.2 + screen) * 2, 0, 1)


def ornament(rng, sources, shape, letter):
    """Guilloche, rosettes, spirals and other curves that a machine draws."""
    side = min(*shape, letter * rng.uniform(5, 22))
    time = np.linspace(0, 2 * np.pi * rng.integers(1, 10), 2500)
    curve = np.exp(1j * time)
    for _ in range(rng.integers(1, 3)):
        beat = rng.integers(-19, 20) / rng.integers(1, 8)
        curve = curve + rng.uniform(0.1, 0.9) * np.exp(1j * beat * time)
    kind = rng.random()
    if kind < 0.2:
        curve *= time / time[-1]
    elif kind < 0.35:
        curve = np.sin(time * rng.uniform(0.5, 2)) + 1j * curve.imag
    curve *= 0.47 * side / np.abs(curve).max()
    drift = (shape[1] - side) * time / time[-1] * (kind > 0.75)
    path = np.column_stack([curve.real + drift, curve.imag]) + side / 2
    return traced((int(side), shape[1]), [path], letter * spread(rng, 0.05, 0.25))


def waves(rng, sources, shape, letter):
    """A cancellation or, when close and pale, a security pattern."""
    along = np.arange(0, shape[1], 3.0)
    pitch, length = letter * spread(rng, 0.3, 2.5), letter * spread(rng, 1.5, 14)
    height, shift = length * spread(rng, 0.02, 0.2), pick(rng, (0, 0, rng.uniform(0, 0.05)))
    paths = [
        np.column_stack(
            [along, row + way * height * np.sin(2 * np.pi * along / length + shift * row)]
        )
        for way in pick(rng, ((1,), (1,), (1, -1)))
        for row in np.arange(0, shape[0], max(pitch, 8))
    ]
    return traced(shape, paths, max(1.0, pitch * spread(rng, 0.05, 0.25)))


def ruling(rng, sources, shape, letter):
    """Lined, squared, dotted or dashed, flat or bent."""
    pitch, width = letter * rng.uniform(1.3, 4), spread(rng, 1, 1 + letter / 7)
    rows, columns = np.indices(shape, np.float32)
    rows += columns * np.float32(rng.normal(0, 0.02))
    if rng.random() < 0.6:
        near = np.exp(-columns[0] / shape[1] / rng.uniform(0.05, 0.4))[:: pick(rng, (1, -1))]
        rows += near * np.float32(rng.normal(0, 60)) + rng.uniform(0, 9) * wander(
            rng, shape[1], 300
        )
    down, across = (np.abs(axis % np.float32(pitch) - pitch / 2) for axis in (rows, columns))
    kind = rng.random()
    if kind < 0.25:
        down = np.minimum(down, across)
    elif kind < 0.42:
        down, width = np.hypot(down, across), width * rng.uniform(1.3, 3)
    elif kind < 0.55:
        down += 99 * (np.sin(columns / (width * rng.uniform(0.5, 2.5))) > 0)
    layer = np.clip(width / 2 + 0.5 - down, 0, 1)
    return worn(rng, layer) if rng.random() < 0.45 else layer


def banknote(rng, sources, shape, letter):
    """Engraved all over: a portrait, rosettes, a border of curls, and lettering among them."""
    layer = np.zeros(shape, np.float32)
    for _ in range(rng.integers(5, 11)):
        item = pick(
            rng, (engraving, engraving, ornament, ornament, curls, curls, symbol, text, text)
        )
        room = tuple(max(int(side * rng.uniform(0.2, 0.7)), 30) for side in shape)
        top, left = (
            rng.integers(max(side - part, 1)) for side, part in zip(shape, room, strict=True)
        )
        drawn = item(rng, sources, room, letter * rng.uniform(0.5, 1))
        part = layer[top : top + drawn.shape[0], left : left + drawn.shape[1]]
        part *= pick(rng, (0, 0.3, 1))
        np.maximum(part, drawn[: len(part), : part.shape[1]] * rng.uniform(0.5, 1), out=part)
    return layer


def curls(rng, sources, shape, letter):
    """Rows of one looping figure, as a lathe or a printer's ornament repeats it."""
    pitch = letter * spread(rng, 0.6, 3)
    time = np.linspace(0, shape[1] / pitch, int(40 * shape[1] / pitch) + 2)
    figure = sum(
        rng.uniform(0.1, 0.6) * np.exp(1j * (2 * np.pi * beat * time + rng.uniform(0, 6)))
        for beat in rng.choice([-3, -2, -1, 1, 2, 3], 2, replace=False)
    )
    paths = [
        pitch * np.column_stack([time + figure.real + shift, row + way * figure.imag])
        for row in np.arange(1, shape[0] / pitch, rng.uniform(1, 2.5))[: pick(rng, (1, 2, 9))]
        for shift, way in pick(rng, ([(0, 1)], [(0, 1), (0, -1)], [(0, 1), (0.33, 1), (0.67, 1)]))
    ]
    return traced(shape, paths, letter * spread(rng, 0.04, 0.14))


def code(rng, sources, shape, letter):
    module = max(2, int(letter * spread(rng, 0.08, 0.5)))
    if rng.random() < 0.5:
        bits, size = rng.random((1, 90)) < 0.5, (90 * module, int(letter * rng.uniform(1, 6)))
    else:
        bits, size = rng.random((25, 25)) < 0.5, (25 * module,) * 2
    return cv2.resize(bits.astype(np.float32), size, interpolation=cv2.INTER_NEAREST)


def repeated(rng, sources, shape, letter):
    """A binding, a border, punched holes or a cancellation in dots."""
    pitch = letter * spread(rng, 0.6, 4)
    motif = ellipse((0, 0), pitch * rng.uniform(0.05, 0.8, 2), pick(rng, (4, 5, 30, 30)))
    motif = motif[: max(3, int(len(motif) * pick(rng, (0.6, 1, 1))))]
    rows = pitch * (1 + np.arange(pick(rng, (1, 1, 2, 8))))
    places = [(x, y) for x in np.arange(pitch, shape[1], pitch) for y in rows]
    paths = [motif + place + rng.normal(0, 0.5, 2) for place in places]
    return traced((int(rows[-1] + pitch), shape[1]), paths, pitch * spread(rng, 0.04, 0.35))


def long_strokes(rng, sources, shape, letter):
    """Drawn by a pen, but not writing: frames, arrows, sketches and lines struck through space."""
    paths = []
    for _ in range(rng.integers(1, 7)):
        start, kind = rng.random(2) * shape[::-1], rng.random()
        if kind < 0.55:
            count = int(letter * rng.uniform(8, 45) / 4)
            heading = pick(rng, (0, 0, np.pi / 2, rng.uniform(0, 6)))
            heading += spread(rng, 0.02, 0.45) * wander(rng, count, letter * rng.uniform(0.7, 3))
            path = 4 * np.column_stack([np.cos(heading), np.sin(heading)]).cumsum(axis=0)
            paths.append(path - path.mean(axis=0) + start)
        else:
            corners = pick(rng, (4, 5, 5, 60))
            paths.append(ellipse(start, letter * rng.uniform(2.5, 9, 2), corners))
    layer = traced(shape, paths, letter * spread(rng, 0.06, 0.2))
    return warped(rng, layer, rng.uniform(0, 2.5), 2 * letter)


def scribble(rng, sources, shape, letter):
    """A word scribbled out."""
    count, length = rng.integers(14, 50), letter * rng.uniform(2.5, 8)
    time = np.linspace(0, 1, 12 * count)
    swing = np.sin(2 * np.pi * count * time / 2) * (1 + 0.2 * wander(rng, len(time), 12))
    if rng.random() < 0.5:
        lean = rng.uniform(-0.5, 1) * swing + 0.25 * wander(rng, len(time), 8)
        path = np.column_stack([length * time + letter * lean, 0.8 * letter * swing])
    else:
        path = np.column_stack([length * (1 + swing) / 2, 0.4 * letter * wander(rng, len(time), 9)])
    room = (int(4 * letter), int(length + 4 * letter))
    return traced(room, [path + 2 * letter], letter * spread(rng, 0.09, 0.22))


def zigzag(rng, sources, shape, letter):
    """A hard scribble, whose strokes run together."""
    count = rng.integers(12, 70)
    swing = np.resize((-1, 1), count)[:, None] * (rng.uniform(-0.7, 0.7), rng.uniform(0.5, 1.3))
    path = swing + rng.normal(0, rng.uniform(0.05, 0.25), (count, 2))
    path[:, 0] += np.arange(count) * spread(rng, 0.08, 0.35)
    path = letter * (path - path.min(axis=0) + 1)
    room = tuple((path.max(axis=0)[::-1] + letter).astype(int).tolist())
    return traced(room, [path], letter * spread(rng, 0.08, 0.22))


def specks(rng, sources, shape, letter):
    if rng.random() < 0.3:  # fibres and scratches
        starts = rng.random((rng.integers(5, 120), 1, 2)) * shape[::-1]
        return traced(shape, starts + rng.normal(0, 4, (len(starts), 3, 2)).cumsum(axis=1), 1)
    field = noise(rng, shape, spread(rng, 2, 14)) + rng.uniform(0, 0.8) * noise(rng, shape, 150)
    return np.clip((field - rng.uniform(1.8, 3.2)) * 4, 0, 1)


def stains(rng, sources, shape, letter):
    damp = noise(rng, shape, spread(rng, 50, 400)) + 0.12 * noise(rng, shape, spread(rng, 5, 30))
    damp -= rng.uniform(0.3, 1.6)
    tide = np.exp(-((damp / spread(rng, 0.01, 0.1)) ** 2))
    return rng.uniform(0, 0.6) * np.clip(damp * 8, 0, 1) + rng.uniform(0, 0.4) * tide


def desk(rng, sources, shape, letter):
    if rng.random() < 0.4:
        return photograph(rng, sources, shape, letter)
    fine, long = spread(rng, 2, 14), spread(rng, 20, 300)
    grain = noise(rng, shape, *pick(rng, ((fine, long), (long, fine))))
    grain = warped(rng, grain, rng.uniform(0, 15), 200) + rng.uniform(0, 0.6) * noise(rng, shape, 3)
    return np.clip(rng.uniform(0.25, 0.7) + spread(rng, 0.03, 0.2) * grain, 0, 1)
