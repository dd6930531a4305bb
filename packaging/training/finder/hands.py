"""Layers of handwriting: real pages restyled, and other scripts drawn as if by hand.

The real pages are all in one script and one pen. Letter skeletons from fonts, bent at random, and
invented cursive widen them, so that the finder learns the pen's movement and not the alphabet.
"""

import cv2
import numpy as np
from skimage.morphology import skeletonize

from . import fonts, lettering
from .drawing import as_layer, blurred, noise, pick, spread, traced, turned, wander, warped

REAL_LETTER = 30
"""The height of a small letter on the real pages, and of the skeletons, in pixels."""
NEAT, LETTERED = 0.1, 0.25
SKELETON_SCRIPTS = ["latin"] * 5 + ["arabic"] * 6 + ["chinese", "bengali", "digits", "cyrillic"] * 2
SKELETON_SCRIPTS += ["devanagari"] * 4


def real_page(path):
    grey = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    left, top, width, height = cv2.boundingRect(cv2.medianBlur((grey < 190).view(np.uint8), 3))
    darkness = 255 - grey[top : top + height, left : left + width]
    full = np.percentile(darkness[darkness > 60], 60)
    return cv2.convertScaleAbs(cv2.subtract(darkness, 12), alpha=255 / full)


def skeleton_lines(rng, faces):
    """Several lines of one font's centre lines."""
    script = pick(rng, SKELETON_SCRIPTS + list(fonts.SCRIPTS))
    handlike = script in faces.handlike and rng.random() < (0.6 if script != "latin" else 1)
    face = pick(rng, (faces.handlike if handlike else faces.printed)[script])
    size = 64 if script in ("chinese", "korean", "kana") else 76
    lines = [fonts.line_of(fonts.words(rng, script, 7), face, size)[:, :1500] for _ in range(4)]
    thin = [skeletonize(blurred(line, 1.2) > 60) for line in lines]
    return [cv2.dilate(255 * line.view(np.uint8), np.ones((2, 2), np.uint8)) for line in thin]


def from_real(rng, pages, shape, letter, as_written):
    page = pick(rng, pages)
    zoom, stretch = letter / REAL_LETTER, spread(rng, 0.65, 1.3 if as_written else 1.9)
    wanted = np.minimum((shape[0] / zoom, shape[1] / zoom / stretch), page.shape).astype(int) + 1
    for _ in range(5):
        top, left = (rng.integers(max(1, page.shape[axis] - wanted[axis])) for axis in (0, 1))
        crop = page[top : top + wanted[0], left : left + wanted[1]]
        if crop.mean() > 3:
            break
    if rng.random() < 0.2 and not as_written:  # crowded lines
        crop = np.maximum(crop, np.roll(crop, rng.integers(35, (60, 400)), axis=(0, 1)))
    method = cv2.INTER_AREA if zoom < 0.8 else cv2.INTER_LINEAR
    size = (max(8, int(crop.shape[1] * zoom * stretch)), max(8, int(crop.shape[0] * zoom)))
    layer = as_layer(cv2.resize(crop, size, interpolation=method))
    return layer if as_written else _slanted(rng, layer), 3 * zoom


def from_skeletons(rng, skeletons, shape, letter, is_neat=False):
    lines, zoom = pick(rng, skeletons), letter / REAL_LETTER * rng.uniform(0.6, 1)
    stretch, pitch = spread(rng, 0.75, 1.5), rng.uniform(75, 150)
    sheet = np.zeros((int(shape[0] / zoom) + 200, int(shape[1] / zoom / stretch) + 8), np.uint8)
    for top in np.arange(0, max(len(sheet) - 260, 1), pitch).astype(int):
        line = pick(rng, lines)
        line = np.roll(line, rng.integers(1500), axis=1)[: len(sheet) - top, : sheet.shape[1]]
        part = sheet[top : top + len(line), : line.shape[1]]
        np.maximum(part, line, out=part)
    rows, columns = np.indices(sheet.shape, np.float32)
    unrest = rng.uniform(0.55, 1.4)
    neat_bends, bends = ((1.9, 15), (1.8, 34)), ((1.7, 17), (3.8, 48), (rng.uniform(0, 7), 220))
    for amount, apart in neat_bends if is_neat else bends:
        rows += unrest * amount * noise(rng, sheet.shape, apart)
        columns += unrest * amount * noise(rng, sheet.shape, apart)
    bent = cv2.remap(sheet, columns, rows, cv2.INTER_LINEAR)
    layer = cv2.resize(blurred(as_layer(bent), 0.9), None, fx=zoom * stretch, fy=zoom)
    layer = np.clip(1.5 * layer, 0, 1)
    return layer if is_neat else _slanted(rng, layer), 2.6 * zoom


