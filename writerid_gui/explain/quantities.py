"""What is measured, in words and units, and each hand's values beside the population's."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from writerid_gui.explain.measuring import Measurements
from writerid_gui.resources import RESOURCES
from writerid_gui.scans.page import MM_PER_INCH

POPULATION_FILE = RESOURCES / "forms" / "population.json"
POPULATION_NOTE = (
    "The population is {writers} adults in the United States, writing English on unruled paper "
    "(CSAFE Handwriting Database, CC BY 4.0); the band holds nine in ten of them. It says little "
    "about other scripts or ruled paper."
)


@dataclass(frozen=True)
class Quantity:
    key: str
    name: str
    unit: str
    meaning: str

    def text(self, value: float) -> str:
        if self.unit == "°":
            return f"{round(value, 1) + 0.0:+.1f}°".replace("-", "−")
        return f"{value:.2f} {self.unit}"

    def between(self, spread: "Spread") -> str:
        return f"{self.text(spread.low).removesuffix(f' {self.unit}')} to {self.text(spread.high)}"


QUANTITIES = (
    Quantity("slant", "Slant", "°", "From upright; positive leans to the right."),
    Quantity("height", "Letter height", "mm", "Of the small letters, where the scale is trusted."),
    Quantity("ascenders", "Ascenders", "×", "Their reach above small letters, in letter heights."),
    Quantity("descenders", "Descenders", "×", "Their reach below the line, in letter heights."),
    Quantity("width", "Width", "×", "From one upright stroke to the next, in letter heights."),
    Quantity("word_spacing", "Word spacing", "×", "The gap between words, in letter heights."),
    Quantity("line_spacing", "Line spacing", "×", "From baseline to baseline, in letter heights."),
    Quantity("drift", "Baseline drift", "×", "Its stray from straight, in letter heights."),
    Quantity("slope", "Line slope", "°", "Rise from the image's edge, so a crooked scan counts."),
)


@dataclass(frozen=True)
class Spread:
    """One hand's, or the population's."""

    name: str
    low: float
    typical: float
    high: float


@dataclass(frozen=True)
class Compared:
    quantity: Quantity
    population: Spread
    hands: tuple[Spread | None, ...]
    """None where a hand has no value."""

    def place(self, value: float) -> float:
        """From 0 to 1 along an axis that holds everything."""
        spreads = [self.population, *filter(None, self.hands)]
        low, high = min(one.low for one in spreads), max(one.high for one in spreads)
        return 0.03 + 0.94 * (value - low) / (high - low)


Measured = tuple[Measurements, float | None]
"""A page's, with its resolution if that is trusted."""


def in_units(values: dict[str, float], dpi: float | None) -> dict[str, float]:
    """The values with the height in millimetres or, with no scale, without it."""
    rest = {key: value for key, value in values.items() if key != "height"}
    return rest | {"height": values["height"] * MM_PER_INCH / dpi} if dpi else rest


def compared(hands: Mapping[str, Sequence[Measured]]) -> list[Compared]:
    """Each quantity, with every hand's range over its pages and over passages of a few lines."""
    return [
        Compared(
            quantity,
            Spread("Population", *population()[quantity.key]),
            tuple(_spread(name, pages, quantity.key) for name, pages in hands.items()),
        )
        for quantity in QUANTITIES
    ]


def _spread(name: str, pages: Sequence[Measured], key: str) -> Spread | None:
    def of(values: list[dict[str, float]]) -> list[float]:
        return [one[key] for one in values if key in one]

    wholes = of([in_units(page.values, dpi) for page, dpi in pages])
    every = wholes + of([in_units(some, dpi) for page, dpi in pages for some in page.passages])
    return Spread(name, min(every), sum(wholes) / len(wholes), max(every)) if wholes else None


@cache
def population() -> dict[str, list[float]]:
    """The 5th, 50th and 95th percentiles of each quantity, and the number of writers."""
    return dict(json.loads(POPULATION_FILE.read_bytes()))


def population_note() -> str:
    """Whose writing the grey band describes."""
    return POPULATION_NOTE.format(writers=population()["writers"][0])
