"""The matrix of every pair of items, and the evidence for the one that is selected."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from writerid_gui.casework import series
from writerid_gui.casework.studies import PairRatio, SeriesRun
from writerid_gui.evidence.verbal_scale import strength
from writerid_gui.evidence.wording import ratio_text
from writerid_gui.gui.case.compare.pair_view import PairView
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.loading import Loaded, load
from writerid_gui.gui.case.items.picture import PagePicture
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.dialogs import Dialog
from writerid_gui.gui.widgets.layout import button, column, row
from writerid_gui.gui.widgets.paged import DISPLAY, ROOT, TOOLTIP, Columns, Index
from writerid_gui.gui.widgets.tables import TableView
from writerid_gui.gui.widgets.text import CENTRE, Label, draw_line, tooltip
from writerid_gui.gui.widgets.theme import AGAINST, FOR, colour, translucent

_CELL_WIDTH, _CELL_HEIGHT = 66, 24
_DEEPEST_SHADE = 3
"""The log10 ratio beyond which a cell gets no darker."""
_KEY = "Above 1 speaks for one writer, a fraction for two, and a dash for neither. Click a cell."


class Matrix(Columns):
    def __init__(self) -> None:
        super().__init__([])
        self.run: SeriesRun | None = None
        self.ids: list[str] = []
        self._ratios: dict[frozenset[str], PairRatio] = {}

    def show(self, run: SeriesRun | None, ids: list[str]) -> None:
        if run is not self.run or ids != self.ids:
            self.beginResetModel()
            self.run, self.ids, self._headings = run, ids, ids
            self._ratios = run.by_pair() if run else {}
            self.endResetModel()

    def pair(self, index: Index) -> tuple[str, str]:
        return self.ids[index.row()], self.ids[index.column()]

    def ratio(self, pair: tuple[str, str]) -> PairRatio | None:
        return self._ratios.get(frozenset(pair))

    def evidence(self, pair: tuple[str, str]) -> str:
        ratio, both = self.ratio(pair), " and ".join(pair)
        if not (self.run and ratio):
            return f"{both} have not been weighed by themselves."
        if ratio.log10_lr is None:
            return f"{both}: no evidence either way. {ratio.withheld}"
        return (
            f"{both}: {strength(ratio.log10_lr, self.run.verbal_scale).lower()} (LR {ratio.text})."
        )

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.ids)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return self.ids[section] if role == DISPLAY else None

    def data(self, index: Index, role: int = DISPLAY) -> str | None:
        if role not in (DISPLAY, TOOLTIP) or index.row() == index.column() or not self.run:
            return None
        if role == TOOLTIP:
            return tooltip(self.evidence(self.pair(index)))
        ratio = self.ratio(self.pair(index))
        if ratio is None or ratio.log10_lr is None:
            return "–"
        return ratio_text(ratio.log10_lr, ratio.bounds, caps=("≥", "≤"))


class _Shaded(QStyledItemDelegate):
    def __init__(self, matrix: Matrix) -> None:
        super().__init__(matrix)
        self._matrix = matrix

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area, ratio = (
            option.rect.adjusted(1, 1, -1, -1),
            self._matrix.ratio(self._matrix.pair(index)),
        )
        painter.save()
        painter.fillRect(area, colour("line" if index.row() == index.column() else "window"))
        if log10_lr := ratio and ratio.log10_lr:
            depth = min(abs(log10_lr) / _DEEPEST_SHADE, 1)
            shade, most = (FOR, 130) if log10_lr > 0 else (AGAINST, 60)
            painter.fillRect(area, translucent(shade, round(most * depth)))
        draw_line(painter, area, index.data() or "", "text", CENTRE)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.drawRect(area)
        painter.restore()


class Pairs(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "panel")
        self.matrix = Matrix()
        self.table = table = TableView("Likelihood ratio of each pair", self.matrix, _CELL_HEIGHT)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setItemDelegate(_Shaded(self.matrix))
        table.verticalHeader().show()
        table.verticalHeader().setStyleSheet(
            "QHeaderView::section { border: none; padding: 0 6px }"
        )
        table.horizontalHeader().setDefaultSectionSize(_CELL_WIDTH)
        table.horizontalHeader().setDefaultAlignment(CENTRE)
        table.selectionModel().currentChanged.connect(self._chosen)
        table.activated.connect(self._compare)
        self._pair: tuple[str, str] | None = None
        self._picked: tuple[str, str] | None = None
        """Until the examiner picks one, the first pair of the first group is shown."""
        self.key = Label(role="muted", wrap=True)
        self.words = Label(wrap=True)
        self.pictures = PagePicture(desk.previews), PagePicture(desk.previews)
        for picture in self.pictures:
            picture.setMinimumHeight(150)
        self.compare = button("Side by side…", self._compare)
        self.conclude = button("Conclude", self._conclude)
        below = row(self.words, self.compare, self.conclude, grow=self.words)
        title = Label(
            "Each pair by itself: the likelihood ratio of one writer against two", "heading"
        )
        pictures = row(*self.pictures)
        whole = column(title, table, self.key, below, pictures, margins=10, gap=8)
        whole.setStretchFactor(table, 3)
        whole.setStretchFactor(pictures, 1)
        self.setLayout(whole)

    def refresh(self) -> None:
        case = self.model.case
        run = series.current_series(case)
        ids = [
            *(one for group in series.groups(case) for one in group),
            *series.standing_alone(case),
        ]
        self.matrix.show(run, ids)
        # With room for its headings and a scroll bar. The pictures take the rest.
        self.table.setMaximumHeight((len(ids) + 2) * _CELL_HEIGHT)
        self.key.say(_KEY if run else "")
        if self._picked and {*self._picked} <= {*ids}:
            self._pair = self._picked
        else:
            self._pair = (ids[0], ids[1]) if len(ids) > 1 else None
        for picture, item_id in zip(self.pictures, self._pair or ("", ""), strict=True):
            picture.show_page(case.labelled_pages().get(item_id))
        self.words.setText(self.matrix.evidence(self._pair) if self._pair else "")
        for control in (self.compare, self.conclude):
            control.setEnabled(self._pair is not None)

    def _chosen(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != index.column():
            self._picked = self.matrix.pair(index)
            self.refresh()

    def _conclude(self) -> None:
        if self._pair:
            self.exam.show(item=self._pair[1], against=self._pair[0], mode="opinions")

    def _compare(self) -> None:
        if self._pair and (reader := self.model.reader):
            one, other = (self.model.case.item(item_id).source for item_id in self._pair)
            self.session.jobs.start(
                "pair",
                lambda job: (load(reader, one, None, job), load(reader, other, None, job)),
                partial(self._show_pair, self._pair, self.words.text()),
                doing="Opening the pages",
            )

    def _show_pair(self, ids: tuple[str, str], words: str, pages: tuple[Loaded, Loaded]) -> None:
        pair = PairView()
        for pane, item_id, page in zip(pair.panes, ids, pages, strict=True):
            pane.title.setText(item_id)
            pane.detail.setText(page.caption)
        dialog = Dialog(self, " and ".join(ids), words, pair, grow=pair)
        dialog.resize(self.window().size() * 0.94)
        dialog.open()
        pair.show_questioned(pages[0].sheet, "")
        pair.show_known(pages[1].sheet, "")
