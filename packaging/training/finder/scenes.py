"""Synthetic documents, with the kind of every pixel known."""

import cv2
import numpy as np

from writerid_gui.ink.network import HANDWRITING, PICTURE, PRINT, STAIN

from . import distractions as other
from . import hands, lettering
from .capture import captured
from .drawing import blurred, paste, pick, spread, turned, warped, worn
from .forms import Form
from .printing import printing, text

SORTS = {"plain": 11, "letter": 6, "signed": 9, "on a ground": 6, "unwritten": 6, "mixed": 20}
SORTS |= {"form": 24, "contract": 7, "banknote": 2, "deed": 9}
"""In percent."""
TINY = 0.07
ITEMS = (
    *[(printing, PRINT)] * 9,
    *[(other.stamp, PRINT)] * 8,
    *[(item, PICTURE) for item in (other.symbol, other.photograph, other.ornament)] * 2,
    *[(item, PICTURE) for item in (other.waves, other.long_strokes, other.engraving)] * 2,
    *[(item, PICTURE) for item in (other.code, other.repeated, other.scribble, other.curls)],
)
INKS = np.float32(
    [(25, 25, 30)] * 5
    + [(30, 45, 140), (20, 30, 90), (70, 120, 190), (190, 35, 45), (100, 50, 150)] * 2
    + [(30, 120, 70), (80, 55, 35), (110, 110, 115), (220, 90, 130)]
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
        layer = layer[: self.shape[0] - top, : self.shape[1] - left].astype(np.float32, copy=False)
        where = np.s_[top : top + layer.shape[0], left : left + layer.shape[1]]
        for light, share in zip(self.light, ink, strict=True):
            light[where] *= 1 - np.float32(share) * layer
        darkness = cv2.dilate(layer, np.ones((3, 3), np.uint8)) * np.float32(max(ink[:2]))
        if kind == HANDWRITING:
            darkness *= 1.5
        np.copyto(self.kinds[where], kind, where=darkness > self.darkest[where])
        np.maximum(self.darkest[where], darkness, out=self.darkest[where])

    def skew(self, degrees):
        size = self.shape[::-1]
        matrix = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), degrees, 1)
        self.light = np.array([cv2.warpAffine(c, matrix, size, borderValue=1) for c in self.light])
        self.kinds = cv2.warpAffine(self.kinds, matrix, size, None, cv2.INTER_NEAREST, 0, STAIN)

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


