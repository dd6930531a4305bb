"""The demo: a small collection of synthetic writers, and pages to search it with."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import msgspec

from writerid_gui.jobs import Job
from writerid_gui.resources import RESOURCES
from writerid_gui.store.collection import Collection
from writerid_gui.store.folders import user_folder
from writerid_gui.workflows.enrolment.enrol import enrol
from writerid_gui.workflows.enrolment.planning import plan_enrolment

_SHIPPED = RESOURCES / "demo"


@dataclass(frozen=True)
class DemoPage:
    file: str
    description: str
    writer: str | None
    """The true writer, or None for somebody who is not enrolled."""

    @property
    def path(self) -> Path:
        return _SHIPPED / "questioned" / self.file


@dataclass(frozen=True)
class Demo:
    collection: Collection
    """Open; the caller closes it."""
    questioned: tuple[DemoPage, ...]
    """The clear match first."""


def questioned_pages() -> tuple[DemoPage, ...]:
    listing = (_SHIPPED / "questioned.json").read_bytes()
    return msgspec.json.decode(listing, type=tuple[DemoPage, ...])


def open_demo(job: Job | None = None, folder: Path | None = None) -> Demo:
    """Opens the demo collection, by default in the user's folder, enrolling what it lacks."""
    folder = folder or user_folder() / "Synthetic demo"
    entries = plan_enrolment([_SHIPPED / "known"]).entries
    with ExitStack() as on_failure:
        collection = Collection.create(folder, synthetic=True, exist_ok=True)
        on_failure.enter_context(collection)
        page_ids, _ = collection.membership()
        if len(page_ids) < len(entries):
            enrol(collection, entries, job=job)
        on_failure.pop_all()
    return Demo(collection, questioned_pages())
