"""Synthetic documents, with the kind of every pixel known."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import distractions as other
import hands
import numpy as np
import skimage.data
from drawing import blurred, noise, pick, spread, turned
from fonts import Fonts

from writerid_gui.ink.network import HANDWRITING, PICTURE, PRINT, STAIN

PICTURES = "astronaut brick camera chelsea coffee coins grass gravel rocket immunohistochemistry"
"""Those that ship with scikit-image and are CC0 or in the public domain."""
ITEMS = (
    *[(other.printing, PRINT)] * 9,
    *[(other.stamp, PRINT)] * 5,
    *[(item, PICTURE) for item in (other.symbol, other.photograph, other.ornament)] * 2,
    *[(item, PICTURE) for item in (other.waves, other.long_strokes, other.engraving)] * 2,
    *[(item, PICTURE) for item in (other.code, other.repeated, other.scribble)],
)
INKS = np.float32(
    [(25, 25, 30)] * 5
    + [(30, 45, 140), (20, 30, 90), (70, 120, 190), (190, 35, 45), (100, 50, 150)] * 2
    + [(30, 120, 70), (80, 55, 35), (110, 110, 115), (220, 90, 130)]
)


@dataclass(frozen=True)
class Sources:
    pages: list
    fonts: Fonts
    skeletons: list
    pictures: list

    @cached_property
    def neat_pages(self):
        return sorted(self.pages, key=hands.marks_to_the_ink)[-len(self.pages) // 4 :]

    @classmethod
    def gather(cls, rng, pages, fonts_folder):
        fonts = Fonts.under(fonts_folder)
        pictures = [getattr(skimage.data, name)() for name in PICTURES.split()]
        return cls(
            [hands.real_page(path) for path in pages],
            fonts,
            [hands.skeleton_lines(rng, fonts) for _ in range(260)],
            [picture if picture.ndim == 2 else picture[..., 1] for picture in pictures],
        )


class Scene:
    """Each layer absorbs some of the light, and a pixel's kind is that of its darkest layer."""

    def __init__(self, rng, shape):
        self.rng, self.shape = rng, shape
        self.light = np.ones((3, *shape), np.float32)
        self.kinds = np.full(shape, STAIN, np.uint8)
        self.darkest = np.full(shape, 0.04, np.float32)

    def ink(self, faintest=0.5):
        colour = np.clip(pick(self.rng, INKS) + self.rng.normal(0, 12, 3), 0, 255)
        strength = 1 if self.rng.random() < 0.6 else self.rng.uniform(faintest, 1)
        return (1 - colour / 255) * strength

    def lay(self, layer, kind, ink, top=0, left=0):
        layer = layer[: self.shape[0] - top, : self.shape[1] - left].astype(np.float32)
        where = np.s_[top : top + layer.shape[0], left : left + layer.shape[1]]
        for light, share in zip(self.light, ink, strict=True):
            light[where] *= 1 - np.float32(share) * layer
        darkness = cv2.dilate(layer, np.ones((3, 3), np.uint8)) * np.float32(max(ink[:2]))
        if kind == HANDWRITING:
            darkness *= 1.5
        self.kinds[where][darkness > self.darkest[where]] = kind
        np.maximum(self.darkest[where], darkness, out=self.darkest[where])

    def place(self, layer, kind, ink, room):
        top, left, rows, columns = room
        top += self.rng.integers(max(rows - layer.shape[0], 0) + 1)
        left += self.rng.integers(max(columns - layer.shape[1], 0) + 1)
        self.lay(layer, kind, ink, top, left)


def _rooms(rng, shape, count):
    """Split the page again and again, into (top, left, rows, columns)."""
    rooms = [(0, 0, *shape)]
    while len(rooms) < count:
        rooms.sort(key=lambda room: room[2] * room[3])
        top, left, rows, columns = rooms.pop()
        if rows > 0.45 * columns:
            cut = int(rows * rng.uniform(0.25, 0.75))
            rooms += [(top, left, cut, columns), (top + cut, left, rows - cut, columns)]
        else:
            cut = int(columns * rng.uniform(0.3, 0.7))
            rooms += [(top, left, rows, cut), (top, left + cut, rows, columns - cut)]
    return [rooms[index] for index in rng.permutation(count)]


