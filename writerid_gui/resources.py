"""Where the shipped data lies, in a wheel, an editable install and a frozen app alike."""

from importlib.resources import files
from pathlib import Path

import numpy as np

from writerid_gui.arrays import Floats

RESOURCES = Path(str(files("writerid_resources")))


def learned(name: str) -> dict[str, Floats]:
    """One part of the model that packaging/train_model.py builds."""
    with np.load(RESOURCES / "model" / f"{name}.npz") as arrays:
        return dict(arrays)
