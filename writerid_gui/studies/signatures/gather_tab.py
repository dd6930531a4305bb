"""Each page with its signatures boxed, for the examiner to check or to box by hand."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QCheckBox, QListWidget, QWidget

from writerid_gui.arrays import Box, Point
from writerid_gui.casework.pages import CasePage
from writerid_gui.gui.widgets.layout import button, column, frame, row
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.page_view import Gesture, PageView
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.sheet import Mark, Sheet, corners, enclosing
from writerid_gui.gui.widgets.text import Label
from writerid_gui.gui.widgets.theme import KEPT, MARK
from writerid_gui.jobs import Job
from writerid_gui.phrases import counted
from writerid_gui.studies.signatures.bench import SignatureBench
from writerid_gui.studies.signatures.examining import Lifter
from writerid_gui.studies.signatures.worksheet import box_signatures, boxed, with_further_signature

_MARGIN = 6
_HOW = "Green boxes are used. Click a box to take or leave it, or drag to draw your own."
_ONLY_ONE = "That is the page’s only signature. To do without it, remove the page under Exhibits."


@dataclass(frozen=True, eq=False)
class _Shown:
    sheet: Sheet
    candidates: list[Box]


class GatherTab(QWidget):
    def __init__(self, bench: SignatureBench) -> None:
        super().__init__()
        self._bench, self._ids = bench, list[str]()
        self._pages: Loader[_Shown] = Loader(bench.jobs, "signed page", bench.changed.emit, spare=2)
        self.listing, self.view = QListWidget(), PageView("The page and its signatures")
        self.listing.setAccessibleName("Pages")
        self.listing.setFixedWidth(190)
        self.listing.currentRowChanged.connect(bench.changed)
        self.view.use(Gesture.BOX)
        self.view.drawn.connect(self._drawn)
        self.view.clicked.connect(self._clicked)
        self.view.resized.connect(self.view.show_whole)
        self._further = QCheckBox("The next box is a further questioned signature")
        self._reset = button("Find them again", lambda: self._box([]))
        how = Label(_HOW, "muted", wrap=True)
        foot = frame(
            row(how, self._further, self._reset, margins=(10, 6), gap=10, grow=how), "panel"
        )
        page = column(self.view, foot, gap=0, grow=self.view)
        self.setLayout(row(self.listing, page, gap=0, grow=page))

    @property
    def _page_id(self) -> str:
        return self._ids[max(self.listing.currentRow(), 0)]

    @property
    def _is_item(self) -> bool:
        return self.listing.currentRow() <= 0

    @property
    def _unboxed(self) -> CasePage:
        return boxed(self._bench.model.case.labelled_pages()[self._page_id], [])

    def refresh(self) -> None:
        bench = self._bench
        if not (bench.item and bench.lifter):
            return
        exemplars = bench.suspect.exemplars if bench.suspect else ()
        self._list([bench.item.id, *(one.id for one in exemplars)])
        source = self._unboxed
        self._pages.want({source: partial(_read, bench.lifter, source)})
        shown, used = self._pages.get(source), self._used(self._page_id)
        if (sheet := shown.sheet if shown else None) is not self.view.sheet or not sheet:
            self.view.show_sheet(sheet, self._pages.problem(source) or "Reading the page…")
            self.view.show_whole()
        marks = [Mark(corners(_roomy(box)), KEPT, label=name) for name, box in used.items()]
        marks += [Mark(corners(_roomy(box)), MARK, width=1, dashed=True) for box in self._unused()]
        self.view.decorate(marks=tuple(marks))
        self._further.setVisible(self._is_item and bool(used) and bench.model.rearrangeable)
        self._reset.setEnabled(bench.model.case.labelled_pages()[self._page_id] != source)

    def _list(self, ids: list[str]) -> None:
        if ids != self._ids:
            self._ids = ids
            self.listing.blockSignals(True)
            self.listing.clear()
            self.listing.addItems(ids)
            self.listing.setCurrentRow(0)
            self.listing.blockSignals(False)
        for place, page_id in enumerate(ids if self._bench.laid else ()):
            count = len(self._used(page_id))
            found = counted(count, "signature") if count else "none found"
            self.listing.item(place).setText(f"{page_id}  ·  {found}")

    def _used(self, page_id: str) -> dict[str, Box]:
        laid = self._bench.laid
        signatures = laid.signatures.items() if laid else ()
        return {n: s.box for n, s in signatures if laid and laid.known.pages.get(n, n) == page_id}

    def _unused(self) -> list[Box]:
        shown, used = self._pages.get(self._unboxed), self._used(self._page_id).values()
        candidates = shown.candidates if shown else []
        return [one for one in candidates if not any(_holds(one, _middle(box)) for box in used)]

    def _clicked(self, point: Point) -> None:
        used = [_roomy(box) for box in self._used(self._page_id).values()]
        kept = [box for box in used if not _holds(box, point)]
        if kept == used:
            for box in [box for box in self._unused() if _holds(_roomy(box), point)][:1]:
                self._add(_roomy(box))
        elif kept:
            self._box(kept)
        else:
            self._bench.desk.session.said.emit(_ONLY_ONE)

    def _drawn(self, outline: tuple[Point, ...]) -> None:
        if box := self.view.sheet and self.view.sheet.clip(enclosing(outline)):
            self._add(box)

    def _add(self, box: Box) -> None:
        used = [_roomy(one) for one in self._used(self._page_id).values()]
        if self._is_item and used and self._further.isChecked():
            self._further.setChecked(False)
            self._bench.model.apply(with_further_signature, self._page_id, used[0], box)
        elif self._is_item:
            self._box([box])
        else:
            apart = (o for o in used if not (_holds(box, _middle(o)) or _holds(o, _middle(box))))
            self._box([*apart, box])

    def _box(self, boxes: list[Box]) -> None:
        self._bench.model.apply(box_signatures, self._page_id, boxes)


def _read(lifter: Lifter, source: CasePage, job: Job) -> _Shown:
    sheet = Sheet.unprepared(
        Pyramid.of(lifter.read(source).pixels), source.adjustments.rotation or 0
    )
    return _Shown(sheet, [one.box for one in lifter.found(source)])


def _roomy(box: Box) -> Box:
    top, left, bottom, right = box
    return top - _MARGIN, left - _MARGIN, bottom + _MARGIN, right + _MARGIN


def _middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _holds(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]
