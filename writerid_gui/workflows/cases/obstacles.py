"""Whether a recorded result can be computed again, and whether it must be."""

from enum import StrEnum

from writerid_gui.casework.table import is_withdrawn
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


def obstacle(collection: Collection | None, basis: Basis) -> Obstacle | None:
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
    if cause := obstacle(collection, result.basis):
        return cause if cause is Obstacle.ERASURE else ""
    if not (collection and isinstance(result, SearchResult)):
        return ""
    return CORRECTED * collection.corrected_since(result.basis.revision, result.everyone_listed())


def reference_of(collection: Collection | None, basis: Basis) -> Collection | None:
    """What to repeat a result against; None is the built-in reference."""
    return None if basis.collection_id == BUILT_IN else collection


def still_stands(collection: Collection | None, result: SearchResult | Comparison) -> bool:
    return not (is_withdrawn(result.basis) or overtaken(collection, result))
