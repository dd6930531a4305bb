"""Option values, and the options that several commands share."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from datetime import date

Command = Callable[..., ArgumentParser]
"""Declares a command: its name, the module that carries it out, and a summary."""


def count(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 10**9):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def seed(text: str) -> int:
    return 0 if text == "0" else count(text)


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date as YYYY-MM-DD") from None


def degrees(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(text)
    return float(text)


def dpi(text: str) -> float:
    if not 20 <= float(text) <= 10_000:
        raise ArgumentTypeError(f"{text!r} is not a resolution from 20 to 10000")
    return float(text)


def box(text: str) -> tuple[int, int, int, int]:
    """Typed as image editors show a selection; returned as (top, left, bottom, right)."""
    numbers = [number.strip() for number in text.split(",")]
    if len(numbers) != 4 or not all(number.isdecimal() for number in numbers):
        raise ArgumentTypeError(f"{text!r} is not X,Y,WIDTH,HEIGHT in pixels")
    x, y, width, height = map(int, numbers)
    if not (width and height):
        raise ArgumentTypeError(f"{text!r} has no area")
    return y, x, y + height, x + width


def colour(text: str) -> tuple[int, int, int]:
    if not re.fullmatch("#?[0-9a-fA-F]{6}", text):
        raise ArgumentTypeError(f"{text!r} is not a colour as RRGGBB, such as C82832")
    red, green, blue = bytes.fromhex(text[-6:])
    return red, green, blue


def threshold(text: str) -> float:
    if not -1 <= float(text) <= 1:
        raise ArgumentTypeError(f"{text!r} is not from -1 to 1")
    return float(text)


def brush(text: str) -> tuple[int, tuple[tuple[int, int], ...]]:
    """The width, and the path as (row, column)."""
    if not re.fullmatch(r"[1-9]\d{0,3}(:\d{1,6},\d{1,6})+", text):
        raise ArgumentTypeError(f"{text!r} is not WIDTH:X,Y:X,Y... in pixels")
    width, *points = text.split(":")
    return int(width), tuple((int(y), int(x)) for x, y in (point.split(",") for point in points))


def add_method(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--method",
        metavar="NAME",
        help="strokes (the default) or ml-lpq, which takes settings, as in "
        "ml-lpq:window=25,levels=3,distance=cosine,weights=equal",
    )


def add_reading(parser: ArgumentParser, title: str = "reading the page") -> None:
    add = parser.add_argument_group(title).add_argument
    add("--page", type=count, metavar="N", help="only this page of a multi-page file")
    add("--rotate", type=degrees, metavar="DEGREES", help="anticlockwise, to make it upright")
    add("--dpi", type=dpi, metavar="N", help="the true resolution, whatever the file says")
    for flags, kind, metavar, what in (
        (("--region", "--exclude"), box, "X,Y,W,H", "in this rectangle of pixels"),
        (("--keep-colour", "--drop-colour"), colour, "RRGGBB", "of this colour"),
        (("--brush-in", "--brush-out"), brush, "W:X,Y:X,Y...", "under a path W pixels wide"),
    ):
        use = "insist on" if kind is brush else "use only"
        for flag, meaning in zip(flags, (use, "leave out"), strict=True):
            told = f"{meaning} the ink {what}; may be repeated"
            add(flag, type=kind, action="append", default=[], metavar=metavar, help=told)
    add(
        "--threshold",
        type=threshold,
        default=0.0,
        metavar="N",
        help="from -1, which takes the faintest marks for ink, to 1, only the darkest",
    )
    add(
        "--undo",
        action="append",
        default=[],
        metavar="STEP",
        help="put back what this step removed, or leave its mending undone: ruling, print, "
        "pictures, stains, doubtful, specks, blur, hairlines, gaps, marker or blocks",
    )
    add_traits(add)


def add_traits(add: Callable[..., object], prefix: str = "") -> None:
    add(f"--{prefix}script", default="", metavar="NAME", help="such as Latin, Greek or Arabic")
    add(f"--{prefix}style", default="", metavar="NAME", help="cursive, print or capitals")
