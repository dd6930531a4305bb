"""Openly licensed fonts in six scripts, each traced into an alphabet of strokes."""

import io
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import gaussian_filter1d

from writerid_gui.ink.strokes import LETTER_SIZE, STEP

from .lettering import LETTERS, Hand, Letter

RELEASE = "5.3.0"
FONTS = {
    "latin": """
        alex-brush annie-use-your-telescope architects-daughter bad-script birthstone caveat
        cedarville-cursive chilanka comic-neue corinthia covered-by-your-grace damion
        dancing-script delius ephesis gaegu gloria-hallelujah gochi-hand grand-hotel great-vibes
        handlee herr-von-muellerhoff homemade-apple indie-flower italianno kalam licorice
        liu-jian-mao-cao long-cang mansalva marck-script monsieur-la-doulaise
        mr-de-haviland ms-madi nanum-brush-script nanum-pen-script neucha oooh-baby parisienne
        patrick-hand pinyon-script reenie-beanie rochester sacramento satisfy schoolbell
        shadows-into-light sue-ellen-francisco swanky-and-moo-moo tangerine the-girl-next-door
        vibur whisper yellowtail zhi-mang-xing""",
    "cyrillic": "bad-script caveat great-vibes marck-script neucha pacifico shantell-sans",
    "greek": "comic-relief mansalva noto-sans playpen-sans",
    "arabic": "amiri aref-ruqaa scheherazade-new lateef noto-naskh-arabic vazirmatn",
    "hebrew": "amatic-sc noto-sans-hebrew",
    "chinese-simplified": "liu-jian-mao-cao long-cang zhi-mang-xing",
}
TRACED = 2
"""Letters are traced at this many times the standard size."""
JOINER = "\u200d"


def font_hands(folder: Path) -> Iterator[Hand]:
    """Fetches the fonts into `folder` with npm."""
    for script, names in FONTS.items():
        for name in names.split():
            yield _traced(fetched(name, script, folder), script)


def fetched(name: str, script: str, folder: Path) -> bytes:
    package = folder / f"fontsource-{name}-{RELEASE}.tgz"
    if not package.exists():
        command = [shutil.which("npm") or "npm", "pack", f"@fontsource/{name}@{RELEASE}"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    with tarfile.open(package) as archive:
        return archive.extractfile(f"package/files/{name}-{script}-400-normal.woff").read()


def _traced(font: bytes, script: str) -> Hand:
    probe = ImageFont.truetype(io.BytesIO(font), 200)
    boxes = np.array([probe.getbbox(letter, anchor="ls") for letter in LETTERS[script]])
    heights = boxes[:, 3] - boxes[:, 1]
    small = boxes[heights <= np.quantile(heights, 0.4)]
    top, bottom = np.median(small[:, 1]), np.median(small[:, 3])
    zoom = TRACED * LETTER_SIZE / (bottom - top) * (1.8 if script.startswith("chinese") else 1)
    face = ImageFont.truetype(io.BytesIO(font), round(200 * zoom))
    letters = []
    for letter in LETTERS[script]:
        forms = [letter] * 9 + [letter.upper()]
        if script == "arabic":
            forms = [letter, JOINER + letter, letter + JOINER, *[JOINER + letter + JOINER] * 2]
        traced = {form: traced_letter(face, form, zoom * (top + bottom) / 2) for form in set(forms)}
        letters += [traced[form] for form in forms]
    return Hand.of_font(script, [letter for letter in letters if len(letter.points)])


def traced_letter(face: ImageFont.FreeTypeFont, form: str, middle: float) -> Letter:
    left, top, right, bottom = map(int, face.getbbox(form, anchor="ls"))
    image = Image.new("L", (right - left + 8, bottom - top + 8))
    ImageDraw.Draw(image).text((4 - left, 4 - top), form, 255, face, anchor="ls")
    ink = (np.asarray(image) > 70).astype(np.uint8)
    outlines = [o[:, 0, ::-1] for o in cv2.findContours(ink, cv2.RETR_LIST, 1)[0] if len(o) > 6]
    half_pen = ink.sum() / max(sum(map(len, outlines)), 1)
    points = [np.empty((0, 4))]
    for outline in outlines:
        edge = gaussian_filter1d(outline.astype(float), 2.5, axis=0, mode="wrap")
        along = np.roll(edge, -1, axis=0) - np.roll(edge, 1, axis=0)
        along /= np.maximum(np.hypot(*along.T), 1e-6)[:, None]
        spine = edge + 0.7 * half_pen * along[:, ::-1] * (-1, 1) + (top - 4 - middle, left - 4)
        points.append(np.hstack([spine / TRACED, along])[:: round(TRACED * STEP)])
    width = face.getlength(form) / TRACED
    return Letter(form.strip(JOINER), np.vstack(points).astype(np.float32), width)
