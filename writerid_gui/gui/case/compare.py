"""The two pages with their captions. Why and Blocks draw on them too."""

from PySide6.QtCore import QPointF

from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.case.pair_view import PairView
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.tools import Tools
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.sheet import Sheet
from writerid_gui.gui.widgets.text import Label
from writerid_gui.report.phrases import file_and_page


class Pages(Panel):
    def __init__(self, examination: Examination, tools: Tools) -> None:
        super().__init__(examination)
        self._tools = tools
        self.pair = PairView()
        self.page_number = Label(role="muted")
        tool = self.commands.tool
        self._pager = frame(row(tool("previous_page"), self.page_number, tool("next_page"), gap=0))
        self._choose = self.commands.checkbox("choose")
        self.pair.panes[1].caption.addWidget(self._pager)
        self.pair.panes[1].caption.addWidget(self._choose)
        self.setLayout(column(self.pair))
        self.pair.looked.connect(self._remember_camera)
        tools.changed.connect(self._take_tool)

    def fit(self) -> None:
        self.pair.fit()
        self._remember_camera()

    def zoom(self, factor: float) -> None:
        (self.pair.known if self.pair.known.hasFocus() else self.pair.questioned).zoom(factor)

    def toggle_stacking(self) -> None:
        if self.exam.item:
            self.exam.select(stacked=str(not self.pair.is_stacked))

    def refresh(self) -> None:
        exam, item = self.exam, self.exam.item
        if item is None:
            return
        self.pair.stacked = {"True": True, "False": False}.get(
            self.model.view(item.id).get("stacked", "")
        )
        self.pair.arrange()
        loaded, before = exam.questioned, self.pair.questioned.sheet
        reading = exam.problems.get("read", "Reading the page…")
        sheet = loaded.sheet if loaded else None
        self.pair.show_questioned(sheet, reading)
        if loaded and not (before and before.pyramid is loaded.sheet.pyramid):
            self._restore_camera(self.model.view(item.id).get("camera", ""))
        self.pair.panes[0].title.setText(f"Questioned {item.id}")
        note = _scale_note(sheet, exam.known.sheet if exam.known else None)
        self.pair.panes[0].detail.setText(file_and_page(item.source) + note)
        self._show_known()

    def _show_known(self) -> None:
        exam, pane = self.exam, self.pair.panes[1]
        subject, known = exam.subject, exam.known
        waiting = "Opening the page…" if subject else "Known writing will appear here."
        self.pair.show_known(
            known.sheet if known else None, exam.pages.problems.get(exam.page_key, waiting)
        )
        pane.title.setText(subject.name if subject else "Known")
        pane.detail.setText(known.problem or known.caption if known and not exam.blind else "")
        self._pager.setVisible(subject is not None)
        self._choose.setVisible(bool(subject and subject.candidate and not exam.blind))
        if subject:
            self.page_number.setText(f"{exam.page_index + 1} of {len(subject.pages)}")

    def _take_tool(self) -> None:
        for view in self.pair.views:
            view.use(self._tools.gesture)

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
