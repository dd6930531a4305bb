"""Which pages of a pile are by one writer. A wrong link accuses somebody, so links follow the
rules of weighing.py.

Groups are joined two at a time, the strongest first, and are then tested again as larger samples.
The rest of the pile shows what strangers share, less any page that may be by the same hand. A
pile of many writers is a population: there, two groups that stand out for one another get the
allowance for familiar writing, which is what links a writer's two scripts.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers, unit
from writerid_gui.engine.aliases import PROPOSED
from writerid_gui.engine.index import Index
from writerid_gui.engine.questioned import FEW_WORDS
from writerid_gui.engine.reference import MOST_POOLED
from writerid_gui.engine.weighing import ALLOWANCE_APART, BEYOND_LOOK_ALIKES, repeats_itself
from writerid_gui.evidence.chance import FEWEST_WRITERS
from writerid_gui.evidence.comparable import Kinds
from writerid_gui.evidence.findings import Link
from writerid_gui.evidence.look_alikes import shipped_calibration
from writerid_gui.evidence.representation import Familiarity
from writerid_gui.features.descriptor import LENGTH
from writerid_gui.features.packing import unpack
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.likeness import (
    Placed,
    Population,
    Profile,
    built_in_population,
    likeness,
    placed,
)
from writerid_gui.matching.partners import mutual_firsts, partial_correlations, sides
from writerid_gui.matching.rows import PageRows
from writerid_gui.matching.whitened import Whitening, background

LINKING = "Linking the pages"
MOST_FITTED = 300
"""Pages of the pile, and then of the collection, that show what strangers share."""
NEIGHBOURS = 3
NEAR = 0.17
"""Two groups are tested if what is peculiar to each has this cosine."""
MOST_FOR_A_POPULATION = 2000
"""Of groups. The inverse that sets each against all the others grows as their cube."""
OF_ONE_KIND, CLEAR, ACROSS_KINDS = 9.0, 6.0, 4.5
"""The least scores of `partners`."""
ALLOWANCE_ALIKE = 1.5
FEWEST_ACROSS, SHARE_ACROSS = 5, 0.1
FAMILIARITY_GROUPS = 60
SKETCH = 4096
"""Numbers of each descriptor that find its neighbours. They keep 10,000 pages within memory."""
BATCH = 64

Group = tuple[int, ...]
Pair = tuple[Group, Group]
Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Pile:
    rows: PageRows
    parts: list[Bytes]
    """Each page's `Sample.parts`."""

    def profile(self, group: Group) -> Profile:
        pages = np.array(group[:: -(-len(group) // MOST_POOLED)])
        packed = np.vstack([rows for p in pages for rows in (self.rows.rows[p], self.parts[p])])
        vectors = unpack(packed, np.arange(len(packed))).reshape(len(pages), -1, LENGTH)
        return Profile.pooled(vectors, self.rows.letters(pages), self.rows.quality(pages))

    def wholes(self, groups: list[Group]) -> Floats:
        return unit(
            np.array([self.rows.take(np.array(one[:MOST_POOLED])).sum(axis=0) for one in groups])
        )


def link(pile: Pile, index: Index, job: Job) -> tuple[list[Group], list[Link]]:
    """The groups, lone pages among them, and each joining that made them."""
    linker = _Linker.of(pile, index, job)
    while linker.join(dict.fromkeys(linker.near_pairs(), 0)):
        pass
    if FEWEST_WRITERS <= len(linker.groups) <= MOST_FOR_A_POPULATION:
        allowances = {(one, other): most for one, other, most in linker.partners()}
        linker.join(allowances, linker.familiarity() if allowances else None)
    return linker.groups, linker.links


@dataclass(eq=False)
class _Linker:
    pile: Pile
    whitening: Whitening
    fitted_pages: Integers
    """The pages of the pile that follow the background in the whitening."""
    explained: Floats
    """What the background makes of each fitted row: G F x."""
    job: Job
    groups: list[Group]
    links: list[Link]
    sketches: dict[Group, Floats]
    unlinked: set[Pair]

    @classmethod
    def of(cls, pile: Pile, index: Index, job: Job) -> "_Linker":
        count, shipped = len(pile.parts), background()
        pages = np.unique(np.linspace(0, count - 1, MOST_FITTED).astype(np.int64))
        room = (MOST_FITTED - len(pages)) * bool(index.own)
        enrolled = index.reference.strokes.levels(index.strokes.fitted_pages[:room])
        fitted = shipped.fitted.followed_by(pile.rows.levels(pages)).followed_by(enrolled)
        explained = shipped.along(fitted.vectors) @ shipped.inverse
        groups: list[Group] = [(page,) for page in range(count)]
        return cls(pile, Whitening.fit(fitted), pages, explained, job, groups, [], {}, set())

    def near_pairs(self) -> list[Pair]:
        def sketched(some: list[Group]) -> Floats:
            return unit(background().remainder(self.pile.wholes(some))[:, :: LENGTH // SKETCH])

        new = _batches([group for group in self.groups if group not in self.sketches])
        for some, sketches in zip(new, in_parallel(sketched, new), strict=True):
            self.sketches.update(zip(some, sketches, strict=True))
        self.sketches = {group: self.sketches[group] for group in self.groups}
        vectors, pairs = np.array(list(self.sketches.values())), set()
        for start in range(0, len(vectors), 16 * BATCH):
            self.job.step(LINKING)
            cosines = vectors[start : start + 16 * BATCH] @ vectors.T
            for place, row in enumerate(cosines, start):
                row[place] = 0
                near = np.flatnonzero(row > max(NEAR, 0.8 * row.max()))
                for other in near[np.argsort(-row[near], kind="stable")[:NEIGHBOURS]].tolist():
                    pairs.add((min(place, other), max(place, other)))
        named = ((self.groups[one], self.groups[other]) for one, other in sorted(pairs))
        return [pair for pair in named if pair not in self.unlinked]

    def partners(self) -> list[tuple[Group, Group, float]]:
        """Pairs that stand out for each other, each with the allowance for familiar writing.

        Many clear pairs across two kinds of writing show that the pile's writers use both. Only
        then is a writer sought in the other kind, where they are just a little like themselves.
        """
        vectors = self.pile.wholes(self.groups)
        correlations = partial_correlations(vectors)
        pairs, scores = mutual_firsts(correlations)
        found = [
            (one, other, ALLOWANCE_ALIKE) for one, other in pairs[scores > OF_ONE_KIND].tolist()
        ]
        clear = pairs[scores > CLEAR]
        across = clear[[self._apart(self.groups[a], self.groups[b]) > 0.5 for a, b in clear]]
        if len(across) >= max(FEWEST_ACROSS, SHARE_ACROSS * len(vectors)):
            side = sides(vectors, across)
            pairs, scores = mutual_firsts(np.where(side[:, None] == side, np.nan, correlations))
            found += [(a, b, ALLOWANCE_APART) for a, b in pairs[scores > ACROSS_KINDS].tolist()]
        return [(self.groups[one], self.groups[other], most) for one, other, most in found]

    def familiarity(self) -> Familiarity:
        some = self.groups[:: len(self.groups) // FAMILIARITY_GROUPS + 1]
        profiles = placed(list(map(self.pile.profile, some)), self.whitening)
        unfamiliarities = [
            one.unfamiliarity(self._population([one], group))
            for one, group in zip(profiles, some, strict=True)
        ]
        return Familiarity.fit(np.array(unfamiliarities))

    def join(self, allowances: dict[Pair, float], familiarity: Familiarity | None = None) -> bool:
        """Test these pairs, and join each group at most once. False if none is joined."""
        batches = _batches(_neighbours_together(list(allowances)))

        def weighed(pairs: list[Pair]) -> dict[Pair, float]:
            groups = sorted({group for pair in pairs for group in pair})
            profiles = placed(list(map(self.pile.profile, groups)), self.whitening)
            of = dict(zip(groups, profiles, strict=True))
            return {
                (a, b): self._log10_lr(of[a], of[b], a + b, allowances[a, b], familiarity)
                for a, b in pairs
            }

        ratios: dict[Pair, float] = {}
        for done, some in enumerate(in_parallel(weighed, batches)):
            self.job.step(LINKING, done, len(batches))
            ratios |= some
        free, joined = dict.fromkeys(self.groups), []
        for one, other in sorted(ratios, key=lambda pair: -ratios[pair]):
            if ratios[one, other] < BEYOND_LOOK_ALIKES:
                self.unlinked.add((one, other))
            elif one in free and other in free:
                del free[one], free[other]
                joined.append(tuple(sorted(one + other)))
                capped = min(ratios[one, other], shipped_calibration().bounds[1])
                self.links.append(Link(*self._nearest_pages(one, other), round(capped, 3)))
        self.groups = sorted([*free, *joined])
        return bool(joined)

    def _log10_lr(
        self,
        mine: Placed,
        theirs: Placed,
        pages: Group,
        allowance: float,
        familiarity: Familiarity | None,
    ) -> float:
        """The lesser of the two ways round, so that the likeness is all over both."""
        both = (mine, theirs), (theirs, mine)
        for asked, known in both:
            if asked.profile.letters < FEW_WORDS or repeats_itself(known, asked.profile.letters):
                return 0
        population = self._population([mine, theirs], pages)
        if familiarity:
            allowance *= familiarity.of(
                min(one.unfamiliarity(population) for one in (mine, theirs))
            )
        # What the rest of the pile shares is gone from rho, so it is no novelty either.
        support = shipped_calibration().log10_support
        return min(support(likeness(*pair, population, population)) for pair in both) + allowance

    def _apart(self, one: Group, other: Group) -> float:
        """From 0 to 1: how clearly no page of one is of the same kind as any of the other."""
        kinds = Kinds.of(self.pile.rows, np.array(one[:MOST_POOLED]))
        others = (Kinds.of(self.pile.rows, np.array([page])) for page in other[:MOST_POOLED])
        return float(min(kinds.apart_from(page).max(axis=1).min() for page in others))

    def _population(self, samples: list[Placed], pages: Group) -> Population:
        """Without these pages, or any that may be by the same hand."""
        shipped = len(background().fitted)
        left_out = np.zeros(len(self.explained), np.bool_)
        left_out[shipped + np.flatnonzero(np.isin(self.fitted_pages, pages))] = True
        for sample in samples:
            shared = sample.along[0] - self.explained @ sample.along[0, :shipped]
            left_out[shipped:] |= shared[shipped:] > PROPOSED * sample.own(built_in_population())
        return Population.of(self.whitening, np.flatnonzero(left_out))

    def _nearest_pages(self, one: Group, other: Group) -> tuple[int, int]:
        mine, theirs = (np.array(group[:MOST_POOLED]) for group in (one, other))
        products = self.pile.rows.products(self.pile.rows.take(mine), theirs)
        row, column = np.unravel_index(products.argmax(), products.shape)
        return int(mine[row]), int(theirs[column])


def _neighbours_together(pairs: list[Pair]) -> list[Pair]:
    """So that a batch of pairs holds few groups, each placed once."""
    least: dict[Group, Group] = {}
    for one, other in pairs:
        least[other] = min(least.get(other, other), least.get(one, one))
    return sorted(pairs, key=lambda pair: least[pair[1]])


def _batches(items: Iterable[Item]) -> list[list[Item]]:
    listed = list(items)
    return [listed[start : start + BATCH] for start in range(0, len(listed), BATCH)]