def neat(rng, sources, shape, letter):
    """Careful unjoined letters on a straight line, which only their small differences betray."""
    if rng.random() < 0.7:
        return from_real(rng, sources.neat_pages, shape, letter, as_written=True)
    return from_skeletons(rng, sources.skeletons, shape, letter, is_neat=True)


def even(rng, sources, shape, letter):
    """Much writing in a steady hand: separate letters, ordinary cursive, or copperplate."""
    kind = rng.random()
    if kind < 0.55:
        pages = sources.neat_pages if kind < 0.35 else sources.pages
        layer, width = from_real(rng, pages, shape, letter, as_written=True)
    elif kind < 0.65:
        layer, width = lettering.passage(rng, sources, shape, 1.3 * letter)
    elif kind < 0.72:
        layer, width = from_skeletons(rng, sources.skeletons, shape, letter, is_neat=True)
    else:
        return copperplate(rng, sources, shape, letter)
    return layer if rng.random() < 0.5 else with_a_pen(rng, layer, width, letter)


def copperplate(rng, sources, shape, letter):
    """A pointed nib's even, slanting downstrokes, between which the hairlines hardly show."""
    if rng.random() < 0.6:
        layer, _ = invented(rng, shape, letter, unrest=rng.uniform(0.1, 0.5))
    else:
        layer, _ = from_real(rng, sources.pages, shape, letter, as_written=True)
    tall = np.ones((max(3, int(letter * rng.uniform(0.25, 0.45))), 1), np.uint8)
    down = cv2.morphologyEx(cv2.dilate(layer, np.ones((1, 2), np.uint8)), cv2.MORPH_OPEN, tall)
    swollen = cv2.dilate(down, np.ones((1, 1 + int(letter * rng.uniform(0, 0.14))), np.uint8))
    layer = np.maximum(rng.uniform(0.05, 0.4) * layer, blurred(swollen, 0.6))
    return _slanted(rng, layer, rng.uniform(0, 1.1))


def faded(rng, layer, letter):
    """Old ink, which has gone in patches and soaked into the paper."""
    left = 0.75 + rng.uniform(0.1, 0.35) * noise(rng, layer.shape, letter * spread(rng, 0.3, 3))
    left += rng.uniform(0, 0.2) * noise(rng, layer.shape, spread(rng, 2, 5))
    layer = blurred(layer * left.clip(0.1, 1.3), 0.3 + letter * rng.uniform(0, 0.03))
    return layer / (layer.max() + 1e-3)


def marks_to_the_ink(page):
    """High for writing in separate letters."""
    count, _, facts, _ = cv2.connectedComponentsWithStats((page > 100).view(np.uint8))
    heights = facts[1:count, cv2.CC_STAT_HEIGHT]
    letters = heights > 14
    return -np.average(facts[1:count, cv2.CC_STAT_WIDTH][letters] / heights[letters])


def invented(rng, shape, letter, unrest=1.0):
    """Cursive as two coupled oscillations (Hollerbach, 1981), from garlands to a flat scrawl."""
    paths, pace, loop = [], letter * spread(rng, 0.4, 1.3), rng.uniform(0.1, 0.6) * unrest**0.5
    tall, flat = rng.uniform(1.5, 3.5), rng.uniform(0, 0.6) * (rng.random() < 0.5)
    for base in np.arange(
        2.2 * letter, max(shape[0] - letter, 2.3 * letter), letter * rng.uniform(2.6, 5)
    ):
        left = rng.uniform(0, letter)
        while left < shape[1] - 2 * letter:
            beats = rng.integers(1, 13)
            time = np.arange(16 * beats) / 16
            sizes = rng.choice([1, tall, -tall], beats, p=(0.76, 0.15, 0.09))
            sizes *= 1 + unrest * rng.uniform(-0.5, 0.2, beats)
            sizes *= np.where(rng.random(beats) < flat * unrest**2, 0.12, 1)
            rise = np.repeat(sizes, 16) * (1 - np.cos(2 * np.pi * time)) / 2
            rise += 0.16 * unrest * wander(rng, len(time), 14)
            swing = (loop + 0.3 * unrest * wander(rng, len(time), 12)) * letter
            phase = 0.9 * unrest * wander(rng, len(time), 16)
            along = np.cumsum(pace / 16 * np.exp(0.4 * unrest * wander(rng, len(time), 16)))
            along += 0.7 * swing * np.sin(2 * np.pi * time + phase)
            paths.append(np.column_stack([left + along, base - letter * rise]))
            for place in rng.choice(along, rng.poisson(beats / 7)):
                dot = (left + place, base - letter * pick(rng, (1.7, 1.7, -0.7)))
                paths.append([dot, dot + rng.normal(0, 1, 2) * letter * (0.25, 0.08)])
            left += along[-1] + letter * pick(rng, (0.3, 0.9, 1.6))
    layer = traced(shape, paths, letter / 12)
    return _slanted(rng, layer) if unrest == 1 else layer, max(letter / 12, 1.6)


