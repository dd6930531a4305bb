"""Enrolled pages, read again from their originals."""

from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.scans import read_page
from writerid_gui.store.collection import Collection


def known_sample(collection: Collection, page_id: int) -> Sample:
    """An enrolled page, prepared as it was when enrolled."""
    known = collection.page(page_id)
    page = read_page(collection.original(known.sha256), known.number)
    return prepare(page, known.adjustments, known.traits)
