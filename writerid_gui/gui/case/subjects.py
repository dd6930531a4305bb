"""The people whose writing is set beside a questioned page: candidates, and suspects."""

import random
from dataclasses import dataclass

from writerid_gui.casework.case import Case, Item, PinnedPair, Suspect
from writerid_gui.evidence.findings import Candidate, Comparison, SearchResult
from writerid_gui.gui.case.loading import PageKey


@dataclass(frozen=True)
class Subject:
    key: str
    name: str
    pages: tuple[PageKey, ...]
    candidate: Candidate | None = None
    suspect: Suspect | None = None
    comparison: Comparison | None = None

    def owns(self, pair: PinnedPair) -> bool:
        if self.candidate:
            return pair.writer_id == self.candidate.writer_id
        return pair.writer_id is None and pair.writer == self.name


def is_blind(item: Item) -> bool:
    return item.line_up is not None and item.line_up.view is None


def candidates(item: Item, result: SearchResult) -> tuple[Subject, ...]:
    """In a line-up they are shuffled and numbered, until the examiner has recorded a view."""
    if not (item.line_up and is_blind(item)):
        return tuple(Subject(str(c.writer_id), c.writer, c.page_ids, c) for c in result.candidates)
    seed = item.line_up.seed
    shuffled = sorted(
        result.candidates, key=lambda c: random.Random(f"{seed} {c.writer_id}").random()
    )
    return tuple(
        Subject(str(c.writer_id), f"Hand {chr(ord('A') + place)}", c.page_ids, c)
        for place, c in enumerate(shuffled)
    )


def suspects(case: Case, item: Item) -> tuple[Subject, ...]:
    results = {run.suspect: run.result for run in case.current_comparisons(item.id)}
    return tuple(
        Subject(suspect.id, suspect.label, suspect.samples, None, suspect, results.get(suspect))
        for suspect in case.suspects
    )


def nearby(
    listed: tuple[Subject, ...], subject: Subject, index: int
) -> list[tuple[Subject, PageKey]]:
    """The subject's page at `index`, then the pages that are the fewest key presses away."""
    here, count = listed.index(subject), len(subject.pages)
    # Examiners go down the list more often than up it, or through a writer's pages.
    steps = [
        (min((place - index) % count, (index - place) % count) * 1.5, subject, page)
        for place, page in enumerate(subject.pages)
    ]
    steps += [
        (abs(place - here - 0.1), other, other.pages[0])
        for place, other in enumerate(listed)
        if place != here and other.pages
    ]
    return [(who, page) for _, who, page in sorted(steps, key=lambda step: step[0])]