def signature(rng, sources, widest, letter):
    """A name, initials or a mere scrawl, with flourishes far larger than its letters."""
    shape = (int(8 * letter), int(min(max(widest, 6 * letter), letter * rng.uniform(6, 18))))
    band, source = (int(4.5 * letter), shape[1]), rng.random()
    sheet, width = np.zeros(shape, np.float32), 1.6
    if source < 0.7:
        if source < 0.2:
            name, _ = invented(rng, band, letter)
        elif source < 0.52:
            is_neat = rng.random() < 0.5
            name, _ = from_skeletons(rng, sources.skeletons, (1, shape[1]), 1.5 * letter, is_neat)
        else:
            run = lettering.Run(3 * letter, letter, shape[1] - letter)
            name, _ = lettering.along(rng, sources, band, [run], letter * rng.uniform(1.3, 2.5))
        name = name[: shape[0] - int(2 * letter), : shape[1]]
        sheet[int(2 * letter) :][: len(name), : name.shape[1]] = skeletonize(name > 0.3)
    count = pick(rng, (0, 0, 1, 2, 3)) if sheet.any() else rng.integers(1, 4)
    flourishes = (_loops, _loops, _scrawl, _sweep, _slashes, _slashes)
    paths = [pick(rng, flourishes)(rng, letter) for _ in range(count)]
    for path in paths:
        path -= path.min(axis=0)
        path *= np.minimum(0.94 * np.array(shape[::-1]) / (path.max(axis=0) + 1), 1)
        path += (shape[::-1] - path.max(axis=0)) * (rng.uniform(0.1, 0.9), rng.uniform(0.3, 0.7))
    sheet = np.clip(2.5 * blurred(np.maximum(sheet, traced(shape, paths, 1)), 0.7), 0, 1)
    sheet = with_a_pen(rng, sheet, width, letter * spread(rng, 0.25, 1.1))
    return turned(sheet, rng.uniform(-5, 25)) if rng.random() < 0.3 else sheet


def _loops(rng, letter):
    count, size = rng.integers(40, 130), letter * rng.uniform(0.7, 2)
    path = size * np.column_stack([wander(rng, count, rng.uniform(16, 30)) for _ in range(2)])
    path[:, 0] += np.linspace(0, letter * spread(rng, 1, 9), count) - rng.random() * path[:, 1]
    return path


def _scrawl(rng, letter):
    """Quick strokes up and down, of very unequal heights, that turn sharply."""
    beats = rng.integers(3, 14)
    heights = np.exp(rng.normal(0.1, 0.7, beats)) * (-1) ** np.arange(beats)
    corners = np.column_stack([rng.normal(0.45, 0.6, beats).cumsum(), heights])
    corners[:, 0] -= rng.uniform(-0.2, 1.2) * heights
    if rng.random() < 0.6:  # thrown back through the name, or on beyond it
        corners = np.vstack([corners, corners[-1] * (1, 0) + rng.normal(0, (6, 0.7), (2, 2))])
    path = np.column_stack(
        [
            np.interp(np.arange(0, len(corners) - 1, 1 / 16), range(len(corners)), c)
            for c in corners.T
        ]
    )
    path += 0.12 * np.column_stack([wander(rng, len(path), 12) for _ in range(2)])
    return letter * cv2.GaussianBlur(path, (1, 0), 0, sigmaY=spread(rng, 0.7, 5))


def _slashes(rng, letter):
    """Long strokes to and fro, nearly straight and nearly along one another."""
    beats = rng.integers(2, 9)
    along = rng.uniform(0.5, 7, beats) * (-1) ** np.arange(beats)
    corners = along + 1j * rng.normal(0, spread(rng, 0.25, 0.9), beats).cumsum()
    path = np.linspace(corners[:-1], corners[1:], 24, axis=1).ravel()
    path = (path + 0.08j * wander(rng, len(path), 20)) * np.exp(-1j * rng.uniform(-0.1, 1.6))
    path = np.column_stack([path.real, path.imag])
    return letter * cv2.GaussianBlur(path, (1, 0), 0, sigmaY=spread(rng, 1, 5))


