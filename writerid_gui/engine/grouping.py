"""Which pages of a pile are by one writer.

Groups are joined two at a time, the strongest first, and are then weighed again as larger samples.
A wrong link accuses somebody, so each of the two must stand out for the other, as in a search of
the pile. The rest of the pile is the population. Two pages that coincide are both set aside, since
either may have been made from the other to pass for its writer's.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field, replace

import numpy as np

from writerid_gui.arrays import Floats, Integers, unit
from writerid_gui.engine.coinciding import coincidences
from writerid_gui.engine.index import Index
from writerid_gui.engine.profiles import MOST_POOLED, ProfiledPages
from writerid_gui.engine.weighing import Claim, Question, Weigher, Weight
from writerid_gui.evidence.findings import CoincidingPage, Link
from writerid_gui.features.descriptor import BLOCKS, SHAPE_LENGTH
from writerid_gui.ink.strokes import FEW_WORDS
from writerid_gui.jobs import Job, in_batches, in_parallel
from writerid_gui.matching.sketch import Sketch
from writerid_gui.matching.whitened import Whitening

LINKING = "Linking the pages"
MOST_FITTED = 300
"""Pages of the pile, and then of the collection, that show what strangers share."""
NEIGHBOURS = 3
NEAR = 0.1
"""Two groups are weighed if what is peculiar to each has this cosine."""
SKETCHED = slice(BLOCKS[1].start, SHAPE_LENGTH, 3)
"""The numbers of each descriptor that find its neighbours. They keep 10,000 pages within memory."""
BATCH = 64

Group = tuple[int, ...]
Pair = tuple[Group, Group]


def link(
    pile: ProfiledPages, index: Index, job: Job, aside: Set[int] = frozenset()
) -> tuple[list[Group], list[Link]]:
    """The groups, lone pages among them, and each joining that made them."""
    linker = _Linker.of(pile, index, job, aside)
    while linker.join(linker.near_pairs()):
        pass
    return linker.groups, linker.links


def link_without_copies(
    pile: ProfiledPages, sketch_of: Callable[[int], Sketch], index: Index, job: Job
) -> tuple[list[Group], list[Link], list[CoincidingPage]]:
    """As `link`, and the pairs that would have been in one group but coincide."""

    def overlaid(pair: tuple[int, int]) -> list[CoincidingPage]:
        found = coincidences([sketch_of(pair[1])], pair[:1], sketch_of)
        return [replace(one, part=pair[1]) for one in found.pages]

    coinciding: list[CoincidingPage] = []
    tried: set[tuple[int, int]] = set()
    while True:
        groups, links = link(pile, index, job, pages_in(coinciding))
        pairs = sorted({pair for group in groups for pair in _most_alike(pile, group)} - tried)
        before = len(coinciding)
        for done, found in enumerate(in_parallel(overlaid, pairs)):
            job.step("Looking for copies", done, len(pairs))
            coinciding += found
        if len(coinciding) == before:
            return groups, links, coinciding
        tried.update(pairs)


def pages_in(coinciding: Iterable[CoincidingPage]) -> set[int]:
    """Both pages of each of a pile's pairs."""
    return {page for one in coinciding for page in (one.part, one.page)}


def _most_alike(pile: ProfiledPages, group: Group) -> set[tuple[int, int]]:
    """Each page of a group with its nearest fellows, the earlier of two first."""
    pages, pairs = np.array(group), set()
    for some in in_batches(group, BATCH) if len(group) > 1 else ():
        products = pile.rows.products(pile.rows.take(np.array(some)), pages)
        nearest = pages[np.argsort(-products, axis=1, kind="stable")[:, : NEIGHBOURS + 1]]
        for page, others in zip(some, nearest.tolist(), strict=True):
            pairs |= {(min(page, other), max(page, other)) for other in others if other != page}
    return pairs


