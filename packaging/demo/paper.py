"""Ink cover becomes a scan, or a photograph of a ruled sheet on a desk."""

from pathlib import Path

import cv2
import numpy as np
from hand import MARGIN, Floats
from numpy.random import Generator
from PIL import Image, PngImagePlugin

NOTICE = "Synthetic handwriting made for the writerid demo. No person wrote this."
RULING = 104
"""Pixels between ruled lines."""

PAPERS = ((255, 255, 255), (252, 250, 244), (250, 250, 248))
PENS = ((24, 26, 34), (26, 44, 122), (20, 32, 84))


def save_scan(cover: Floats, path: Path, rng: Generator) -> None:
    """Three tones from paper to ink keep the file small and the strokes smooth."""
    image = Image.fromarray(np.rint(cover * 2).astype(np.uint8))
    tones = np.linspace(rng.choice(PAPERS), rng.choice(PENS), 3)
    image.putpalette(tones.astype(np.uint8).tobytes())
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Description", NOTICE)
    image.save(path, optimize=True, bits=2, dpi=(300, 300), pnginfo=notes)


def save_photograph(cover: Floats, path: Path, rng: Generator) -> None:
    cover = np.pad(cover, ((RULING, 2 * RULING), (60, 20)))
    height, width = cover.shape
    sheet = np.full((height, width, 3), (246.0, 242.0, 228.0))
    for row in range(MARGIN + RULING // 2 + 5, height, RULING):
        sheet[row : row + 3] = (150, 175, 205)
    sheet[:, 120:123] = (215, 140, 140)
    sheet += cover[..., None] * (np.array(PENS[1]) - sheet)

    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    seen = 0.8 * corners + np.array([[120, 110], [85, 65], [150, 75], [90, 115]], np.float32)
    size = round(0.8 * width) + 230, round(0.8 * height) + 190
    view = cv2.getPerspectiveTransform(corners, seen)
    photo = cv2.warpPerspective(
        cv2.GaussianBlur(sheet, (0, 0), 0.7), view, size, borderValue=(104, 78, 56)
    )
    down, across = np.meshgrid(*(np.linspace(0, 1, n) for n in size[::-1]), indexing="ij")
    shadow = 0.2 / (1 + np.exp(14 * (1.25 - across - 0.6 * down)))
    lit = photo * (1 - 0.1 * down - shadow)[..., None] + rng.normal(0, 1.5, (*down.shape, 1))
    Image.fromarray(lit.clip(0, 255).astype(np.uint8)).save(
        path, quality=72, optimize=True, comment=NOTICE
    )
