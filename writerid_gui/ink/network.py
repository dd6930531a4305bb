"""The finder's network: each piece of outline is classified in the context of its neighbours.

It is a residual perceptron with mean pooling over groups, after PointNet++ (Qi et al., 2017). It
uses only what NumPy arrays and PyTorch tensors have in common, so training runs this same code.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

ROUNDS = (
    ("run", "mark", "letter", "size"),
    ("line", "block", "letter, shifted", "ink", "pen"),
    ("run, shifted", "mark", "line, shifted", "ink nearby", "pen", "page"),
)
"""The groups over which the pieces' states are pooled, round by round."""
KINDS = HANDWRITING, PRINT, PICTURE, STAIN = range(4)

Array = Any


class Operations(NamedTuple):
    """What NumPy and PyTorch each do quickly only in their own way."""

    means: Callable[[Array, Array], Array]
    """From each piece's values and group, the mean values of each group."""
    rows: Callable[[Array, Array], Array]
    """The rows of a table at these indices."""
    rectified: Callable[[Array], Array]


def votes(
    weights: Mapping[str, Array],
    measures: Array,
    inks: Array,
    groups: Mapping[str, Array],
    operations: Operations,
) -> tuple[Array, Array]:
    """(pieces,) first log odds of handwriting, and (pieces, kinds) final log probabilities, but
    for a constant. The last round also sees how each piece's ink differs from the likely pen's.
    """
    means, rows, rectified = operations

    def layer(name: str, values: Array) -> Array:
        out = values @ weights[name]
        out += weights[f"{name} bias"]
        return out

    state = layer("state", rectified(layer("measures", measures)))
    for number, names in enumerate(ROUNDS):
        context = layer(f"{number} own", state)
        for name in names:
            context += rows(means(state, groups[name]) @ weights[f"{number} {name}"], groups[name])
        if number == len(ROUNDS) - 1:
            first = layer("first", state)
            likely = (1 + first / (1 + abs(first))) / 2
            for name, share in (("page", likely**3), ("block", likely), ("line", 1 - likely)):
                group = groups[name]
                usual = means(share * inks, group) / (means(share, group) + 1e-4)
                context += abs(inks - rows(usual, group)) @ weights[f"unlike {name}"]
        state = state + layer(f"{number} reply", rectified(context))
    return first[:, 0], layer("kinds", state)
