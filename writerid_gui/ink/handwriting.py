"""Handwriting lifted from its page."""

from dataclasses import dataclass

from writerid_gui.arrays import Floats, Mask
from writerid_gui.ink.preparation import Preparation


@dataclass(frozen=True, eq=False)
class Layer:
    """The pixels that one stage kept or removed. Stretched over the page, it covers it exactly."""

    name: str
    mask: Mask


@dataclass(frozen=True, eq=False)
class Handwriting:
    points: Floats
    """(n, 2) stroke edges moved in to a standard pen width, in the original's pixels."""
    normals: Floats
    """(n, 2) unit vectors that point from each edge into its stroke."""
    analysed: Layer
    """Exactly the ink that is matched."""
    stages: tuple[Layer, ...]
    """All the marks found, then what each later stage removed. Each is named as its step is."""
    preparation: Preparation
