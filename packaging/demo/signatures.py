"""The demo's signature case: a sheet of specimens, and a genuine, a simulated and a pasted one."""

from pathlib import Path

import cv2
import numpy as np
from hand import OVERSAMPLING, Floats, skeleton, wobble
from numpy.random import Generator, default_rng
from paper import NOTICE, PENS
from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

NAME = "Agatha Sample"
LETTER, SHAPE, BASELINE = 30, (300, 900), 170
"""In pixels: a small letter, the paper that is signed on, and the row of its line."""
TYPEFACE = Path(__file__).parents[2] / "resources" / "fonts" / "NotoSans-Regular.ttf"
SPECIMENS = "synthetic-specimens.png"
DOCUMENTS = {
    "synthetic-will.png": (
        "Codicil to my last will",
        "I revoke the gift of my house and garden to my sister, and leave them",
        "instead to my nephew, to be his absolutely. In all other respects I",
        "confirm my will.",
    ),
    "synthetic-lease.png": (
        "Lease of the meadow",
        "The owner lets the meadow by the river to the village school for seven",
        "years, at a rent of one pound a year. The tenant shall keep the hedges",
        "and the gate in good repair.",
    ),
    "synthetic-loan.png": (
        "Acknowledgement of debt",
        "I have today received from my nephew the sum of forty thousand pounds,",
        "which I promise to repay on demand, or to have repaid from my estate",
        "before any other claim.",
    ),
}


def sign(font: bytes, rng: Generator, simulated: bool = False) -> Floats:
    """Ink cover. The signer presses alike each time; a simulator shakes, and presses elsewhere."""
    down, along = skeleton(font, NAME)
    sweep = np.linspace(0, 1, 3000)
    down = np.r_[down, 1.25 + 0.15 * np.cos(5 * sweep) - 0.3 * sweep]
    along = np.r_[along, along.max() * (0.15 + 0.9 * sweep)]
    habit = wobble(down, along, 5, default_rng(int(simulated)))
    pressure = 1 + 0.17 * habit + 0.08 * wobble(down, along, 4, rng)
    waves = ((16, 0.16), (6, 0.09), (2.6, 0.035))
    for wavelength, amount in (*waves, (4, 0.12), (1.2, 0.03)) if simulated else waves:
        down, along = (one + amount * wobble(down, along, wavelength, rng) for one in (down, along))
    size, slant = LETTER * rng.normal(1, 0.04), rng.normal(0.02 if simulated else 0.14, 0.03)
    columns = 60 + size * (along - slant * down)
    rows = BASELINE - 8 + size * down - rng.normal(0.03, 0.012) * columns
    cover, pen = np.zeros(np.multiply(SHAPE, OVERSAMPLING), np.uint8), rng.uniform(1.7, 2.1)
    for place in np.argsort(pressure):
        centre = round(16 * OVERSAMPLING * columns[place]), round(16 * OVERSAMPLING * rows[place])
        radius, shade = 16 * OVERSAMPLING * pen * pressure[place], 205 * pressure[place]
        cv2.circle(cover, centre, round(radius), (min(shade, 255),), cv2.FILLED, shift=4)
    return cv2.resize(cv2.GaussianBlur(cover / 255, (0, 0), 1.2), SHAPE[::-1], cv2.INTER_AREA)


def write_signature_case(font: bytes, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    rng = default_rng(4)
    specimens = [sign(font, rng) for _ in range(8)]
    places = [(260 + 340 * (n // 2), 100 + 950 * (n % 2)) for n in range(len(specimens))]
    sheet, draw = _printed((1700, 2100), "Specimen signatures")
    for top, left in places:
        draw.rectangle((left - 20, top - 20, left + 930, top + 320), outline=0, width=3)
    _save(sheet, list(zip(places, specimens, strict=True)), PENS[0], folder / SPECIMENS)

    pasted = cv2.resize(specimens[4], None, fx=1.12, fy=0.95)
    covers = sign(font, rng, simulated=True), sign(font, rng), pasted
    for (file, (title, *lines)), cover, pen in zip(
        DOCUMENTS.items(), covers, (1, 1, 0), strict=True
    ):
        sheet, draw = _printed((1100, 1800), title)
        draw.multiline_text((100, 240), "\n".join(lines), 0, _type(42), spacing=26)
        draw.line((100, 600 + BASELINE, 1150, 600 + BASELINE), 0, 3)
        draw.text((100, 612 + BASELINE), f"Signed by {NAME}, in her own hand", 0, _type(36))
        _save(sheet, [((578, 160), cover)], PENS[pen], folder / file)


def _type(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(TYPEFACE, size)


def _printed(shape: tuple[int, int], title: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    sheet = Image.new("L", shape[::-1], 255)
    draw = ImageDraw.Draw(sheet)
    draw.text((100, 100), f"{title} (synthetic)", 0, _type(56))
    return sheet, draw


def _save(
    printed: Image.Image,
    inks: list[tuple[tuple[int, int], Floats]],
    pen: tuple[int, ...],
    path: Path,
) -> None:
    sheet = (
        np.atleast_3d(cv2.GaussianBlur(np.asarray(printed), (0, 0), 0.6)) / 255 * (222, 220, 214)
        + 30
    )
    for (top, left), cover in inks:
        part = sheet[top : top + cover.shape[0], left : left + cover.shape[1]]
        part += cover[..., None] * (np.minimum(pen, part) - part)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Description", NOTICE)
    image = Image.fromarray(sheet.astype(np.uint8)).quantize(96, Image.Quantize.MAXCOVERAGE)
    image.save(path, optimize=True, dpi=(300, 300), pnginfo=notes)
