"""Whether a recorded result can be computed again, to be verified or to be explained."""

from enum import StrEnum

from writerid_gui.casework.table import is_withdrawn
from writerid_gui.evidence.findings import BUILT_IN, Basis
from writerid_gui.store.collection import Collection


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


def reference_of(collection: Collection | None, basis: Basis) -> Collection | None:
    """What to repeat a result against; None is the built-in reference."""
    return None if basis.collection_id == BUILT_IN else collection
