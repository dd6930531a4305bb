"""Rebuild resources/finder/."""

import subprocess
from pathlib import Path

import numpy as np

from writerid_gui.ink import finder, way_up

from . import train, upright
from .examples import examples
from .sources import Sources

DOCUMENTS, EPOCHS, UPRIGHT_PAGES = 16_000, 24, 4000
LAST_DOCUMENTS = (
    (3200, None, None),
    (3200, None, None),
    (1200, "form", "fax"),
    (300, "struck out", None),
)
"""How many of which sort, through which channel. Each lot has typefaces and alphabets of its own,
since those of the long course are by then known by heart.
"""
LAST_EPOCHS, LAST_RATE = 3, 1e-3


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
    last = [
        example
        for seed, lot in enumerate(LAST_DOCUMENTS, 1)
        for example in examples(
            seed, Sources.gather(np.random.default_rng(seed), pages, fonts), *lot
        )
    ]
    np.savez_compressed(finder.WEIGHTS, **train.fit(last, LAST_EPOCHS, weights, LAST_RATE))
    finder.weights_in.cache_clear()
