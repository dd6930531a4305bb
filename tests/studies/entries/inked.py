"""A page in blue ink, with a few words in another, and how infrared shows it."""

from functools import cache

import cv2
import numpy as np
from PIL import Image

from writerid_gui import api
from writerid_gui.resources import RESOURCES

BLUE, OTHER_BLUE = (0.72, 0.70, 0.34), (0.78, 0.66, 0.36)
"""The share of each channel that an ink absorbs."""


@cache
def writing():
    """The ink's cover from 0 to 1, the box of two words in its third line, and their ink."""
    page = api.read_page(RESOURCES / "demo" / "known" / "Writer 07" / "synthetic-07-1.png")
    cover = 1 - np.atleast_3d(page.pixels).mean(axis=2) / np.median(page.pixels)
    words = api.prepare(page).handwriting.lines[2].words[1:3]
    boxes, added = np.array([word.box for word in words]), np.zeros(cover.shape, bool)
    top, left, bottom, right = box = (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))
    added[top:bottom, left:right] = True
    return (cover / cover.max()).clip(0, 1), tuple(map(int, box)), added


def page_with(ink=BLUE, broader=False):
    cover, _, added = writing()
    if broader:
        cover = np.where(added, cv2.dilate(cover, np.ones((3, 3))), cover)
    absorbed = cover[..., None] * np.where(added[..., None], ink, BLUE)
    noise = np.random.default_rng(0).normal(0, 1.5, absorbed.shape)
    return (np.array([246, 243, 235]) * (1 - absorbed) + noise).clip(0, 255).astype(np.uint8)


def infrared():
    """Smaller, turned and dim, with the added words nearly gone."""
    cover, _, added = writing()
    grey = (150 * (1 - cover * np.where(added, 0.08, 0.6))).astype(np.uint8)
    rows, columns = grey.shape
    turning = cv2.getRotationMatrix2D((columns / 2, rows / 2), 4, 0.8)
    return cv2.warpAffine(grey, turning, (columns, rows), borderValue=150)


def saved(pixels, path):
    Image.fromarray(pixels).save(path, compress_level=1)
    return path
