"""The layout of a dictation sheet, and how its scan is known by the marks in its corners."""

from functools import cache

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats

SHEET_STEP = "Dictation sheet"
WIDTH, HEIGHT = 180.0, 250.0
"""In millimetres, as are the rest: the printed part, which fits both A4 and Letter."""
HEAD, FOOT = 42.0, 22.0
"""The bands that hold all the print, and all that is filled in. The writing goes between."""
MARK = 12.0
MARK_PLACES = {
    811: (0.0, 0.0),
    467: (WIDTH - MARK, 0.0),
    229: (WIDTH - MARK, HEIGHT - MARK),
    953: (0.0, HEIGHT - MARK),
}
"""The (x, y) of each ArUco mark's top left corner, by its number. Sheets in use bear these."""
_BEYOND = 40.0
"""The bands are left out this far past the printed part, which is off the paper."""
_SEARCHED_SIDE = 700


def mark_cells(number: int) -> Bytes:
    """A mark as a square of cells, 0 for black."""
    return np.asarray(cv2.aruco.generateImageMarker(_detector().getDictionary(), number, 7))


def printed_bands(pixels: Bytes) -> list[Floats]:
    """The (row, column) corners of the head and the foot; none unless this is a dictation sheet.

    Any two of its marks will do, whichever way up it was scanned or photographed.
    """
    factor = max(max(pixels.shape[:2]) // _SEARCHED_SIDE, 1)
    # The marks are coarse and black, so a few pixels of one channel do, and no search waits.
    small = np.ascontiguousarray(np.atleast_3d(pixels)[::factor, ::factor, 0])
    corners, numbers, _ = _detector().detectMarkers(small)
    found = dict(zip(np.ravel(numbers).tolist(), corners, strict=True)) if corners else {}
    if len(ours := [number for number in MARK_PLACES if number in found]) < 2:
        return []
    on_sheet = np.vstack([_rectangle(*MARK_PLACES[number], MARK, MARK) for number in ours])
    on_page = np.vstack([found[number][0] for number in ours]) * factor
    if len(ours) == len(MARK_PLACES):
        placing = cv2.findHomography(on_sheet, on_page)[0]
    else:  # too few to tell the perspective by
        turning = cv2.estimateAffinePartial2D(on_sheet, on_page, method=cv2.LMEDS)[0]
        placing = np.vstack([turning, (0, 0, 1)])
    bands = (
        _rectangle(-_BEYOND, -_BEYOND, WIDTH + 2 * _BEYOND, HEAD + _BEYOND),
        _rectangle(-_BEYOND, HEIGHT - FOOT, WIDTH + 2 * _BEYOND, FOOT + _BEYOND),
    )
    return [np.asarray(cv2.perspectiveTransform(band[None], placing))[0, :, ::-1] for band in bands]


def _rectangle(x: float, y: float, width: float, height: float) -> Floats:
    return np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], np.float32)


@cache
def _detector() -> "cv2.aruco.ArucoDetector":
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 15
    settings.minMarkerPerimeterRate = 0.06
    marks = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
    return cv2.aruco.ArucoDetector(marks, settings)
