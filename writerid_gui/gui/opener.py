"""Opening, creating and closing collections and cases. A failure leaves the open work as it was."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from writerid_gui.casework.case import Case
from writerid_gui.errors import CancelledError, StoreError
from writerid_gui.gui.case.intake import autosave_folder
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.collection.enrolling import LANE
from writerid_gui.gui.session import Census
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.dialogs import Dialog, ask_destination, ask_file, ask_folder
from writerid_gui.gui.widgets.settings import add_recent, recent, stored_text
from writerid_gui.jobs import Job
from writerid_gui.store.case_file import SUFFIX, CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.enrolment.demo import open_demo, questioned_pages
from writerid_gui.workflows.index import refresh

_CASES = f"Cases (*{SUFFIX});;All files (*)"


@dataclass(frozen=True)
class _Opened:
    collection: Collection
    census: Census
    file: CaseFile | None = None


class _CollectionMissing(StoreError):
    pass


class Opener(QObject):
    arrived = Signal(object)
    """Something was opened; with the questioned files that should now be added."""

    def __init__(self, model: CaseModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._session, self._parent = model, model.session, parent
        session, bind = model.session, model.session.actions.bind
        bind("new_case", partial(self.leaving, self._new_case), lambda: session.is_open)
        bind("save_case", self._save, lambda: model.file and model.case.items)
        bind("save_case_as", self._ask_where, lambda: model.file and model.case.items)
        bind("start", partial(self.leaving, self.close), lambda: session.is_open)

    def ask_new_collection(self) -> None:
        def create(path: Path) -> None:
            self._load(lambda job: _with_census(Collection.create(path)))

        ask_destination(self._parent, "Name the new collection's folder", create, "Known writers")

    def ask_collection(self) -> None:
        ask_folder(self._parent, "Open a collection", self.open)

    def ask_case(self) -> None:
        folder = next((path.parent for path in recent("cases")), None)
        ask_file(self._parent, "Open a case", self.open, _CASES, folder)

    def open(self, path: Path, questioned: tuple[Path, ...] = ()) -> None:
        if not (path.is_file() or path.suffix == SUFFIX):
            self._load(lambda job: _with_census(Collection.open(path)), questioned)
        elif not (self._model.file and self._model.file.path == path.resolve()):
            self._open_case(path, None, questioned)

    def open_demo(self, *, search: bool = False) -> None:
        first = (questioned_pages()[0].path,) if search else ()
        self._load(
            lambda job: _with_census(open_demo(job).collection), first, "Setting up the demo"
        )

    def leaving(self, then: Callable[[], object]) -> None:
        """Go on only once the case is saved, or the examiner accepts losing the last changes."""
        if not self._model.save_now():
            advice = f"{self._model.unsaved}\n\nTo keep them, cancel and use File > Save case as."
            Dialog(
                self._parent,
                "Your latest changes are not saved",
                advice,
                verb="Discard the changes",
                then=then,
            ).open()
        else:
            then()

    def _open_case(self, path: Path, folder: Path | None, questioned: tuple[Path, ...]) -> None:
        def failed(error: Exception) -> None:
            if not isinstance(error, _CollectionMissing):
                self._failed(error)
                return
            title, retry = (
                "Find the case's collection",
                partial(self._open_case, path, questioned=questioned),
            )
            Dialog(
                self._parent,
                title,
                str(error),
                verb="Find it…",
                then=lambda: ask_folder(self._parent, title, retry),
            ).open()

        here = [self._session.collection.path] if self._session.is_open else []
        self._load(lambda job: _case_and_collection(path, folder, here), questioned, failed=failed)

    def _load(
        self,
        work: Callable[[Job], _Opened],
        questioned: tuple[Path, ...] = (),
        doing: str = "Opening",
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        done = partial(self._use, questioned)
        self.leaving(
            lambda: self._session.jobs.start(
                "open", work, done, doing=doing, failed=failed or self._failed
            )
        )

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, CancelledError):
            self._session.warned.emit(describe(error), "error")

    def _use(self, questioned: tuple[Path, ...], opened: _Opened) -> None:
        collection, file, session = opened.collection, opened.file, self._session
        enrolling = session.jobs.running(LANE)
        self._model.save_now()
        self._model.use(None, Case())
        if session.is_open and (session.collection.path, session.collection.id) == (
            collection.path,
            collection.id,
        ):
            # Opening a case must not stop an enrolment into the same collection.
            collection.close()
            session.recount()
        else:
            session.use(collection, opened.census)
            if opened.census.pages:
                session.jobs.start(
                    "index",
                    lambda job: refresh(collection, job=job),
                    doing="Preparing the collection",
                    failed=lambda error: None,
                )
        add_recent("collections", collection.path, collection.path.name)
        if file:
            self._model.use(file, replace(file.case, collection_path=str(collection.path)))
            self._model.list_as_recent()
        else:
            self._model.use(None, self._blank_case())
        self.arrived.emit(questioned)
        if enrolling and not session.jobs.running(LANE):
            advice = "Enrolment into the other collection was stopped. Repeat it there to go on."
            session.warned.emit(advice, "caution")

    def _blank_case(self) -> Case:
        return casework.new_case(self._session.collection, examiner=stored_text("examiner"))

    def _new_case(self) -> None:
        self._model.use(None, self._blank_case())
        self.arrived.emit(())

    def close(self) -> None:
        self._model.use(None, Case())
        self._session.use(None, Census())

    def _save(self) -> None:
        file = self._model.file
        if file and file.path and not file.read_only and not _is_autosave(file.path):
            if self._model.save_now():
                self._session.said.emit(f"Saved {file.path}")
        else:
            self._ask_where()

    def _ask_where(self) -> None:
        name = f"{self._model.case.number or 'Case'}{SUFFIX}"
        ask_destination(self._parent, "Save the case", self._save_as, name, _CASES)

    def _save_as(self, path: Path) -> None:
        file, case, collection = self._model.file, self._model.snapshot(), self._session.collection
        assert file
        former = file.path if file.path and _is_autosave(file.path) else None

        def move() -> None:
            file.save_as(path, case)
            casework.register(collection, file)
            if former and former != file.path:
                former.unlink()  # No forgotten copy of the handwriting stays behind.

        def moved(_: None) -> None:
            self._model.list_as_recent(replacing=former)
            self._session.said.emit(f"Saved {path}")
            self._model.record(self._model.case)

        self._session.jobs.write(move, moved)


def _is_autosave(path: Path) -> bool:
    return path.parent == autosave_folder().resolve()


def _with_census(collection: Collection, file: CaseFile | None = None) -> _Opened:
    return _Opened(collection, Census.of(collection), file)


def _case_and_collection(path: Path, chosen: Path | None, others: list[Path]) -> _Opened:
    with ExitStack() as on_failure:
        file = on_failure.enter_context(CaseFile.open(path))
        recorded = Path(file.case.collection_path)
        for folder in [chosen] if chosen else [*others, recorded, path.parent / recorded.name]:
            if Collection.exists(folder):
                collection = Collection.open(folder)
                if collection.id == file.case.collection_id:
                    on_failure.pop_all()
                    return _with_census(collection, file)
                collection.close()
        where = f"is not the one at {chosen}" if chosen else f"is no longer at {recorded}"
        raise _CollectionMissing(f"The collection that this case was worked with {where}.")
