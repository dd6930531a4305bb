"""Entries: divide the item, see which entries differ, and take one on to a conclusion."""

from functools import partial

from PySide6.QtGui import QHideEvent

from writerid_gui.arrays import Point
from writerid_gui.casework.items import with_passage
from writerid_gui.gui.case.chart.characters import chart_characters
from writerid_gui.gui.case.chart.controls import tool
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.views import Place, View
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.widgets.layout import button, column, frame, row
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.page_view import Gesture
from writerid_gui.gui.widgets.sheet import Mark, corners
from writerid_gui.gui.widgets.tables import TextTable
from writerid_gui.gui.widgets.text import Label
from writerid_gui.gui.widgets.theme import AGAINST, MARK
from writerid_gui.ink.preparation import Region
from writerid_gui.studies.entries import study, wording
from writerid_gui.studies.entries.dividing import DIVISIONS, Division, PageEntry
from writerid_gui.studies.entries.study import EntriesRun
from writerid_gui.studies.entries.view_chooser import ViewChooser

_BEGIN = "Choose how to divide the page, to see which entries differ in ink, pen or hand."
_BOX = "Drag a box around each entry."
_TIPS: dict[Division, str] = {
    "fields": "Each run of words that wide gaps set apart",
    "rows": "Each line of writing",
    "passages": "Those that you box on the page",
}
_PLAIN_OUTLINE = "#8a94a0"


