"""Find the places where one writing coincides with another more than two acts of writing can.

Nobody writes the same words twice so that the strokes lie on one another. Like stems propose where
a patch of the questioned writing lies on the known, and the patch is fitted and spread. Each of
its points then gains the log likelihood ratio of its miss r:

    log(STRAYS + (1 - STRAYS) * NATURAL / COPIED * exp(-r² / 2 COPIED²))

A reproduction misses by little, so one word can show it. A tracing misses by more, and needs more
words. What each patch gains beyond a hand's best repeat is summed over the page, in letters.
"""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Box, Floats, Integers
from writerid_gui.ink.handwriting import PEN_MARGIN, enclosing, mapped
from writerid_gui.ink.strokes import EDGE_PER_LETTER, LETTER_SIZE
from writerid_gui.matching.registration import NEAR, REACH, spread
from writerid_gui.matching.sketch import Sketch

COPIED, NATURAL = np.array([0.5, 1.1, 2.1]), np.array([1.5, 2.5, 4.2])
"""Usual misses in the standard frame: of a reproduction, a close tracing and a loose one, and of
the natural repeats that each could be taken for.
"""
BEST_REPEAT = np.array([0.65, 1.05, 1.3])
"""For each of those, what a patch of a hand's own repeat seldom gains."""
STRAYS = 0.2
"""The share of a copy's points that were lost, added or spoilt."""
TOO_ALIKE = 1.5
PATIENCE, THOROUGH_PATIENCE, PATIENCE_ONCE_FOUND = 7, 16, 40
"""How many patches in a row may fail before the search ends."""
MOSTLY = 0.55
LIKENESS = 0.7
"""The descriptors of a page and its rescan have at least this cosine."""

_PITCH = 0.05
_MISSES = np.arange(_PITCH / 2, REACH, _PITCH)[:, None]
_LIKELIER = np.vstack([NATURAL / COPIED * np.exp(-((_MISSES / COPIED) ** 2) / 2), np.zeros(3)])
_GAINS = np.log(STRAYS + (1 - STRAYS) * _LIKELIER)
_ANY_PAGE = (2**30, 2**30)


@dataclass(frozen=True)
class CoincidingPlace:
    """Each box is in its original's pixels."""

    questioned: Box
    known: Box
    letters: float


@dataclass(frozen=True)
class Coincidence:
    places: tuple[CoincidingPlace, ...]
    """The largest first."""
    share: float
    """Of the questioned writing. A short word proves too little to count, so it may be more."""
    known_share: float

    @property
    def is_whole(self) -> bool:
        """Whether either writing is mostly the other over again, as a rescan or a crop is."""
        return max(self.share, self.known_share) > MOSTLY


@dataclass(frozen=True, eq=False)
class Patch:
    points: Integers
    """Those of the questioned sketch that lie on the known strokes."""
    partners: Integers
    to_known: Floats
    """A homography from the one sketch to the other."""
    excess: float
    """What it gains beyond a hand's best repeat."""

    def reversed(self) -> "Patch":
        return Patch(self.partners, self.points, np.linalg.inv(self.to_known), self.excess)

    def doubled(self) -> "Patch":
        """Returns it between two sketches, if it lies between their halved ones."""
        to_known = self.to_known * [(1, 1, 2), (1, 1, 2), (1, 1, 1)]
        return Patch(2 * self.points, 2 * self.partners, to_known, self.excess)

    def between_pages(self, questioned: Sketch, known: Sketch) -> Floats:
        """Returns the homography from the questioned original's pixels to the known one's."""
        from_page = np.linalg.inv(questioned.to_page(self.points))
        return np.asarray(known.to_page(self.partners) @ self.to_known @ from_page)


def coincidence(questioned: Sketch, known: Sketch, thorough: bool = False) -> Coincidence | None:
    """Returns where they coincide, or None if two acts of writing could be so alike.

    Levelled pages need no more. If `thorough`, either may lie at any angle, or cross a line.
    """
    found = coinciding_patches(questioned, known, thorough)
    return described(found, questioned, known) if found else None


def is_copy(one: Sketch, other: Sketch) -> bool:
    """Returns whether they are one piece of writing twice over."""
    found = coincidence(one, other)
    return found is not None and found.is_whole


def closeness(questioned: Sketch, known: Sketch) -> float:
    """Returns a number to rank pairs by. From 1 up, they have a thorough `coincidence`."""
    tried = _either_way(questioned, known)
    return (_total(tried) or max([-TOO_ALIKE, *(one.excess for one in tried)])) / TOO_ALIKE


def coinciding_patches(questioned: Sketch, known: Sketch, thorough: bool = False) -> list[Patch]:
    """Returns the patches of a coincidence, the largest first, or none."""
    tried = _either_way(questioned, known) if thorough else _patches(questioned, known, False)
    if _total(tried) < TOO_ALIKE:
        return []
    return sorted((one for one in tried if one.excess > 0), key=lambda one: -len(one.points))


