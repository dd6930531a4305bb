"""The same real writing in other postures, pens and copies, with each version's true place."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from blemishes import BLEMISHES
from data_sets import first_pages, kept

from writerid_gui.engine.manifest import digest_of
from writerid_gui.errors import NoHandwritingError
from writerid_gui.features.describers import FEATURES_VERSION
from writerid_gui.ink.cleaning import clean
from writerid_gui.ink.orientation import strokes_of
from writerid_gui.ink.outlines import smooth_edges
from writerid_gui.ink.posture import reposed
from writerid_gui.ink.strokes import STEP, Posture, Strokes
from writerid_gui.jobs import in_parallel
from writerid_gui.resources import RESOURCES
from writerid_gui.scans import read_page

TYPICAL_SCALE = 0.8
"""Brings CSAFE's average writing at 300 dpi to the standard letter size."""
ROWS = 620
"""Of a page: five or six lines."""
BLEMISHED_VERSIONS = 4


@dataclass(frozen=True)
class Version:
    blemish: str
    """Empty for a clean one."""
    strokes: Strokes
    """As they lie on the changed page, in its pixels."""
    change: Posture
    """What was done to the page, whose height stayed as it was."""
    rough_size: float

    def posed(self, posture: Posture, scale: float) -> Strokes:
        """In a frame that all versions share: the original's, less `posture`, times `scale`."""
        return reposed(self.strokes, self.change.then(posture), scale / np.exp(self.change.stretch))


def csafe_versions(data: Path, work: Path) -> list[list[Version]]:
    """For each writer: their own fine pen, a usual pen, and then a few blemishes."""

    def made():
        numbered = enumerate(first_pages(data / "csafe"))
        return list(in_parallel(lambda page: _versions_of(*page), numbered))

    version = f"{FEATURES_VERSION}-{digest_of(RESOURCES, 'finder')}"
    return kept(work / f"versions-{version}.pickle", made)


def _versions_of(number, path):
    rng, pixels = np.random.default_rng(number), read_page(path).pixels
    grey = pixels if pixels.ndim == 2 else pixels[..., 1]
    left, top, width, height = cv2.boundingRect((grey < 160).astype(np.uint8))
    fine = np.pad(grey[top : top + min(height, ROWS), left : left + width], 30, constant_values=255)
    usual = cv2.erode(fine, np.ones((3, 3), np.uint8))  # CSAFE's pens are all fine
    first, names = BLEMISHED_VERSIONS * number, list(BLEMISHES)
    blemishes = [names[(first + step) % len(names)] for step in range(BLEMISHED_VERSIONS)]
    found = [_version(fine, "", 0, 1, rng), _version(usual, "", 0, 1, rng)]
    found += [
        _version(usual, name, rng.normal(0, 0.25), np.exp(rng.normal(0, 0.15)), rng)
        for name in blemishes
    ]
    return [version for version in found if version]


def _version(page, blemish, slant, width, rng):
    rows, columns = page.shape
    shift = max(slant, 0) * rows
    size = round(columns * width + abs(slant) * rows), rows
    changed = cv2.warpAffine(
        page, np.array([(width, -slant, shift), (0, 1, 0)], np.float64), size, borderValue=255
    )
    try:
        letters = clean(BLEMISHES[blemish](changed, rng) if blemish else changed).letters
    except NoHandwritingError:
        return None
    pixel = changed.shape[1] / letters.mask.shape[1]
    edges = smooth_edges(letters.outlines, letters.mask, STEP / TYPICAL_SCALE / pixel)
    middle = (pixel - 1) / 2
    to_page = np.array([(pixel, 0, middle), (0, pixel, middle - shift), (0, 0, 1)])
    strokes = replace(strokes_of(edges, to_page), step=edges.step * pixel)
    return Version(blemish, strokes, Posture(slant, np.log(width) / 2), letters.rough_size * pixel)
