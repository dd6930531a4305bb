"""Build a comparison chart: the chart beside the page, and the look-alikes under it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QToolButton

from writerid_gui.arrays import Point
from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.case import Case
from writerid_gui.casework.chart import QUESTIONED, Chart, Instance, Pointer, Row, Tag
from writerid_gui.casework.chart_columns import columns_of, shown_instances
from writerid_gui.casework.chart_edits import RowAt
from writerid_gui.gui.case.chart.board import Board, Selection
from writerid_gui.gui.case.chart.characters import chart_characters
from writerid_gui.gui.case.chart.chooser import ChartChooser
from writerid_gui.gui.case.chart.controls import field, show_text, tool
from writerid_gui.gui.case.chart.form_finder import FormFinder
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.searchable import reader_of
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.widgets.dialogs import ask_destination
from writerid_gui.gui.widgets.keys import Keys
from writerid_gui.gui.widgets.layout import button, column, frame, row
from writerid_gui.gui.widgets.page_view import Gesture
from writerid_gui.report.chart_layout import Clippings, key
from writerid_gui.report.chart_sheet import clippings_of
from writerid_gui.workflows.cases.chart_export import export_chart
from writerid_gui.workflows.cases.chart_search import ChartSearch

_CUTTING, _SUGGESTING = "chart cuts", "chart suggestions"
_EMPTY = (
    "Press Suggest rows for forms that recur on both sides, or click a word on the page to start "
    "a row of your own."
)
_NO_SUSPECT = "Add a suspect’s exemplars to chart their forms beside the questioned ones."
_TAG_TIPS: dict[Tag, str] = {
    "likeness": "This suspect’s form is like the questioned one  (L)",
    "difference": "This suspect’s form differs from the questioned one  (D)",
}
_TOOL_TIPS: dict[Literal["arrow", "circle"], str] = {
    "arrow": "Drag on an instance, towards the feature  (W)",
    "circle": "Drag on an instance, from the feature outwards  (O)",
}


class ChartPane(Tool):
    gesture, either_page = Gesture.BOX, True

    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__(desk, pages)
        self._clippings: Clippings = {}
        self._being_cut: object = None
        self._cut_from: object = None
        self.finding, self.board = FormFinder(desk, pages), Board()
        self.under = self.finding
        self.chooser = ChartChooser(self.model)
        self.suggest = button("Suggest rows", self._suggest, "primary")
        self.suggest.setToolTip("Add forms that recur on both sides, alike or not  (S)")
        self.characters = button("Digits and capitals", lambda: chart_characters(self.desk))
        self.characters.setToolTip("A new chart of those that stand apart from their neighbours")
        self.export = button("Export…", self._export)
        self.export.setToolTip("This chart alone, as a landscape PDF or a PNG  (E)")
        self.name = field("Form", 40, partial(self._typed, edits.name_row))
        self.name.setMaximumWidth(84)
        self.caption = field("Caption", 400, partial(self._typed, edits.caption_row))
        self.tags: dict[Tag, QToolButton] = {
            tag: tool(tag.capitalize(), partial(self._tag, tag), tip, checkable=True)
            for tag, tip in _TAG_TIPS.items()
        }
        self.tools = {
            kind: tool(kind.capitalize(), partial(self._take, kind), tip, checkable=True)
            for kind, tip in _TOOL_TIPS.items()
        }
        self.clear = tool(
            "Clear", partial(self._point, None), "Remove this one’s arrows and circles"
        )
        self.remove = tool("Remove", self._remove, "The selected instance, or else row  (Delete)")
        self._arrange()
        self._connect()

    @property
    def chart(self) -> Chart:
        return self.model.case.charting.charts[self.chooser.place]

    @property
    def at(self) -> RowAt | None:
        now = self.board.selection
        return (
            RowAt(self.chooser.place, now.row) if now and now.row < len(self.chart.rows) else None
        )

    def refresh(self) -> None:
        self.desk.searchable.keep_up()
        self.chooser.refresh()
        case, chart, at = self.model.case, self.chart, self.at
        columns = columns_of(case, chart)
        self._show_board()
        self.finding.refresh(at)
        editable = self.model.editable
        row_editable = editable and at is not None
        self.suggest.setEnabled(editable and len(columns) > 1 and self.desk.searchable.is_ready)
        self.characters.setEnabled(editable)
        self.export.setEnabled(bool(shown_instances(chart, columns)))
        now, selected = self.board.selection, at.of(case) if at else Row()
        for line, text in ((self.name, selected.name), (self.caption, selected.caption)):
            line.setEnabled(row_editable)
            show_text(line, text)
        for tag, pressed in self.tags.items():
            pressed.setEnabled(bool(row_editable and now and now.column not in ("", QUESTIONED)))
            pressed.setChecked(bool(now and selected.tags.get(now.column) == tag))
        for kind, pressed in self.tools.items():
            pressed.setEnabled(editable)
            pressed.setChecked(self.board.tool == kind)
        self.clear.setEnabled(
            bool(editable and (instance := self._instance()) and instance.pointers)
        )
        self.remove.setEnabled(row_editable)

    def zoom(self, factor: float) -> None:
        (self.board if self.board.hasFocus() else self.pages).zoom(factor)

    def fit(self) -> None:
        self.board.fit()
        self.pages.fit()

    def showEvent(self, event: QShowEvent) -> None:
        self.desk.searchable.loader.retry()
        super().showEvent(event)

    def clicked(self, side: int, point: Point) -> None:
        self.finding.pick_word(self.pages.ids[side], point)

    def drawn(self, side: int, outline: tuple[Point, ...]) -> None:
        self.finding.pick_box(self.pages.ids[side], outline)

    def _arrange(self) -> None:
        top = row(self.chooser, None, self.characters, self.suggest, self.export, margins=(6, 3))
        marking = *self.tags.values(), *self.tools.values(), self.clear, self.remove
        foot = row(self.name, self.caption, *marking, margins=(6, 4), gap=3, grow=self.caption)
        parts = frame(top, "bar"), self.board, frame(foot, "panel")
        self.setLayout(column(*parts, gap=0, grow=self.board))
        self.setFocusProxy(self.board)

    def _connect(self) -> None:
        commands: dict[str, Callable[[], object]] = {
            "S": self.suggest.click,
            "E": self.export.click,
            "L": self.tags["likeness"].click,
            "D": self.tags["difference"].click,
            "W": self.tools["arrow"].click,
            "O": self.tools["circle"].click,
            "B": self.finding.accept_best,
            "N": partial(self._type_in, 0),
            "C": partial(self._type_in, 1),
            "Esc": self._put_down,
            "Del": self.remove.click,
            "Up": partial(self.board.step, -1, 0),
            "Down": partial(self.board.step, 1, 0),
            "Left": partial(self.board.step, 0, -1),
            "Right": partial(self.board.step, 0, 1),
            "Alt+Up": partial(self._shift_row, -1),
            "Alt+Down": partial(self._shift_row, 1),
            "Alt+Left": partial(self._move_instance, -1),
            "Alt+Right": partial(self._move_instance, 1),
        }
        for line in (self.name, self.caption):
            # Queued, or the same key would go on to act on the chart.
            line.returnPressed.connect(self.board.setFocus, Qt.ConnectionType.QueuedConnection)
        Keys(self, commands).watch(self.board, self.finding, self.pages)
        self.finding.picked.connect(self._picked)
        self.board.chosen.connect(self._select)
        self.board.row_dragged.connect(self._move_row)
        self.board.instance_dragged.connect(self._move_instance)
        self.board.pointed.connect(self._point)
        self.chooser.chosen.connect(self._start_afresh)
        self.model.replaced.connect(self._start_afresh)
        self.session.erased.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self.session.jobs.drop(_CUTTING, _SUGGESTING)
        self._clippings = {}
        self.board.show_chart(Chart(), (), {})
        self.board.select(None)
        if self.isVisible():
            self.refresh()

    def _show_board(self) -> None:
        case, chart = self.model.case, self.chart
        columns = columns_of(case, chart)
        if (cut_from := (case.labelled_pages(), chart.clean)) != self._cut_from:
            self._cut_from, self._clippings = cut_from, {}
        self.board.placeholder = _EMPTY if len(columns) > 1 else _NO_SUSPECT
        jobs, shown = self.session.jobs, set(map(key, shown_instances(chart, columns)))
        if shown <= self._clippings.keys():
            jobs.drop(_CUTTING)
            self.board.show_chart(chart, columns, self._clippings)
        elif not jobs.running(_CUTTING) or self._being_cut != (cut_from, shown):
            self._being_cut = cut_from, shown
            cut = partial(clippings_of, case, chart, reader_of(self.model), self._clippings)
            jobs.start(_CUTTING, lambda job: cut(), self._cut)

    def _cut(self, clippings: Clippings) -> None:
        self._clippings = clippings
        self._show_board()
        self.board.select(self.board.selection)

    def _select(self, selection: Selection | None) -> None:
        self.board.select(selection)
        self.refresh()
        self.finding.show_spot(selection.spot if selection else None)

    def _instance(self) -> Instance | None:
        at, now = self.at, self.board.selection
        instances = at.of(self.model.case).instances if at else ()
        return next((one for one in instances if now and one.spot == now.spot), None)

    def _picked(self, instance: Instance, joining: bool) -> None:
        """A form that is in the chart already is selected, not added twice."""
        case, rows = self.model.case, self.chart.rows
        every = columns_of(case, replace(self.chart, left_out=()))
        whose = next(one.id for one in every if instance.source in one.sources)
        holding = [
            at for at, one in enumerate(rows) if instance.spot in (i.spot for i in one.instances)
        ]
        if {whose, instance.source} & set(self.chart.left_out):
            self.session.said.emit(f"This chart does not show {instance.source}. See Options.")
            return
        if joining and (at := self.at):
            place = at.row
            if place not in holding:
                self.model.edit(edits.accept(case, at, [instance]))
        elif holding:
            place = holding[0]
        else:
            place = len(rows)
            self.model.edit(edits.add_rows(case, self.chooser.place, [Row((instance,))]))
        self._select(Selection(place, whose, instance.spot))

    def _suggest(self) -> None:
        search = ChartSearch(self.model.case, self.chart, self.desk.searchable.studies)
        self.session.jobs.start(
            _SUGGESTING,
            search.suggested_rows,
            self._suggested,
            doing="Looking for forms that recur",
        )

    def _suggested(self, rows: list[Row]) -> None:
        if not rows:
            self.session.said.emit(
                "No more forms were found on both sides. Box a letter to find it."
            )
            return
        first = len(self.chart.rows)
        self.model.edit(edits.add_rows(self.model.case, self.chooser.place, rows))
        self._select(Selection(first))
        self.pages.go_to(rows[0].instances[0].source, rows[0].instances[0].spot.box)
        self.board.setFocus()
        self.session.said.emit("Check the suggested rows: Delete removes a wrong instance.")

    def _typed(self, edit: Callable[[Case, RowAt, str], Case], text: str) -> None:
        if at := self.at:
            self.model.edit(edit(self.model.case, at, text))

    def _type_in(self, place: int) -> None:
        (self.name, self.caption)[place].setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _tag(self, tag: Tag) -> None:
        if (at := self.at) and (now := self.board.selection):
            self.model.edit(edits.toggle_tag(self.model.case, at, now.column, tag))
        self.refresh()

    def _take(self, kind: Literal["arrow", "circle"] | None) -> None:
        self.board.tool = None if kind == self.board.tool else kind
        shape = Qt.CursorShape.CrossCursor if self.board.tool else Qt.CursorShape.ArrowCursor
        self.board.viewport().setCursor(shape)
        self.refresh()

    def _put_down(self) -> None:
        self._take(None)
        self.session.jobs.cancel()

    def _point(self, pointer: Pointer | None) -> None:
        if (at := self.at) and (instance := self._instance()):
            pointers = (*instance.pointers, pointer) if pointer else ()
            self.model.edit(edits.point_at(self.model.case, at, instance.spot, pointers))

    def _remove(self) -> None:
        """Only a row that is selected by its name, or by its last instance, goes whole."""
        at, now, instance = self.at, self.board.selection, self._instance()
        if not (at and now):
            return
        if instance and len(at.of(self.model.case).instances) > 1:
            self.model.edit(edits.reject(self.model.case, at, instance.spot))
            self._select(replace(now, spot=None))
        elif instance or not now.column:
            self.model.edit(edits.remove_row(self.model.case, at))
            left = len(self.chart.rows)
            self._select(Selection(min(now.row, left - 1)) if left else None)
        else:
            self.session.said.emit(
                "Select an instance to remove it, or the row’s number for the row."
            )

    def _shift_row(self, by: int) -> None:
        if (at := self.at) and 0 <= at.row + by < len(self.chart.rows):
            self._move_row(at.row, at.row + by)

    def _move_row(self, place: int, to: int) -> None:
        now = self.board.selection or Selection(place)
        self.model.edit(edits.move_row(self.model.case, RowAt(self.chooser.place, place), to))
        self._select(replace(now, row=to))

    def _move_instance(self, by: int) -> None:
        if (at := self.at) and (instance := self._instance()):
            self.model.edit(edits.move_instance(self.model.case, at, instance.spot, by))

    def _export(self) -> None:
        name = " ".join(filter(None, (self.model.case.number, self.chart.title)))
        ask_destination(
            self, "Export the chart", self.write, f"{name}.pdf", "PDF (*.pdf);;PNG (*.png)"
        )

    def write(self, path: Path) -> None:
        write = partial(
            export_chart, self.model.case, reader_of(self.model), path, self.chooser.place
        )
        self.session.export(path, lambda job: write())
