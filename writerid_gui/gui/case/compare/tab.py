"""The two pages with their captions."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QTabBar

from writerid_gui.arrays import Point
from writerid_gui.casework.chart_edits import with_reading
from writerid_gui.casework.pages import Item
from writerid_gui.casework.wording import particulars
from writerid_gui.gui.case.chart.readings import reading_marks
from writerid_gui.gui.case.compare.pair_view import PairView
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.layout import column
from writerid_gui.gui.widgets.sheet import Mark, Sheet
from writerid_gui.gui.widgets.theme import MARK
from writerid_gui.report.wording import file_and_page

_MOST_PAGE_TABS = 60


class CompareTab(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.pair = PairView()
        self.pager = QTabBar()
        self.pager.setAccessibleName("The candidate's pages, the most alike first")
        self.pager.setProperty("role", "small")
        self.pager.setDrawBase(False)
        self.pager.setMaximumWidth(190)
        self.pager.tabBarClicked.connect(self._page_chosen)
        self._choose = self.commands.checkbox("choose")
        self._item_id = ""
        self.pair.panes[1].caption.addWidget(self.pager)
        self.pair.panes[1].caption.addWidget(self._choose)
        self.setLayout(column(self.pair))
        self.pair.looked.connect(self._remember_camera)
        for side, view in enumerate(self.pair.views):
            view.measured.connect(partial(self._measured, side))
        desk.tools.changed.connect(self._take_tool)

    def fit(self) -> None:
        self.pair.fit()
        self._remember_camera()

    def zoom(self, factor: float) -> None:
        (self.pair.known if self.pair.known.hasFocus() else self.pair.questioned).zoom(factor)

    def toggle_stacking(self) -> None:
        if self.exam.item:
            self.model.remember(self.exam.item.id, stacked=str(not self.pair.is_stacked))
            self.refresh()

    def refresh(self) -> None:
        pages, item = self.desk.pages, self.exam.item
        if item is None:
            return
        view = self.model.view(item.id)
        self.pair.stacked = {"True": True, "False": False}.get(view.get("stacked", ""))
        self.pair.arrange()
        loaded, before = pages.questioned, self.pair.questioned.sheet
        sheet = loaded.sheet if loaded else None
        self.pair.show_questioned(sheet, pages.questioned_problem or "Reading the page…")
        if loaded and loaded.source == item.source and (item.id != self._item_id or not before):
            self._item_id = item.id
            self.pair.fit()
            self._restore_camera(view.get("camera", ""))
        self.pair.panes[0].title.setText(f"Questioned {item.id}")
        note = _scale_note(sheet, pages.known.sheet if pages.known else None)
        self.pair.panes[0].detail.setText((item.description or file_and_page(item.source)) + note)
        self._show_known()
        if self.exam.mode == "compare":  # Why and Blocks have marks of their own
            self._mark(item)

    @property
    def _page_ids(self) -> tuple[str, str]:
        """A candidate's page has none."""
        item, subject = self.exam.item, self.exam.subject
        return item.id if item else "", subject.page_id(self.exam.page_index) if subject else ""

    def _mark(self, item: Item) -> None:
        regions = item.source.adjustments.regions if item.passage_of else ()
        passage = tuple(
            Mark(one.corners, MARK, width=1, dashed=True) for one in regions if one.include
        )
        for view, page_id, own in zip(self.pair.views, self._page_ids, (passage, ()), strict=True):
            if view.sheet:
                view.decorate((), (*own, *reading_marks(self.model.case, page_id, view.sheet)))

    def _measured(self, side: int, points: tuple[Point, ...]) -> None:
        page_id = self._page_ids[side]
        if page_id and self.model.editable and self.exam.mode == "compare":
            self.pair.views[side].ruler = ()
            self.model.apply(with_reading, page_id, points)
            self.session.said.emit("The reading is kept for the report. Rename it under Chart.")

    def _show_known(self) -> None:
        exam, pane = self.exam, self.pair.panes[1]
        subject, known = exam.subject, self.desk.pages.known
        waiting = "Known writing will appear here."
        if subject:
            waiting = "Opening the page…" if subject.pages else "The case holds no page of theirs."
        self.pair.show_known(
            known.sheet if known else None, self.desk.pages.known_problem or waiting
        )
        pane.title.setText(subject.name if subject else "Known")
        caption = known.problem or known.caption if known and not exam.blind else ""
        if subject and subject.cell and subject.pages:
            exemplar = subject.cell.suspect.exemplars[exam.page_index]
            caption = f"{exemplar.id}  ·  {particulars(exemplar) or caption}"
        pane.detail.setText(caption)
        count = min(len(subject.pages), _MOST_PAGE_TABS) if subject and subject.candidate else 0
        while self.pager.count() > count:
            self.pager.removeTab(count)
        while self.pager.count() < count:
            self.pager.addTab(str(self.pager.count() + 1))
        self.pager.setCurrentIndex(exam.page_index)
        self.pager.setVisible(count > 1)
        self._choose.setVisible(bool(subject and subject.candidate and not exam.blind))

    def _page_chosen(self, place: int) -> None:
        if self.exam.subject and place >= 0:
            self.exam.select(self.exam.subject.key, place)

    def _take_tool(self) -> None:
        for view in self.pair.views:
            view.use(self.desk.tools.gesture)

    def _remember_camera(self) -> None:
        view = self.pair.questioned
        camera = "" if self.pair.fitted else f"{view.centre.x()} {view.centre.y()} {view.scale}"
        if self.exam.item:
            self.model.remember(self.exam.item.id, camera=camera)

    def _restore_camera(self, camera: str) -> None:
        try:
            x, y, scale = map(float, camera.split())
        except ValueError:  # The writing was fitted.
            return
        if 0 < scale < 100:
            self.pair.look(QPointF(x, y), scale)


def _scale_note(questioned: Sheet | None, known: Sheet | None) -> str:
    if not (questioned and known):
        return ""
    return "  ·  " + (
        "both to true scale" if questioned.dpi and known.dpi else "matched by letter size"
    )
