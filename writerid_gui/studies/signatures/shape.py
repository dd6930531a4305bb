"""A signature's design, free of its size and pen, and the elastic alignment of two.

About each of some hundred places on the pen's path, the directions of the strokes are counted in
a 4 x 4 grid, at three sizes, as in SIFT (Lowe, 2004). Alignment alternates between giving each
place its likest partner and bending one signature smoothly towards those partners.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist

from writerid_gui.arrays import Floats, Integers, unit
from writerid_gui.compiled import kernel
from writerid_gui.ink.level import turned
from writerid_gui.studies.signatures.signature import LiftedSignature

PLACES, COUNTED_POINTS = 160, 600
CELL_SIZES = {0.15: 1, 0.3: 2, 0.6: 3}
"""In the shape's unit, which is about the spread of a signature as tall as it is long. With each,
the step between the points that it counts.
"""
CELLS, DIRECTIONS = 4, 8
PULLS = (0.05, 0.15, 0.4)
"""The cost of a squared unit of distance to a partner, round by round."""
KNOTS, KNOT_REACH, STIFFNESS = 20, 1.0, 3.0
"""Of the bending: how many Gaussians, their width, and the penalty on each."""
TRUST = 1.5
"""How quickly a pairing loses weight as it costs more than the usual."""


@dataclass(frozen=True, eq=False)
class Shape:
    signature: LiftedSignature
    turn: float
    """Degrees anticlockwise by which it was turned."""
    scale: float
    """Of the signature's pixels to one unit."""
    at: Integers
    """Its places, among the points of the pen's path."""
    places: Floats
    surroundings: Floats
    """(places, n) unit vectors."""

    @classmethod
    def of(cls, signature: LiftedSignature, radius: float, turn: float = 0.0) -> "Shape":
        """The signature, turned, and scaled so that its points lie at this mean radius."""
        path, scale = signature.path, signature.radius / radius
        points = turned(path.points - signature.centre, turn) / np.float32(scale)
        directions = turned(path.directions(2.0), turn)
        turns = np.arctan2(directions[:, 0], directions[:, 1]) / np.float32(np.pi) % 1
        at, counted = (
            np.linspace(0, len(points) - 1, count).astype(np.int64)
            for count in (PLACES, COUNTED_POINTS)
        )
        counts = [
            _counts(points[counted[::step]], turns[counted[::step]], points[at], size)
            for size, step in CELL_SIZES.items()
        ]
        surroundings = unit(np.hstack([unit(np.sqrt(one)) for one in counts]))
        return cls(signature, turn, scale, at, points[at], surroundings)

    def in_frame(self, places: Floats) -> Floats:
        """Where these places lie in the signature's own pictures."""
        return np.asarray(turned(places * self.scale, -self.turn) + self.signature.centre)

    def in_units(self, points: Floats) -> Floats:
        """The reverse of `in_frame`."""
        return turned(points - self.signature.centre, self.turn) / self.scale

    @cached_property
    def bends(self) -> Floats:
        """The ways in which its places may move."""
        return self.bends_at(self.places)

    def bends_at(self, places: Floats) -> Floats:
        near = cdist(places, self.places[:: PLACES // KNOTS], "sqeuclidean") / KNOT_REACH**2
        return np.column_stack([np.full(len(places), 3.0), places, np.exp(-near / 2)])


@dataclass(frozen=True, eq=False)
class Partnering:
    """For each place of one signature, its partner in another and how unlike they are."""

    partners: Integers
    costs: Floats

    @cached_property
    def weights(self) -> Floats:
        return np.asarray(np.exp(-TRUST * self.costs / (self.costs.mean() + 1e-6)))


def align(one: Shape, other: Shape) -> tuple[Partnering, Partnering]:
    """The partners of `one`'s places in `other`, and the reverse, once it is bent to fit."""
    alike, moved = one.surroundings @ other.surroundings.T, one.places
    for pull in PULLS[:-1]:
        forth, back = _pairings(alike, moved, other.places, pull)
        moved = (one.places + one.bends @ bending(one, other, forth, back)).astype(np.float32)
    return _pairings(alike, moved, other.places, PULLS[-1])


def bending(one: Shape, other: Shape, forth: Partnering, back: Partnering) -> Floats:
    """The amount of each of `one`'s bends that takes its places nearest to their partners."""
    pulled = forth.weights[:, None] * other.places[forth.partners]
    np.add.at(pulled, back.partners, back.weights[:, None] * other.places)
    weights = forth.weights + np.bincount(back.partners, back.weights, PLACES)
    normal = (one.bends.T * weights) @ one.bends + STIFFNESS * np.eye(one.bends.shape[1])
    return np.linalg.solve(normal, one.bends.T @ (pulled - weights[:, None] * one.places))


def turn_between(one: Shape, other: Shape) -> tuple[float, float]:
    """The degrees anticlockwise that lay `one` on `other`, and the mean cost before turning."""
    alike = one.surroundings @ other.surroundings.T
    forth, back = _pairings(alike, one.places, other.places, PULLS[0])
    weights = np.r_[forth.weights, back.weights]
    mine = np.vstack([one.places, one.places[back.partners]]) @ (1, 1j)
    theirs = np.vstack([other.places[forth.partners], other.places]) @ (1, 1j)
    spin = weights @ ((mine - np.average(mine, weights=weights)).conj() * theirs)
    return float(np.angle(spin, deg=True)), float(forth.costs.mean() + back.costs.mean()) / 2


def between_all(shapes: Sequence[Shape]) -> tuple[Floats, Floats]:
    """Two (shapes, shapes) arrays: the turn and the cost of `turn_between` each and each other."""
    turns, costs = np.zeros((2, len(shapes), len(shapes)))
    for one, other in combinations(range(len(shapes)), 2):
        turns[one, other], costs[one, other] = turn_between(shapes[one], shapes[other])
    return turns - turns.T, costs + costs.T


def _pairings(
    alike: Floats, mine: Floats, theirs: Floats, pull: float
) -> tuple[Partnering, Partnering]:
    partners, costs = _cheapest(alike, mine, theirs, pull)
    return Partnering(partners[0], costs[0]), Partnering(partners[1], costs[1])


@kernel
def _cheapest(alike: Floats, mine: Floats, theirs: Floats, pull: float) -> tuple[Integers, Floats]:
    partners = np.zeros((2, len(alike)), np.int64)
    costs = np.full((2, len(alike)), 1e9, np.float32)
    for one in range(len(mine)):
        for other in range(len(theirs)):
            apart = (mine[one, 0] - theirs[other, 0]) ** 2 + (mine[one, 1] - theirs[other, 1]) ** 2
            cost = max(1 - alike[one, other] + pull * apart, 0)
            if cost < costs[0, one]:
                partners[0, one], costs[0, one] = other, cost
            if cost < costs[1, other]:
                partners[1, other], costs[1, other] = one, cost
    return partners, costs


@kernel
def _counts(points: Floats, turns: Floats, places: Floats, cell: float) -> Floats:
    """Each point is shared among its four nearest cells and two nearest directions."""
    grids = np.zeros((len(places), CELLS + 2, CELLS + 2, DIRECTIONS), np.float32)
    for place in range(len(places)):
        for index in range(len(points)):
            y = (points[index, 0] - places[place, 0]) / cell + (CELLS + 1) / 2
            x = (points[index, 1] - places[place, 1]) / cell + (CELLS + 1) / 2
            if not (0 < x < CELLS + 1 and 0 < y < CELLS + 1):
                continue
            way = turns[index] * DIRECTIONS
            first, upper = int(way) % DIRECTIONS, way - int(way)
            for row in range(int(y), int(y) + 2):
                for column in range(int(x), int(x) + 2):
                    weight = (1 - abs(row - y)) * (1 - abs(column - x))
                    grids[place, row, column, first] += weight * (1 - upper)
                    grids[place, row, column, (first + 1) % DIRECTIONS] += weight * upper
    return grids[:, 1:-1, 1:-1].copy().reshape(len(places), -1)
