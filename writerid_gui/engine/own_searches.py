"""Weigh a collection's own pages exactly as a search would, each with its document unenrolled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from writerid_gui.arrays import Integers, Mask, unit
from writerid_gui.engine.index import Index, pages_by_writer
from writerid_gui.engine.profiles import MOST_POOLED
from writerid_gui.engine.weighing import Claim, Question, Questioned, Weigher, Weight
from writerid_gui.evidence import checks
from writerid_gui.evidence.calibration import least_to_stand_out
from writerid_gui.evidence.trials import Tick, TrialPages, Trials
from writerid_gui.evidence.validation import Interval, OpenSet, RatioCheck
from writerid_gui.jobs import in_batches, in_parallel
from writerid_gui.matching.sampling import shuffled

MOST_WEIGHED = 400
"""Of the pages. Each is weighed against its own writer, its first candidate and a few others."""
OTHERS, OTHERS_DRAWN_FROM = 6, 48
NEAR = 0.18
"""Two writers are weighed as perhaps one if what is peculiar to each has this cosine."""
NEAREST, FEW_WRITERS = 4, 8
BATCH = 20

Found = TypeVar("Found")


@dataclass(frozen=True, eq=False)
class OwnSearches:
    index: Index
    pages: Integers
    """Of the index, those that were tested."""
    tested: TrialPages
    searched: Mask
    """For each tested page: it serves as a known one."""
    tick: Tick

    @cached_property
    def weigher(self) -> Weigher:
        """Its population lacks the tested pages that are not searched."""
        of_all, unsearched = self.index.weigher, self.index.rows_of(self.pages[~self.searched])
        return Weigher(of_all.known, of_all.population.without(unsearched), of_all.calibration)

    def rates(
        self, present: Trials, absent: Trials
    ) -> tuple[OpenSet, dict[str, Interval], RatioCheck]:
        """From the scores of some pages with their writers enrolled, and of all without."""
        present = present.only(np.sort(shuffled(len(present.query))[:MOST_WEIGHED]))
        absent = absent.only(np.argsort(absent.query))
        absent = absent.only(np.searchsorted(absent.query, present.query))
        writers, firsts = len(self.index.gallery.grouping.ids), present.first
        pool, strangers = shuffled(present.scores.shape[1])[:OTHERS_DRAWN_FROM], absent.first

        def questions(row: int, questioned: Questioned) -> list[Question]:
            writer = present.writer[row]
            drawn = np.roll(pool[pool != writer], -OTHERS * row)[:OTHERS]
            return [
                *self._questions(questioned, absent, row, strangers[[row]], absent=True),
                *self._questions(questioned, present, row, np.array([writer, firsts[row], *drawn])),
            ]

        alarms, own, named, others = [], [], [], []
        for of_stranger, of_writer, of_first, *of_others in self._weighed(present.query, questions):
            alarms.append(of_stranger.stands_out(writers))
            own.append(of_writer)
            named.append(of_first.stands_out(writers))
            others += of_others
        calibration = self.weigher.calibration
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

        def questions(row: int, questioned: Questioned) -> list[Question]:
            return self._questions(questioned, doubtful, row, candidates[row])

        for row, (own, other) in enumerate(self._weighed(doubtful.query, questions)):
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

        def pairs(writers: Sequence[int]) -> list[tuple[int, int, float]]:
            questioned = index.weigher.questioned([own[one] for one in writers])
            questions = {
                (one, other): (
                    replace(writing, left_out=index.rows_of(own[one])),
                    claim(one, other),
                )
                for one, writing in zip(writers, questioned, strict=True)
                for other in near(one)
            }
            weights = index.weigher.weigh_all(list(questions.values()))
            return [
                (*pair, weight.log10_lr or 0)
                for pair, weight in zip(questions, weights, strict=True)
                if weight.stands_out(len(own) - 1)
            ]

        return self._by_batch(pairs, np.flatnonzero((cosines > NEAR).any(axis=1)))

    def _weighed(
        self, queries: Integers, questions_of: Callable[[int, Questioned], list[Question]]
    ) -> list[Sequence[Weight]]:
        """For each of these tested pages, the weights of the questions that its row gives."""

        def weights(rows: Sequence[int]) -> list[Sequence[Weight]]:
            asked = list(map(questions_of, rows, self._questioned(queries[rows])))
            weighed = self.weigher.weigh_all([one for some in asked for one in some])
            return in_batches(weighed, len(asked[0]))

        return self._by_batch(weights, np.arange(len(queries)))

    def _by_batch(
        self, work: Callable[[Sequence[int]], list[Found]], rows: Integers
    ) -> list[Found]:
        found: list[Found] = []
        for some in in_parallel(work, in_batches(rows.tolist(), BATCH)):
            self.tick()
            found += some
        return found

    def _questioned(self, queries: Integers) -> list[Questioned]:
        pages = self.pages[queries]
        questioned = self.weigher.questioned(pages[:, None])
        traits = self.index.reference.traits_of(pages)
        return [replace(one, traits=own) for one, own in zip(questioned, traits, strict=True)]

    def _questions(
        self,
        questioned: Questioned,
        trials: Trials,
        row: int,
        writers: Integers,
        absent: bool = False,
    ) -> list[Question]:
        """Whether each of these wrote this row's page, its document or its writer unenrolled."""
        tested, query = self.tested, trials.query[row]
        same = tested.writer_ids if absent else tested.documents
        enrolled = self.searched & (same != same[query])
        scores = np.nan_to_num(trials.page_scores[row], nan=-np.inf)
        claims: list[Claim] = []
        for own in pages_by_writer(tested.grouping, writers):
            known = own[enrolled[own]]
            claims.append(self.index.claim(self.pages[known[np.argsort(-scores[known])]]))
        unenrolled = replace(questioned, left_out=self.index.rows_of(self.pages[~enrolled]))
        return [(unenrolled, claim) for claim in claims]
