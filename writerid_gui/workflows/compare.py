"""Weigh suspects' samples, against a collection or, where that is None, the built-in reference."""

from collections.abc import Sequence

from writerid_gui.engine.compare import Comparer, Pairing, SuspectSamples
from writerid_gui.engine.consistency import Agreement, agreement
from writerid_gui.engine.methods import DEFAULT_METHOD, method_named
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import CancelledError, WriterIdError
from writerid_gui.evidence.findings import Comparison
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.store.collection import Collection
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.index import index_of


def compare(
    collection: Collection | None,
    questioned: Sample,
    known: Sequence[Sample],
    *,
    found_by_search: bool | None = None,
    verbal_scale: str | None = None,
    method: str = DEFAULT_METHOD,
    revision: int | None = None,
    journal: bool = True,
    job: Job | None = None,
) -> Comparison:
    """The ratio for one suspect. Nothing is enrolled; if they are, the population omits them.

    By default they were `found_by_search` if a search with this page has listed them, and the
    verbal scale is the laboratory's.
    """
    pairing = pair(collection, questioned, known, method, revision, job or Job())
    if found_by_search is None:
        page = questioned.page
        shown = collection.writers_shown(page.sha256, page.number) if collection else set()
        found_by_search = not shown.isdisjoint(pairing.suspect.enrolled_as.tolist())
    return _reported(collection if journal else None, pairing, found_by_search, verbal_scale)


def compare_all(
    collection: Collection | None,
    questioned: Sequence[Sample],
    suspects: Sequence[Sequence[Sample]],
    *,
    found_by_search: Sequence[Sequence[bool]] | None = None,
    verbal_scale: str | None = None,
    method: str = DEFAULT_METHOD,
    journal: bool = True,
    job: Job | None = None,
) -> list[list[Comparison | WriterIdError]]:
    """A row for each questioned page and a column for each suspect, each cell as `compare` would
    give or raise it.
    """
    running = job or Job()
    index = index_of(collection, method, None, running)
    ready = [SuspectSamples.of(index, samples, running) for samples in suspects]
    logged = collection if journal else None

    def row(place: int) -> list[Comparison | WriterIdError]:
        examination = Comparer.of(index, questioned[place], running)
        cells: list[Comparison | WriterIdError] = []
        for column, suspect in enumerate(ready):
            searched = bool(found_by_search and found_by_search[place][column])
            try:
                cells.append(
                    _reported(logged, examination.against(suspect), searched, verbal_scale)
                )
            except CancelledError:
                raise
            except WriterIdError as error:
                cells.append(error)
        return cells

    return list(in_parallel(row, range(len(questioned))))


def check_samples(samples: Sequence[Sample]) -> Agreement:
    """Which of one person's samples are unlike the rest, and which could not be checked."""
    if not samples:
        return Agreement()
    reference = Reference.of_samples(samples, method_named(DEFAULT_METHOD))
    return agreement(reference, reference.page_ids, reference.page_ids, any_kind=True)


def odd_ones_out(samples: Sequence[Sample]) -> list[int]:
    """Which of one person's samples are unlike the rest, in hand or in script.

    Of two that disagree, both are.
    """
    return list(check_samples(samples).odd)


def pair(
    collection: Collection | None,
    questioned: Sample,
    known: Sequence[Sample],
    method: str,
    revision: int | None,
    job: Job,
) -> Pairing:
    """The questioned sample and one suspect's pages, scored in the reference."""
    index = index_of(collection, method, revision, job)
    suspect = SuspectSamples.of(index, known, job)
    return Comparer.of(index, questioned, job).against(suspect)


def _reported(
    logged: Collection | None, pairing: Pairing, found_by_search: bool, verbal_scale: str | None
) -> Comparison:
    result = pairing.comparison(found_by_search, verbal_scale or Laboratory.load().verbal_scale)
    if logged:
        page, basis = result.questioned, result.basis
        versions = basis.method_version, basis.revision
        logged.log_search("compare", page.sha256, page.page, *versions, pairing.suspect.enrolled_as)
    return result
