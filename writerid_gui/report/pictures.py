"""Parts of pages as pictures. Each is an SVG around a JPEG, which reaches the PDF unchanged.

The SVG does the turning and draws the marks, so the writing is only ever scaled down.
"""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from writerid_gui.arrays import Box, Bytes, Floats, Point
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.level import turned
from writerid_gui.ink.preparation import Region
from writerid_gui.report.blocks import Picture
from writerid_gui.report.colours import KEPT, heat_colours
from writerid_gui.scans.page import Page

TEXT_WIDTH = 170
"""Millimetres on A4; Letter is 3% wider."""
_MOST_PIXELS = 1600
"""Along a picture's longer side: 240 dpi across a page, and 480 across half of one."""
_HEAT_SPREAD = 0.07
"""In letter sizes, on each side of a stroke."""
_MARK = "#b03a00"


@dataclass(frozen=True)
class Framing:
    """A rectangle of a page after it has been turned about its top left corner."""

    rotation: float
    top: float
    left: float
    height: float
    width: float

    @classmethod
    def around(cls, points: Floats, rotation: float, margin: float = 0) -> "Framing":
        upright = turned(points, rotation)
        top, left = upright.min(axis=0) - margin
        height, width = np.ptp(upright, axis=0) + 2 * margin
        return cls(rotation, float(top), float(left), max(float(height), 1), max(float(width), 1))

    @classmethod
    def of_box(cls, box: Box, rotation: float) -> "Framing":
        return cls.around(np.array(Region.from_box(box).corners, float), rotation)

    @classmethod
    def of_writing(cls, handwriting: Handwriting) -> "Framing":
        preparation = handwriting.preparation
        return cls.around(handwriting.points, preparation.rotation, 2.5 * preparation.letter_size)

    def resized(self, height: float, width: float) -> "Framing":
        """About the same centre."""
        top, left = self.top + (self.height - height) / 2, self.left + (self.width - width) / 2
        return Framing(self.rotation, top, left, height, width)

    def corners(self) -> Floats:
        """On the page as it was scanned."""
        upright = np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * (self.height, self.width)
        return turned(np.add(upright, (self.top, self.left)), -self.rotation)


@dataclass(frozen=True)
class PictureMark:
    corners: Sequence[Point]
    label: str = ""
    dashed: bool = False
    colour: str = _MARK


def picture(
    page: Page,
    view: Framing,
    alt: str,
    *,
    max_height: float = 100,
    share: float = 1,
    across: int = 1,
    marks: Sequence[PictureMark] = (),
    pixels: Bytes | None = None,
) -> Picture:
    """That view of the page. `pixels`, of any size, are stretched over it and shown instead.

    `across` such pictures fill a line, and this one takes `share` of its place.
    """
    pixels = page.pixels if pixels is None else pixels
    stretch = np.divide(page.pixels.shape[:2], pixels.shape[:2])
    corners = view.corners() / stretch
    first = np.floor(corners.min(axis=0)).clip(0, np.subtract(pixels.shape[:2], 1)).astype(int)
    last = np.ceil(corners.max(axis=0)).clip(first + 1, pixels.shape[:2]).astype(int)
    part = _reduced(pixels[first[0] : last[0], first[1] : last[1]])
    jpeg = io.BytesIO()
    Image.fromarray(part).save(jpeg, "JPEG", quality=85, subsampling=0)
    (top, left), (height, width) = first * stretch, (last - first) * stretch
    image = svg_image(jpeg.getvalue(), "jpeg", top, left, height, width)
    millimetres = min(share * TEXT_WIDTH / across, max_height * view.width / view.height)
    unit = 0.2 * view.width / millimetres  # a line's width, the same on paper in every picture
    body = _paper(part, view) + f'<g transform="rotate({-view.rotation})">{image}</g>'
    body += "".join(_drawn(mark, view.rotation, unit) for mark in marks)
    return Picture(svg_of(view, body), view.width / view.height, alt, max_height, share)


