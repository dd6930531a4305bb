"""The card of an exhibit of several pages, with where its hand may change."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from writerid_gui.casework import exhibits, series
from writerid_gui.casework.case import Case
from writerid_gui.casework.exhibits import Exhibit
from writerid_gui.casework.series import SeriesRun
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.suspects import add_to_exhibit
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.contact_sheet import item_tiles
from writerid_gui.gui.case.items.section import PageCard
from writerid_gui.gui.widgets.layout import button, frame, row
from writerid_gui.gui.widgets.text import Label
from writerid_gui.phrases import counted, listed
from writerid_gui.workflows.cases.studies import group_items

_LANE = "changes of hand"
_NO_CHANGE = "The software finds no other change of hand between pages. It can miss one."


class ExhibitCard(PageCard):
    def __init__(self, desk: Desk, exhibit: Exhibit) -> None:
        super().__init__(desk)
        self.exhibit, self._changes = exhibit, list[str]()
        self._change, self._split = Label(wrap=True), button("Split there", self._split_there)
        self._hint = frame(
            row(self._change, self._split, margins=(8, 3), grow=self._change), "info"
        )
        self._warnings.addWidget(self._hint)
        desk.model.replaced.connect(self._abandon)

    def take_pages(self, ids: list[str]) -> None:
        self._desk.model.apply(add_to_exhibit, self.exhibit.items[0].id, ids)

    def take_files(self, paths: list[Path]) -> None:
        self._desk.dropped.emit(self.exhibit.items[0].id, paths)

    def _offers(self) -> dict[str, Callable[[], object]]:
        return {"Look for a change of hand": self._look, "Separate the pages": self._separate}

    def _show_items(self, case: Case, selected: list[str]) -> None:
        exhibit, pages = self.exhibit, self.exhibit.pages
        name = pages[0].description or pages[0].source.file_name
        self.title.setText(f"Exhibit {exhibit.number}" if exhibit.number else name)
        self.sheet.setAccessibleName(f"Pages of {self.title.text()}")
        about = "questioned", counted(len(pages), "page"), exhibits.parts_in_words(exhibit)
        self.about.setText("  ·  ".join(about))
        self.sheet.show_tiles(item_tiles(case, exhibit.items), selected)
        self._changes = exhibits.changes_of_hand(exhibit, series.softwares_groups(case))
        self._change.setText(f"The hand seems to change at {listed(self._changes)}.")
        self._split.setEnabled(self._desk.model.editable)
        self._hint.setVisible(bool(self._changes))

    def _look(self) -> None:
        model = self._desk.model
        if series.current_series(model.case):
            self._tell()
        elif reader := model.reader:
            work = partial(group_items, reader, model.case)
            model.session.jobs.start(_LANE, work, self._grouped, doing="Comparing the pages")

    def _grouped(self, run: SeriesRun) -> None:
        model = self._desk.model
        model.record(model.case.with_studies(run))
        self._tell()

    def _tell(self) -> None:
        case = self._desk.model.case
        grouped = {one for group in series.softwares_groups(case) for one in group}
        if alone := [item.id for item in self.exhibit.writings if item.id not in grouped]:
            said = f"The software links {spanned(alone)} to no other page. Judge by eye."
            self._desk.session.warned.emit(said, "caution")
        elif not self._changes:
            self._desk.session.said.emit(_NO_CHANGE)

    def _split_there(self) -> None:
        case = self._desk.model.case
        for item_id in self._changes:
            case = exhibits.split_exhibit(case, item_id)
        self._desk.model.edit(case)

    def _separate(self) -> None:
        self._desk.model.apply(exhibits.separate_pages, [one.id for one in self.exhibit.items])

    def _abandon(self) -> None:
        self._desk.session.jobs.drop(_LANE)
