"""Comparisons in bulk, one after another."""

from collections.abc import Sequence

from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Comparison
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.compare import compare as compare_on


def compare(collection: Collection | None, *pages, **options) -> Comparison:  # type: ignore[no-untyped-def]
    if collection is None:
        raise WriterIdError("A comparison needs a collection.")
    return compare_on(collection, *pages, **options)


def compare_all(
    collection: Collection | None,
    questioned: Sequence[Sample],
    suspects: Sequence[Sequence[Sample]],
    *,
    found_by_search: Sequence[Sequence[bool]],
    method: str,
    job: Job,
) -> list[list[Comparison | WriterIdError]]:
    return [
        [
            compare(collection, page, known, found_by_search=found, method=method, job=job)
            for known, found in zip(suspects, row, strict=True)
        ]
        for page, row in zip(questioned, found_by_search, strict=True)
    ]


def odd_ones_out(samples: Sequence[Sample]) -> list[int]:
    raise WriterIdError("The exemplars cannot be checked.")
