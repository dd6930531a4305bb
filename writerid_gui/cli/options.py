"""Option values, and the options that several commands share."""

import math
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

Command = Callable[..., ArgumentParser]
"""Declares a command: its name, the module that carries it out, and a summary."""


def count(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 10**9):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def seed(text: str) -> int:
    return 0 if text == "0" else count(text)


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
    for flag, meaning in (("--region", "use only"), ("--exclude", "leave out")):
        add(
            flag,
            type=box,
            action="append",
            default=[],
            metavar="X,Y,W,H",
            help=f"{meaning} the ink in this rectangle of pixels; may be repeated",
        )
    add_traits(add)


def add_traits(add: Callable[..., object], prefix: str = "") -> None:
    add(f"--{prefix}script", default="", metavar="NAME", help="such as Latin, Greek or Arabic")
    add(f"--{prefix}style", default="", metavar="NAME", help="cursive, print or capitals")
