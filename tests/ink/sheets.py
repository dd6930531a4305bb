"""Make sheets from layers of ink, and read them."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from writerid_gui.engine.model import shipped_model
from writerid_gui.features.descriptor import describe
from writerid_gui.ink.normalise import normalise
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.resources import RESOURCES
from writerid_gui.scans import Page

BLACK, BLUE, RED, PENCIL = (30, 30, 35), (30, 50, 150), (205, 40, 50), (165, 165, 165)


def read(pixels, dpi=None, **adjustments):
    return normalise(Page(np.ascontiguousarray(pixels), dpi), Adjustments(**adjustments))


def vector(handwriting):
    return describe(handwriting.strokes, shipped_model().describer.codebook).vector


def likeness(one, other):
    return float(vector(one) @ vector(other))


def cover(page):
    return 1 - page.astype(np.float32) / 255


def sheet(*layers, paper=(244, 241, 232)):
    """Each layer is (cover from 0 to 1, colour), all of one shape."""
    pixels = np.full((*layers[0][0].shape, 3), paper, np.float32)
    for ink, colour in layers:
        pixels += cv2.GaussianBlur(ink, (0, 0), 0.6)[..., None] * (np.float32(colour) - pixels)
    grain = np.random.default_rng(0).standard_normal((*pixels.shape[:2], 1), np.float32)
    return np.clip(pixels + 2 * grain, 0, 255).astype(np.uint8)


def stacked(*covers):
    """Each cover in a band of its own, on layers of one shape."""
    tops = np.cumsum([0, *map(len, covers)])
    width = max(one.shape[1] for one in covers)
    return [
        np.pad(one, ((top, tops[-1] - top - len(one)), (0, width - one.shape[1])))
        for one, top in zip(covers, tops, strict=False)
    ]


def drawn(shape, draw):
    image = Image.new("L", shape[::-1])
    draw(ImageDraw.Draw(image))
    return np.asarray(image, np.float32) / 255


def font(size, name="NotoSans-Regular"):
    return ImageFont.truetype(RESOURCES / "fonts" / f"{name}.ttf", size)


def share_analysed(handwriting, ink):
    """How much of this layer's ink is analysed."""
    mask = cv2.resize(handwriting.analysed.mask.view(np.uint8), ink.shape[::-1])
    return float(mask[ink > 0.8].mean())


def steps(handwriting):
    return {step.name for step in handwriting.preparation.steps}
