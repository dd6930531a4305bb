"""What a sheet may carry besides its writing. Each has the form of those in conditions.py."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.benchmarks.conditions import as_bytes, smooth_noise, with_margins


def _tinted(page, cover, absorbed):
    """With a transparent ink over it, that takes these shares of red, green and blue."""
    return as_bytes(np.atleast_3d(page) * (1 - cover[..., None] * np.float32(absorbed)))


def franked(page, rng):
    """An engraved stamp in the corner, and a cancellation that runs into the first line."""
    sheet = np.pad(page, ((380, 80), (80, 80)), constant_values=255)
    left, engraving = sheet.shape[1] - 420, np.zeros(sheet.shape, np.float32)
    hatching = np.sin(np.arange(340)[:, None] * 0.9 + 4 * smooth_noise((340, 280), rng, 45))
    engraving[40:380, left : left + 280] = hatching > smooth_noise((340, 280), rng, 70)
    cv2.circle(sheet, (left - 90, 270), 150, 50, 5)
    cv2.putText(sheet, "21 IX 64", (left - 210, 290), cv2.FONT_HERSHEY_DUPLEX, 1.6, 50, 4)
    along = np.arange(left - 900, left - 260, 5)
    for row in range(200, 460, 50):
        wave = np.column_stack([along, row + 12 * np.sin(along / 24)]).astype(np.int32)
        cv2.polylines(sheet, [wave], False, 50, 4)
    return _tinted(sheet, engraving, (0.8, 0.35, 0.7))


def letterhead(page, rng):
    """A line-drawn emblem and a firm's name, the same on every sheet."""
    head = Image.new("L", (page.shape[1], 360), 255)
    draw, turn = ImageDraw.Draw(head), np.linspace(0, 6 * np.pi, 900)
    rosette = 95 * np.exp(1j * turn) + 55 * np.exp(-8j / 3 * turn) + (260 + 180j)
    draw.line([(z.real, z.imag) for z in rosette], 0, 4)
    draw.text((480, 90), "Example & Sample Ltd", 0, ImageFont.load_default(104), stroke_width=2)
    draw.text((480, 230), "Surveyors and valuers since 1902", 0, ImageFont.load_default(44))
    return np.vstack([np.array(head), page])


def squared_paper(page, rng):
    """Blue squares of 5 mm."""
    rows, columns = ((np.arange(size) + rng.integers(59)) % 59 < 2 for size in page.shape)
    return _tinted(page, rows[:, None] | columns, (0.5, 0.35, 0.15))


def security_print(page, rng):
    """Fine interlaced waves under the writing, as on a certificate."""
    rows, columns = np.indices(page.shape, np.float32)
    swing = 30 * np.sin(columns / 70 + np.float32(rng.uniform(0, 6)))
    return _tinted(page, ((rows + swing) % 26 < 2) | ((rows - swing) % 26 < 2), (0.2, 0.4, 0.3))


def doodled(page, rng):
    """Loops and scribbles around the writing, in the same ink."""
    sheet, turn = with_margins(page, 300), np.linspace(0, 12 * np.pi, 500)
    for row in (150, len(sheet) - 150) * 2:
        loops = rng.uniform(40, 110) * np.exp(1j * turn) * (1 + 0.3 * np.sin(rng.random() * turn))
        path = loops + rng.uniform(0, 9) * turn + rng.uniform(200, sheet.shape[1] - 500) + 1j * row
        cv2.polylines(sheet, [np.column_stack([path.real, path.imag]).astype(np.int32)], 0, 0, 4)
    return sheet


def highlighted(page, rng):
    marks = np.zeros(page.shape, np.uint8)
    for row, column in rng.integers(0, page.shape, (6, 2)).tolist():
        cv2.line(marks, (column - 350, row), (column + 350, row + 10), 1, 60)
    return _tinted(page, marks, (0.02, 0.45, 0.25))


def chalked(page, rng):
    """Light writing on a smudged board."""
    return as_bytes(55 + 9 * smooth_noise(page.shape, rng, 120) + 0.65 * (255 - page))


CLUTTER = {
    kind.__name__: kind
    for kind in (franked, letterhead, squared_paper, security_print, doodled, highlighted, chalked)
}
