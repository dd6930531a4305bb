"""Opening, creating and closing collections and cases. A failure leaves the open work as it was."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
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
from writerid_gui.gui.widgets.dialogs import CASES, Dialog, ask_destination, ask_file, ask_folder
from writerid_gui.gui.widgets.settings import add_recent, recent, stored_text
from writerid_gui.jobs import Job
from writerid_gui.store.case_file import SUFFIX, CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.outputs import output_terms
from writerid_gui.workflows.cases import casework
from writerid_gui.workflows.enrolment.demo import examples, open_demo
from writerid_gui.workflows.index import refresh


@dataclass(frozen=True)
class _Opened:
    collection: Collection | None
    census: Census
    file: CaseFile | None = None


class Opener(QObject):
    arrived = Signal(object)
    """Something was opened; with the questioned files that should now be added."""

    def __init__(self, model: CaseModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._session, self._parent = model, model.session, parent
        bind = model.session.actions.bind
        bind("find_collection", self._ask_for_collection, self._lacks_collection)
        bind("save_case", self._save, lambda: model.file and model.case.items)
        bind("save_case_as", self._ask_where, lambda: model.file and model.case.items)
        bind("start", partial(self.leaving, self.close), lambda: model.is_open)

    def _lacks_collection(self) -> object:
        model = self._model
        may_have_one = model.case.collection_id or model.rearrangeable
        return may_have_one and not model.collection

    def ask_new_collection(self) -> None:
        def create(path: Path) -> None:
            self._load(lambda job: _with_census(Collection.create(path)))

        ask_destination(self._parent, "Name the new collection's folder", create, "Known writers")

    def ask_collection(self) -> None:
        ask_folder(self._parent, "Open a collection", self.open)

    def ask_case(self) -> None:
        folder = next((path.parent for path in recent("cases")), None)
        ask_file(self._parent, "Open a case", self.open, CASES, folder)

    def open(self, path: Path, questioned: tuple[Path, ...] = ()) -> None:
        if not (path.is_file() or path.suffix == SUFFIX):
            self._load(lambda job: _with_census(Collection.open(path)), questioned)
        elif not (self._model.file and self._model.file.path == path.resolve()):
            here = [self._session.collection.path] if self._session.is_open else []
            self._load(lambda job: _case_and_collection(path, here), questioned)

    def open_demo(self, *, search: bool = False) -> None:
        first = (examples()[0].paths[0],) if search else ()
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

    def _ask_for_collection(self) -> None:
        ask_folder(self._parent, "Choose the case's collection", self._attach)

    def _attach(self, folder: Path) -> None:
        """Give the open case its collection, which has moved, or its first."""
        case = self._model.case

        def work(job: Job) -> _Opened:
            if not case.collection_id:
                return _with_census(Collection.open(folder))
            if not (found := casework.find_collection(case, [folder])):
                raise StoreError(f"{folder} is not the collection that this case was worked with.")
            return _with_census(found)

        def done(opened: _Opened) -> None:
            assert opened.collection
            self._use_collection(opened.collection, opened.census)
            attached = casework.with_collection(self._model.case, self._session.collection)
            if self._model.editable:
                self._model.record(attached.noting("Collection", case.collection_path, str(folder)))
            self._model.changed.emit()
            self.arrived.emit(())

        self._session.jobs.start("open", work, done, doing="Opening", failed=self._failed)

    def _load(
        self,
        work: Callable[[Job], _Opened],
        questioned: tuple[Path, ...] = (),
        doing: str = "Opening",
    ) -> None:
        done = partial(self._use, questioned)
        self.leaving(
            lambda: self._session.jobs.start("open", work, done, doing=doing, failed=self._failed)
        )

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, CancelledError):
            self._session.warned.emit(describe(error), "error")

    def _use(self, questioned: tuple[Path, ...], opened: _Opened) -> None:
        model, session, file = self._model, self._session, opened.file
        enrolling = session.jobs.running(LANE)
        model.save_now()
        model.use(None, Case())
        if opened.collection:
            self._use_collection(opened.collection, opened.census)
        if file:
            case = file.case
            model.use(
                file,
                casework.with_collection(case, session.collection) if opened.collection else case,
            )
            model.list_as_recent()
        else:
            model.use(None, self._blank_case())
        self.arrived.emit(questioned)
        if enrolling and not session.jobs.running(LANE):
            advice = "Enrolment into the other collection was stopped. Repeat it there to go on."
            session.warned.emit(advice, "caution")

    def _use_collection(self, collection: Collection, census: Census) -> None:
        session = self._session
        add_recent("collections", collection.path, collection.path.name)
        held = session.is_open and (session.collection.path, session.collection.id)
        if held == (collection.path, collection.id):
            # Opening a case must not stop an enrolment into the same collection.
            collection.close()
            session.recount()
            return
        session.use(collection, census)
        if census.pages:
            session.jobs.start(
                "index",
                lambda job: refresh(collection, job=job),
                doing="Preparing the collection",
                failed=lambda error: None,
            )

    def _blank_case(self) -> Case:
        collection = self._session.collection if self._session.is_open else None
        return casework.new_case(collection, examiner=stored_text("examiner"))

    def new_case(self) -> None:
        """On the open collection or, if there is none, on the built-in reference."""

        def begin() -> None:
            self._model.use(None, self._blank_case())
            self.arrived.emit(())

        self.leaving(begin)

    def close(self) -> None:
        self._model.use(None, None)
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
        ask_destination(self._parent, "Save the case", self._save_as, name, CASES)

    def _save_as(self, path: Path) -> None:
        file, case, collection = self._model.file, self._model.snapshot(), self._model.collection
        assert file
        former = file.path if file.path and _is_autosave(file.path) else None

        def move() -> None:
            with output_terms(overwrite=[path]):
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


def _case_and_collection(path: Path, others: list[Path]) -> _Opened:
    with ExitStack() as on_failure:
        file = on_failure.enter_context(CaseFile.open(path))
        folders = [*others, *casework.usual_folders(file.case, path)]
        collection = casework.find_collection(file.case, folders)
        on_failure.pop_all()
    return _with_census(collection, file) if collection else _Opened(None, Census(), file)
