"""Before enrolling: the files that were found and their guessed writers, to check and correct."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtWidgets import QLayout, QWidget

from writerid_gui.evidence.findings import Traits
from writerid_gui.gui.collection.details import DetailFields, values
from writerid_gui.gui.shell.jobs import Jobs, describe
from writerid_gui.gui.widgets.dialogs import Dialog, ask_text
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import button, form, row
from writerid_gui.gui.widgets.page_canvas import PageCanvas
from writerid_gui.gui.widgets.paged import DISPLAY, ROOT, TOOLTIP, Columns, Index
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.gui.widgets.tables import TableView, TextTable
from writerid_gui.gui.widgets.text import Label, tooltip
from writerid_gui.gui.widgets.theme import colour
from writerid_gui.paths import readable
from writerid_gui.phrases import counted
from writerid_gui.scans import read_page
from writerid_gui.store.known import PageDetails, tidy
from writerid_gui.workflows.enrolment.entries import Entry, Plan, Skipped
from writerid_gui.workflows.enrolment.guessing import Guess

_GUESSES: dict[str, Guess] = {
    "The first sub-folder": "folders",
    "All the sub-folders": "inner-folders",
    "The start of the file’s name": "names",
    "The file’s whole name": "whole-names",
}
_UNNAMED = "Who wrote this?"
_COLOUR = Qt.ItemDataRole.ForegroundRole.value
_EDIT = Qt.ItemDataRole.EditRole.value
_WRITER = 1


def skipped_table(skipped: Sequence[Skipped]) -> TextTable:
    rows = [
        [_short(one.path) + (f", page {one.page}" if one.page else ""), one.reason]
        for one in skipped
    ]
    table = TextTable("Skipped files", ["Skipped", "Why"], rows)
    table.set_widths(260, 0)
    table.setWordWrap(True)
    table.verticalHeader().setDefaultSectionSize(2 * table.fontMetrics().height() + 8)
    return table


def _short(path: Path) -> str:
    return readable(str(Path(path.parent.name, path.name)))


class _Entries(Columns):
    def __init__(self) -> None:
        super().__init__(["File", "Writer", "Details"])
        self.entries: list[Entry] = []
        """The writer is empty where the examiner has yet to say."""
        self.doubts: dict[Path, str] = {}
        self._shared_folders = 0

    def use(self, entries: Sequence[Entry]) -> None:
        self.beginResetModel()
        self.entries = list(entries)
        levels = zip(*(entry.path.parts[:-1] for entry in entries), strict=False)
        shared = list(takewhile(lambda names: len(set(names)) == 1, levels))
        self._shared_folders = max(len(shared) - 1, 0)
        self.endResetModel()

    def change(self, places: Sequence[int], change: Callable[[Entry], Entry]) -> None:
        for place in places:
            self.entries[place] = change(self.entries[place])
        self.dataChanged.emit(self.index(min(places), 0), self.index(max(places), 2))

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.entries)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == _WRITER else flags

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        entry = self.entries[index.row()]
        if role == TOOLTIP:
            doubt = "" if entry.writer else f"\n{self.doubts.get(entry.path, '')}"
            return tooltip(readable(f"{entry.path}{doubt}"))
        if index.column() == _WRITER and not entry.writer and role in (DISPLAY, _COLOUR):
            return _UNNAMED if role == DISPLAY else colour("accent")
        if role not in (DISPLAY, _EDIT):
            return None
        details = ", ".join(filter(None, values(entry.details).values()))
        file = readable(str(Path(*entry.path.parts[self._shared_folders :])))
        return (file, entry.writer, details)[index.column()]

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if name := tidy(value):
            self.change([index.row()], lambda entry: replace(entry, writer=name))
        return bool(name)


class EnrolmentPreview(Dialog):
    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        plan: Plan,
        replan: Callable[[Guess], Plan] | None,
        reread: Callable[[str], Plan] | None,
        enrol: Callable[[list[Entry]], object],
    ) -> None:
        """`replan` is for guessed writers, and `reread` takes another encoding for a CSV."""
        self.model = _Entries()
        self.table = TableView("Files to enrol", self.model)
        self.table.set_widths(0, 170, 170)
        self.table.setEditTriggers(
            TableView.EditTrigger.DoubleClicked
            | TableView.EditTrigger.EditKeyPressed
            | TableView.EditTrigger.AnyKeyPressed
        )
        self.picture = PageCanvas("The selected file")
        self.picture.setFixedWidth(300)
        self.guess = Choice(list(_GUESSES))
        self.guess.setMinimumContentsLength(22)
        self.guess.setAccessibleName("Take the selected files’ writers from")
        self.guess.setPlaceholderText("Take the names from…")
        self.guess.setCurrentIndex(-1)
        self.encoding = button("Letters are wrong…", self._ask_encoding)
        self.doubt, self.notes = Label(wrap=True), Label(wrap=True)
        self.summary = Label(role="heading")
        self.edits = (
            button("Set the writer…", self._ask_writer),
            button("Set details…", self._ask_details),
            button("Leave out", self._leave_out),
        )
        middle = row(self.table, self.picture, grow=self.table)
        self.skipped = skipped_table(())
        super().__init__(
            parent,
            "Check the writers",
            "A page under the wrong name can put the wrong person on a list. Double-click a name "
            "to correct it, or select several rows.",
            row(*self.edits, None, self.guess, self.encoding),
            middle,
            self.skipped,
            self.notes,
            self.summary,
            self.doubt,
            verb="Enrol",
            then=lambda: enrol(self.model.entries),
            grow=middle,
        )
        self._jobs, self._replan, self._reread = jobs, replan, reread
        self.resize(1000, 600)
        self.guess.setVisible(replan is not None)
        self.encoding.setVisible(reread is not None)
        self.guess.activated.connect(self._guess_again)
        self.model.modelReset.connect(self._count)
        self.model.dataChanged.connect(self._count)
        self.table.selectionModel().selectionChanged.connect(self._allow_edits)
        self.table.selectionModel().currentRowChanged.connect(self._show_picture)
        self.finished.connect(lambda: jobs.drop("preview", "replan"))
        self._use(plan)
        self.table.setFocus()

    def _use(self, plan: Plan) -> None:
        """Files with no writer come first, selected, ready to be named together."""
        self.notes.say("\n".join(plan.notes))
        self._show_skipped([one for one in plan.skipped if one.guess is None])
        unnamed = [Entry(one.path, "") for one in plan.unnamed]
        self.model.doubts = {one.path: one.reason for one in plan.unnamed}
        self.model.use([*unnamed, *plan.entries])
        self.table.setCurrentIndex(self.model.index(0, _WRITER))
        if unnamed:
            rows = QItemSelection(self.model.index(0, 0), self.model.index(len(unnamed) - 1, 2))
            self.table.selectionModel().select(
                rows, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )

    def _show_skipped(self, skipped: Sequence[Skipped]) -> None:
        earlier, self.skipped = self.skipped, skipped_table(skipped)
        cast(QLayout, self.layout()).replaceWidget(earlier, self.skipped)
        earlier.setParent(None)
        self.skipped.setMaximumHeight(120)
        self.skipped.setVisible(bool(skipped))

    def _ask_encoding(self) -> None:
        ask_text(
            self,
            "Read the labels in another encoding",
            "Excel saves a plain CSV in the encoding of its computer's language, such as "
            "windows-1250 for Polish or Czech, windows-1251 for Russian, or windows-1253 for "
            "Greek. Corrections made here so far are dropped.",
            "Encoding",
            self._read_again,
            verb="Read again",
        )

    def _read_again(self, encoding: str) -> None:
        if reread := self._reread:
            self._jobs.start(
                "replan",
                lambda job: reread(encoding),
                self._use,
                failed=lambda error: self.doubt.say(describe(error)),
            )

    def _selected(self) -> list[int]:
        return [place for span in self.table.selected_spans() for place in span]

    def _allow_edits(self) -> None:
        for edit in (*self.edits, self.guess):
            edit.setEnabled(self.table.selectionModel().hasSelection())

    def _count(self) -> None:
        entries = self.model.entries
        writers = len({entry.writer for entry in entries})
        unnamed = [entry.path for entry in entries if not entry.writer]
        self.summary.setText(
            f"Name the writer of {counted(len(unnamed), 'file')} to go on"
            if unnamed
            else f"{counted(len(entries), 'file')} by {counted(writers, 'writer')}"
        )
        self.doubt.say(f"{_short(unnamed[0])}: {self.model.doubts[unnamed[0]]}" if unnamed else "")
        self.go.setEnabled(bool(entries) and not unnamed)
        self._allow_edits()

    def _guess_again(self) -> None:
        replan, guess = self._replan, _GUESSES[self.guess.currentText()]
        chosen = {self.model.entries[place].path for place in self._selected()}
        self.guess.setCurrentIndex(-1)
        if replan:
            self._jobs.start("replan", lambda job: replan(guess), partial(self._rename, chosen))

    def _rename(self, chosen: set[Path], plan: Plan) -> None:
        """A doubted guess is used too: the examiner has chosen the rule, and sees the names."""
        writers = {one.path: one.guess or "" for one in plan.unnamed}
        writers |= {entry.path: entry.writer for entry in plan.entries}
        named = {path for path in chosen if writers.get(path)}
        if places := [place for place, one in enumerate(self.model.entries) if one.path in named]:
            self.model.change(places, lambda entry: replace(entry, writer=writers[entry.path]))

    def _ask_writer(self) -> None:
        places = self._selected()
        ask_text(
            self,
            "Set the writer",
            f"{counted(len(places), 'file')} selected.",
            "Writer",
            lambda name: self.model.change(places, lambda entry: replace(entry, writer=tidy(name))),
            verb="Set",
            text=self.model.entries[places[0]].writer,
        )

    def _ask_details(self) -> None:
        places = self._selected()
        fields = DetailFields([self.model.entries[place].details for place in places])

        def described(entry: Entry) -> Entry:
            new = values(entry.details) | fields.changes
            traits = Traits(new["script"], new["style"])
            return replace(
                entry, details=PageDetails(new["document"], new["date"], traits, new["acquisition"])
            )

        advice = f"{counted(len(places), 'file')} selected."
        Dialog(
            self,
            "Page details",
            advice,
            form(fields.labelled),
            verb="Set",
            then=lambda: self.model.change(places, described),
        ).open()

    def _leave_out(self) -> None:
        unwanted = set(self._selected())
        self.model.use([e for place, e in enumerate(self.model.entries) if place not in unwanted])

    def _show_picture(self, index: QModelIndex) -> None:
        if index.isValid():
            entry = self.model.entries[index.row()]
            self._jobs.start(
                "preview",
                lambda job: Sheet.unprepared(
                    Pyramid.of(read_page(entry.path, entry.page or 1).pixels), 0
                ),
                self._paint,
                failed=lambda error: self.picture.show_sheet(None, describe(error)),
            )

    def _paint(self, sheet: Sheet) -> None:
        self.picture.show_sheet(sheet)
        self.picture.show_whole()