def _askew(rng, layer, often):
    if rng.random() > often:
        return layer
    return turned(layer, pick(rng, (rng.normal(0, 3), rng.normal(0, 15), 90, rng.uniform(0, 360))))


def _write(scene, sources, room, letter, ink, among_print):
    rng = scene.rng
    rows, columns = room[2:]
    if rng.random() < 0.25:  # a line, or a word or two
        rows = min(rows, int(letter * rng.uniform(3, 6)))
        columns = min(columns, int(letter * spread(rng, 4, 40)))
    layer = hands.handwriting(rng, sources, (rows, columns), letter)
    if among_print:
        form = other.printing(rng, sources, layer.shape, 0.7 * letter)[: len(layer)]
        cells = rng.random((int(len(layer) / letter / 3) + 1, int(layer.shape[1] / letter / 6) + 1))
        blanks = (
            cv2.resize(cells, layer.shape[::-1], interpolation=cv2.INTER_NEAREST) < rng.random()
        )
        scene.lay(form * ~blanks, PRINT, scene.ink(), *room[:2])
        scene.lay(layer * blanks, HANDWRITING, ink, *room[:2])
        return
    scene.place(_askew(rng, layer, 0.2), HANDWRITING, ink, room)


def _backgrounds(scene, sources, letter, pen, often):
    rng, shape = scene.rng, scene.shape
    if rng.random() < 0.28 * often:
        ink = scene.ink() * spread(rng, 0.15, 0.9)
        scene.lay(other.ruling(rng, sources, shape, letter), PICTURE, ink)
    elif rng.random() < 0.15 * often:
        pattern = pick(rng, (other.waves, other.waves, other.engraving, other.ornament))
        scene.lay(
            pattern(rng, sources, shape, letter), PICTURE, scene.ink() * rng.uniform(0.1, 0.45)
        )
    if rng.random() < 0.15 * often:
        reverse = pick(rng, (hands.handwriting, hands.handwriting, other.text))
        layer = blurred(
            reverse(rng, sources, shape, letter)[:, ::-1], letter * rng.uniform(0.025, 0.09)
        )
        scene.lay(layer / (layer.max() + 1e-3), STAIN, pen * rng.uniform(0.1, 0.3))
    if rng.random() < 0.15:
        scene.lay(other.stains(rng, sources, shape, letter), STAIN, np.array([0.4, 0.5, 0.7]))
    if rng.random() < 0.2:
        scene.lay(other.specks(rng, sources, shape, letter), STAIN, scene.ink(0.15))


def _surround(scene, sources, letter):
    """A desk, a scanner's lid or the edges of other sheets."""
    rng, shape = scene.rng, scene.shape
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    corners = (
        corners + (1 - 2 * corners) * rng.uniform(-0.08, 0.25, 2) + rng.normal(0, 0.02, (4, 2))
    )
    outline = [(corners * shape[::-1]).astype(np.int32)]
    outside = cv2.fillPoly(np.ones(shape, np.uint8), outline, 0)
    scene.light[:, outside > 0], scene.darkest[outside > 0] = 1, 0
    tint = np.clip(rng.uniform(0.6, 1) + np.array([-0.2, 0, 0.3]) * rng.uniform(-0.3, 1), 0, 1)
    scene.lay(other.desk(rng, sources, shape, letter) * outside, PICTURE, tint)
    shadow = cv2.polylines(np.zeros(shape, np.float32), outline, False, 1, int(rng.integers(1, 16)))
    scene.lay(blurred(shadow, rng.uniform(0.7, 3)), PICTURE, np.full(3, rng.uniform(0, 0.7)))


