"""Single characters as a pen's paths, one unit high, with the baseline at y = 0 and y downwards."""

import cv2
import numpy as np
from scipy.interpolate import make_interp_spline
from skimage.morphology import skeletonize

from . import fonts
from .drawing import blurred, pick

FORMS = {
    "capitals": [
        *("00,38,60/13,53", "00,38,60,13", "00,08/08 47 46 14,53 51 00", "57 38 05 11 30 61"),
        *("00,08/08 47 64 41 00", "68,08,00,60/04,44", "57 28 16 34,02 20 61", "00,08,68/04,44"),
        *("57 28 04 20 53,34,64,60", "00,08/60,68/04,64", "30,38", "30,38/08,68/00,60"),
        *("48 43 30 10 02/18,78", "00,08/58,03,60", "08,00,50", "00,18,43,78,80", "00,08,60,68"),
        *("38 05 11 40 64 48 27", "00,08/08 48 56 34 04", "38 05 11 40 64 48 27/33,70"),
        *("00,08/08 48 56 34 04,60", "57 38 06 34 52 30 01", "30,38/08,78", "08 03 20 52 68"),
        *("08 03 20 52 68,60", "08,30,68", "08,20,45,60,98", "08,60/68,00", "08,34/68,20"),
        *("08,68,00,60", "08,00/08,58/04,44/00,60", "00 16 38 56 60/03,63"),
    ],
    "digits": [
        *("38 05 01 30 54 38 27", "38 05 01 30 54 48", "20,28", "05,28,20", "05,28,20/00,40"),
        *("06 28 56 33 00,60", "06 38 55 20 01 22 60", "07 38 46 24,53 41 00", "08,58,25 53 30 01"),
        *("38,03,63/46,40", "18,04,54/58,50", "58,18,05 35 53 30 01", "48 15 01 30 52 34 02"),
        *("08,68,20", "08,68,20/14,64", "57 38 16 43 40 00 13 46 57", "57 28 05 34 57,40"),
        *("57 28 05 34 57 52 30 01", "04,54", "00,58"),
    ],
    "ticks": ["03,20,89", "08,60/68,00", "10,18/30,38/50,58/70,78/02,86", "10,18/30,38/50,58"],
}
"""Points as two digits, x and y. A comma marks a corner, and a slash lifts the pen."""
FROM_FONTS = ["capitals"] * 7 + ["digits"] * 4 + ["chinese"] * 4 + ["latin"] * 3
FROM_FONTS += ["kana", "kana", "korean", "cyrillic", "greek", "hebrew"]
SIZE = 80


def invented_alphabet(rng, kinds):
    """One writer's own way with each of these forms."""
    habit = rng.uniform(0.02, 0.07)

    def stroke(described):
        parts, last = [], []
        for curve in described.split(","):
            points = [rng.normal((int(x) / 8, -int(y) / 8), habit) for x, y in curve.split()]
            if len(points := last + points) > 1:
                spline = make_interp_spline(range(len(points)), points, min(len(points) - 1, 2))
                parts.append(spline(np.linspace(0, len(points) - 1, 5 * len(points))))
            last = points[-1:]
        return np.vstack(parts).astype(np.float32)

    return [[stroke(one) for one in form.split("/")] for kind in kinds for form in FORMS[kind]]


def font_alphabet(rng, faces, kind=None):
    """The centre lines of a font's characters. A character's one path runs there and back."""
    kind = kind or pick(rng, FROM_FONTS)
    script = "latin" if kind == "capitals" else kind
    paths = faces.handlike.get(script, [])
    if script in ("latin", "digits"):
        paths = [path for path in paths if fonts.is_among(path, fonts.UNJOINED)]
    elif not paths or rng.random() < 0.3:
        paths = faces.printed[script]
    path, letters = pick(rng, paths), sorted(set(fonts.SCRIPTS[script]))
    upper = kind == "capitals" or (kind in ("greek", "cyrillic") and rng.random() < 0.5)
    glyphs = []
    for letter in rng.permutation(letters)[:40]:
        image = np.pad(fonts.glyph_of(letter.upper() if upper else letter, path, SIZE), 3)
        thin = skeletonize(blurred(image, 1.2) > 70).view(np.uint8)
        chains = cv2.findContours(thin, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        strokes = [cv2.blur(chain[:, 0].astype(np.float32), (1, 3))[::2] for chain in chains]
        if strokes:
            glyphs.append([np.vstack([one, one[:1]]) - (3, 1.35 * SIZE + 3) for one in strokes])
    height = np.quantile([-np.vstack(glyph)[:, 1].min() for glyph in glyphs], 0.8)
    height *= 0.75 if kind == "chinese" else 1
    return [[(stroke / height).astype(np.float32) for stroke in glyph] for glyph in glyphs]


def alphabets(rng, faces):
    """Those whose strokes can each go astray, and those from fonts."""
    kinds = [["capitals"]] * 3 + [["digits"], ["capitals", "digits"]] * 2
    kinds += [["digits", "ticks"], ["capitals", "digits", "ticks"]]
    invented = [invented_alphabet(rng, pick(rng, kinds)) for _ in range(120)]
    return invented, [font_alphabet(rng, faces) for _ in range(170)]
