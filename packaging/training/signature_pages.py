"""Real signatures, redrawn with another pen on other paper.

In public sets the forgers often had another pen or paper, which alone would give them away.
"""

import csv
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from writerid_gui.arrays import Bytes, Floats
from writerid_gui.errors import NoHandwritingError
from writerid_gui.resources import RESOURCES
from writerid_gui.scans import Page, read_page
from writerid_gui.studies.signatures.lifting import find_signatures
from writerid_gui.studies.signatures.signature import LiftedSignature

SETS = ("signatures", "signatures-dutch", "signatures-hindi")
BLACK, BLUE, PAPER = np.float32([(30, 30, 35), (35, 55, 150), (246, 245, 242)])
TERMS = (
    "The buyer has read these terms, and agrees to be bound\nby each of them from the date below."
)
Signer = dict[str, list[Path]]
Drawing = Callable[[Floats, Generator], Bytes]


def signers_of(folder: Path) -> dict[str, Signer]:
    """Each signer's files by their role."""
    signers: dict[str, Signer] = defaultdict(lambda: defaultdict(list))
    with (folder / "signatures.csv").open(newline="", encoding="utf-8") as rows:
        for row in csv.DictReader(rows):
            signers[row["signer"]][row["role"]].append(folder / row["file"])
    return signers


def cover_of(path: Path, rng: Generator) -> Floats:
    """The ink from 0 to 1 at 300 dpi, as a pen of another breadth and flow would have laid it."""
    page = read_page(path)
    grey = np.atleast_3d(page.pixels).mean(axis=2, dtype=np.float32)
    zoom = 300 / (page.dpi or 300)
    grey = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    depth = np.maximum(np.median(grey) - 10 - grey, 0)
    solid = np.minimum(depth / np.median(depth[depth > depth.max() / 3]), 1)
    bled = cv2.GaussianBlur(np.pad(solid, 30), (0, 0), rng.uniform(0.5, 1.2))
    return np.minimum(bled * rng.uniform(1, 2), 1)


def scanned(cover: Floats, rng: Generator) -> Bytes:
    paper, ink, zoom = rng.uniform(220, 255), rng.uniform(20, 100), rng.uniform(1, 1.4)
    grey = cv2.resize(paper + cover * (ink - paper), None, fx=zoom, fy=zoom)
    return np.clip(grey + 2 * rng.standard_normal(grey.shape, np.float32), 0, 255).astype(np.uint8)


def copied(cover: Floats, rng: Generator) -> Bytes:
    """Black and white, at about 200 dpi."""
    zoom = rng.uniform(0.6, 0.8)
    coarse = cv2.resize(cover, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    toner = coarse + 0.05 * rng.standard_normal(coarse.shape, np.float32)
    return np.where(toner > rng.uniform(0.3, 0.45), 0, 255).astype(np.uint8)


def on_a_contract(cover: Floats, rng: Generator) -> Bytes:
    """In black or blue, across a printed line and its caption, as a JPEG."""
    top, left = 170, 50
    line = top + round(np.quantile(np.nonzero(cover > 0.5)[0], rng.uniform(0.7, 0.95)))
    printed = Image.new("L", (max(1200, left + cover.shape[1]), max(top + len(cover), line + 90)))
    draw = ImageDraw.Draw(printed)
    font = ImageFont.truetype(RESOURCES / "fonts" / "NotoSans-Regular.ttf", 38)
    draw.multiline_text((20, 10), TERMS, 255, font, spacing=20)
    draw.line((left, line, left + 1100, line), 255, 3)
    draw.text((left + 40, line + 6), "Signed by the buyer, or on their behalf", 255, font)
    toner = cv2.GaussianBlur(np.asarray(printed, np.float32) / 255, (0, 0), 0.7)
    sheet = PAPER + toner[..., None] * (BLACK - PAPER)
    signed = sheet[top : top + len(cover), left : left + cover.shape[1]]
    signed += cover[..., None] * ((BLACK, BLUE)[rng.integers(2)] - signed)
    sheet += 3 * rng.standard_normal((*toner.shape, 1), np.float32)
    _, jpeg = cv2.imencode(
        ".jpg", sheet.clip(0, 255).astype(np.uint8)[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 88)
    )
    return cv2.cvtColor(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)


def lifted(path: Path, drawing: Drawing = scanned, seed: int = 0) -> LiftedSignature | None:
    """The longest piece of pen work on that drawing of the file's signature."""
    rng = np.random.default_rng(zlib.crc32(path.name.encode()) + seed)
    try:
        found = find_signatures(Page(drawing(cover_of(path, rng), rng)))
    except NoHandwritingError:
        return None
    return max(found, key=lambda one: len(one.path.points))
