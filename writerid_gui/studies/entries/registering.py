"""Lay an infrared or ultraviolet image on the page that it shows."""

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.errors import WriterIdError

WORKING_SIDE = 1600
"""Both images are matched at no more than this many pixels across."""
NEARLY_UNIQUE = 0.8
"""A match counts if it is this much nearer than the next best (Lowe, 2004)."""
FEWEST_MATCHES, TOLERANCE = 25, 2.0
"""So many matches must agree, to within this many working pixels."""
LEAST_SPREAD = 0.25
"""The agreeing matches must span this share of what the image shows of the page's marks, since
one word that two different pages share would otherwise register them.
"""
_NO_FIT = (
    "That image could not be laid on the page: too few of their marks agree. It must show the "
    "same page, with some print or writing that is visible in both."
)


def register(page: Bytes, image: Bytes) -> Floats:
    """The homography from the image's (x, y) to the page's.

    It rests on the marks that both show, whether dark or glowing. Raises WriterIdError without.
    """
    (here, known), (there, sought) = _features(page), _features(image)
    if min(len(here), len(there)) < FEWEST_MATCHES:
        raise WriterIdError(_NO_FIT)
    pairs = cv2.BFMatcher().knnMatch(sought, known, k=2)
    best = {a.trainIdx: a.queryIdx for a, b in pairs if a.distance < NEARLY_UNIQUE * b.distance}
    if len(best) < FEWEST_MATCHES:
        raise WriterIdError(_NO_FIT)
    source, target = there[list(best.values())], here[list(best)]
    homography, fits = cv2.findHomography(source, target, cv2.RANSAC, TOLERANCE / _zoom(page))
    if homography is None or np.linalg.det(homography[:2, :2]) <= 0:
        raise WriterIdError(_NO_FIT)
    agreeing = source[fits.ravel() > 0]
    if len(agreeing) < FEWEST_MATCHES or _area(agreeing) < LEAST_SPREAD * _area(source):
        raise WriterIdError(_NO_FIT)
    return np.asarray(homography)


def stretching(page: Bytes, image: Bytes) -> Floats:
    """The homography for an image that was taken through the same frame as the page."""
    down, across = np.divide(page.shape[:2], image.shape[:2])
    if abs(down / across - 1) > 0.01:
        raise WriterIdError("That image has another shape than the page, so it is not aligned.")
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def laid_on(shape: tuple[int, ...], image: Bytes, homography: Floats) -> tuple[Bytes, Mask]:
    """The image in the pixels of a page of that shape, and where it covers the page."""
    size, ground = (shape[1], shape[0]), np.median(image[::8, ::8], axis=(0, 1))
    laid = cv2.warpPerspective(image, homography, size, borderValue=np.atleast_1d(ground).tolist())
    whole = np.ones(image.shape[:2], np.uint8)
    covered = cv2.warpPerspective(whole, homography, size, flags=cv2.INTER_NEAREST)
    return np.asarray(laid), np.asarray(covered > 0)


def _features(pixels: Bytes) -> tuple[Floats, Floats]:
    """Places (x, y) and their descriptors, in each pixel's contrast with the paper around it."""
    zoom = _zoom(pixels)
    small = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY) if small.ndim == 3 else small
    contrast = cv2.absdiff(grey, cv2.medianBlur(grey, 31))
    full = cv2.convertScaleAbs(contrast, alpha=255 / max(float(np.quantile(contrast, 0.998)), 16))
    points, descriptors = cv2.SIFT.create(5000).detectAndCompute(full, None)
    places = np.array([point.pt for point in points], np.float32).reshape(-1, 2)
    return (places + 0.5) / zoom - 0.5, np.asarray(descriptors)


def _zoom(pixels: Bytes) -> float:
    return min(WORKING_SIDE / int(max(pixels.shape[:2])), 1.0)


def _area(places: Floats) -> float:
    return float(cv2.contourArea(cv2.convexHull(places.astype(np.float32))))
