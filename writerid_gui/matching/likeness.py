"""Measure two samples of writing against each other, and each against itself.

Every product here is x·M y, with the M of whitened.py, so it counts only what the population
leaves unexplained. It is taken in each of the four parts of symmetry.py. docs/method.md gives the
formulas.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from writerid_gui.arrays import Floats, Integers, unit
from writerid_gui.features.quarters import QUARTERS
from writerid_gui.features.symmetry import PARTS
from writerid_gui.matching.kinds import KindAxes, beyond_noise, kind_gaps
from writerid_gui.matching.whitened import Whitening

USUAL_SELF_LIKENESS, HALF_WAY_LETTERS = 0.4, 50
"""A very long text's likeness to itself, and the length at which a text has half of that."""
UNEVENNESS = 0.04
"""How far by chance the least alike half of a page falls short of the whole."""
PERHAPS_ONE_HAND = 0.7
"""A page that shares this much of a sample's likeness to itself is kept out of its population."""

Amount = TypeVar("Amount", float, Floats)


@dataclass(frozen=True)
class PairFeatures:
    """All that a likelihood ratio rests on."""

    likeness: float
    """The cosine of the two samples' shapes, in the three parts where it is lowest; less, if some
    half of the questioned writing shares much less than the rest.
    """
    self_likeness: float
    """What one writer's two samples of this length and kind would show."""
    unfamiliarity: float
    """How far both are of a kind that the built-in reference lacks."""
    known_explained: float
    """How much of the known writing's likeness to itself the collection's other writers share."""
    questioned_explained: float
    difference: float
    """From 0 to 1: how plainly the two differ in script or style, or in the marks of a copy."""
    amount: float
    """Legible letters. Two samples are as telling as the shorter allows, as variances add."""
    quality: float
    """Of the poorer sample's ink, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Profile:
    """A sample's shapes: the whole, and then its two halves or its four quarters."""

    vectors: Floats
    letters: float
    quality: float

    @classmethod
    def pooled(cls, pages: Floats, letters: Floats, quality: Floats, quartered: bool) -> "Profile":
        """One writer's pages as one sample. `pages` holds each one's whole and quarters."""
        vectors = np.tensordot(np.sqrt(letters, dtype=np.float32), pages, 1)
        if not quartered:
            vectors = np.array([vectors[0], vectors[1] + vectors[3], vectors[2] + vectors[4]])
        # All the parts by one factor, so that they add up as they would quartered.
        vectors[0], vectors[1:] = unit(vectors[0]), vectors[1:] / np.linalg.norm(vectors[1:])
        return cls(vectors, float(letters.sum()), float(letters @ quality / letters.sum()))


@dataclass(frozen=True, eq=False)
class Regressed:
    """A profile's vectors x in a population's fit. Arrays have the parts as their first axis."""

    profile: Profile
    along: Floats
    """F x."""
    solved: Floats
    """G F x."""
    remaining: Floats
    """x·M y, among its own vectors."""
    kind: Floats
    """Its place along the axes of script and style."""
    not_latin: float
    """How far it points away from small Latin letters."""
    self_likeness_alone: float
    """Against the background only."""
    near_rows: Integers
    """The fitted pages that may be in the same hand."""

    @property
    def scalars(self) -> tuple[float, float, float, float]:
        """Its letters, quality, `not_latin` and `self_likeness_alone`."""
        return self.profile.letters, self.profile.quality, self.not_latin, self.self_likeness_alone


@dataclass(frozen=True, eq=False)
class Pair:
    questioned: Regressed
    """In quarters."""
    known: Regressed
    without: Integers
    """Rows to leave out of the fit, beside those near the known writing."""


