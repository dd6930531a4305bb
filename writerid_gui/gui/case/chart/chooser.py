"""Which of the case's charts is shown, and its options."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu

from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.case import Case
from writerid_gui.gui.case.chart.controls import tool
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.widgets.dialogs import ask_text
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import row


class ChartChooser(QFrame):
    chosen = Signal()

    def __init__(self, model: CaseModel) -> None:
        super().__init__()
        self.model = model
        self.titles = Choice()
        self.titles.setAccessibleName("Which chart")
        self.titles.setMinimumContentsLength(22)
        self.titles.activated.connect(self._choose)
        self.options = tool("Options…", self._show_options, "Title, columns and further charts")
        self.setLayout(row(self.titles, self.options))

    @property
    def place(self) -> int:
        chosen = self.model.view().get("chart", "")
        return min(
            int(chosen) if chosen.isdecimal() else 0, len(self.model.case.charting.charts) - 1
        )

    def refresh(self) -> None:
        self.titles.offer([chart.title for chart in self.model.case.charting.charts])
        self.titles.setCurrentIndex(self.place)

    def menu(self) -> QMenu:
        case, place, menu = self.model.case, self.place, QMenu(self)
        chart = case.charting.charts[place]

        def toggle(text: str, on: bool, edit: Callable[[Case, int], Case]) -> None:
            action = menu.addAction(text.replace("&", "&&"), partial(self._edit, edit))
            action.setCheckable(True)
            action.setChecked(on)

        names = {item.id: item.id for item in case.items} | {
            one.id: one.name for one in case.suspects
        }
        for subject, name in names.items():
            hide = partial(edits.toggle_column, subject_id=subject)
            toggle(f"Show {name}", subject not in chart.left_out, hide)
        menu.addSeparator()
        toggle("Blank neighbouring strokes", chart.clean, edits.toggle_cleaning)
        toggle("A column for each item", chart.items_apart, edits.toggle_items_apart)
        menu.addSeparator()
        menu.addAction("Rename this chart…", self._rename)
        menu.addAction("New chart", self._add)
        menu.addAction("Remove this chart", self._remove)
        return menu

    def _show_options(self) -> None:
        menu = self.menu()
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.options.mapToGlobal(self.options.rect().bottomLeft()))

    def _edit(self, edit: Callable[[Case, int], Case]) -> None:
        self.model.edit(edit(self.model.case, self.place))

    def _choose(self, place: int) -> None:
        self.model.remember(chart=str(place))
        self.chosen.emit()

    def _rename(self) -> None:
        def rename(title: str) -> None:
            self._edit(partial(edits.retitle, title=title))

        old = self.titles.currentText()
        advice = "It heads the chart wherever that is printed."
        ask_text(
            self, "Rename the chart", advice, "Title", rename, verb="Rename", text=old
        ).setMaxLength(80)

    def _add(self) -> None:
        self.model.edit(edits.add_chart(self.model.case))
        self._choose(len(self.model.case.charting.charts) - 1)

    def _remove(self) -> None:
        self._edit(edits.remove_chart)
        self._choose(self.place)
