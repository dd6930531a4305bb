"""The colour and width of each word's ink, and whether they fall into two kinds."""

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.strokes import LETTER_SIZE

COLOUR_APART = 0.11
"""In shares of the light absorbed. Blue and black ballpoints differ by about twice this."""
WIDTH_APART = np.log(1.6)
CLEARLY = 5.0
"""Two kinds lie this many of their own spreads apart."""
LEAST_LETTERS = 9


def colours(pixels: Bytes, handwriting: Handwriting) -> Floats:
    """(words, 3): each channel's share of the light that the ink absorbs. Alike on a grey page."""
    words = handwriting.words
    if pixels.ndim == 2:
        return np.zeros((len(words), 3))
    places = np.clip(handwriting.points.round(), 0, np.array(pixels.shape[:2]) - 1).astype(np.int64)
    shares = []
    for word in words:
        top, left, bottom, right = word.box
        paper = np.median(pixels[top:bottom:3, left:right:3].reshape(-1, 3), axis=0) + 1
        ink = np.median(pixels[tuple(places[word.indices[::4]].T)], axis=0)
        absorbed = np.abs(1 - ink / paper) + 0.05
        shares.append(absorbed / absorbed.sum())
    return np.array(shares)


def log_widths(handwriting: Handwriting) -> Floats:
    """(words, 1): the log of the ink's area for each length of its strokes."""
    mask, strokes = handwriting.analysed.mask, handwriting.strokes
    zoom = mask.shape[1] / handwriting.page_shape[1]
    to_pixels = zoom * handwriting.preparation.letter_size / LETTER_SIZE
    points, widths = handwriting.points * zoom, []
    rows, columns = points[np.argsort(points[:, 0])].T.copy()
    for word in handwriting.words:
        top, left, bottom, right = (round(side * zoom) for side in word.box)
        # Neighbours that reach into the box add to both the area and the length.
        level = columns[slice(*np.searchsorted(rows, np.array([top, bottom], rows.dtype)))]
        inside = ((level >= left) & (level < right)).sum()
        length = max(inside, 1) * strokes.step * to_pixels / 2
        widths.append(max(mask[top:bottom, left:right].sum(), 1) / length)
    return np.log(widths)[:, None]


def are_apart(values: Floats, one: Mask, other: Mask, least: float) -> bool:
    """Whether two sets' medians differ by `least`, and clearly beyond their spread."""
    centres = [np.median(values[side], axis=0) for side in (one, other)]
    spread = max(
        float(np.median(np.linalg.norm(values[side] - centre, axis=1)))
        for side, centre in zip((one, other), centres, strict=True)
    )
    return bool(np.linalg.norm(centres[0] - centres[1]) > max(least, CLEARLY * spread))


def second_kind(values: Floats, letters: Floats, least: float) -> Mask | None:
    """The words on one side of the clearest divide, if there is one (Otsu, along the main axis)."""
    centred = values - np.average(values, axis=0, weights=letters)
    along = centred @ np.linalg.svd(centred * np.sqrt(letters)[:, None], full_matrices=False)[2][0]
    order = np.argsort(along)
    below, sums = letters[order].cumsum()[:-1], (along * letters)[order].cumsum()[:-1]
    above = letters.sum() - below
    merit = sums**2 / (below * above) * (np.minimum(below, above) >= LEAST_LETTERS)
    if not merit.any():
        return None
    side = along > along[order[merit.argmax()]]
    return side if side.any() and are_apart(values, side, ~side, least) else None
