"""What all the screens share: the open collection, the jobs and the commands."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from writerid_gui.gui.shell.actions import Actions
from writerid_gui.gui.shell.jobs import Jobs
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.store.outputs import output_terms

Result = TypeVar("Result")


@dataclass(frozen=True)
class Census:
    revision: int = 0
    writers: int = 0
    pages: int = 0

    @classmethod
    def of(cls, collection: Collection) -> "Census":
        return cls(collection.revision, collection.count_writers(), collection.count_pages())


class Session(QObject):
    opened = Signal()
    """Another collection is open, or none."""
    revised = Signal()
    """The collection's contents have changed."""
    erased = Signal()
    """A writer is gone, and no picture of their writing may stay on the screen."""
    doubted = Signal()
    """A page has come under suspicion of being misfiled, or been vouched for."""
    said = Signal(str)
    """For the status bar."""
    hinted = Signal(str)
    """How to use the tool in hand. It stays in the status bar until the tool is put down."""
    warned = Signal(str, str)
    """For the notice strip, with its look."""
    proposed = Signal(str, str, str, object)
    """The same, with a button's words and what it does."""
    wrote = Signal(Path)
    laboratory_saved = Signal(object)

    def __init__(self, jobs: Jobs, actions: Actions, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs, self.actions = jobs, actions
        self.census = Census()
        self._collection: Collection | None = None

    @property
    def is_open(self) -> bool:
        return self._collection is not None

    @property
    def collection(self) -> Collection:
        assert self._collection is not None
        return self._collection

    @property
    def writable(self) -> bool:
        return self.is_open and not self.collection.read_only

    def use(self, collection: Collection | None, census: Census) -> None:
        previous, self._collection, self.census = self._collection, collection, census
        if previous is not None:
            self.jobs.drop_all()
            self.jobs.retire(previous.close)
        self.opened.emit()

    def export(
        self,
        path: Path,
        write: Callable[[Job], Result],
        then: Callable[[Result], object] = lambda _: None,
    ) -> None:
        """Write a file in a worker, and offer to open it. The Save dialog asked about replacing."""

        def work(job: Job) -> Result:
            with output_terms(overwrite=[path]):
                return write(job)

        def done(result: Result) -> None:
            then(result)
            self.wrote.emit(path)

        self.jobs.start(f"export {path}", work, done, doing=f"Writing {path.name}")

    def recount(self) -> None:
        """Call after anything that may have changed the collection."""
        if not self.is_open:
            return
        collection = self.collection

        def count(job: Job) -> Census:
            return Census.of(collection)

        self.jobs.start("census", count, self._counted)

    def _counted(self, census: Census) -> None:
        if census != self.census:
            self.census = census
            self.revised.emit()
