"""Rank a collection's writers against a questioned page."""

import numpy as np

from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.chance import FALSE_ALARM_RATE
from writerid_gui.evidence.findings import Candidate, EnrolledCopy, SearchResult
from writerid_gui.evidence.wording import search_finding
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.workflows import scoring
from writerid_gui.workflows.calibrating import difference, ratio_note
from writerid_gui.workflows.index import Index, open_index


def search(
    collection: Collection,
    sample: Sample,
    *,
    top: int = 10,
    method: str = DEFAULT_METHOD,
    revision: int | None = None,
    journal: bool = True,
    job: Job | None = None,
) -> SearchResult:
    """The `top` likeliest writers. With a `revision`, as the collection then stood.

    If the page is itself enrolled, the search runs as if it never had been.
    """
    if top < 1:
        raise WriterIdError(f"top must be at least 1, not {top}.")
    job = job or Job()
    whole = index = open_index(collection, method, revision, job)
    revision = whole.population.revision
    scored = scoring.score_either_way_up(whole, sample)
    copies = scoring.enrolled_copies(collection, whole, scored)
    copy_ids, copy_writers = whole.population.page_ids[copies], whole.population.writer_ids[copies]
    if len(copies):
        index = open_index(collection, method, revision, job, frozenset(copy_ids.tolist()))
        scored = scoring.score(index, scored.sample)
    candidates, note = _candidates(collection, index, scored, top, job)

    writers, by_chance = len(scored.raw), index.evidence.chance
    standing = by_chance and int(by_chance.stands_out(scored.standard(scored.raw), writers).sum())
    stands_out = None if standing is None else bool(standing)
    copy_names = collection.writer_names(copy_writers, revision)
    result = SearchResult(
        questioned=scored.sample.examined,
        basis=index.population.basis(collection, writers),
        candidates=candidates,
        stands_out=stands_out,
        false_alarm_rate=FALSE_ALARM_RATE,
        finding=search_finding(
            candidates[0].writer, stands_out, writers, max(0, (standing or 0) - 1)
        ),
        ratio_note=note,
        enrolled_copies=tuple(
            map(EnrolledCopy, copy_ids.tolist(), copy_writers.tolist(), copy_names)
        ),
        warnings=sample.handwriting.preparation.warnings,
    )
    if journal:
        shown = [candidate.writer_id for candidate in candidates]
        version = result.basis.method_version
        collection.log_search(
            "search", sample.page.sha256, sample.page.number, version, revision, shown
        )
    return result


def _candidates(
    collection: Collection, index: Index, scored: scoring.Scored, top: int, job: Job
) -> tuple[tuple[Candidate, ...], str]:
    population, grouping = index.population, index.gallery.grouping
    best = np.argsort(-scored.raw, kind="stable")[:top]
    scores = scored.standard(scored.raw[best].astype(np.float64))
    names = collection.writer_names(grouping.ids[best], population.revision)
    parts = scoring.parts_of(index.gallery, scored, best, scores)
    by_chance = index.evidence.chance
    expected = by_chance.expected(scores, len(scored.raw)) if by_chance else None
    all_pages, starts = grouping.pages_of(best)
    letters = np.add.reduceat(population.letters(all_pages), starts)
    candidates, notes = [], []
    for place, pages in enumerate(np.split(all_pages, starts[1:])):
        across = difference(scored.sample.traits, [population.record(page)[1] for page in pages])
        calibration = index.calibration(collection, across, job)
        notes.append(ratio_note(index.evidence, calibration, across))
        alike_first = pages[np.argsort(-scored.pages[pages], kind="stable")]
        candidates.append(
            Candidate(
                rank=place + 1,
                writer=names[place],
                writer_id=int(grouping.ids[best[place]]),
                score=round(float(scores[place]), 4),
                parts=parts[place],
                expected_by_chance=None if expected is None else float(f"{expected[place]:.4g}"),
                log10_lr=scoring.log10_lr(
                    calibration, scored.sample, scores[place], letters[place]
                ),
                page_ids=tuple(population.page_ids[alike_first].tolist()),
            )
        )
    return tuple(candidates), " ".join(dict.fromkeys(notes))
