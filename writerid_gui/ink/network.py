"""The finder's network: pieces of outline confer with their neighbours, and then each is named.

It is a residual perceptron with mean pooling over groups, after PointNet++ (Qi et al., 2017). It
uses only what NumPy arrays and PyTorch tensors have in common, so training runs this same code.
"""

from collections.abc import Callable, Mapping
from typing import Any

ROUNDS = (
    ("run", "mark", "letter", "size"),
    ("line", "block", "letter, shifted", "ink", "pen"),
    ("run, shifted", "mark", "line, shifted", "ink nearby", "pen", "page"),
)
"""The groups within which pieces confer, round by round."""
KINDS = HANDWRITING, PRINT, PICTURE, STAIN = range(4)

Array = Any
Means = Callable[[Array, Array], Array]
"""From each piece's values and group, the mean values of each group."""
Rows = Callable[[Array, Array], Array]
"""The rows of a table at these indices. Plain indexing is slow in both libraries."""


def votes(
    weights: Mapping[str, Array],
    measures: Array,
    inks: Array,
    groups: Mapping[str, Array],
    means: Means,
    rows: Rows,
) -> tuple[Array, Array]:
    """(pieces,) first log odds of handwriting, and (pieces, kinds) final log probabilities, but
    for a constant. The last round also sees how each piece's ink differs from the likely pen's.
    """

    def layer(name: str, values: Array) -> Array:
        out = values @ weights[name]
        out += weights[f"{name} bias"]
        return out

    state = layer("state", layer("measures", measures).clip(min=0))
    for number, names in enumerate(ROUNDS):
        heard = layer(f"{number} own", state)
        for name in names:
            heard += rows(means(state, groups[name]) @ weights[f"{number} {name}"], groups[name])
        if number == len(ROUNDS) - 1:
            first = layer("first", state)
            likely = (1 + first / (1 + abs(first))) / 2
            for name, share in (("page", likely**3), ("block", likely), ("line", 1 - likely)):
                group = groups[name]
                usual = means(share * inks, group) / (means(share, group) + 1e-4)
                heard += abs(inks - rows(usual, group)) @ weights[f"unlike {name}"]
        state = state + layer(f"{number} reply", heard.clip(min=0))
    return first[:, 0], layer("kinds", state)
