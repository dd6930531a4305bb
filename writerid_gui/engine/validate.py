"""Measure a collection's error rates on its own pages, each kept out of the fit that scores it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.index import Index
from writerid_gui.engine.own_searches import OwnSearches
from writerid_gui.engine.reference import Reference
from writerid_gui.evidence import metrics, trials
from writerid_gui.evidence.traits import same_spelling
from writerid_gui.evidence.trials import TrialPages, Trials
from writerid_gui.evidence.validation import DoubtfulPage, DoubtfulPair, Interval, Validation
from writerid_gui.features.packing import glance
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.copies import LIKENESS
from writerid_gui.matching.sampling import FEWEST_WRITERS, whole_writers
from writerid_gui.notes import Note, NotedError
from writerid_gui.notes import validation as notes

PROTOCOLS = ("leave-one-out", "one-known-page")
MOST_PAGES, MOST_OF_A_WRITER = 2000, 50
VALIDATING = "Validating"

Labels = Callable[[int], tuple[str, str]]
"""A page's file name and recorded date, by its id."""


def validate(index: Index, labels: Labels, protocol: str, seed: int, job: Job) -> Validation:
    """`seed` picks each writer's known page in the one-known-page protocol."""
    reference = index.reference

    def tick() -> None:
        job.step(VALIDATING)

    tick()
    pages = whole_writers(reference.writer_ids, MOST_PAGES, MOST_OF_A_WRITER, favour_several=True)
    matcher, known_pages = reference.method.matcher, reference.known(reference.rows, pages)
    documents = _documents(reference, pages)
    tested = TrialPages(
        matcher.trial(known_pages), matcher.usual_spread, known_pages.writer_ids, documents
    )
    writers = len(tested.grouping.ids)
    if writers < 2 or tested.grouping.counts.max() < 2:
        raise NotedError(notes.TOO_FEW_FOR_RATES())
    one_document = len(np.unique(tested.documents)) == writers
    if one_document:
        tested = replace(tested, documents=np.arange(tested.pages))

    known = trials.one_known_page(tested.writer_ids, seed) if protocol == "one-known-page" else None
    if known is None:
        same = trials.leave_documents_out(tested, tick)
    else:
        # The rest of the known page's document is no independent sample.
        asked = ~np.isin(tested.documents, tested.documents[known])
        same = trials.split(tested, asked, known, tick)
    asked_pages = same.only(~np.isnan(same.own_scores))
    searched = np.ones(tested.pages, np.bool_) if known is None else known
    searches = OwnSearches(index, pages, tested, searched, tick)
    names = reference.names(tested.grouping.ids)

    own, others = asked_pages.own_scores, np.where(asked_pages.own, np.nan, asked_pages.scores)
    ranks = (others >= own[:, None]).sum(axis=1)
    found = metrics.retrieval(
        asked_pages.page_scores, asked_pages.writer[:, None] == tested.grouping.writer_of
    )
    errors = metrics.error_curve(own, different := others[~np.isnan(others)])
    intervals = _intervals(asked_pages, ranks, found.average_precisions, errors.eer_threshold)
    open_set = ratios = None
    if writers >= FEWEST_WRITERS:
        strangers = trials.leave_writers_out(tested, tick, True, searched)
        open_set, of_open_set, ratios = searches.rates(asked_pages, strangers)
        intervals |= of_open_set
    return Validation(
        basis=index.basis(),
        protocol=protocol,
        queries=len(own),
        soft=found.soft,
        hard=found.hard,
        retrieval=found.retrieval,
        map=float(found.average_precisions.mean()),
        writer_ranks=metrics.percent((ranks[:, None] <= np.arange(metrics.TOP)).mean(axis=0)),
        errors=errors,
        distributions=metrics.distributions(own, different),
        intervals=intervals,
        open_set=open_set,
        ratios=None if one_document else ratios,
        doubtful_pages=tuple(
            DoubtfulPage(
                page_id,
                labels(page_id)[0],
                names[tested.grouping.writer_of[query]],
                names[other],
                round(mine, 2),
                round(theirs, 2),
            )
            for query, other, mine, theirs in searches.mislabelled(asked_pages)
            for page_id in [int(reference.page_ids[pages[query]])]
        ),
        doubtful_pairs=tuple(
            DoubtfulPair(names[one], names[other], round(log10_lr, 2))
            for one, other, log10_lr in searches.enrolled_twice()
        ),
        notes=(
            *_counting_notes(tested, asked_pages, len(reference.page_ids), known is not None),
            *_sitting_notes(labels, reference.page_ids[pages], tested, one_document),
        ),
    )


