"""The master pattern of some known signatures, and how far another departs from it.

Each known signature is itself held against the rest, which gives the signer's natural range.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from writerid_gui.arrays import Floats, Mask
from writerid_gui.studies.signatures.shape import (
    Partnering,
    Shape,
    align,
    between_all,
    turn_between,
)
from writerid_gui.studies.signatures.signature import LiftedSignature

OWN_TURN = 2.0
"""Degrees. A greater turn than this is taken out, since it may be the scanner's or the desk's."""
OTHER_TURNS, PLAINLY_BETTER = (-25, 25, 90, 180, 270), 0.8
"""Tried on a signature that fits badly, and taken if its cost falls to this share."""
FITS_AS_IT_LIES = 0.22
"""A cost that hardly any signature has when it is askew."""
LEAST_COST, BLENDING = 0.02, 0.1
"""Added before taking a logarithm, and the ridge on blending the partners."""
BLEND_SHARE = 0.6
"""Of the design's cost. The rest is that of the partners one by one, both ways."""
NO_PRESSURE, FULL_PRESSURE = 0.04, 0.08
"""A line as even as the first shows no pressure: a felt tip's, or a signature pad's."""
STRAY = 0.6
"""A known signature whose cost is this far above the others' is a stray."""
PART, BEYOND = 5, 1.25
"""A part is so many places long, and is out of range at this many times the worst known cost."""


@dataclass(frozen=True, eq=False)
class PatternFit:
    """One signature held against known ones."""

    shape: Shape
    pairings: tuple[tuple[Partnering, Partnering], ...]
    """With each known one, forth and back."""
    costs: Floats
    """At each place: what no blend of its partners accounts for."""
    design: float
    """The mean log cost."""
    pressure: float
    """From -1 to 1: the correlation of its heavy and light places with their partners'."""

    @classmethod
    def of(cls, shape: Shape, known: Sequence[Shape]) -> "PatternFit":
        pairings = tuple(align(shape, one) for one in known)
        forth = [(one, pairing) for one, (pairing, _) in zip(known, pairings, strict=True)]
        partners = np.stack([one.surroundings[pairing.partners] for one, pairing in forth], axis=1)
        own = shape.surroundings[:, :, None]
        ridge = BLENDING * np.eye(len(known), dtype=np.float32)
        blend = np.linalg.solve(partners @ partners.mT + ridge, partners @ own)
        costs = np.square(own - partners.mT @ blend).sum(axis=(1, 2)) / 2
        singly = np.array([pairing.costs for both in pairings for pairing in both])
        design = np.average(
            [np.log(one + LEAST_COST).mean() for one in (costs, singly)],
            weights=(BLEND_SHARE, 1 - BLEND_SHARE),
        )
        return cls(shape, pairings, costs, float(design), _pressure_agreement(shape, forth))

    @property
    def by_part(self) -> Floats:
        return np.asarray(ndimage.uniform_filter1d(self.costs, PART))


@dataclass(frozen=True)
class SignatureFeatures:
    """All that is weighed. None of it depends on a file's resolution, ink or paper."""

    known: int
    variation: float
    """The known signatures' mean `PatternFit.design`."""
    design: float
    """The questioned one's, less that."""
    pressure: float
    pressure_shown: float
    """From 0 to 1."""
    tremor: float
    """The log of the questioned one's over the known ones'."""


