"""Words for the strength of a likelihood ratio. A laboratory may set its own."""

import re
from itertools import pairwise

from writerid_gui.errors import WriterIdError
from writerid_gui.notes import Note, findings
from writerid_gui.phrases import to_two_figures

USUAL_SCALE = (
    "2 weak; 10 moderate; 100 moderately strong; 1,000 strong; 10,000 very strong; "
    "1,000,000 extremely strong"
)
LEAST_SUPPORT = 2
"""A ratio nearer to 1 than this points neither way."""
_STEP = re.compile(r"(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})\s+([^\W\d]\D*)")


def steps(scale: str) -> list[tuple[int, str]]:
    """The least ratio for each word."""
    found = []
    for step in map(str.strip, scale.strip("; ").split(";")):
        if not (match := _STEP.fullmatch(step)):
            raise WriterIdError(
                f"{step!r} is not a step of a verbal scale. Give a whole ratio and then its "
                'words, with semicolons between steps: "2 weak; 10 moderate".'
            )
        found.append((int(match[1].replace(",", "")), match[2]))
    if any(low >= high for low, high in pairwise([1, *(least for least, _ in found)])):
        raise WriterIdError("The ratios of a verbal scale must rise, from 2 or more.")
    return found


def as_printed(log10_lr: float) -> float:
    """The ratio, or its inverse if that is larger, as it is printed.

    Words are chosen by this, so that they never disagree with the figure beside them.
    """
    return to_two_figures(10 ** abs(log10_lr))


def points_either_way(log10_lr: float) -> bool:
    """Whether the ratio is far enough from 1 to support one of the propositions."""
    return as_printed(log10_lr) >= LEAST_SUPPORT


def strength(log10_lr: float, scale: str = USUAL_SCALE) -> Note:
    """The ratio on the verbal scale, with the proposition that it supports."""
    reached = [word for least, word in steps(scale) if as_printed(log10_lr) >= least]
    if not reached:
        return findings.NO_SUPPORT()
    return findings.SUPPORT(degree=reached[-1], same_writer=bool(log10_lr > 0))


def in_words(scale: str) -> str:
    """The whole scale as one sentence, for a report."""
    listed = "; ".join(f"from {least:,}, {word}" for least, word in steps(scale))
    return f"The verbal scale: {listed}. Below 1, the same words apply to the second proposition."
