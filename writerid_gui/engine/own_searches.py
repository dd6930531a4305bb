"""Weigh a collection's own pages exactly as a search would, each with its document unenrolled."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.arrays import Integers, Mask, unit
from writerid_gui.engine.index import Index, pages_by_writer
from writerid_gui.engine.profiles import MOST_POOLED
from writerid_gui.engine.weighing import Claim, Questioned, Weight
from writerid_gui.evidence import checks
from writerid_gui.evidence.calibration import least_to_stand_out
from writerid_gui.evidence.trials import Tick, TrialPages, Trials
from writerid_gui.evidence.validation import Interval, OpenSet, RatioCheck
from writerid_gui.matching.sampling import shuffled

MOST_WEIGHED = 400
"""Of the pages. Each is weighed against its own writer, its first candidate and a few others."""
OTHERS, OTHERS_DRAWN_FROM = 6, 48
NEAR = 0.18
"""Two writers are weighed as perhaps one if what is peculiar to each has this cosine."""
NEAREST, FEW_WRITERS = 4, 8
BATCH = 20

_Search = tuple[Questioned, list[Claim]]


@dataclass(frozen=True, eq=False)
class OwnSearches:
    index: Index
    pages: Integers
    """Of the index, those that were tested."""
    tested: TrialPages
    searched: Mask
    """For each tested page: it serves as a known one."""
    tick: Tick

    def rates(
        self, present: Trials, absent: Trials
    ) -> tuple[OpenSet, dict[str, Interval], RatioCheck]:
        """From the scores of some pages with their writers enrolled, and of all without."""
        present = present.only(np.sort(shuffled(len(present.query))[:MOST_WEIGHED]))
        absent = absent.only(np.argsort(absent.query))
        absent = absent.only(np.searchsorted(absent.query, present.query))
        writers, firsts = len(self.index.gallery.grouping.ids), present.first
        pool, strangers = shuffled(present.scores.shape[1])[:OTHERS_DRAWN_FROM], absent.first

        def searches(rows: Integers) -> list[_Search]:
            found = []
            for row, questioned in zip(rows, self._questioned(present.query[rows]), strict=True):
                writer = present.writer[row]
                drawn = np.roll(pool[pool != writer], -OTHERS * row)[:OTHERS]
                candidates = np.array([writer, firsts[row], *drawn])
                found.append(self._search(questioned, present, row, candidates))
                found.append(self._search(questioned, absent, row, strangers[[row]], absent=True))
            return found

        weights = self._weighed(searches, np.arange(len(firsts)))
        enrolled, unenrolled = weights[::2], weights[1::2]
        own, others = [one[0] for one in enrolled], [other for one in enrolled for other in one[2:]]
        named = [one[1].stands_out(writers) for one in enrolled]
        alarms = [stranger.stands_out(writers) for (stranger,) in unenrolled]
        calibration = self.index.weigher.calibration
        stated = min(calibration.expected_by_chance(least_to_stand_out(writers), writers), 1)
        outcomes = np.array(alarms), np.array(named), firsts == present.writer
        bounds = np.array([one.bounds for one in own + others if one.bounds] or [(0, 0)])
        same, different = (np.array([one.log10_lr or 0 for one in some]) for some in (own, others))
        widest = float(bounds.min()), float(bounds.max())
        return (
            *checks.open_set(stated, present.writer, *outcomes),
            checks.ratio_check(same, different, widest),
        )

    def mislabelled(self, present: Trials) -> Iterator[tuple[int, int, float, float]]:
        """Each page for which another writer stands out, and whose own gets no support; with that
        writer, and the two scores.
        """
        doubtful = present.only(present.first != present.writer)
        writers, firsts = len(self.index.gallery.grouping.ids), doubtful.first
        candidates = np.column_stack([doubtful.writer, firsts])

        def searches(rows: Integers) -> list[_Search]:
            questioned = zip(rows, self._questioned(doubtful.query[rows]), strict=True)
            return [self._search(one, doubtful, row, candidates[row]) for row, one in questioned]

        for row, (own, other) in enumerate(self._weighed(searches, np.arange(len(firsts)))):
            if other.stands_out(writers) and not own.stands_out(1):
                own_score, other_score = doubtful.scores[row, candidates[row]].tolist()
                yield int(doubtful.query[row]), int(firsts[row]), own_score, other_score

    def enrolled_twice(self) -> list[tuple[int, int, float]]:
        """Pairs of tested writers of whom one stands out for the other, with the log10 ratio."""
        index, grouping = self.index, self.tested.grouping
        own = [self.pages[some] for some in pages_by_writer(grouping, grouping.everyone)]
        rows = index.reference.strokes
        hands = unit(np.array([rows.take(some[:MOST_POOLED]).sum(axis=0) for some in own]))
        if len(hands) > FEW_WRITERS:  # lest a common script propose everybody
            hands -= hands.mean(axis=0)
        hands = unit(index.population.background.remainder(hands))
        cosines = np.triu(hands @ hands.T, 1)

        def near(one: int) -> list[int]:
            nearest = np.argsort(-cosines[one], kind="stable")[:NEAREST]
            return sorted(nearest[cosines[one, nearest] > NEAR].tolist())

        def claim(one: int, other: int) -> Claim:
            likeness = rows.products(hands[[one]], own[other])[0]
            return index.claim(own[other][np.argsort(-likeness, kind="stable")])

        def pairs(writers: Integers) -> list[tuple[int, int, float]]:
            self.tick()
            weigher, some = index.weigher, writers.tolist()
            asked = dict(zip(some, weigher.questioned([own[one] for one in some]), strict=True))
            weigher.expect((asked[one], own[other]) for one in some for other in near(one))
            found = []
            for one in some:
                questioned = replace(asked[one], left_out=index.rows_of(own[one]))
                weights = weigher.weigh(questioned, [claim(one, other) for other in near(one)])
                found += [
                    (one, other, weight.log10_lr or 0)
                    for other, weight in zip(near(one), weights, strict=True)
                    if weight.stands_out(len(own) - 1)
                ]
            return found

        batches = _batches(np.flatnonzero((cosines > NEAR).any(axis=1)))
        return [pair for batch in batches for pair in pairs(batch)]

    def _weighed(
        self, searches_of: Callable[[Integers], list[_Search]], rows: Integers
    ) -> list[list[Weight]]:
        """The weights of each search that these rows give, in order."""
        weigher = self.index.weigher

        def weights(some: Integers) -> list[list[Weight]]:
            self.tick()
            searches = searches_of(some)
            known = [(one, claim.pages) for one, claims in searches for claim in claims]
            # Support for a page's own writer is tried again without their most alike page.
            own = ((one, claims[0].pages[1:]) for one, claims in searches if len(claims) > 1)
            weigher.expect([*known, *((one, rest) for one, rest in own if len(rest))])
            return [weigher.weigh(*search) for search in searches]

        return [one for batch in _batches(rows) for one in weights(batch)]

    def _questioned(self, queries: Integers) -> list[Questioned]:
        pages = self.pages[queries]
        questioned = self.index.weigher.questioned(pages[:, None])
        traits = self.index.reference.traits_of(pages)
        return [replace(one, traits=own) for one, own in zip(questioned, traits, strict=True)]

    def _search(
        self,
        questioned: Questioned,
        trials: Trials,
        row: int,
        writers: Integers,
        absent: bool = False,
    ) -> _Search:
        """The page of this row, with its document or its writer unenrolled, and these claims."""
        tested, query = self.tested, trials.query[row]
        same = tested.writer_ids if absent else tested.documents
        enrolled = self.searched & (same != same[query])
        scores = np.nan_to_num(trials.page_scores[row], nan=-np.inf)
        claims: list[Claim] = []
        for own in pages_by_writer(tested.grouping, writers):
            known = own[enrolled[own]]
            claims.append(self.index.claim(self.pages[known[np.argsort(-scores[known])]]))
        left_out = self.index.rows_of(self.pages[~enrolled])
        return replace(questioned, left_out=left_out), claims


def _batches(rows: Integers) -> list[Integers]:
    return [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
