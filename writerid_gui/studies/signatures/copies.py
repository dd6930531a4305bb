"""Which signatures are one act of signing over again: a rescan, a paste or a tracing."""

from collections.abc import Mapping, Sequence

import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.matching.copies import coincidence, is_copy
from writerid_gui.studies.signatures.pattern import usual_radius
from writerid_gui.studies.signatures.shape import Shape, align, between_all
from writerid_gui.studies.signatures.signature import LiftedSignature

THOROUGHLY_OVERLAID = 2
"""A copy is the likest thing to its model, so only the likest are tried at every angle and
stretch. The rest are overlaid as they lie.
"""


def is_copied(one: LiftedSignature, other: LiftedSignature) -> bool:
    """Whether they coincide too exactly for two acts of signing, however turned or stretched."""
    found = coincidence(one.sketch, other.sketch, thorough=True)
    return found is not None and found.is_whole


def coinciding_with(
    signature: LiftedSignature, models: Mapping[str, LiftedSignature], turn: float = 0.0
) -> tuple[str, ...]:
    """The names of the models that it coincides with. `turn` makes it lie as they do."""
    radius = usual_radius([signature])
    own = Shape.of(signature, radius, turn)

    def cost(name: str) -> float:
        both_ways = align(own, Shape.of(models[name], radius))
        return sum(float(np.median(one.costs)) for one in both_ways)

    likest = sorted(models, key=cost)[:THOROUGHLY_OVERLAID]
    return tuple(
        name
        for name, model in models.items()
        if (
            is_copied(signature, model)
            if name in likest
            else is_copy(signature.sketch, model.sketch)
        )
    )


def duplicates(signatures: Mapping[str, LiftedSignature]) -> dict[str, str]:
    """By the name of each that is an earlier one scanned again, that one's name."""
    names, costs = list(signatures), unlikeness(list(signatures.values()))
    likest = {name: names[costs[n, :n].argmin()] for n, name in enumerate(names) if n}
    return {
        name: other
        for name, other in likest.items()
        if is_copy(signatures[name].sketch, signatures[other].sketch)
    }


def unlikeness(signatures: Sequence[LiftedSignature]) -> Floats:
    """A rough cost for each pair, quickly had; infinite on the diagonal."""
    if not signatures:
        return np.zeros((0, 0))
    radius = usual_radius(signatures)
    _, costs = between_all([Shape.of(one, radius) for one in signatures])
    np.fill_diagonal(costs, np.inf)
    return costs
