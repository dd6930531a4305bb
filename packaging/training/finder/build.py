"""Rebuild resources/finder/."""

import subprocess
from pathlib import Path

import numpy as np

from writerid_gui.ink import finder, way_up

from . import train, upright
from .examples import examples
from .sources import Sources

DOCUMENTS, EPOCHS, UPRIGHT_PAGES = 16_000, 24, 4000


def build(data: Path, work: Path) -> None:
    """`data` is the folder of handwriting sets. The fonts are unpacked in `work`, once."""
    fonts, fetched = work / "fonts", work / "fonts" / "fetched"
    if not fetched.exists():
        subprocess.run(["sh", Path(__file__).with_name("fetch-fonts.sh"), fonts], check=True)
        fetched.touch()
    rng = np.random.default_rng(0)
    sources = Sources.gather(rng, sorted((data / "csafe" / "pages").glob("*.png")), fonts)
    ways = upright.fit(*upright.glances(rng, sources, UPRIGHT_PAGES))
    np.savez_compressed(way_up.WEIGHTS, **ways)
    np.savez_compressed(finder.WEIGHTS, **train.fit(examples(0, sources, DOCUMENTS), EPOCHS))
    finder.weights_in.cache_clear()