def _sweep(rng, letter):
    """An underline, or a loop thrown around the name."""
    angles = rng.uniform(0, 6) + np.linspace(0, rng.uniform(2, 9), 80)
    radii = letter * np.array([rng.uniform(2, 7), spread(rng, 0.2, 2.5)])
    path = np.column_stack([np.cos(angles), np.sin(angles)]) * radii
    path *= 1 + 0.15 * wander(rng, 80, 30)[:, None]
    path[:, 1] -= rng.uniform(-0.1, 0.4) * path[:, 0]
    return path


def _slanted(rng, layer, slant=None):
    slant = slant or np.clip(rng.normal(0.1, pick(rng, (0.15, 0.45))), -0.5, 1.1)
    rows, columns = layer.shape
    # Wrapped, so that the block keeps its shape and its lines do not start in a staircase.
    border = cv2.BORDER_WRAP if rows > 200 else cv2.BORDER_CONSTANT
    shear = np.float32([(1, -slant, slant * rows / 2), (0, 1, 0)])
    return cv2.warpAffine(layer, shear, (columns, rows), borderMode=border)


def thickened(rng, layer, width, wanted, letter):
    if wanted <= width + 0.6:
        return layer
    away = cv2.distanceTransform((layer < 0.45).view(np.uint8), cv2.DIST_L2, 3)
    growth = (wanted - width) / 2 * (1 + rng.uniform(0, 0.3) * noise(rng, layer.shape, letter))
    return np.maximum(layer, np.clip(growth + 1 - away, 0, 1))


def with_a_pen(rng, layer, width, letter):
    """A ballpoint, a marker, a broad or a pointed nib, a pencil, or one that is running dry."""
    wanted = letter * spread(rng, 0.06, 0.33)
    layer = thickened(rng, layer, width, wanted, letter)
    kind = rng.random() * (1 if letter > 16 else 2.5)  # a coarse scan hides the pen's ways
    if kind < 0.15:
        reach = max(2, int(letter * rng.uniform(0.05, 0.14)))
        nib, end = np.zeros((2 * reach + 1,) * 2, np.uint8), rng.integers(2 * reach + 1)
        layer = cv2.dilate(layer, cv2.line(nib, (0, end), (2 * reach, 2 * reach - end), 1))
    elif kind < 0.38:
        soft = blurred(layer, max(1.0, wanted / 2))
        lean = rng.uniform(-0.1, 0.7)
        across = cv2.Sobel(soft, -1, 1, 0) + lean * cv2.Sobel(soft, -1, 0, 1)
        along = cv2.Sobel(soft, -1, 0, 1) - lean * cv2.Sobel(soft, -1, 1, 0)
        across, along = (blurred(slope**2, max(1.5, wanted / 2)) for slope in (across, along))
        pressure = (across / (across + along + 1e-4)) ** rng.uniform(1, 3)
        hairline = rng.uniform(0.15, 0.6)
        swollen = cv2.dilate(layer * pressure, np.ones((1, rng.integers(1, 3 + letter // 8)), "u1"))
        layer = np.clip(np.maximum(hairline * layer, 1.3 * swollen), 0, 1)
    elif kind < 0.52:
        layer = layer * np.clip(0.8 + rng.uniform(0.1, 0.35) * noise(rng, layer.shape, 2), 0, 1)
    elif kind < 0.62:
        gaps = noise(rng, layer.shape, letter * spread(rng, 0.1, 0.5)) - rng.uniform(0.4, 1.4)
        layer = layer * np.clip(-gaps * spread(rng, 1.5, 10), 0, 1)
    if rng.random() < 0.25:
        layer = warped(rng, layer, rng.uniform(0.3, 0.8), rng.uniform(2, 6))  # feathering
    return layer * np.clip(1 + rng.uniform(0, 0.2) * noise(rng, layer.shape, 2 * letter), 0.3, 1)


def handwriting(rng, sources, shape, letter):
    if rng.random() < (0.2 if shape[0] < 9 * letter else 0.03):
        return signature(rng, sources, shape[1], letter)
    if rng.random() < LETTERED:
        layer, width = lettering.passage(rng, sources, shape, 1.3 * letter)
        return with_a_pen(rng, layer, width, letter)
    if rng.random() < NEAT:
        layer, width = neat(rng, sources, shape, letter)
        return with_a_pen(rng, layer, width, letter)
    source = rng.random()
    if source < 0.56:
        layer, width = from_real(rng, sources.pages, shape, letter, rng.random() < 0.45)
        layer = layer[:: pick(rng, (1, 1, 1, -1)), :: pick(rng, (1, 1, -1))].copy()
    elif source < 0.89:
        layer, width = from_skeletons(rng, sources.skeletons, shape, letter)
    else:
        layer, width = invented(rng, shape, letter)
    return with_a_pen(rng, layer, width, letter)
