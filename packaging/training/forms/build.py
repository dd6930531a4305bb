"""Rebuild resources/forms/."""

from pathlib import Path

from . import characters, population, train


def build(data: Path, work: Path) -> None:
    csafe, fonts = data / "csafe" / "pages", work / "fontsource"
    fonts.mkdir(exist_ok=True)
    train.build(csafe, fonts)
    characters.build(fonts)
    population.build(csafe)
