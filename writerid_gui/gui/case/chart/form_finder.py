"""Under the page: the look-alikes of the form that was picked on it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame

from writerid_gui.arrays import Point
from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.chart import Instance, Spot
from writerid_gui.casework.chart_columns import columns_of
from writerid_gui.casework.chart_edits import RowAt
from writerid_gui.explain.finding.searchable import Span
from writerid_gui.gui.case.chart.controls import tool
from writerid_gui.gui.case.chart.offers import LANE, Offers
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.searchable import reader_of
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.widgets.keys import Keys
from writerid_gui.gui.widgets.layout import column, frame, row
from writerid_gui.gui.widgets.sheet import Mark, corners, enclosing
from writerid_gui.gui.widgets.text import Label
from writerid_gui.gui.widgets.theme import FOR, MARK
from writerid_gui.workflows.cases.chart_search import ChartSearch, OfferedInstance

_LANE = "chart offers"
_INVITATION = "Click a word on the page, or drag a box around a letter, to find it in every hand."


class FormFinder(QFrame):
    picked = Signal(object, bool)
    """An Instance, and whether it is for the selected row and not for a new one."""

    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__()
        self.searchable, self.model, self.pages = desk.searchable, desk.model, pages
        self.at: RowAt | None = None
        self._searched: object = None
        self._focus: Spot | None = None
        self._example: list[Spot] = []
        self.joining = tool(
            "Add to row",
            lambda: None,
            "Put what you pick in the selected row, not in a new one  (hold Shift)",
            checkable=True,
        )
        self.offers = Offers()
        self.offers.setMinimumHeight(LANE)
        self._verdicts = (
            tool("Accept", self.accept, "Put this one in the chart  (A or Enter)"),
            tool("Reject", self.reject, "Not the same letters  (X or Delete)"),
        )
        self.best = tool("Accept underlined", self.accept_best, "The best few of each writer  (B)")
        title = Label("Look-alikes", "heading")
        buttons = *self._verdicts, self.best, self.joining
        bar = frame(row(title, None, *buttons, margins=(8, 2), gap=2), "bar")
        self.setLayout(column(bar, self.offers, gap=0, grow=self.offers))
        commands: dict[str, Callable[[], object]] = {
            "A": self.accept,
            "Return": self.accept,
            "X": self.reject,
            "Del": self.reject,
            "B": self.accept_best,
            "Up": partial(self.offers.step, -1, 0),
            "Down": partial(self.offers.step, 1, 0),
            "Left": partial(self.offers.step, 0, -1),
            "Right": partial(self.offers.step, 0, 1),
        }
        Keys(self, commands).watch(self.offers)
        self.offers.moved.connect(self._show_offer)
        self.offers.accepted.connect(self.accept)

    def refresh(self, at: RowAt | None) -> None:
        case, jobs, earlier = self.model.case, self.model.session.jobs, self.at
        self.at = at
        self.joining.setEnabled(self.model.editable and at is not None)
        if not (at and self.searchable.is_ready):
            self._searched = None
            jobs.drop(_LANE)
            self.offers.show_offers(
                [], _INVITATION if self.searchable.is_ready else self.searchable.waiting
            )
        else:
            chart, wanted = case.charting.charts[at.chart], at.of(case)
            columns, spots = columns_of(case, chart), [one.spot for one in wanted.instances]
            search = spots, wanted.rejected, columns, chart.clean, self.searchable.studies
            if search != self._searched:
                self._searched = search
                self._keep_only_unjudged(at == earlier)
                finder = ChartSearch(case, chart, self.searchable.studies)
                jobs.start(
                    _LANE, partial(finder.offers, wanted, reader_of(self.model)), self._found
                )
        self._mark()

    def show_spot(self, spot: Spot | None) -> None:
        self._focus = spot
        if spot:
            self.pages.go_to(spot.source, spot.box)
        self._mark()

    def accept(self) -> None:
        if self.at and (offer := self.offers.current):
            self.model.edit(edits.accept(self.model.case, self.at, [offer.instance]))

    def reject(self) -> None:
        if self.at and (offer := self.offers.current):
            self.model.edit(edits.reject(self.model.case, self.at, offer.instance.spot))

    def accept_best(self) -> None:
        if self.at and (best := self._best()):
            self.model.edit(edits.accept(self.model.case, self.at, best))

    def _best(self) -> list[Instance]:
        return [one.instance for _, offers in self.offers.lanes for one in offers if one.probable]

    def _keep_only_unjudged(self, same_row: bool) -> None:
        """Until the sharpened search returns, so that a quick second key finds the next offer."""
        assert self.at
        now = self.at.of(self.model.case)
        judged = [*now.rejected, *(one.spot for one in now.instances)]
        same_row &= self._example == judged[len(now.rejected) :][:1]
        self._example = judged[len(now.rejected) :][:1]
        lanes = [
            (whose, [offer for offer in offers if offer.instance.spot not in judged])
            for whose, offers in self.offers.lanes
        ]
        self.offers.show_offers(lanes if same_row else [], "Finding look-alikes…")
        if not same_row:
            self.offers.lane = self.offers.place = 0

    def _found(self, offers: dict[str, list[OfferedInstance]]) -> None:
        if self.at:
            case = self.model.case
            columns = columns_of(case, case.charting.charts[self.at.chart])
            self.offers.show_offers([(one, offers.get(one.id, [])) for one in columns])
            if self.isVisible():
                self._mark()

    def _show_offer(self) -> None:
        self.offers.setFocus()
        self.show_spot(self.offers.current.instance.spot if self.offers.current else None)

    def _mark(self) -> None:
        """On the page: what the chart already has, and the one that is being looked at."""
        for button in self._verdicts:
            button.setEnabled(self.model.editable and self.offers.current is not None)
        self.best.setEnabled(self.model.editable and bool(self._best()))
        for view, source in zip(self.pages.views, self.pages.ids, strict=True):
            view.decorate(marks=self._marks(source))

    def _marks(self, source: str) -> tuple[Mark, ...]:
        rows = self.model.case.charting.charts[self.at.chart].rows if self.at else ()
        marks = [
            Mark(
                corners(one.form.box), FOR, fill=34 if self.at and at == self.at.row else 0, width=1
            )
            for at, each in enumerate(rows)
            for one in each.instances
            if one.source == source
        ]
        if self._focus and self._focus.source == source:
            marks.append(Mark(corners(self._focus.box), MARK))
        return tuple(marks)

    def pick_word(self, source: str, point: Point) -> None:
        studied = self.searchable.of(source)
        self._pick(source, studied.words.word_at(point) if studied and studied.words else None)

    def pick_box(self, source: str, outline: tuple[Point, ...]) -> None:
        studied, box = self.searchable.of(source), enclosing(outline)
        self._pick(source, studied.words.span_in(box) if studied and studied.words else None)

    def _pick(self, source: str, span: Span | None) -> None:
        if not source:
            self.pages.ask_for_a_suspect("charted")
            return
        if span is None:
            missed = (
                "There is no analysed handwriting there. Suitability shows which ink is analysed."
            )
            self.model.session.said.emit(
                missed if self.searchable.is_ready else self.searchable.waiting
            )
            return
        shifted = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        joining = self.at is not None and (bool(shifted) or self.joining.isChecked())
        self.joining.setChecked(False)
        self.picked.emit(Instance(source, span.form), joining)
        self.offers.setFocus()