def _captured(rng, light, letter):
    """Through a scanner, a copier or a telephone's camera."""
    shape = light.shape[1:]
    paper = rng.uniform(170, 255) * (1 - rng.uniform(0, 0.25) * np.array([0, rng.random() / 2, 1]))
    if rng.random() < 0.3:
        light *= 0.75 + 0.25 * np.tanh(noise(rng, shape, 500) * np.float32(spread(rng, 0.5, 12)))
    if rng.random() < 0.4:
        light *= 1 + np.float32(spread(rng, 0.005, 0.04)) * noise(rng, shape, spread(rng, 1.5, 6))
    pixels = cv2.merge([cv2.convertScaleAbs(c, alpha=p) for c, p in zip(light, paper, strict=True)])
    kind = rng.random()
    if kind < 0.45:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    if rng.random() < 0.08:
        reach = max(1, int(letter * rng.uniform(0.08, 0.22)))
        path, end = np.zeros((2 * reach + 1,) * 2, np.float32), int(rng.integers(2 * reach + 1))
        cv2.line(path, (0, end), (2 * reach, 2 * reach - end), 1)
        pixels = cv2.filter2D(pixels, -1, pick(rng, (path, path.T)) / path.sum())
    pixels = blurred(pixels, spread(rng, 0.3, 0.9 if rng.random() < 0.7 else 0.7 + letter / 16))
    if kind < 0.25:
        flat = cv2.divide(
            pixels, cv2.blur(cv2.dilate(pixels, np.ones((25, 25))), (25, 25)), scale=255
        )
        grainy = flat + spread(rng, 1, 10) * noise(rng, shape, 1.5)
        return np.uint8(255) * (grainy > rng.uniform(150, 215))
    grain = spread(rng, 0.5, 6) * noise(rng, shape, rng.uniform(1, 2))
    pixels = np.clip(pixels + (grain[..., None] if pixels.ndim == 3 else grain), 0, 255).astype(
        "u1"
    )
    saved = cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))))[1]
    return cv2.imdecode(saved, cv2.IMREAD_UNCHANGED)


def document(rng, sources):
    """Pixels, and the kind of each."""
    letter = spread(rng, 10, 58)
    sort = rng.choice(["plain", "on a ground", "unwritten", "mixed"], p=(0.22, 0.13, 0.08, 0.57))
    shape = tuple(int(min(letter, 32) * rng.uniform(*span)) for span in ((17, 36), (26, 52)))
    if rng.random() < {"plain": 0.5, "mixed": 0}.get(sort, 0.2):
        shape = (int(letter * rng.uniform(3.5, 9)), int(letter * spread(rng, 5, 40)))
    scene = Scene(rng, shape)
    pen = scene.ink(0.3)
    furnished = sort in ("unwritten", "mixed") and shape[0] > 9 * letter
    rooms = _rooms(rng, shape, rng.integers(1, 6) if furnished else 1)
    written = 0 if sort == "unwritten" else 1 + (len(rooms) > 2 and rng.random() < 0.5)
    for index, room in enumerate(rooms[:written]):
        ink = scene.ink(0.25) if index and rng.random() < 0.7 else pen
        size = letter * (spread(rng, 0.6, 1.6) if index else 1)
        _write(scene, sources, room, size, ink, among_print=sort == "mixed" and rng.random() < 0.12)
    if sort == "mixed" and rng.random() < 0.4:  # over the writing
        rooms.append(pick(rng, _rooms(rng, shape, 4)))
    for room in rooms[written:]:
        item, kind = pick(rng, ITEMS)
        layer = item(rng, sources, room[2:], letter)
        layer = _askew(rng, layer, 0.7 if item is other.stamp else 0.15)
        scene.place(layer, kind, pen if rng.random() < 0.35 else scene.ink(), room)
    if sort != "plain":
        _backgrounds(scene, sources, letter, pen, 2 if sort == "on a ground" else 1)
        if rng.random() < 0.2:
            _surround(scene, sources, letter)
    pixels, quarters = _captured(rng, scene.light, letter), pick(rng, (0, 0, 0, 0, 0, 1, 2, 3))
    return tuple(np.ascontiguousarray(np.rot90(image, quarters)) for image in (pixels, scene.kinds))