class EntriesTool(Tool):
    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__(desk, pages)
        self._examining: Loader[EntriesRun] = Loader(
            self.session.jobs,
            "entries",
            self.refresh_if_seen,
            doing="Examining the entries",
            then=self._record,
        )
        self._asked: dict[str, Division] = {}
        self._listed: EntriesRun | None = None
        self._places: list[int | None] = []
        self.divisions = {
            name: tool(title, partial(self._divide, name), _TIPS[name], checkable=True)
            for name, title in DIVISIONS.items()
        }
        self.finding = Label(role="heading", wrap=True)
        self.warnings = Label(role="warning", wrap=True)
        self.table = TextTable("Entries", ["Entry", "How it differs from the rest"])
        self.table.set_widths(104, 0)
        self.table.wrap_rows()
        self.table.setToolTip(wording.CAUTION)
        self.conclude = button("Conclude on this entry", self._conclude, "primary")
        self.chart = button("Chart digits and capitals", self._chart)
        self.chart.setToolTip("The selected entries, each against the rest and every suspect")
        self.chooser = ViewChooser(desk, pages)
        self.chooser.changed.connect(self.refresh_if_seen)
        bar = frame(row(*self.divisions.values(), None, margins=(6, 2), gap=2), "bar")
        actions = row(self.chart, None, self.conclude)
        parts = self.finding, self.warnings, self.table, actions, self.chooser
        body = column(*parts, margins=10, gap=8, grow=self.table)
        self.setLayout(column(bar, body, gap=0, grow=body))
        self.table.selectionModel().selectionChanged.connect(self._selected)
        self.table.activated.connect(self._magnify)
        self.model.replaced.connect(self._start_afresh)

    def refresh(self) -> None:
        if (item := self.exam.item) is None:
            return
        case = self.model.case
        run, last = study.current_entries(case, item.id), study.last_entries(case, item.id)
        division = self._asked.get(item.id) or (
            last.division if last and last.source == item.source else None
        )
        unboxed = division == "passages" and not study.passages(case, item.id)
        run = run if run and run.division == division else None
        self._examine(None if run or unboxed else division)
        for name, pressed in self.divisions.items():
            pressed.setChecked(name == division)
            pressed.setEnabled(self.model.editable)
        waiting = (
            _BOX if unboxed else "Examining the entries…" if self._examining.working else _BEGIN
        )
        self.finding.setText(run.finding if run else self._examining.first_problem or waiting)
        sample = self.desk.pages.sample
        warnings = sample.handwriting.preparation.warnings if sample and run else ()
        self.warnings.say("\n".join(f"⚠ {warning}" for warning in warnings))
        self._list(run)
        self.conclude.setEnabled(self.model.editable and len(self._chosen()) == 1)
        self.chart.setEnabled(self.model.editable)
        self.chooser.show_run(run)
        self.pages.views[0].decorate((), (*self._marks(), *self.chooser.marks()))
        boxing = Gesture.BOX if division == "passages" and self.model.editable else Gesture.PAN
        if (gesture := Gesture.PICK if self.chooser.is_picking else boxing) != self.gesture:
            self.gesture = gesture
            self.desk.tools.take("")

    def hideEvent(self, event: QHideEvent) -> None:
        self.pages.views[0].enhanced = None

    def clicked(self, side: int, point: Point) -> None:
        if self.chooser.is_picking:
            self.chooser.pick(point)
            return
        for line, place in enumerate(self._places):
            if self._listed and place is not None:
                top, left, bottom, right = self._listed.entries[place].box
                if top <= point[0] < bottom and left <= point[1] < right:
                    self.table.selectRow(line)

    def drawn(self, side: int, outline: tuple[Point, ...]) -> None:
        if item := self.exam.item:
            self.model.remember(item=item.id)
            region = Region(tuple((round(r, 1), round(c, 1)) for r, c in outline))
            self.model.apply(with_passage, item.id, region)

    def _examine(self, division: Division | None) -> None:
        case, item, reader = self.model.case, self.exam.item, self.model.reader
        if division and item and reader and self.model.editable:
            key = item.source, division, study.passages(case, item.id)
            self._examining.want(
                {key: lambda job: study.examine_entries(reader, case, item.id, division)}
            )
        else:
            self._examining.forget()

    def _list(self, run: EntriesRun | None) -> None:
        """Those that differ come first."""
        shown = [one and (one.entries, one.observed) for one in (run, self._listed)]
        self._listed = run
        if shown[0] == shown[1]:
            return
        self._places, rows = [], []
        if run:
            differing = [one.entry for one in run.observed.observations]
            self._places = list(dict.fromkeys([*differing, *range(len(run.entries))]))
            rows = [[wording.entry_name(run.entries, at), run.described(at)] for at in self._places]
        self.table.selectionModel().reset()
        self.table.fill(rows)

    def _chosen(self) -> list[PageEntry]:
        places = [self._places[line] for span in self.table.selected_spans() for line in span]
        return [self._listed.entries[at] for at in places if self._listed and at is not None]

    def _marks(self) -> list[Mark]:
        if (run := self._listed) is None:
            return []
        chosen = self._chosen()
        marks = [
            Mark(corners(one.box), MARK, label=one.name)
            if one in chosen
            else Mark(corners(one.box), _PLAIN_OUTLINE, width=1)
            for one in run.entries
        ]
        boxes = dict.fromkeys(box for one in run.observed.observations for box in one.boxes)
        return [*marks, *(Mark(corners(box), AGAINST, dashed=True) for box in boxes)]

    def _selected(self) -> None:
        self.refresh()
        for entry in self._chosen()[-1:]:
            self.pages.go_to(self.pages.ids[0], entry.box)

    def _magnify(self) -> None:
        view = self.pages.views[0]
        if view.sheet and (chosen := self._chosen()):
            box = chosen[-1].box
            self.pages.pair.look(view.sheet.upright(box).center(), min(view.scales_to_fit(box)) / 2)

    def _divide(self, division: Division) -> None:
        if item := self.exam.item:
            self._asked[item.id] = division
            self._examining.retry()
            self.refresh()

    def _as_items(self) -> list[str]:
        """The ids of the selected entries, each now a passage of the item."""
        case, item, ids = self.model.case, self.exam.item, []
        for entry in self._chosen() if item else ():
            case, passage_id = study.with_entry_as_item(case, self.pages.ids[0], entry)
            ids.append(passage_id)
        self.model.remember(item=self.pages.ids[0])
        self.model.edit(case)
        return ids

    def _conclude(self) -> None:
        (passage_id,) = self._as_items()
        self.model.apply(study.ask_if_added, passage_id)
        self.exam.show(item=passage_id, mode="opinions", topic=study.ADDED_OR_ALTERED.name)

    def _chart(self) -> None:
        item_id = self.pages.ids[0]
        entries = self._as_items() or [one.name for one in study.passages(self.model.case, item_id)]
        chart_characters(self.desk, [item_id, *entries])

    def _record(self, run: EntriesRun) -> None:
        self.model.record(self.model.case.with_studies(run))

    def _start_afresh(self) -> None:
        self._asked.clear()
        self._examining.forget()


TOOLS = (
    View(
        "entries",
        "examine",
        "Entries",
        EntriesTool,
        tip="Which entries of a form, cheque or ledger differ in ink, pen or hand",
        hint="A dashed outline is unlike most of the page. Another ink is not another writer. "
        "Double-click an entry in the list to magnify it.",
        place=Place.BESIDE,
        width=400,
        one_page=True,
        in_blind_copy=False,
    ),
)