@dataclass(frozen=True, eq=False)
class MasterPattern:
    radius: float
    departures: tuple[PatternFit, ...]
    """Of each known signature from the rest."""

    @classmethod
    def of(cls, known: Sequence[LiftedSignature]) -> "MasterPattern":
        """From two or more known signatures."""
        radius = usual_radius(known)
        plain = [Shape.of(one, radius) for one in known]
        turns, costs = between_all(plain)
        upright = [_upright(one, plain[costs.sum(axis=1).argmin()], radius) for one in plain]
        if upright != plain:
            turns, _ = between_all(upright)
        shapes = [_levelled(one, row, radius) for one, row in zip(upright, turns, strict=True)]
        rest = ([other for other in shapes if other is not one] for one in shapes)
        return cls(radius, tuple(map(PatternFit.of, shapes, rest)))

    @cached_property
    def shapes(self) -> list[Shape]:
        return [one.shape for one in self.departures]

    @cached_property
    def typical(self) -> PatternFit:
        """The known signature that is most like the rest."""
        return min(self.departures, key=lambda one: one.design)

    def strays(self) -> list[int]:
        """The places of the known signatures that are as unlike the rest as a simulation is."""
        designs = np.array([one.design for one in self.departures])
        return [
            n for n, own in enumerate(designs) if own - np.median(np.delete(designs, n)) > STRAY
        ]

    def between_known(self) -> Floats:
        """(known, known): the mean cost of each pair."""
        costs = np.zeros((len(self.shapes),) * 2)
        for place, one in enumerate(self.departures):
            others = np.arange(len(costs)) != place
            costs[place, others] = [forth.costs.mean() for forth, _ in one.pairings]
        return (costs + costs.T) / 2

    def hold(self, signature: LiftedSignature) -> PatternFit:
        """The signature held against the pattern."""
        shape = _upright(Shape.of(signature, self.radius), self.typical.shape, self.radius)
        turns = np.array([turn_between(shape, one)[0] for one in self.shapes])
        return PatternFit.of(_levelled(shape, turns, self.radius), self.shapes)

    def features(self, departure: PatternFit) -> SignatureFeatures:
        known = [shape.signature.quality for shape in self.shapes]
        own = departure.shape.signature.quality
        variation = float(np.mean([one.design for one in self.departures]))
        evenest = min(own.unevenness, float(np.median([one.unevenness for one in known])))
        return SignatureFeatures(
            known=len(known),
            variation=variation,
            design=departure.design - variation,
            pressure=departure.pressure,
            pressure_shown=float(np.interp(evenest, (NO_PRESSURE, FULL_PRESSURE), (0, 1))),
            tremor=float(np.log(own.tremor) - np.log([one.tremor for one in known]).mean()),
        )

    def out_of_range(self, departure: PatternFit) -> Mask:
        """The places where it departs further than that part of any known signature does."""
        pairs = zip(self.departures, departure.pairings, strict=True)
        worst = np.max([known.by_part[forth.partners] for known, (forth, _) in pairs], axis=0)
        beyond = departure.by_part > BEYOND * ndimage.uniform_filter1d(worst, PART)
        return np.asarray(ndimage.binary_opening(beyond, np.ones(3)))


def usual_radius(signatures: Sequence[LiftedSignature]) -> float:
    """The radius at which to describe them. A long, low signature is given a greater one, so
    that its letters are described as finely as a compact one's.
    """
    tall, long = np.median([one.path.points.std(axis=0) + one.path.pen for one in signatures], 0)
    return float(np.sqrt(tall / long + long / tall))


def _upright(shape: Shape, model: Shape, radius: float) -> Shape:
    """The shape or, if it was plainly scanned sideways or askew, the same turned."""
    usual = turn_between(shape, model)[1]
    if usual < FITS_AS_IT_LIES:
        return shape
    others = (Shape.of(shape.signature, radius, turn) for turn in OTHER_TURNS)
    cost, best = min(((turn_between(one, model)[1], one) for one in others), key=lambda c: c[0])
    return best if cost < PLAINLY_BETTER * usual else shape


def _levelled(shape: Shape, turns: Floats, radius: float) -> Shape:
    """`turns` would lay it on each known signature."""
    turn = float(np.median(turns))
    beyond = turn - float(np.clip(turn, -OWN_TURN, OWN_TURN))
    return Shape.of(shape.signature, radius, shape.turn + beyond) if beyond else shape


def _pressure_agreement(shape: Shape, known: list[tuple[Shape, Partnering]]) -> float:
    def at_places(one: Shape) -> Floats:
        pressure, clear = (values[one.at] for values in one.signature.quality.pressure)
        return np.array([(pressure - pressure.mean()) / (pressure.std() + 0.01), clear])

    theirs, clear = np.stack([at_places(one)[:, pairing.partners] for one, pairing in known], 1)
    weights = clear * [pairing.weights for _, pairing in known] + 1e-9
    own, own_clear = at_places(shape)
    usual = np.average(theirs, axis=0, weights=weights)
    spread = np.cov(own, usual, aweights=own_clear * weights.sum(axis=0))
    return float(spread[0, 1] / np.sqrt(spread[0, 0] * spread[1, 1] + 1e-9))
