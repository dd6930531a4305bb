"""Whether a recorded result can be computed again, and whether it must be."""

from enum import StrEnum

from writerid_gui.casework.study import Study, is_withdrawn
from writerid_gui.evidence.findings import BUILT_IN, Basis, Comparison, SearchResult
from writerid_gui.store.collection import Collection

CORRECTED = (
    "A writer whom it lists has since been renamed, or their pages have been reassigned, "
    "withdrawn or described anew."
)


class Obstacle(StrEnum):
    WITHDRAWN = "It was made by a method that has since been withdrawn."
    ABSENT = "The collection that it was made with is not at hand."
    OLDER_COPY = "This copy of the collection is older than the one that it was made with."
    ERASURE = "A writer has since been erased from the collection, and it rested on them too."


def obstacle_to(collection: Collection | None, study: Study) -> Obstacle | None:
    """Why the study cannot be computed again; None if it can."""
    if study.is_withdrawn():
        return Obstacle.WITHDRAWN
    basis = study.weighed_against()
    return obstacle(collection, basis) if basis else None


def obstacle(collection: Collection | None, basis: Basis) -> Obstacle | None:
    """Why a result on that basis cannot be computed again; None if it can."""
    if is_withdrawn(basis):
        return Obstacle.WITHDRAWN
    if basis.collection_id == BUILT_IN:
        return None
    if collection is None or collection.id != basis.collection_id:
        return Obstacle.ABSENT
    if basis.revision > collection.revision:
        return Obstacle.OLDER_COPY
    return Obstacle.ERASURE if collection.erased_since(basis.revision) else None


def overtaken(collection: Collection | None, result: SearchResult | Comparison) -> str:
    """Why a change to the collection bars this result from a report; empty if none does.

    Either way, it may name somebody whom the collection no longer would. Growth is no such change.
    """
    listed = result.everyone_listed() if isinstance(result, SearchResult) else set()
    return _overtaken(collection, result.basis, listed)


def bar_to_reporting(collection: Collection | None, study: Study) -> str:
    """As `overtaken`, for any study. One that names nobody cannot name the wrong person."""
    basis, listed = study.weighed_against(), study.listed_writers()
    return (
        _overtaken(collection, basis, listed) if basis and (listed or study.known_pages()) else ""
    )


def _overtaken(collection: Collection | None, basis: Basis, listed: set[int]) -> str:
    if cause := obstacle(collection, basis):
        return cause if cause is Obstacle.ERASURE else ""
    is_corrected = collection and listed and collection.corrected_since(basis.revision, listed)
    return CORRECTED if is_corrected else ""


def reference_of(collection: Collection | None, basis: Basis) -> Collection | None:
    """What to repeat a result against; None is the built-in reference."""
    return None if basis.collection_id == BUILT_IN else collection


def still_stands(collection: Collection | None, result: SearchResult | Comparison) -> bool:
    """Whether the result is by today's method, and no correction has overtaken it."""
    return not (is_withdrawn(result.basis) or overtaken(collection, result))
