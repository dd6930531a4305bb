"""The heat map: the strokes that speak for and against a writer, and the letterforms that match."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit

from writerid_gui.arrays import Box, Point
from writerid_gui.casework import items
from writerid_gui.casework.pages import PinnedPair
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.viewer.pages import Pages
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.case.why.letterforms import Letterforms, PairTile
from writerid_gui.gui.widgets.layout import column, row
from writerid_gui.gui.widgets.sheet import Mark, corners, enclosing
from writerid_gui.gui.widgets.text import CENTRE, Label, LineLabel, swatch
from writerid_gui.gui.widgets.theme import AGAINST, FOR, MARK


class Why(Tool):
    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__(desk, pages)
        tools = desk.tools
        self._pair, self._tools = pages.pair, tools
        self._selected: tuple[Box, Box] | None = None
        self._half_drawn: dict[int, Box] = {}
        self._zoom_due = False
        self.heat = QCheckBox("Colour the strokes")
        self.heat.setChecked(True)
        self.heat.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.parts = LineLabel(role="muted")
        self.chart = Letterforms()
        self.waiting = Label(role="muted", wrap=True)
        self.waiting.setAlignment(CENTRE)
        self.chart.setLayout(column(self.waiting))
        self.note = QLineEdit()
        self.note.setAccessibleName("Note on the selected pair")
        self.note.setPlaceholderText("Note for the report")
        self.note.setMinimumWidth(220)
        self.note.hide()
        legend = row(
            swatch(FOR), Label("for"), swatch(AGAINST), Label("against this writer"), gap=5
        )
        tool = partial(self.commands.tool, text=True)
        top = row(
            self.heat,
            legend,
            self.parts,
            self.note,
            tool("pin"),
            tool("draw_pair"),
            margins=(10, 0),
            gap=10,
            grow=self.parts,
        )
        self.setLayout(column(top, self.chart, margins=(0, 3), gap=2, grow=self.chart))
        self.heat.toggled.connect(self.refresh_if_seen)
        self.chart.currentRowChanged.connect(self._select)
        self.chart.clicked.connect(lambda index: self._select(index.row()))
        self.note.textEdited.connect(self._annotate)
        tools.changed.connect(self._forget_drawing)
        tools.offer("draw_pair", lambda: self._editing and desk.pages.known)
        self.commands.bind(
            "pin",
            self._toggle_pin,
            lambda: self._editing and self._tile,
            lambda: self._tile and self._tile.pinned,
        )

    @property
    def _editing(self) -> bool:
        return self.isVisible() and self.model.editable

    @property
    def _tile(self) -> PairTile | None:
        return next((tile for tile in self.chart.tiles if tile.boxes == self._selected), None)

    def refresh(self) -> None:
        exam, reasons, tiles = self.exam, self.desk.reasons, self._tiles()
        self.chart.show_tiles(tiles, next((t for t in tiles if t.boxes == self._selected), None))
        none_found = "No words or letters were found in common on these two pages."
        self.waiting.say("" if tiles else none_found if reasons.explained else reasons.unexplained)
        scored = exam.subject and (exam.subject.candidate or exam.subject.comparison)
        parts = (
            ", ".join(f"{name} {share:z.1f}" for name, share in scored.parts.items())
            if scored
            else ""
        )
        self.parts.setText(f"Score {scored.score:z.1f}: {parts}" if scored else "")
        tile = self._tile
        pinned = tile.pinned if tile else None
        self.note.setEnabled(pinned is not None and self.model.editable)
        self.note.setVisible(pinned is not None)  # Until then the score's parts need the room.
        if self.note.text() != (note := pinned.note if pinned else ""):
            self.note.setText(note)
        heat = (reasons.explained.heat,) if reasons.explained and self.heat.isChecked() else ()
        self._pair.questioned.decorate(heat, self._marks(0), veil=120 if heat else 0)
        self._pair.known.decorate((), self._marks(1))
        if self._zoom_due and tile and tile.sheets[1] is self._pair.known.sheet is not None:
            self._zoom_due = False
            self._pair.zoom_to(*tile.boxes)
        self.commands.refresh()

    def _tiles(self) -> list[PairTile]:
        exam, pages, explained = self.exam, self.desk.pages, self.desk.reasons.explained
        item, subject, questioned = exam.item, exam.subject, pages.questioned
        if not (item and subject and questioned):
            return []
        tiles = {}
        for pair in item.pairs:
            index = subject.place_of(pair.known)
            was_theirs = subject.candidate and subject.candidate.writer_id == pair.writer_id
            if index is None and not was_theirs:
                continue
            known = None if index is None else pages.ahead.get(subject.pages[index])
            boxes = pair.questioned_box, pair.known_box
            tiles[boxes] = PairTile(
                boxes, (questioned.sheet, known.sheet if known else None), index, pair
            )
        if explained and pages.known:
            for found in explained.explanation.pairs:
                boxes, sheets = (
                    (found.questioned, found.known),
                    (questioned.sheet, pages.known.sheet),
                )
                # A pinned suggestion keeps its place; the examiner's other pairs come first.
                tiles[boxes] = tiles.pop(boxes, PairTile(boxes, sheets, exam.page_index))
        return list(tiles.values())

    def _marks(self, side: int) -> tuple[Mark, ...]:
        marks = [
            Mark(corners(box), MARK, dashed=True)
            for s, box in self._half_drawn.items()
            if s == side
        ]
        for number, tile in enumerate(self.chart.tiles, 1):
            selected = tile.boxes == self._selected
            if tile.page_index == self.exam.page_index and (selected or tile.pinned):
                marks.append(
                    Mark(corners(tile.boxes[side]), MARK, 0, str(number), 2 if selected else 1)
                )
        return tuple(marks)

    def _select(self, place: int) -> None:
        if place >= 0 and self.exam.subject:
            tile = self.chart.tiles[place]
            self._selected, self._zoom_due = tile.boxes, True
            page = self.exam.page_index if tile.page_index is None else tile.page_index
            self.exam.select(self.exam.subject.key, page)

    def clicked(self, side: int, point: Point) -> None:
        for place, tile in enumerate(self.chart.tiles):
            top, left, bottom, right = tile.boxes[side]
            inside = top <= point[0] < bottom and left <= point[1] < right
            if inside and tile.page_index == self.exam.page_index:
                self._select(place)
                return

    def _forget_drawing(self) -> None:
        self._half_drawn = {}
        self.refresh_if_seen()

    def drawn(self, side: int, outline: tuple[Point, ...]) -> None:
        sheet = self._pair.views[side].sheet
        if not (sheet and (box := sheet.clip(enclosing(outline)))):
            return
        self._half_drawn[side] = box
        if len(self._half_drawn) == 2:
            self._selected = self._half_drawn[0], self._half_drawn[1]
            self._tools.take("")
            self._pin(self._selected, drawn=True)
            self.note.setFocus()
        self.refresh()

    def _toggle_pin(self) -> None:
        tile, item = self._tile, self.exam.item
        if item and tile and tile.pinned:
            self.model.apply(items.unpin, item.id, tile.pinned)
        elif tile:
            self._pin(tile.boxes, drawn=False)

    def _pin(self, boxes: tuple[Box, Box], *, drawn: bool) -> None:
        item, subject, known = self.exam.item, self.exam.subject, self.desk.pages.known
        if item and subject and known:
            writer_id = subject.candidate.writer_id if subject.candidate else None
            pair = PinnedPair(subject.name, known.source, *boxes, "", drawn, writer_id)
            self.model.apply(items.pin, item.id, pair)

    def _annotate(self, note: str) -> None:
        tile, item = self._tile, self.exam.item
        if item and tile and tile.pinned:
            self.model.apply(items.annotate, item.id, tile.pinned, note)
