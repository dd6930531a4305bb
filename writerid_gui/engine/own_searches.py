"""Weigh a collection's own pages exactly as a search would, each with its document unenrolled."""

from collections.abc import Iterator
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
BATCH = 50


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
        pool = shuffled(present.scores.shape[1])[:OTHERS_DRAWN_FROM]
        own, others, named, alarms = [], [], [], []
        for row, questioned in self._questioned(present.query):
            writer = present.writer[row]
            drawn = np.roll(pool[pool != writer], -OTHERS * row)[:OTHERS]
            candidates = np.array([writer, firsts[row], *drawn])
            true, first, *rest = self._weigh(questioned, present, row, candidates)
            (stranger,) = self._weigh(questioned, absent, row, absent.first[[row]], absent=True)
            own.append(true)
            others += rest
            named.append(first.stands_out(writers))
            alarms.append(stranger.stands_out(writers))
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
        for row, questioned in self._questioned(doubtful.query):
            candidates = np.array([doubtful.writer[row], firsts[row]])
            own, other = self._weigh(questioned, doubtful, row, candidates)
            if other.stands_out(writers) and not own.stands_out(1):
                own_score, other_score = doubtful.scores[row, candidates].tolist()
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
        cosines, pairs = np.triu(hands @ hands.T, 1), []
        for one in np.flatnonzero((cosines > NEAR).any(axis=1)).tolist():
            self.tick()
            near = np.argsort(-cosines[one], kind="stable")[:NEAREST]
            near = np.sort(near[cosines[one, near] > NEAR]).tolist()
            (questioned,) = index.weigher.questioned([own[one]])
            questioned = replace(questioned, left_out=index.rows_of(own[one]))
            workings = index.weigher.workings(
                questioned, [index.claim(own[other]) for other in near]
            )
            pairs += [
                (one, other, working.log10_lr)
                for other, working in zip(near, workings, strict=True)
                if working and Weight(working).stands_out(len(own) - 1)
            ]
        return pairs

    def _questioned(self, queries: Integers) -> Iterator[tuple[int, Questioned]]:
        for start in range(0, len(queries), BATCH):
            self.tick()
            pages = self.pages[queries[start : start + BATCH]]
            traits = self.index.reference.traits_of(pages)
            for place, one in enumerate(self.index.weigher.questioned(pages[:, None])):
                yield start + place, replace(one, traits=traits[place])

    def _weigh(
        self,
        questioned: Questioned,
        trials: Trials,
        row: int,
        writers: Integers,
        absent: bool = False,
    ) -> list[Weight]:
        tested, query = self.tested, trials.query[row]
        same = tested.writer_ids if absent else tested.documents
        enrolled = self.searched & (same != same[query])
        scores = np.nan_to_num(trials.page_scores[row], nan=-np.inf)
        claims: list[Claim] = []
        for own in pages_by_writer(tested.grouping, writers):
            known = own[enrolled[own]]
            claims.append(self.index.claim(self.pages[known[np.argsort(-scores[known])]]))
        left_out = self.index.rows_of(self.pages[~enrolled])
        return self.index.weigher.weigh(replace(questioned, left_out=left_out), claims)
