"""Make any page dark marks on a light ground, in one channel."""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.compiled import kernel

REDUCTION = 4
DARK_GROUND = 110
LEAST_DARK_AREA = 0.04
"""As a share of the page. A smaller dark patch is a picture or a border."""
BRIGHTER_DETAIL = 4.0
"""A dark part is a negative where its bright detail has this many times the energy of its dark."""
GROUND_WINDOW = 15
"""In reduced pixels: wider than any stroke."""
LEAST_DETAIL = 15
"""In grey levels. Less is grain."""
LEAST_GAIN = 0.6
"""However strong the paper's tint, a channel is not dimmed below this."""


def grey_of(pixels: Bytes) -> Bytes:
    """The darker of red and green, once the paper is white. Pale blue and red inks are far darker
    there than in luminance; blue would add little but yellow stains and highlighter.
    """
    if pixels.ndim == 2:
        return pixels
    reds, greens = (pixels[::24, ::24, channel].ravel() for channel in (0, 1))
    is_paper = greens >= np.median(greens)
    red, green = reds[is_paper].mean() + 1, greens[is_paper].mean() + 1
    gains = np.clip([green / red, red / green], LEAST_GAIN, 1) * 256
    colours = np.ascontiguousarray(pixels).reshape(-1)
    colours.flags.writeable = False  # one array type, so that the kernel is compiled once
    return _darker(colours, round(gains[0]), round(gains[1])).reshape(pixels.shape[:2])


@kernel
def _darker(colours: Bytes, red_gain: int, green_gain: int) -> Bytes:
    """The gains are in 256ths."""
    grey = np.empty(len(colours) // 3, np.uint8)
    for at in range(len(grey)):
        red = np.uint16(colours[3 * at] * red_gain + 128)
        grey[at] = min(red, np.uint16(colours[3 * at + 1] * green_gain + 128)) >> 8
    return grey


def made_positive(pixels: Bytes) -> Bytes:
    """Invert each part of the page that has light writing on a dark ground: microfilm, a tablet,
    a blackboard. Gives `pixels` itself where there is none.
    """
    if (np.atleast_3d(pixels)[::16, ::16, -1] < DARK_GROUND).mean() < 2 * LEAST_DARK_AREA:
        return pixels
    rows, columns = pixels.shape[:2]
    small = np.ascontiguousarray(pixels[::REDUCTION, ::REDUCTION])
    if small.ndim == 3:
        small = np.maximum(np.maximum(small[..., 0], small[..., 1]), small[..., 2])
    ground = cv2.medianBlur(small, GROUND_WINDOW)
    dark = (ground < DARK_GROUND).view(np.uint8)
    count, parts = cv2.connectedComponents(dark)
    inner = cv2.erode(dark, np.ones((GROUND_WINDOW,) * 2, np.uint8)) > 0
    part_of, detail = parts[inner], small[inner].astype(np.float32) - ground[inner]
    energies = (np.maximum(sign * detail - LEAST_DETAIL, 0) ** 2 for sign in (1, -1))
    areas, brighter, darker = (np.bincount(part_of, one, count) for one in (None, *energies))
    negative = (areas > LEAST_DARK_AREA * small.size) & (
        brighter > BRIGHTER_DETAIL * darker + areas
    )
    if not negative.any():
        return pixels
    where = cv2.resize(
        negative[parts].view(np.uint8), (columns, rows), interpolation=cv2.INTER_NEAREST
    )
    return np.asarray(cv2.bitwise_not(pixels, pixels.copy(), mask=where), np.uint8)