@dataclass(frozen=True, eq=False)
class Population:
    """What is taken to be common to writers: the background, and perhaps a collection's pages."""

    whitening: Whitening
    background: Whitening
    """The first rows of that fit: writing in general. The few shipped rows that follow are of
    particular kinds, and what they explain counts as a collection's.
    """
    kinds: KindAxes
    left_out: frozenset[int] = frozenset()
    """Rows that have been taken out of the fit for every pair."""

    def without(self, rows: Integers) -> "Population":
        """As if each pair left these rows out, but at the cost of doing so once."""
        left_out = self.left_out.union(rows.tolist())
        return replace(self, whitening=self.whitening.without(rows), left_out=left_out)

    @property
    def first_page(self) -> int:
        """The row of the fit at which the pages begin."""
        return int(self.whitening.overlap.shape[-1])

    def regressed(self, profiles: list[Profile]) -> list[Regressed]:
        """These profiles in one pass over the fit, which is what costs."""
        if not profiles:
            return []
        along = self.whitening.along(np.vstack([profile.vectors for profile in profiles]))
        cuts = np.cumsum([len(profile.vectors) for profile in profiles])[:-1]
        solved = np.split(along @ self.whitening.inverse[:PARTS], cuts, axis=1)
        return list(map(self._regressed, profiles, np.split(along, cuts, axis=1), solved))

    def features(self, pairs: Sequence[Pair]) -> list[PairFeatures]:
        """Each pair's features. Many cost little more than one."""
        if not pairs:
            return []
        shared, *within = map(np.array, zip(*map(self._products, pairs), strict=True))
        cosines = shared[..., 0] / np.sqrt(within[0][..., 0, 0])
        likeness = np.sort(cosines)[:, :-1].mean(axis=1) - _shortfall(shared, within[0])

        # From here on, the first axis is the side: questioned, and then known.
        sides = [pair.questioned for pair in pairs], [pair.known for pair in pairs]
        letters, quality, not_latin, alone = np.array(
            [[one.scalars for one in side] for side in sides]
        ).transpose(2, 0, 1)
        kinds = np.array([[one.kind for one in side] for side in sides])
        measured = np.array(list(map(_self_likeness, within)))
        of_hand = measured[..., 1:].mean(axis=-1)
        of_copy = measured[..., 0] - of_hand
        difference = kind_gaps(kinds[0], letters[0], kinds[1], letters[1])
        difference += beyond_noise(abs(of_copy[0] - of_copy[1]), *letters)
        named_kind = np.sqrt((np.maximum(kinds[0], 0) * kinds[1]).max(axis=1, initial=0))
        any_kind = np.maximum(not_latin.mean(axis=0), 0)
        explained = np.maximum(alone - of_hand, 0)
        columns = {
            "likeness": likeness,
            "self_likeness": np.sqrt(_steadied(of_hand, letters).prod(axis=0)),
            "unfamiliarity": (named_kind + any_kind) / 2,
            "known_explained": explained[1],
            "questioned_explained": explained[0],
            "difference": np.minimum(difference, 1),
            "amount": 1 / (1 / np.maximum(letters * quality, 1)).sum(axis=0),
            "quality": quality.min(axis=0),
        }
        rows = np.array(list(columns.values())).T.tolist()
        return [PairFeatures(**dict(zip(columns, row, strict=True))) for row in rows]

    def _products(self, pair: Pair) -> tuple[Floats, Floats, Floats]:
        """Each questioned vector's with the known whole at unit length, and each side's own.

        Leaving out rows B gives back (G F x)[B]·G[B, B]⁻¹ (G F y)[B] to x·M y.
        """
        questioned, known = pair.questioned, pair.known
        unwanted = {*pair.without.tolist(), *known.near_rows.tolist()}
        rows = np.array(sorted(unwanted - self.left_out), np.int64)
        restoring = np.linalg.inv(self.whitening.inverse[:PARTS, rows[:, None], rows])
        mine, theirs = questioned.solved[..., rows], known.solved[..., rows]
        restored = mine @ restoring
        of_questioned = questioned.remaining + restored @ mine.mT
        of_known = known.remaining + theirs @ restoring @ theirs.mT
        plain = np.vecdot(_by_part(questioned.profile.vectors), _by_part(known.profile.vectors[:1]))
        explained = np.vecdot(questioned.solved, known.along[:, :1])
        shared = plain - explained + np.vecdot(restored, theirs[:, :1])
        return shared / np.sqrt(of_known[:, :1, 0]), of_questioned, of_known

    def _regressed(self, profile: Profile, along: Floats, solved: Floats) -> Regressed:
        vectors, general = _by_part(profile.vectors), len(self.background.fitted)
        plain = np.vecdot(vectors[:, :, None], vectors[:, None])
        by_background = along[..., :general] @ self.background.inverse[:PARTS]
        alone = plain - by_background @ along[..., :general].mT
        self_likeness = float(_self_likeness(alone)[1:].mean())

        shipped = self.first_page
        overlap = self.whitening.overlap[1:PARTS, shipped:, :general]
        peculiar = by_background[1:, 0, :, None].astype(np.float32)
        with_pages = (along[1:, 0, shipped:] - (overlap @ peculiar)[..., 0]).sum(axis=0)
        with_itself = _steadied(self_likeness, profile.letters) * alone[1:, 0, 0].sum()

        steady = max(
            float(_self_likeness(plain)[1:].mean()), usual_self_likeness(profile.letters) / 2
        )
        latin = float(profile.vectors[0] @ self.kinds.latin) / math.sqrt(steady)
        return Regressed(
            profile,
            along,
            solved,
            remaining=plain - solved @ along.mT,
            kind=self.kinds.places(profile.vectors[:1], np.array([profile.letters]))[0],
            not_latin=self.kinds.usual_latin - latin,
            self_likeness_alone=self_likeness,
            near_rows=shipped + np.flatnonzero(with_pages > PERHAPS_ONE_HAND * with_itself),
        )


def _by_part(vectors: Floats) -> Floats:
    return vectors.reshape(len(vectors), PARTS, -1).swapaxes(0, 1)


def _self_likeness(products: Floats) -> Floats:
    """In each part, what a sample's two halves share, stepped up to the length of the whole
    (Spearman and Brown): 4 a·b / |a + b|².
    """
    across = products[..., 1::2, 2::2].sum(axis=(-2, -1))
    shares = 4 * across / products[..., 1:, 1:].sum(axis=(-2, -1))
    return np.asarray(np.minimum(np.maximum(shares, 0), 1))


def usual_self_likeness(letters: Amount) -> Amount:
    """What most texts of this length show."""
    return USUAL_SELF_LIKENESS * letters / (letters + HALF_WAY_LETTERS)


def _steadied(measured: Floats | float, letters: Floats | float) -> Floats:
    """A short text's halves say little, so it leans on what is usual for its length."""
    trust = letters / (letters + HALF_WAY_LETTERS)
    return np.asarray(trust * measured + (1 - trust) * usual_self_likeness(np.maximum(letters, 1)))


def _shortfall(shared: Floats, own: Floats) -> Floats:
    """What each pair's likeness loses where it lies in part of the page only, as a stamp's does."""
    lengths = np.sqrt(own[:, 1:, 1:, 1:].sum(axis=(2, 3)))
    quarters = QUARTERS * (shared[:, 1:, 1:] / lengths[..., None]).mean(axis=1)
    weakest_half = (quarters + quarters[:, [1, 2, 3, 0]]).min(axis=1) / 2
    return np.asarray(np.maximum(quarters.mean(axis=1) - weakest_half - UNEVENNESS, 0))
