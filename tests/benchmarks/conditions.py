"""Harder ways for a page to arrive. Each takes grey pixels at about 300 dpi and a generator."""

import runpy
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

PRINTED = (
    "The undersigned confirms that the statement given on this form is true and complete,",
    "and understands that it may be entered as evidence in the proceedings named above.",
    "Please write in the space provided, and do not mark the margins or the reference code.",
)

TRAINING = Path(__file__).parents[2] / "packaging" / "training"
BLEMISHES = runpy.run_path(str(TRAINING / "blemishes.py"))["BLEMISHES"]
"""Further conditions, which the shipped calibration was fitted with."""


def smooth_noise(shape, rng, size):
    coarse = rng.standard_normal((shape[0] // size + 2, shape[1] // size + 2)).astype("f4")
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)


def as_bytes(pixels):
    return np.clip(pixels, 0, 255).astype(np.uint8)


def with_margins(page, rows=120, columns=160):
    return np.pad(page, ((rows, rows), (columns, columns)), constant_values=255)


def thin_pen(page, rng):
    """Each side of a stroke moves in, but never past its middle."""
    depth = cv2.distanceTransform((page < 128).astype(np.uint8), cv2.DIST_L2, 5)
    ridge = cv2.dilate(depth, np.ones((3, 3), np.uint8))
    return as_bytes(255 * ~((depth > 0) & (depth >= np.minimum(0.75 * ridge, 1.9))))


def thick_pen(page, rng):
    return cv2.erode(page, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5)))


def half_size(page, rng):
    return cv2.resize(page, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def pencil(page, rng):
    """Faint and grainy, with wandering pressure."""
    pressure = 0.27 + 0.05 * smooth_noise(page.shape, rng, 40)
    grain = 1 + 0.3 * smooth_noise(page.shape, rng, 2)
    lead = cv2.GaussianBlur((255 - page.astype("f4")) * pressure * grain, (0, 0), 0.7)
    return as_bytes(238 - lead + 2.5 * rng.standard_normal(page.shape, "f4"))


def on_a_desk(page, rng):
    """Photographed at a slant on grained wood."""
    sheet = with_margins(page, 350) * np.float32(0.85) + 15
    rows, columns = sheet.shape
    corners = np.float32([(0, 0), (columns, 0), (columns, rows), (0, rows)])
    lean = rng.uniform(0.05, 0.1) * columns * np.float32([(1, 0), (-1, 0), (0, 0), (0, 0)])
    seen = 0.8 * (corners + lean + rng.uniform(-70, 70, (4, 2))) + 170
    size = (int(0.8 * columns) + 340, int(0.8 * rows) + 340)
    desk = 95 + 22 * cv2.resize(rng.standard_normal((size[1] // 5, 14), "f4"), size)
    view = cv2.getPerspectiveTransform(corners, seen.astype("f4"))
    return as_bytes(cv2.warpPerspective(sheet, view, size, desk, borderMode=cv2.BORDER_TRANSPARENT))


def stamped(page, rng):
    """A red or violet office stamp across the writing."""
    stamp = Image.new("L", page.shape[::-1])
    x, y = rng.uniform(0.25, 0.7) * page.shape[1], page.shape[0] / 2
    draw = ImageDraw.Draw(stamp)
    for radius in (260, 235):
        draw.ellipse(
            (x - radius, y - 0.6 * radius, x + radius, y + 0.6 * radius), outline=255, width=6
        )
    draw.multiline_text((x, y), "RECEIVED\n12 MAR", 255, ImageFont.load_default(78), "mm")
    cover = np.asarray(stamp.rotate(rng.uniform(-25, 25), center=(x, y)))[..., None] / 255
    absorbed = np.array([(0.15, 0.8, 0.75), (0.45, 0.75, 0.2)][rng.integers(2)])
    return as_bytes((page[..., None] * 0.9 + 20) * (1 - cover * absorbed))


def stained(page, rng):
    """Tide-marked stains, and the reverse side showing through."""
    damp = smooth_noise(page.shape, rng, 260) + 0.1 * smooth_noise(page.shape, rng, 25)
    stain = 0.3 * (damp > 0.6) + 0.2 * np.exp(-(((damp - 0.6) / 0.03) ** 2))
    reverse = cv2.GaussianBlur(255 - np.roll(page, 37, axis=0)[:, ::-1].astype("f4"), (0, 0), 2)
    return as_bytes((page * 0.85 + 25) * (1 - stain) * (1 - 0.16 * reverse / 255))


def photocopied(page, rng):
    """Black borders, punch holes and toner specks."""
    copy = with_margins(page, columns=260)
    copy[:40], copy[:, -55:] = 0, 0
    for share in (0.3, 0.7):
        cv2.circle(copy, (110, int(share * len(copy))), 36, 0, -1)
    for row, column in rng.integers(0, copy.shape, (copy.size // 2500, 2)):
        cv2.circle(copy, (int(column), int(row)), int(rng.choice([0, 1, 1, 2])), 0, -1)
    return copy


def dithered(page, rng):
    """Grey paper at 200 dpi, through a fax's photo mode."""
    grey = cv2.resize(page, None, fx=2 / 3, fy=2 / 3, interpolation=cv2.INTER_AREA) * 0.8 + 45
    return np.array(Image.fromarray(as_bytes(grey)).convert("1").convert("L"))


def _ruling(page, rng):
    """True in the rows that are ruled."""
    return ((np.arange(len(page)) + rng.integers(95)) % 95 < 3)[:, None]


def ruled(page, rng):
    return np.minimum(page, np.where(_ruling(page, rng), 90, 255).astype(np.uint8))


def dashed_lines(page, rng):
    return np.where(_ruling(page, rng) & (np.arange(page.shape[1]) % 16 < 8), 0, page)


def curled_notebook(page, rng):
    """Ruling and writing ripple together."""
    flat = ruled(page, rng)
    rows, columns = np.indices(page.shape, np.float32)
    rows += 14 * np.sin(columns / 260 + rng.uniform(0, 6))
    return cv2.remap(flat, columns, rows, cv2.INTER_LINEAR, borderValue=255)


def printed(width=2400):
    sheet = Image.new("L", (width, 230), 255)
    ImageDraw.Draw(sheet).multiline_text(
        (160, 20), "\n".join(PRINTED), 0, ImageFont.load_default(46), spacing=14
    )
    return np.array(sheet)


def in_a_form(page, rng):
    """Boxed, under a printed instruction and a row of boxes."""
    form = with_margins(page, 200)
    cv2.rectangle(form, (130, 175), (form.shape[1] - 130, len(form) - 170), 0, 3)
    for left in range(130, 1300, 90):
        cv2.rectangle(form, (left, 30), (left + 90, 130), 0, 3)
    return np.vstack([printed(form.shape[1]), form])


def sideways(page, rng):
    return np.rot90(page, rng.choice([1, 3]))


def upside_down(page, rng):
    return np.rot90(page, 2)


CONDITIONS = {
    condition.__name__: condition
    for condition in (
        thin_pen,
        thick_pen,
        half_size,
        pencil,
        on_a_desk,
        stamped,
        stained,
        photocopied,
        dithered,
        ruled,
        dashed_lines,
        curled_notebook,
        in_a_form,
        sideways,
        upside_down,
    )
}
