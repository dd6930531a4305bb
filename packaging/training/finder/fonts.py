"""Openly licensed fonts, and nonsense text in the scripts that they cover."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .drawing import pick


def _letters(first, last):
    return "".join(map(chr, range(first, last + 1)))


SCRIPTS = {
    "latin": "eeeeeetttttaaaaoooiiiinnnnssshhrrrddllcumwfgypbvkjxqzé",
    "digits": "0123456789012345678901.,-/:=+()",
    "greek": _letters(0x3B1, 0x3C9),
    "cyrillic": _letters(0x430, 0x44F) + "оеаинт",
    "arabic": _letters(0x627, 0x63A) + _letters(0x641, 0x64A) + "اااللمنيور",
    "hebrew": _letters(0x5D0, 0x5EA),
    "devanagari": _letters(0x915, 0x928) + _letters(0x92A, 0x930),
    "bengali": _letters(0x995, 0x9A8) + _letters(0x9AA, 0x9B0),
    "tamil": "கஙசஞடணதநபமயரலவழளறன",
    "telugu": _letters(0xC15, 0xC28),
    "thai": _letters(0xE01, 0xE2E),
    "georgian": _letters(0x10D0, 0x10F0),
    "ethiopic": _letters(0x1200, 0x1246),
    "chinese": bytes(
        byte for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF, 7) for byte in (row, cell)
    ).decode("gb2312"),
    "kana": _letters(0x3042, 0x3093),
    "korean": "가나다라마바사아자하고는을이에서한국어요것들없있습니",
}
VOWEL_SIGNS = {"devanagari": "ािीुेो्", "bengali": "ািীুেো্"}
JOINED = """aref-ruqaa marck homemade la-belle mrs-saint herr-von cedarville meddon mr-de kristi
ecolier joscelyn dancing galada monsieur whisper"""
UNJOINED = """playpen liu-jian long-cang zhi-mang nanum-pen gaegu kalam atma bad-script caveat
mansalva kiloji dkg breip rufscript chilanka purisa humor setofont annie architects covered-by
gloria gochi indie neucha patrick reenie rock-salt schoolbell shadows swanky the-girl"""
"""The fonts that imitate handwriting."""
TYPEWRITTEN = "mono typewriter courier special-elite ocr"
COMMON = "nimbussans nimbusroman liberations carlito roboto lato barlow"
"""Most forms and letters are set in faces like these."""
SYMBOLS = {"Symbola": (0x1F300, 0x1F5FF), "FontAwesome": (0xF000, 0xF1FF)}


@dataclass(frozen=True)
class Fonts:
    printed: dict
    """For each script, the files that cover it."""
    handlike: dict
    symbols: list

    @classmethod
    def under(cls, folder):
        printed, handlike, symbols = {}, {}, []
        for path in sorted(folder.rglob("*")):
            sliced = path.suffix == ".woff2" and path.stem.split("-")[-3:][0].isdigit()
            if path.suffix not in (".ttf", ".otf", ".ttc", ".woff2") or sliced or not path.exists():
                continue
            symbols += [(path, span) for name, span in SYMBOLS.items() if name in path.name]
            kind = handlike if is_among(path, f"{JOINED} {UNJOINED}") else printed
            for script in _scripts_of(path):
                kind.setdefault(script, []).append(path)
        return cls(printed, handlike, symbols)


def is_among(path, names):
    return any(name in path.name.lower() for name in names.split())


@lru_cache(maxsize=400)
def sized(path, size):
    return ImageFont.truetype(path, size)


def _scripts_of(path):
    font = ImageFont.truetype(path, 20, layout_engine=ImageFont.Layout.BASIC)
    missing = bytes(font.getmask("\U0010fffd"))

    def has(letter):
        return (drawn := bytes(font.getmask(letter))) != missing and any(drawn)

    return [script for script, letters in SCRIPTS.items() if all(map(has, letters[::-5][:12]))]


def words(rng, script, count, capitals=0.15):
    letters, vowels = SCRIPTS[script], VOWEL_SIGNS.get(script)
    if script == "chinese":
        letters = letters[rng.integers(len(letters) - 150) :][:150]

    def word():
        length = rng.integers(1, 5 if vowels else 9)
        text = "".join(
            pick(rng, letters) + (pick(rng, vowels) if vowels and rng.random() < 0.6 else "")
            for _ in range(length)
        )
        return text.capitalize() if rng.random() < 0.2 else text

    text = " ".join(word() for _ in range(count))
    return text.upper() if rng.random() < capitals and script != "georgian" else text


def line_of(text, path, size):
    """Bytes, two sizes high, with the baseline at 1.35 of them."""
    font = sized(path, size)
    image = Image.new("L", (int(font.getlength(text)) + size, 2 * size))
    ImageDraw.Draw(image).text((size // 2, int(1.35 * size)), text, 255, font, "ls")
    return np.asarray(image)


def glyph_of(letter, path, size):
    """As `line_of`, cut to the letter's width."""
    line = line_of(letter, path, size)
    inked = np.flatnonzero(line.any(axis=0))
    return line[:, inked[0] : inked[-1] + 1] if len(inked) else line[:, :1]
