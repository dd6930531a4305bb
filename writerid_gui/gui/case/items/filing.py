"""Commands that bring pages into a case and say whose they are."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from writerid_gui.casework import items, suspects
from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import CasePage, Exemplar, Suspect
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.intake import Intake, Source
from writerid_gui.gui.case.model import READ_ONLY
from writerid_gui.gui.widgets.dialogs import Dialog, ask_files, ask_text
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import form
from writerid_gui.paths import readable
from writerid_gui.store.known import ACQUISITIONS
from writerid_gui.workflows.enrolment.demo import QUESTIONED

_QUESTIONED, _NEW_SUSPECT = "Questioned pages", "Exemplars of a new suspect"


class FilingCommands(QObject):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._exam, self._model, self._parent = desk.exam, desk.model, parent
        self._intake = Intake(desk.model, parent)
        exam, bind = desk.exam, desk.session.actions.bind

        def open_() -> bool:
            return parent.isVisible() and desk.model.rearrangeable

        def suspect() -> object:
            return open_() and self._suspect

        bind("add_item", self._ask_items, open_)
        bind("remove_item", self._remove_item, lambda: open_() and exam.item)
        bind("add_suspect", self._ask_suspect, lambda: open_() and not exam.blind)
        bind("add_samples", self._ask_exemplars, suspect)
        bind("rename_suspect", self._ask_name, suspect)
        bind("remove_suspect", self._remove_suspect, suspect)

    def receive(self, paths: Sequence[Path], image: QImage | None) -> None:
        """A page dropped among candidates is searched at once. Elsewhere, ask whose it is."""
        sources: list[Source] = [*paths] if paths or image is None else [image]
        exam, case = self._exam, self._model.case
        if not self._model.rearrangeable:
            blind = "A blind copy keeps the examiner's items and exemplars."
            self._model.session.warned.emit(blind if self._model.editable else READ_ONLY, "caution")
        elif paths and all(path.is_dir() for path in paths):
            for folder in paths:
                self.add_suspect([folder], readable(folder.name))
        elif case.items and (exam.one_to_one or (case.suspects and not exam.shows_pages)):
            self._ask_whose(sources)
        else:
            self.add_items(sources)

    def add_to(self, owner_id: str, sources: Sequence[Source]) -> None:
        """To that suspect or to that item's exhibit or, with no id, as questioned items."""
        if not owner_id:
            self.add_items(sources)
            return
        is_item = any(item.id == owner_id for item in self._model.case.items)
        edit = _with_pages_of_exhibit if is_item else suspects.with_exemplars
        self._intake.take(sources, self._model.applying(edit, owner_id))

    def add_items(self, sources: Sequence[Source], mode: str = "") -> None:
        """`mode` is the view to show them in, if not the usual one."""
        self._intake.take(sources, partial(self._add_items, mode))

    def add_suspect(self, sources: Sequence[Source], name: str = "") -> None:
        """With no name, it is asked for."""
        ask = partial(self._ask_who, _folder_name(sources))
        self._intake.take(sources, partial(self._add_suspect, name, "", False) if name else ask)

    @property
    def _suspect(self) -> Suspect | None:
        """The one who is selected, in the sidebar or on the contact sheet."""
        subject = self._exam.subject
        if self._exam.blind or (self._exam.shows_pages and not (subject and subject.cell)):
            return None
        listed, wanted = self._model.case.suspects, self._model.view().get("subject")
        return next((one for one in listed if one.id == wanted), listed[0] if listed else None)

    def _ask_whose(self, sources: list[Source]) -> None:
        choices: dict[str, Callable[[Sequence[Source]], None]] = {_NEW_SUSPECT: self.add_suspect}
        for one in self._model.case.suspects:
            choices[f"Exemplars of {one.name}"] = partial(self.add_to, one.id)
        choices[_QUESTIONED] = self.add_items
        kind = Choice(list(choices))
        Dialog(
            self._parent,
            "Add to the case",
            "Whose writing is this?",
            form({"Add as": kind}),
            verb="Add",
            then=lambda: choices[kind.currentText()](sources),
        ).open()

    def _ask_items(self) -> None:
        collection = self._model.collection
        examples = QUESTIONED if collection and collection.synthetic else None
        ask_files(self._parent, "Add questioned pages", self.add_items, folder=examples)

    def _add_items(self, wanted: str, pages: list[CasePage]) -> None:
        exam, model = self._exam, self._model
        case = items.with_items(model.case, pages)
        if exam.item is None:
            usual = model.view().get("job", "compare" if model.collection else "items")
        else:
            usual = "compare" if exam.view.step in ("conclude", "report") else exam.mode
        if (view := exam.views.get(wanted or usual)) and view.topic:
            case = items.ask(case, [item.id for item in case.items[-len(pages) :]], view.topic)
        model.remember(item=case.items[-len(pages)].id, mode=wanted or usual)
        self._model.edit(case)

    def _remove_item(self) -> None:
        if (item := self._exam.item) and self._model.apply(items.remove_item, item.id):
            self._model.session.said.emit(f"Removed {item.id}. Edit > Undo brings it back.")

    def _ask_suspect(self) -> None:
        ask_files(self._parent, "The suspect's exemplars", self.add_suspect)

    def _ask_who(self, guess: str, pages: list[CasePage]) -> None:
        taken = [suspect.label for suspect in self._model.case.suspects]
        name = QLineEdit(guess if guess and guess not in taken else f"Suspect {len(taken) + 1}")
        name.selectAll()
        kinds = "", *ACQUISITIONS
        how = Choice([kind.capitalize() or "Not recorded" for kind in kinds])
        found = QCheckBox("A search of a collection, outside this case, led to this person")
        dialog = Dialog(
            self._parent,
            "Whose exemplars are these?",
            "They are kept in this case only, and are not enrolled.",
            form({"Name or label": name, "Obtained": how}),
            found,
            verb="Add the suspect",
            then=lambda: self._add_suspect(
                name.text(), kinds[how.currentIndex()], found.isChecked(), pages
            ),
        )
        dialog.require(name)
        dialog.open()

    def _add_suspect(self, name: str, acquisition: str, found: bool, pages: list[CasePage]) -> None:
        exemplars = [Exemplar("", page, acquisition=acquisition) for page in pages]
        if self._model.apply(suspects.with_suspect, name, exemplars, found_by_search=found):
            self._exam.show_suspect(self._model.case.suspects[-1].id)

    def _ask_exemplars(self) -> None:
        if suspect := self._suspect:
            title = f"More exemplars of {suspect.label}"
            ask_files(self._parent, title, partial(self.add_to, suspect.id))

    def _ask_name(self) -> None:
        if suspect := self._suspect:
            ask_text(
                self._parent,
                f"Rename {suspect.id}",
                "The history keeps the old name.",
                "Name or label",
                self._model.applying(suspects.rename_suspect, suspect.id),
                verb="Rename",
                text=suspect.label,
            )

    def _remove_suspect(self) -> None:
        if (suspect := self._suspect) and self._model.apply(suspects.remove_suspect, suspect.id):
            self._model.session.said.emit(f"Removed {suspect.name}. Edit > Undo brings them back.")


def _with_pages_of_exhibit(case: Case, item_id: str, pages: Iterable[CasePage]) -> Case:
    added = items.with_items(case, pages)
    return suspects.add_to_exhibit(added, item_id, [i.id for i in added.items[len(case.items) :]])


def _folder_name(sources: Sequence[Source]) -> str:
    """Of the one folder that holds them all, unless it is one such as Desktop or Downloads."""
    folders = {source.parent if isinstance(source, Path) else None for source in sources}
    common = {Path(QStandardPaths.writableLocation(one)) for one in QStandardPaths.StandardLocation}
    folder = folders.pop() if len(folders) == 1 else None
    return readable(folder.name) if folder and folder not in common else ""