def _documents(reference: Reference, pages: Integers) -> Integers:
    """A number for each page's document. A rescan or a crop joins the one that it shows."""
    writers = reference.writer_ids[pages]
    numbers: dict[tuple[int, str], int] = {}
    named = zip(writers.tolist(), map(same_spelling, map(reference.document, pages)), strict=True)
    as_named = np.array([numbers.setdefault(name, len(numbers)) for name in named])
    vectors = glance(reference.strokes.rows, reference.strokes.row_of[pages])

    def copied(place: int) -> list[int]:
        earlier = np.flatnonzero(
            (writers[:place] == writers[place]) & (as_named[:place] != as_named[place])
        )
        likeness = vectors[earlier] @ vectors[place]
        likeliest = earlier[np.argsort(-likeness)][: (likeness > LIKENESS).sum()]
        if not len(likeliest):
            return []
        return reference.copies(reference.sketch(pages[place]), pages[likeliest])

    documents = as_named.copy()
    for place, copies in enumerate(in_parallel(copied, range(len(pages)))):
        if copies:
            documents[np.isin(documents, documents[np.isin(pages, copies)])] = documents[place]
    return documents


def _intervals(
    asked: Trials, ranks: Integers, precisions: Floats, threshold: float
) -> dict[str, Interval]:
    """The EER's is of the mean of the two error rates at its threshold."""
    weights = metrics.resampling_weights(asked.writer)
    accepted = ((asked.scores >= threshold) & ~asked.own).sum(axis=1) / np.maximum(
        (~np.isnan(asked.scores)).sum(axis=1) - 1, 1
    )
    errors = 50 * (accepted + (asked.own_scores < threshold))
    per_query = {"top1": 100.0 * (ranks == 0), "map": precisions, "eer": errors}
    writers = len(np.unique(asked.writer))
    return {name: metrics.interval(weights @ values, writers) for name, values in per_query.items()}


def _counting_notes(
    tested: TrialPages, asked: Trials, all_pages: int, one_known: bool
) -> list[Note]:
    writers, questioned = len(tested.grouping.ids), len(np.unique(asked.writer))
    said = [notes.PAGES_SEARCHED(pages=len(asked.query), one_known=one_known)]
    if questioned < writers:
        said.append(notes.NEVER_SOUGHT(count=writers - questioned, writers=writers))
    said += [notes.ONLY_IF_REPRESENTED(), notes.HARD_TOP_N()]
    if tested.pages < all_pages:
        said.append(notes.FIXED_SAMPLE(tested=tested.pages, pages=all_pages, writers=writers))
    return said


def _sitting_notes(
    labels: Labels, page_ids: Integers, tested: TrialPages, one_document: bool
) -> list[Note]:
    if one_document:
        return [notes.ONE_SITTING()]
    dated = {
        (writer, labels(page)[1])
        for writer, page in zip(tested.writer_ids.tolist(), page_ids.tolist(), strict=True)
    }
    dates = np.unique([writer for writer, date in dated if date], return_counts=True)[1]
    several, repeated = int((dates > 1).sum()), int((tested.grouping.counts > 1).sum())
    if not several:
        return [notes.PERHAPS_ONE_SITTING()]
    return [notes.SEVERAL_SITTINGS(count=several, writers=repeated)]
