"""The bench's pictures, which the window and the report share. All are RGB."""

from collections.abc import Sequence

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, Mask, Point
from writerid_gui.explain.superimposing import Piece, in_two_colours, superimposed
from writerid_gui.report.colours import AGAINST, FOR, KEPT
from writerid_gui.studies.signatures.pattern import MasterPattern, PatternFit
from writerid_gui.studies.signatures.shape import bending
from writerid_gui.studies.signatures.signature import LiftedSignature

ENLARGEMENT = 2
"""Of the pictures that carry marks."""
_Colour = tuple[int, int, int]
_PATCHED, _GREY, _BAND = (168, 50, 155), (120, 125, 135), (205, 224, 240)
_SUBPIXEL = 4

PATTERN_KEY = (
    "Grey: every known signature, bent to fit the most typical one, which is blue. The pale band "
    "shows how far each part moves from one signature to the next: where it is narrow, the part "
    "is steady."
)
RANGE_KEY = "Orange: parts that depart further than they do in any known signature."
QUALITY_KEY = (
    "Orange line: tremor. Green ring: a tapering end. Blue square: a blunt end. Orange ring: a "
    "lift within a stroke. Purple line: heavy ink, as from patching."
)
OVERLAY_KEY = "One signature is blue and the other orange. They are black where they coincide."


def as_scanned(signature: LiftedSignature) -> Bytes:
    """Its part of the original, in RGB."""
    return np.ascontiguousarray(
        np.broadcast_to(np.atleast_3d(signature.original), (*signature.mask.shape, 3))
    )


def lifted(signature: LiftedSignature) -> Bytes:
    """Its own ink on white, in the original's colours."""
    pixels = as_scanned(signature)
    paper = np.median(pixels[::4, ::4], axis=(0, 1)).clip(1)
    own = cv2.dilate(signature.mask, np.ones((3, 3), np.uint8))[..., None]
    return np.asarray(np.where(own, np.minimum(pixels * (255 / paper), 255), 255), np.uint8)


def scales(signatures: Sequence[LiftedSignature]) -> list[float]:
    """What each one's pixels are worth: millimetres if all have a scale, else like sizes."""
    per_mm = [one.pixels_per_mm for one in signatures if one.pixels_per_mm]
    if len(per_mm) == len(signatures):
        return [1 / one for one in per_mm]
    return [1 / one.radius for one in signatures]


def master(pattern: MasterPattern) -> Bytes:
    """Every known signature bent onto the typical one, over a band as wide as each part strays."""
    typical = pattern.typical
    model = typical.shape
    others = [shape for shape in pattern.shapes if shape is not model]
    canvas = enlarged(np.full((*model.signature.mask.shape, 3), 255, np.uint8))
    strays, lines = [], []
    for other, (forth, back) in zip(others, typical.pairings, strict=True):
        strays.append(model.bends @ bending(model, other, forth, back))
        points = other.in_units(other.signature.path.points)
        bent = model.in_frame(points + other.bends_at(points) @ bending(other, model, back, forth))
        lines += [bent[stroke] for stroke in other.signature.path.strokes]
    path = model.signature.path
    reaches = np.median(np.linalg.norm(strays, axis=2), axis=0) * model.scale
    for point in range(0, len(path.points), 2):
        reach = np.interp(point, model.at, reaches) + path.pen / 2
        _ring(canvas, path.points[point], reach, _BAND, cv2.FILLED)
    _lines(canvas, lines, _GREY, 1)
    _lines(canvas, [path.points[stroke] for stroke in path.strokes], FOR, path.pen)
    return canvas


def out_of_range(pattern: MasterPattern, departure: PatternFit) -> Bytes:
    """The signature enlarged, and marked where it leaves the known range."""
    signature = departure.shape.signature
    points = np.arange(len(signature.path.points))
    outside = np.interp(points, departure.shape.at, pattern.out_of_range(departure)) > 0.5
    return _highlighted(signature, enlarged(lifted(signature)), [(outside, AGAINST)])


def line_quality(signature: LiftedSignature) -> Bytes:
    """An enlargement of the original, unmarked where it is too poor to show the line."""
    canvas, quality, path = enlarged(as_scanned(signature)), signature.quality, signature.path
    if not signature.shows_line_quality:
        return canvas
    stretches = [(quality.trembling(), AGAINST), (quality.patching(), _PATCHED)]
    canvas, reach = _highlighted(signature, canvas, stretches), 1.5 * path.pen + 2
    for tip, tapers in zip(path.points[quality.ends[0]], quality.tapering(), strict=True):
        if tapers:
            _ring(canvas, tip, reach, KEPT, 2)
        else:
            corners = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)])
            _lines(canvas, [tip + 0.85 * reach * corners], FOR, 2)
    for lift in quality.lifts():
        _ring(canvas, lift, 2 * reach, AGAINST, 2)
    return canvas


def overlay(one: LiftedSignature, other: LiftedSignature) -> Bytes:
    """One fitted over the other, in two colours."""
    pieces = [Piece(lifted(each), each.frame, None) for each in (one, other)]
    laid = superimposed(*pieces)
    return in_two_colours(laid.lower, laid.upper)


def same_part(
    pattern: MasterPattern, departures: Sequence[PatternFit], pointed: int, point: Point
) -> dict[LiftedSignature, Floats]:
    """Where a part lies in every signature. `departures` are the typical known one's and then any
    questioned one's, and the point is on one of those.
    """
    departure = departures[pointed]
    own = departure.shape
    place = np.linalg.norm(own.in_frame(own.places) - point, axis=1).argmin()
    others = [shape for shape in pattern.shapes if shape is not own]
    places = {own: place} | {
        shape: forth.partners[place]
        for shape, (forth, _) in zip(others, departure.pairings, strict=True)
    }
    for questioned in departures[pointed + 1 :]:
        _, back = questioned.pairings[pattern.shapes.index(own)]
        places[questioned.shape] = back.partners[place]
    return {shape.signature: shape.in_frame(shape.places[at]) for shape, at in places.items()}


def enlarged(pixels: Bytes) -> Bytes:
    """The picture at ENLARGEMENT times its size."""
    size = ENLARGEMENT * pixels.shape[1], ENLARGEMENT * pixels.shape[0]
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_CUBIC))


def _highlighted(
    signature: LiftedSignature, canvas: Bytes, marked: list[tuple[Mask, _Colour]]
) -> Bytes:
    """As with a highlighter, which hides none of the line."""
    path, layer = signature.path, np.full_like(canvas, 255)
    for points, colour in marked:
        red, green, blue = (round(255 - 0.5 * (255 - level)) for level in colour)
        for point in path.points[points][::2]:
            _ring(layer, point, 1.1 * path.pen + 2, (red, green, blue), cv2.FILLED)
    return np.asarray(cv2.multiply(canvas, layer, scale=1 / 255))


def _placed(points: Floats) -> Integers:
    places = (points[..., ::-1] + 0.5) * ENLARGEMENT - 0.5
    return np.asarray(np.rint(places * 2**_SUBPIXEL), np.int32)


def _lines(canvas: Bytes, lines: list[Floats], colour: _Colour, width: float) -> None:
    placed = list(map(_placed, lines))
    cv2.polylines(canvas, placed, False, colour, max(round(width), 1), cv2.LINE_AA, _SUBPIXEL)


def _ring(canvas: Bytes, centre: Floats, radius: float, colour: _Colour, width: int) -> None:
    size = round(radius * ENLARGEMENT * 2**_SUBPIXEL)
    cv2.circle(canvas, _placed(centre).tolist(), size, colour, width, cv2.LINE_AA, _SUBPIXEL)
