"""An addressed envelope, with a postage stamp, a postmark and print."""

from pathlib import Path

import numpy as np
from hand import Floats
from numpy.random import Generator
from paper import NOTICE, PENS
from PIL import Image, ImageDraw, ImageFont

SIZE = 2400, 1360
PAPER, RED, BLUE, GREY = (238, 226, 198), (190, 52, 48), (40, 70, 150), (62, 60, 66)
ADDRESS_AT = 560, 520
FONTS = Path(__file__).parents[2] / "resources" / "fonts"


def save_envelope(address: Floats, path: Path, rng: Generator) -> None:
    envelope = Image.new("RGB", SIZE, PAPER)
    _airmail_border(envelope)
    _print(envelope, rng)
    envelope.paste(_stamp(), (1960, 110))
    envelope.paste(GREY, (1400, 130), _postmark(rng))
    envelope.paste(PENS[2], ADDRESS_AT, Image.fromarray((255 * address).astype(np.uint8)))
    envelope.save(path, quality=72, optimize=True, dpi=(300, 300), comment=NOTICE)


def _font(size: int, weight: str = "Regular") -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / f"NotoSans-{weight}.ttf", size)


def _airmail_border(envelope: Image.Image) -> None:
    draw, (width, height) = ImageDraw.Draw(envelope), SIZE
    for number, x in enumerate(range(-height, width, 170)):
        stripe = (x, height), (x + height, 0), (x + height + 95, 0), (x + 95, height)
        draw.polygon(stripe, (RED, BLUE)[number % 2])
    draw.rectangle((40, 40, width - 40, height - 40), PAPER)


def _print(envelope: Image.Image, rng: Generator) -> None:
    draw = ImageDraw.Draw(envelope)
    sender = "If undelivered, please return to\nThe Sample Stationery Company\n1 Example Street"
    draw.multiline_text((120, 110), sender, GREY, _font(42), spacing=12)
    draw.rectangle((120, 350, 520, 490), BLUE)
    label = "BY AIR MAIL\nPAR AVION"
    draw.multiline_text((320, 420), label, PAPER, _font(46, "Bold"), "mm", align="center")
    for x in range(130, 560, 14):
        draw.rectangle((x, 1200 - rng.choice((0, 22)), x + 5, 1222 + rng.choice((0, 22))), GREY)


def _stamp() -> Image.Image:
    """Hills under a sun, perforated."""
    width, height = 312, 384
    stamp = Image.new("RGB", (width, height), (252, 250, 244))
    draw = ImageDraw.Draw(stamp)
    draw.rectangle((26, 26, width - 26, height - 26), (150, 196, 222))
    draw.ellipse((176, 70, 256, 150), (244, 190, 70))
    hills = (26, 250), (105, 140), (175, 235), (225, 190), (286, 260), (286, 358), (26, 358)
    draw.polygon(hills, (52, 112, 84))
    draw.text((42, 30), "45", RED, _font(62, "Bold"))
    draw.text((width / 2, 322), "SPECIMEN", "white", _font(42, "Bold"), "mm")
    holes = [(x, y) for x in range(0, width + 1, 24) for y in (0, height)]
    holes += [(x, y) for y in range(0, height + 1, 24) for x in (0, width)]
    for x, y in holes:
        draw.ellipse((x - 7, y - 7, x + 7, y + 7), PAPER)
    return stamp


def _postmark(rng: Generator) -> Image.Image:
    """Its cover: a dated ring and wavy lines, struck askew and unevenly."""
    mark = Image.new("L", (920, 460))
    draw = ImageDraw.Draw(mark)
    for radius in (175, 158):
        draw.ellipse((200 - radius, 230 - radius, 200 + radius, 230 + radius), outline=255, width=5)
    dated = "ANYTOWN\n14 MAY\n6.15 PM"
    draw.multiline_text((200, 230), dated, 255, _font(48, "Bold"), "mm", 14, "center")
    along = np.arange(400, 900, 4)
    for row in range(130, 340, 48):
        draw.line(np.column_stack([along, row + 13 * np.sin(along / 30)]).ravel().tolist(), 255, 6)
    pressure = Image.fromarray(rng.uniform(0.55, 1, (12, 24)).astype(np.float32)).resize(mark.size)
    struck = np.asarray(mark.rotate(6, Image.Resampling.BICUBIC)) * np.asarray(pressure)
    return Image.fromarray(struck.clip(0, 255).astype(np.uint8))
