"""The small convolutional network that describes each frame of a ribbon by its shape.

packaging/training/forms/train.py teaches it to tell letters apart in six scripts, whoever wrote
them. It reads nothing: only its last hidden layer is used.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from writerid_gui.arrays import Floats
from writerid_gui.ink.finder import weights_in
from writerid_gui.resources import RESOURCES

WEIGHTS = RESOURCES / "forms" / "network.npz"


@dataclass(frozen=True)
class NetworkLayer:
    window: tuple[int, int]
    padding: tuple[int, int]
    pool: tuple[int, int] = (1, 1)


LAYERS = (
    NetworkLayer((3, 3), (1, 1), (2, 2)),
    NetworkLayer((3, 3), (1, 1), (2, 1)),
    NetworkLayer((3, 3), (1, 1), (2, 1)),
    NetworkLayer((3, 3), (0, 1)),
    NetworkLayer((1, 3), (0, 1)),
    NetworkLayer((1, 3), (0, 1)),
)


def describe(picture: Floats) -> tuple[Floats, Floats]:
    """Each frame's shape vector, and the probability that it lies between two words."""
    weights, x = weights_in(WEIGHTS), picture
    for number, layer in enumerate(LAYERS):
        y = _pooled(_convolved(x, weights[f"weights{number}"], layer), layer)
        y = np.maximum(y + weights[f"bias{number}"], 0)
        x = x + y if x.shape == y.shape else y
    shapes = x[0] @ weights["shape"] + weights["shape_bias"]
    return shapes, 0.5 + 0.5 * np.tanh((shapes @ weights["space"] + weights["space_bias"]) / 2)


def _convolved(x: Floats, weights: Floats, layer: NetworkLayer) -> Floats:
    padded = np.pad(x, [*((pad, pad) for pad in layer.padding), (0, 0)])
    windows = sliding_window_view(padded, layer.window, (0, 1))
    # A row at a time keeps the copies in the processor's cache.
    return np.stack([row.transpose(0, 2, 3, 1).reshape(len(row), -1) @ weights for row in windows])


def _pooled(x: Floats, layer: NetworkLayer) -> Floats:
    down, across = layer.pool
    shifts = [x[row::down, column::across] for row in range(down) for column in range(across)]
    return np.asarray(np.maximum.reduce(shifts))
