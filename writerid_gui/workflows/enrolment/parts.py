"""Narrowing an enrolled page to the part that its writer wrote."""

from dataclasses import replace
from pathlib import Path

from writerid_gui.errors import WriterIdError
from writerid_gui.ink.preparation import Region
from writerid_gui.scans import Scan
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.editing import Edit
from writerid_gui.workflows.enrolment.analysis import Analysed, PageTask, analyse
from writerid_gui.workflows.enrolment.entries import Entry, Skipped


def read_part(collection: Collection, page: KnownPage, regions: tuple[Region, ...]) -> Analysed:
    """The slow half, which changes nothing. Regions that leave no handwriting are refused."""
    adjustments = replace(page.adjustments, regions=regions)
    entry = Entry(Path(page.file_name), page.writer, page.details, page.number, adjustments)
    scan = Scan(collection.original(page.sha256))
    part = analyse(PageTask(entry, scan, page.number, of_several=False))
    if isinstance(part, Skipped):
        raise WriterIdError(f"{page.label} was left as it is. {part.reason}")
    return part


def replace_by_part(collection: Collection, page: KnownPage, part: Analysed) -> Edit:
    """Withdraw the page and enrol the part, so that earlier results can still be recomputed."""
    if collection.page(page.id) != page:
        raise WriterIdError(f"{page.label} has been changed meanwhile. Mark the part again.")
    withdrawal = editing.withdraw_pages(collection, [page.id])
    try:
        part_id = _enrolled(collection, part)
    except Exception:
        editing.undo(collection, withdrawal)
        raise
    features = part.features
    collection.put_features(part_id, features.version, features.vector, features.details)
    return Edit("Use part of a page", pages={part_id: {"withdrawn": True}, **withdrawal.pages})


def _enrolled(collection: Collection, part: Analysed) -> int:
    (outcome,) = collection.add_pages([part.page])
    if isinstance(outcome, int):
        return outcome
    if not outcome.withdrawn:
        raise WriterIdError(f"That writing is already enrolled under {outcome.writer}.")
    editing.withdraw_pages(collection, [outcome.id], withdrawn=False)
    return outcome.id