def pictures_across(*views: Framing) -> int:
    """How many fit side by side: 1 for strips of a few lines, which need the whole width."""
    return 1 if all(view.width > 3 * view.height for view in views) else 2


def encoded_picture(data: bytes, alt: str, max_height: float) -> Picture:
    """A PNG or JPEG file as it stands, with no frame."""
    with Image.open(io.BytesIO(data), formats=("PNG", "JPEG")) as image:
        (width, height), kind = image.size, str(image.format).lower()
    svg = svg_of(Framing(0, 0, 0, height, width), svg_image(data, kind, 0, 0, height, width))
    return Picture(svg, width / height, alt, max_height, framed=False)


def analysed_ink(page: Page, handwriting: Handwriting) -> Bytes:
    """The analysed ink in green, on the page faded."""
    paper = 175 + np.atleast_3d(_reduced(page.pixels)).mean(axis=2, dtype=np.float32) * (80 / 255)
    mask = handwriting.analysed.mask.astype(np.float32)
    cover = cv2.resize(mask, paper.shape[::-1], interpolation=cv2.INTER_AREA)[..., None]
    mixed = paper[..., None] * (1 - cover) + cover * np.array(KEPT, np.float32)
    return np.asarray(mixed, np.uint8)


def heat_map(heat: Floats, handwriting: Handwriting) -> Bytes:
    """Coloured strokes on white, thickened so that a fine pen's still show their colour."""
    mask = handwriting.analysed.mask.astype(np.uint8)
    ink = cv2.resize(mask, heat.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT) > 0
    letter = handwriting.preparation.letter_size * len(heat) / len(mask)
    brush = (2 * round(_HEAT_SPREAD * letter) + 1,) * 2
    cover, total = (cv2.blur(one.astype(np.float32), brush) for one in (ink, heat * ink))
    thick = cv2.dilate(ink.view(np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, brush)) > 0
    colours = np.full((*heat.shape, 3), 255, np.uint8)
    colours[thick] = heat_colours(total[thick] / cover[thick])
    return colours


def _reduced(pixels: Bytes) -> Bytes:
    scale = _MOST_PIXELS / max(pixels.shape[:2])
    if scale >= 1:
        return pixels
    size = [max(1, round(scale * length)) for length in pixels.shape[1::-1]]
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def _paper(pixels: Bytes, view: Framing) -> str:
    """Fills the corners that a turned page leaves bare."""
    red, green, blue = np.broadcast_to(np.median(pixels[::8, ::8], axis=(0, 1)), 3).astype(int)
    area = f'x="{view.left}" y="{view.top}" width="{view.width}" height="{view.height}"'
    return f'<rect {area} fill="rgb({red},{green},{blue})"/>'


def _drawn(mark: PictureMark, rotation: float, unit: float) -> str:
    corners = turned(np.array(mark.corners, float), rotation)
    points = " ".join(f"{column:.1f},{row:.1f}" for row, column in corners)
    dashes = f'stroke-dasharray="{5 * unit} {3 * unit}"' if mark.dashed else ""
    top, left = corners.min(axis=0)
    return (
        f'<polygon points="{points}" fill="none" stroke="{mark.colour}" stroke-width="{unit}" '
        f"{dashes}/>"
        f'<text x="{left}" y="{top - 2 * unit}" font-family="Noto Sans" font-weight="bold" '
        f'font-size="{11 * unit}" fill="{mark.colour}" stroke="white" stroke-width="{2 * unit}" '
        f'paint-order="stroke">{mark.label}</text>'
    )


def svg_image(data: bytes, kind: str, top: float, left: float, height: float, width: float) -> str:
    """An SVG element that stretches a "png" or "jpeg" file over that area."""
    return (
        f'<image x="{left}" y="{top}" width="{width}" height="{height}" preserveAspectRatio="none" '
        f'href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'
    )


def svg_of(view: Framing, body: str) -> str:
    """An SVG document that shows that view of the elements."""
    box = f"{view.left} {view.top} {view.width} {view.height}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>'