def described(patches: list[Patch], questioned: Sketch, known: Sketch) -> Coincidence:
    """Returns the places of these patches on the originals, and how much writing they are."""

    def place(patch: Patch) -> CoincidingPlace:
        letters = round(share_of(questioned, patch.points) * questioned.strokes.letters, 1)
        return CoincidingPlace(_box(questioned, patch.points), _box(known, patch.partners), letters)

    return Coincidence(
        tuple(map(place, patches)),
        share_of(questioned, np.concatenate([one.points for one in patches])),
        share_of(known, np.concatenate([one.partners for one in patches])),
    )


def _total(patches: list[Patch]) -> float:
    return sum(max(one.excess, 0) for one in patches)


def _either_way(questioned: Sketch, known: Sketch) -> list[Patch]:
    """What has joined a copy's strokes counts against it, but not against its original."""
    there = _patches(questioned, known, True)
    back = [one.reversed() for one in _patches(known, questioned, True)]
    found = max(there, back, key=_total)
    if questioned.is_enlarged and known.is_enlarged and _total(found) < TOO_ALIKE:
        traced = [one.doubled() for one in _patches(questioned.halved, known.halved, True)]
        return max(found, traced, key=_total)
    return found


def _patches(questioned: Sketch, known: Sketch, thorough: bool) -> list[Patch]:
    """Each that was fitted. No two with an excess share a point."""
    stems, tiles = questioned.stems_every_way if thorough else questioned.stems, questioned.tiles
    mine, theirs = stems.partners(known.stems)
    taken = np.zeros(len(questioned.strokes.spine), np.bool_)
    settled = np.zeros(len(tiles.starts), np.bool_)
    patience, failures, found = THOROUGH_PATIENCE if thorough else PATIENCE, 0, []
    for stem, partner, tile in zip(
        mine, theirs, tiles.holding(stems.frames[mine, :, 2]), strict=True
    ):
        if settled[tile]:
            continue
        if (failures := failures + 1) > patience:
            break
        frames = stems.frames[stem].astype(float), known.stems.frames[partner].astype(float)
        points, partners, misses, to_known = spread(tiles, known.cells, *frames)
        # A mark counts whole or not at all, lest only its luckier parts be judged.
        marks, near = questioned.strokes.mark_numbers[points], misses < NEAR
        following = np.bincount(marks, questioned.bends[points] * (near - MOSTLY)) > 0
        own = following[marks] & ~taken[points]
        if not (near := near & own).any():
            continue
        bends = questioned.bends[points[own]], known.bends[partners[own]]
        excess = _excess(misses[own], *bends, to_known, questioned.strokes.step)
        found.append(Patch(points[near], partners[near], to_known, excess))
        if excess > 0:
            failures, taken[points[own]] = 0, True
            settled[tiles.holding(questioned.strokes.spine[points[near]])] = True
            if _total(found) >= TOO_ALIKE:
                patience = PATIENCE_ONCE_FOUND
    return found


def _excess(
    misses: Floats, bends: Floats, partners_bends: Floats, to_known: Floats, step: float
) -> float:
    """All ruled lines coincide, so straight strokes count neither for a patch nor against it."""
    zoom = abs(to_known[0, 0] * to_known[1, 1] - to_known[0, 1] * to_known[1, 0]) ** 0.5
    # Misses count at a size midway between the two writings', and lengths at the smaller.
    rows = np.where(misses < REACH, misses / (_PITCH * zoom**0.5), len(_MISSES))
    rows = np.minimum(rows, len(_MISSES)).astype(np.int64)
    gains = np.bincount(rows, np.minimum(bends, partners_bends), len(_GAINS)) @ _GAINS.clip(min=0)
    losses = np.bincount(rows, bends, len(_GAINS)) @ _GAINS.clip(max=0)
    return float(((gains + losses) * step / EDGE_PER_LETTER * min(zoom, 1) - BEST_REPEAT).max())


def share_of(sketch: Sketch, points: Integers) -> float:
    """Returns how much of the writing these points are."""
    # Where this writing is the larger, the partners skip the points between them.
    covered = np.zeros(len(sketch.strokes.spine) + 2, np.bool_)
    covered[points[:, None] + np.arange(3)] = True
    return round(float(covered[1:-1].mean()), 3)


def _box(sketch: Sketch, points: Integers) -> Box:
    margins = PEN_MARGIN * LETTER_SIZE * np.array([(-1, -1), (1, 1), (1, -1), (-1, 1)])
    around = sketch.strokes.spine[points, None] + margins
    return enclosing(mapped(around, sketch.to_page(points)), 0, _ANY_PAGE)
