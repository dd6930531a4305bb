"""The two pages with their captions. Every tool shares them, so it keeps their zoom."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QTabBar

from writerid_gui.arrays import Box
from writerid_gui.casework.wording import particulars
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.viewer.pair_view import PairView
from writerid_gui.gui.widgets.layout import column
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.report.wording import file_and_page

_MOST_PAGE_TABS = 60


class Pages(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.pair = PairView()
        self.views = self.pair.views
        self._menus = self._either = False
        self._sought: tuple[str, Box] | None = None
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

    @property
    def ids(self) -> tuple[str, str]:
        """Q1 and K1.2, say. A candidate's page has none."""
        item, subject = self.exam.item, self.exam.subject
        return item.id if item else "", subject.page_id(self.exam.page_index) if subject else ""

    def arrange(self, *, alone: bool, either: bool, menus: bool) -> None:
        """Show the item `alone`, or `either` page alone; and `menus` in place of the captions."""
        self._menus, self._either, self.pair.across = menus, either, either or menus
        staying = self.pair.alone if either else None
        self.pair.show_only((staying or 0) if alone else None)
        self.refresh_if_seen()
        if self.pair.fitted:
            self.pair.fit()

    def go_to(self, page_id: str, box: Box | None = None) -> None:
        """Show that page of the case, and move only if the box is out of sight."""
        self._sought = (page_id, box) if box else None
        is_item = any(item.id == page_id for item in self.model.case.items)
        if self._either and is_item and page_id not in self.ids:
            self.exam.show(item=page_id)  # so that the suspect stays selected
        if self._either and self.pair.alone is not None:
            self.pair.show_only(int(page_id != self.ids[0]))
        if page_id in self.ids:
            self.refresh_if_seen()
        elif is_item:
            self.exam.show_suspect(page_id)
        else:
            self.exam.show_page(page_id)

    def ask_for_a_suspect(self, verb: str) -> None:
        """Say that a candidate's page cannot be used so, and offer to make them a suspect."""
        text = f"Only the case's own pages can be {verb}. This one is a candidate's."
        promote = self.commands["candidate_to_suspect"].trigger
        self.session.proposed.emit(text, "info", "Make them a suspect", promote)

    def fit(self) -> None:
        self.pair.fit()
        self._remember_camera()

    def zoom(self, factor: float) -> None:
        known = self.pair.known.hasFocus() or self.pair.alone == 1
        self.views[known].zoom(factor)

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
        beside = pages.known if self.pair.alone is None else None
        note = _scale_note(sheet, beside.sheet if beside else None)
        self.pair.panes[0].detail.setText((item.description or file_and_page(item.source)) + note)
        self._show_known()
        self._offer_pages()
        self._seek()

    def _seek(self) -> None:
        if not (self._sought and self._sought[0] in self.ids):
            return
        view, box = self.views[self.ids.index(self._sought[0])], self._sought[1]
        if sheet := view.sheet:
            self._sought, area = None, sheet.upright(box)
            seen = view.to_screen().mapRect(sheet.turn.inverted()[0].mapRect(area))
            if not view.rect().contains(seen.toRect()):
                across = view.centre.x() if self.pair.fitted else area.center().x()
                view.look(QPointF(across, area.center().y()), view.scale)

    def _offer_pages(self) -> None:
        for side, pane in enumerate(self.pair.panes):
            pane.menu.setVisible(self._menus)
            pane.title.setVisible(not self._menus)
            pane.detail.setVisible(not self._menus)
            if self._menus:
                pane.menu.list_pages(list(self._choices(side)))

    def _choices(self, side: int) -> Iterator[tuple[str, bool, Callable[[], object]]]:
        exam, case = self.exam, self.model.case
        owners = {one.id: suspect.label for suspect in case.suspects for one in suspect.exemplars}
        alone = self._either and self.pair.alone is not None
        for page_id, page in case.labelled_pages().items():
            words = f"{page_id}   {owners.get(page_id, 'Questioned')}  ·  {file_and_page(page)}"
            if alone or (side and page_id != self.ids[0]):
                yield words, page_id == self.ids[side], partial(self.go_to, page_id)
            elif not (side or page_id in owners):
                yield words, page_id == self.ids[0], partial(exam.show, item=page_id)
        for subject in exam.subjects if side and not alone else ():
            if subject.candidate:
                words = f"Candidate {subject.candidate.rank}   {subject.name}"
                yield words, subject is exam.subject, partial(exam.select, subject.key)

    def _show_known(self) -> None:
        exam, pane = self.exam, self.pair.panes[1]
        subject, known = exam.subject, self.desk.pages.known
        waiting = "Known writing will appear here."
        if subject:
            waiting = "Opening the page…" if subject.pages else "The case holds no page of theirs."
        self.pair.show_known(
            known.sheet if known else None, self.desk.pages.known_problem or waiting
        )
        name = subject.name if subject else "Known"
        pane.title.setText(f"Questioned {name}" if subject and subject.is_item else name)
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
        self._choose.setVisible(
            bool(subject and subject.candidate and not (exam.blind or self._menus))
        )

    def _page_chosen(self, place: int) -> None:
        if self.exam.subject and place >= 0:
            self.exam.select(self.exam.subject.key, place)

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