def _paste_up(rng, images, letter):
    """Repeats parts of the page exactly, as a forger's copy and paste or JBIG2 does."""
    shape = np.array(images[0].shape[:2])
    is_passage, reach = rng.random() < 0.2, pick(rng, (2, 5, 12))
    for _ in range(1 if is_passage else rng.integers(2, 6 + 80 // reach)):
        size = np.minimum((3 * letter, letter * rng.uniform(1, 2) * reach), shape).astype(int)
        size = shape // (2, 1) if is_passage else size
        (top, left), (down, right) = rng.integers(shape - size + 1, size=(2, 2))
        for image in images:
            copied = image[top : top + size[0], left : left + size[1]].copy()
            image[down : down + size[0], right : right + size[1]] = copied


def _write(scene, sources, room, letter, ink, among_print, soft):
    rng = scene.rng
    rows, columns = room[2:]
    if rng.random() < 0.25:  # a line, or a word or two
        rows = min(rows, int(letter * rng.uniform(3, 6)))
        columns = min(columns, int(letter * spread(rng, 4, 40)))
    layer = hands.handwriting(rng, sources, (rows, columns), letter)
    if soft:
        layer = blurred(layer, letter * rng.uniform(0.02, 0.06))
        layer /= layer.max() + 1e-3
    if among_print:
        form = printing(rng, sources, layer.shape, 0.7 * letter)
        rows, columns = np.minimum(form.shape, layer.shape)
        form, layer = form[:rows, :columns], layer[:rows, :columns]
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
    elif rng.random() < 0.2 * often:
        pattern = pick(rng, (other.waves, other.waves, other.engraving, other.ornament))
        scene.lay(
            pattern(rng, sources, shape, letter), PICTURE, scene.ink() * rng.uniform(0.1, 0.45)
        )
    if rng.random() < 0.15 * often:
        reverse = pick(rng, (hands.handwriting, hands.handwriting, text))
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


def _form(rng, sources, is_contract):
    letter = spread(rng, 10, 30) if is_contract else spread(rng, 7, pick(rng, (15, 36)))
    height = 1.3 * letter
    shape = tuple(
        int(np.clip(height, 15, 26) * rng.uniform(*span)) for span in ((13, 30), (28, 54))
    )
    if letter < (22 if is_contract else 14) and rng.random() < 0.3:  # a whole page
        shape = (2 * shape[0], int(1.6 * shape[1]))
    scene, form = Scene(rng, shape), Form(rng, sources, shape, height, is_contract)
    black = rng.uniform(0.6, 0.95) * np.ones(3)
    ink = black if rng.random() < 0.75 else scene.ink()
    pen = ink if rng.random() < 0.3 else scene.ink()
    type_ = form.printed()
    if rng.random() < 0.35:
        type_ = warped(rng, type_, rng.uniform(0.1, 0.4), rng.uniform(2, 6))
    if rng.random() < 0.4:  # toner spreads, or starves
        type_ = np.clip(blurred(type_, 0.6) * rng.uniform(1, 2.2) - rng.uniform(0, 0.3), 0, 1)
    type_ = worn(rng, type_) if rng.random() < 0.15 and form.size > 16 else type_
    scene.lay(type_, PRINT, ink)
    scene.lay(form.titles, PRINT, pick(rng, (ink, pen, scene.ink())))
    ruled = form.ruled() * np.float32(pick(rng, (1, rng.uniform(0.3, 1))))
    scene.lay(np.maximum(ruled, form.shading.clip(0, 1)), PICTURE, ink)
    if rng.random() < 0.09:  # filled in by a machine
        face, typed = pick(rng, sources.typefaces), np.zeros(shape, np.uint8)
        for run in form.runs:
            for left in np.arange(run.left, run.right, run.cell or np.inf):
                entry = face.line(rng, 0.6 * height if run.cell else run.right - left, height, True)
                paste(typed, entry, run.baseline - 1.35 * height, left + run.cell / 5)
        scene.lay(typed / 255, PRINT, pen)
    elif form.runs:
        pen_size = max(0.75 * letter, 9)
        for runs in (form.runs[::2], form.runs[1::2]):
            layer, width = lettering.along(rng, sources, shape, runs, height)
            scene.lay(hands.with_a_pen(rng, layer, width, pen_size), HANDWRITING, pen)
    for row, left in form.signatures:
        layer = hands.signature(rng, sources, shape[1] - left, letter * spread(rng, 0.7, 3))
        top = int(np.clip(row - len(layer) * rng.uniform(0.5, 0.7), 0, shape[0] - 9))
        scene.lay(layer, HANDWRITING, pen if rng.random() < 0.5 else scene.ink(), top, int(left))
        if rng.random() < 0.25:
            stamp = _askew(rng, other.stamp(rng, sources, shape, letter), 0.7)
            scene.place(stamp, PRINT, scene.ink(), (top, int(left), 0, shape[1] - int(left)))
    if rng.random() < 0.2:
        item, kind = pick(rng, ITEMS)
        room = pick(rng, _rooms(rng, shape, 6))
        scene.place(item(rng, sources, room[2:], letter), kind, scene.ink(), room)
    _backgrounds(scene, sources, letter, pen, 0.3)
    return scene, letter


def _signed(rng, sources):
    """A signature cut from its page, perhaps with some of its line."""
    letter = spread(rng, 14, 70)
    layer = hands.signature(rng, sources, 20 * letter, letter)
    if rng.random() < 0.6:
        left, top, columns, rows = cv2.boundingRect((layer > 0.2).view(np.uint8))
        layer = np.pad(layer[top : top + rows, left : left + columns], rng.integers(8, 30))
    scene = Scene(rng, layer.shape)
    scene.lay(layer, HANDWRITING, pen := scene.ink())
    _backgrounds(scene, sources, letter, pen, 0.4)
    return scene, letter


def _letter(rng, sources):
    """A whole page in one or two even hands, perhaps stamped. Among so many marks, some recur."""
    letter = spread(rng, 11, 32)
    shape = tuple(int(min(letter, 22) * rng.uniform(*span)) for span in ((30, 60), (45, 70)))
    scene = Scene(rng, shape)
    pen, top = scene.ink(0.4), 0
    if rng.random() < 0.3:
        item = pick(rng, (other.stamp, other.stamp, printing))
        layer = _askew(rng, item(rng, sources, (int(11 * letter), shape[1]), letter), 0.6)
        scene.place(layer, PRINT, pen, (0, 0, 0, shape[1]))
        top = min(int(len(layer) * rng.uniform(0.8, 1.1)), shape[0] // 2)
    while top < shape[0] - 8 * letter:
        layer = hands.even(rng, sources, (shape[0] - top, shape[1]), letter)
        scene.lay(layer, HANDWRITING, pen, top)
        top += len(layer)
    _backgrounds(scene, sources, letter, pen, 0.5)
    return scene, letter


def _deed(rng, sources):
    """An old page in copperplate or faded ink, to which clerks have added in darker pens."""
    letter = spread(rng, 12, 34)
    shape = tuple(int(min(letter, 19) * rng.uniform(*span)) for span in ((40, 70), (45, 70)))
    scene, foot = Scene(rng, shape), int(shape[0] * rng.uniform(0.55, 0.85))
    pen, margin, top = scene.ink(), int(letter * rng.uniform(4, 6)), 0
    if is_faded := rng.random() < 0.55:
        pen *= rng.uniform(0.2, 0.5) / max(pen[:2])
    hand = hands.copperplate if rng.random() < (0.3 if is_faded else 0.85) else hands.even
    while top < foot - 8 * letter:
        layer = hand(rng, sources, (foot - top, shape[1] - margin), letter)[: foot - top]
        layer = hands.faded(rng, layer, letter) if is_faded else layer
        scene.lay(layer, HANDWRITING, pen, top, margin)
        top += len(layer)
    if rng.random() < 0.6:
        line = hands.handwriting(rng, sources, (margin, shape[0]), letter)[:margin]
        scene.lay(np.rot90(line, pick(rng, (1, 3))), HANDWRITING, pick(rng, (pen, scene.ink())))
    for row, left, rows, columns in _rooms(rng, (shape[0] - foot, shape[1]), 2):
        item, kind = pick(rng, (*ITEMS, *[(hands.handwriting, HANDWRITING)] * 15))
        layer = _askew(rng, item(rng, sources, (rows, columns), letter), 0.5)
        scene.place(layer, kind, scene.ink(), (foot + row, left, rows, columns))
    if rng.random() < 0.4:
        scene.lay(other.long_strokes(rng, sources, shape, letter), PICTURE, scene.ink())
    _backgrounds(scene, sources, letter, pen, 0.5)
    if rng.random() < 0.4:
        _surround(scene, sources, letter)
    return scene, letter


def _struck_out(rng, sources):
    """A scribble, alone or below some writing in the same pen."""
    letter = spread(rng, 12, 45)
    layer = other.zigzag(rng, sources, None, letter)
    above = int(letter * rng.uniform(4, 12)) if rng.random() < 0.5 else 0
    scene = Scene(rng, (above + len(layer), layer.shape[1] + int(letter * rng.uniform(0, 25))))
    scene.place(layer, PICTURE, pen := scene.ink(), (above, 0, 0, scene.shape[1]))
    if above:
        scene.lay(
            hands.handwriting(rng, sources, (above, scene.shape[1]), letter), HANDWRITING, pen
        )
    return scene, letter


def _note(rng, sources):
    """A few lines alone, in a careful hand and a full pen, or else in type."""
    letter = spread(rng, 12, 36)
    shape = (int(letter * rng.uniform(6, 14)), int(letter * rng.uniform(25, 60)))
    scene = Scene(rng, shape)
    if rng.random() < 0.3:
        scene.lay(printing(rng, sources, shape, letter), PRINT, scene.ink())
    else:
        is_neat = rng.random() < 0.5
        layer, width = hands.from_skeletons(rng, sources.skeletons, shape, letter, is_neat)
        layer = hands.thickened(rng, layer, width, letter * rng.uniform(0.12, 0.3), letter)
        scene.lay(layer, HANDWRITING, scene.ink())
    return scene, letter


def _banknote(rng, sources):
    letter = spread(rng, 10, 30)
    scene = Scene(rng, (int(letter * rng.uniform(12, 20)), int(letter * rng.uniform(24, 40))))
    scene.lay(other.banknote(rng, sources, scene.shape, letter), PICTURE, ink := scene.ink())
    _backgrounds(scene, sources, letter, ink, 2)
    return scene, letter


def _page(rng, sources, sort):
    letter = spread(rng, 5.5, 10) if rng.random() < TINY else spread(rng, 9, 58)
    shape = tuple(
        int(np.clip(letter, 11, 28) * rng.uniform(*span)) for span in ((15, 33), (25, 50))
    )
    if rng.random() < {"plain": 0.5, "mixed": 0}.get(sort, 0.2):
        shape = (int(letter * rng.uniform(3.5, 9)), int(letter * spread(rng, 5, 40)))
    scene = Scene(rng, shape)
    pen = scene.ink(0.3)
    is_faded = sort != "unwritten" and rng.random() < 0.12
    if is_faded:  # as pale and soft as what shows through, but with nothing darker in front
        pen *= rng.uniform(0.2, 0.4) / max(pen[:2])
    furnished = sort in ("unwritten", "mixed") and shape[0] > 9 * letter
    rooms = _rooms(rng, shape, rng.integers(1, 6) if furnished else 1)
    written = 0 if sort == "unwritten" else 1 + (len(rooms) > 2 and rng.random() < 0.5)
    for index, room in enumerate(rooms[:written]):
        ink = scene.ink(0.25) if index and rng.random() < 0.7 else pen
        size = letter * (spread(rng, 0.6, 1.6) if index else 1)
        _write(
            scene,
            sources,
            room,
            size,
            ink,
            among_print=sort == "mixed" and rng.random() < 0.05,
            soft=is_faded,
        )
    if sort == "mixed" and rng.random() < 0.4:  # over the writing
        rooms.append(pick(rng, _rooms(rng, shape, 4)))
    for room in rooms[written:]:
        item, kind = pick(rng, ITEMS)
        layer = item(rng, sources, room[2:], letter)
        layer = _askew(rng, layer, 0.7 if item is other.stamp else 0.15)
        scene.place(layer, kind, pen if rng.random() < 0.35 else scene.ink(), room)
    if sort != "plain":
        _backgrounds(scene, sources, letter, pen, 2 if sort == "on a ground" else 1)
    if rng.random() < (0.5 if is_faded else 0.2 * (sort != "plain")):
        _surround(scene, sources, letter)
    return scene, letter


_SCENES = {"signed": _signed, "banknote": _banknote, "letter": _letter, "deed": _deed}
_SCENES |= {"struck out": _struck_out, "note": _note}


def document(rng, sources, sort=None, channel=None):
    """Pixels, and the kind of each."""
    sort = sort or rng.choice(list(SORTS), p=np.array(list(SORTS.values())) / 100)
    if sort in ("form", "contract"):
        scene, letter = _form(rng, sources, sort == "contract")
        if rng.random() < 0.7:
            scene.skew(rng.normal(0, pick(rng, (0.4, 2))))
    elif make := _SCENES.get(sort):
        scene, letter = make(rng, sources)
    else:
        scene, letter = _page(rng, sources, sort)
    images, quarters = (
        (captured(rng, scene.light, letter, channel), scene.kinds),
        pick(rng, (0,) * 9 + (1, 2, 3)),
    )
    if sort in ("plain", "letter") and rng.random() < 0.25:
        _paste_up(rng, images, letter)
    return tuple(np.ascontiguousarray(np.rot90(image, quarters)) for image in images)
