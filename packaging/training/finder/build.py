"""Rebuild resources/finder/."""

import itertools
import subprocess
from pathlib import Path

import numpy as np

from writerid_gui.ink import finder, way_up

from . import train, upright
from .examples import examples
from .sources import Sources

DOCUMENTS, EPOCHS, UPRIGHT_PAGES = 16_000, 24, 4000
NOTES = [(450, "note"), (450, "note", "one bit")]
SHORT_COURSES = (
    (3, 1e-3, [(3200,), (3200,), (1200, "form", "fax"), (300, "struck out")]),
    (2, 4e-4, [(2800,), (400, "form", "fax"), (100, "struck out"), *NOTES]),
)
"""Epochs, rate and lots: how many documents, of which sort, through which channel. Each lot has
typefaces and alphabets of its own, since those of the long course are by then known by heart.
"""


def build(data: Path, work: Path) -> None:
    """`data` is the folder of handwriting sets. The fonts are unpacked in `work`, once."""
    fonts, fetched = work / "fonts", work / "fonts" / "fetched"
    if not fetched.exists():
        subprocess.run(["sh", Path(__file__).with_name("fetch-fonts.sh"), fonts], check=True)
        fetched.touch()
    rng, pages = np.random.default_rng(0), sorted((data / "csafe" / "pages").glob("*.png"))
    sources = Sources.gather(rng, pages, fonts)
    ways = upright.fit(*upright.glances(rng, sources, UPRIGHT_PAGES))
    np.savez_compressed(way_up.WEIGHTS, **ways)
    weights = train.fit(examples(0, sources, DOCUMENTS), EPOCHS)
    seeds = itertools.count(1)
    for epochs, rate, lots in SHORT_COURSES:
        drawn = []
        for lot, seed in zip(lots, seeds, strict=False):
            fresh = Sources.gather(np.random.default_rng(seed), pages, fonts)
            drawn += examples(seed, fresh, *lot)
        weights = train.fit(drawn, epochs, weights, rate)
    np.savez_compressed(finder.WEIGHTS, **weights)
    finder.weights_in.cache_clear()