@dataclass(eq=False)
class _Linker:
    weigher: Weigher
    fitted_pages: Integers
    """The pages of the pile that follow the background in the population's fit."""
    job: Job
    groups: list[Group]
    links: list[Link] = field(default_factory=list)
    sketches: dict[Group, Floats] = field(default_factory=dict)
    unlinked: set[Pair] = field(default_factory=set)

    @classmethod
    def of(cls, pile: ProfiledPages, index: Index, job: Job, aside: Set[int]) -> "_Linker":
        count, model = len(pile.rows.row_of), index.reference.method.model
        pages = np.unique(np.linspace(0, count - 1, MOST_FITTED).astype(np.int64))
        room = MOST_FITTED - len(pages) if index.is_population else 0
        enrolled = index.reference.strokes.levels(index.strokes.fitted_pages[:room])
        fit = Whitening.fit(model.matcher.background, pile.rows.levels(pages).followed_by(enrolled))
        weigher = Weigher(pile, replace(model.population, whitening=fit), model.calibration)
        long_enough = pile.rows.letters(np.arange(count)) >= FEW_WORDS
        linker = cls(weigher, pages, job, [(page,) for page in range(count)])
        # A few words cannot stand out, and would take the places of a page's true neighbours.
        blank = np.zeros(len(range(SHAPE_LENGTH)[SKETCHED]), np.float32)
        linker.sketches = {
            (page,): blank for page in (*np.flatnonzero(~long_enough).tolist(), *aside)
        }
        return linker

    def near_pairs(self) -> list[Pair]:
        rows, background = self.weigher.known.rows, self.weigher.population.background

        def sketched(some: Sequence[Group]) -> Floats:
            wholes = np.array([rows.take(np.array(one[:MOST_POOLED])).sum(axis=0) for one in some])
            return unit(background.remainder(wholes)[:, SKETCHED])

        new = in_batches([group for group in self.groups if group not in self.sketches], BATCH)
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

    def join(self, pairs: list[Pair]) -> bool:
        """Weigh these pairs, and join each group at most once. False if none is joined."""
        batches = in_batches(_neighbours_together(pairs), BATCH)
        weights: dict[Pair, Weight] = {}
        for done, some in enumerate(in_parallel(self._weighed, batches)):
            self.job.step(LINKING, done, len(batches))
            weights |= some
        free, joined = dict.fromkeys(self.groups), []
        others = len(self.weigher.known.rows.row_of) - 1
        for (one, other), weight in sorted(weights.items(), key=lambda item: -_strength(item[1])):
            if not (weight.working and weight.stands_out(others)):
                self.unlinked.add((one, other))
            elif one in free and other in free:
                del free[one], free[other]
                joined.append(tuple(sorted(one + other)))
                ends = self._nearest_pages(one, other)
                self.links.append(Link(*ends, weight.working))
        self.groups = sorted([*free, *joined])
        return bool(joined)

    def _weighed(self, pairs: Sequence[Pair]) -> dict[Pair, Weight]:
        """The lesser of the two ways round, so that the likeness is all over both."""
        groups = sorted({group for pair in pairs for group in pair})
        pages = list(map(np.array, groups))
        as_questioned = dict(zip(groups, self.weigher.questioned(pages), strict=True))
        shipped = self.weigher.population.first_page

        def question(mine: Group, theirs: Group) -> Question:
            rows = shipped + np.flatnonzero(np.isin(self.fitted_pages, mine + theirs))
            return as_questioned[mine], Claim(np.array(theirs), rows)

        questions = [question(*way) for pair in pairs for way in (pair, pair[::-1])]
        both_ways = in_batches(list(map(Weight, self.weigher.workings(questions))), 2)
        return {pair: min(two, key=_strength) for pair, two in zip(pairs, both_ways, strict=True)}

    def _nearest_pages(self, one: Group, other: Group) -> tuple[int, int]:
        mine, theirs = (np.array(group[:MOST_POOLED]) for group in (one, other))
        rows = self.weigher.known.rows
        products = rows.products(rows.take(mine), theirs)
        row, column = np.unravel_index(products.argmax(), products.shape)
        return int(mine[row]), int(theirs[column])


def _strength(weight: Weight) -> float:
    return weight.working.unbounded if weight.working else 0


def _neighbours_together(pairs: list[Pair]) -> list[Pair]:
    """So that a batch of pairs holds few groups, each prepared once."""
    least: dict[Group, Group] = {}
    for one, other in pairs:
        least[other] = min(least.get(other, other), least.get(one, one))
    return sorted(pairs, key=lambda pair: least[pair[1]])
