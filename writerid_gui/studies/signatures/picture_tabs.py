"""The bench's tabs that are walls of pictures: side by side, pattern, line quality and copies."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QWidget

from writerid_gui.arrays import Point
from writerid_gui.casework.examine_first import held_back
from writerid_gui.gui.widgets.layout import column, frame, row, splitter
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.tables import TextTable
from writerid_gui.gui.widgets.text import Label
from writerid_gui.studies.signatures import pictures
from writerid_gui.studies.signatures.bench import SignatureBench
from writerid_gui.studies.signatures.examining import OverlaidPair, overlaid_pairs
from writerid_gui.studies.signatures.laid_out import LaidOut
from writerid_gui.studies.signatures.pattern import PatternFit
from writerid_gui.studies.signatures.study import signature_items
from writerid_gui.studies.signatures.wall import Tile, Wall

_WAITING = "Lifting the signatures…"
_PART = 0.3
"""The radius of an enlarged part, as a share of its signature's."""
_PAIRS_LISTED = 100


def keyed(body: QWidget, key: Label) -> QWidget:
    """The body over a line that says how to read it."""
    return frame(column(body, frame(row(key, margins=(10, 6)), "panel"), gap=0, grow=body))


class WallTab(QWidget):
    def __init__(self, bench: SignatureBench, body: QWidget, key: str) -> None:
        super().__init__()
        self.bench, self.key = bench, Label(key, "muted", wrap=True)
        self.setLayout(column(keyed(body, self.key)))

    def refresh(self) -> None:
        raise NotImplementedError


class SideBySideTab(WallTab):
    def __init__(self, bench: SignatureBench) -> None:
        self.wall = Wall("The signatures side by side")
        super().__init__(bench, self.wall, "")

    def refresh(self) -> None:
        laid = self.bench.laid
        self.wall.show_tiles(list(laid.lifted.values()) if laid else [], _WAITING)
        if laid:
            scaled = all(one.pixels_per_mm for one in laid.signatures.values())
            size = "at one scale" if scaled else "at one size, as not all have a scale"
            sought = (
                "stray, duplicate or drift" if laid.known.can_show_drift else "stray or duplicate"
            )
            checked = f"No {sought} was found." if laid.known.pattern else ""
            found = " ".join(laid.known.warnings) or checked
            self.key.setText(f"Lifted from their pages, {laid.known.order}, {size}. {found}")


class LineQualityTab(WallTab):
    def __init__(self, bench: SignatureBench) -> None:
        self.large, self.wall = Wall("Two enlargements"), Wall("Each known signature")
        self._beside = 0
        self.wall.pointed.connect(self._set_beside)
        self.wall.stepped.connect(lambda by: self._set_beside(self._beside + by))
        self.wall.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        body = splitter("", {self.large: 300, self.wall: 150}, vertical=True, shared=True)
        how = "Point at a known signature to enlarge it."
        super().__init__(bench, body, f"{pictures.QUALITY_KEY} {how}")

    def refresh(self) -> None:
        laid = self.bench.laid
        tiles = list(laid.marked.values()) if laid else []
        own = int(bool(laid and laid.questioned))
        known = tiles[own:]
        beside = [known[self._beside % len(known)]] if known else []
        self.large.show_tiles([*tiles[:own], *beside], _WAITING)
        self.wall.show_tiles(known)

    def _set_beside(self, place: int) -> None:
        if place != self._beside:
            self._beside = place
            self.refresh()


class PatternTab(WallTab):
    def __init__(self, bench: SignatureBench) -> None:
        self.large, self.parts = Wall("The master pattern"), Wall("That part in every signature")
        self._laid: LaidOut | None = None
        self._place = 0
        self.large.pointed.connect(self._point)
        self.large.stepped.connect(self._step)
        self.large.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        body = splitter("", {self.large: 320, self.parts: 150}, vertical=True, shared=True)
        super().__init__(bench, body, "")

    def refresh(self) -> None:
        keys = pictures.PATTERN_KEY, pictures.RANGE_KEY if self.bench.scored else ""
        self.key.setText(" ".join([*keys, "Point at a part to enlarge it."]))
        if (laid := self.bench.laid) is self._laid and laid:
            return
        self._laid = laid
        self.large.show_tiles([], "A pattern needs two known signatures." if laid else _WAITING)
        self.parts.show_tiles([])
        if departures := self._departures:
            self._place = int(departures[-1].by_part.argmax()) if self.bench.scored else 0
            self._step(0)

    @property
    def _departures(self) -> list[PatternFit]:
        """That of each large picture."""
        laid = self._laid
        if not (laid and laid.known.pattern):
            return []
        own = laid.questioned and laid.questioned.departure
        return [laid.known.pattern.typical, *([own] if own else [])]

    def _step(self, by: int) -> None:
        if departures := self._departures:
            shape = departures[-1].shape
            self._place = (self._place + 3 * by) % len(shape.places)
            row, column = shape.in_frame(shape.places[self._place]) * pictures.ENLARGEMENT
            self._point(len(departures) - 1, (row, column))

    def _point(self, tile: int, point: Point) -> None:
        laid, departures = self._laid, self._departures
        if not (laid and (pattern := laid.known.pattern)):
            return
        times = pictures.ENLARGEMENT
        places = pictures.same_part(pattern, departures, tile, (point[0] / times, point[1] / times))
        parts, large = [], list(laid.pattern)
        for name, signature in laid.signatures.items():
            if signature in places:
                (row, column), reach = places[signature], _PART * signature.radius
                area = QRectF(column - reach, row - reach, 2 * reach, 2 * reach)
                parts.append(replace(laid.scanned[name], part=area))
        for place, signature in enumerate(one.shape.signature for one in departures):
            row, column = places[signature] * times
            large[place] = replace(
                large[place], ring=((row, column), _PART * signature.radius * times)
            )
        self.large.show_tiles(large)
        self.parts.show_tiles(parts)


class CopiesTab(WallTab):
    def __init__(self, bench: SignatureBench) -> None:
        self.table = TextTable("Every pair, the closest first", ["Pair", "Finding"])
        self.table.set_widths(160, 0)
        self.table.selectionModel().currentRowChanged.connect(bench.changed)
        self.wall = Wall("The pair overlaid")
        arrived = bench.changed.emit
        self._ranked: Loader[list[OverlaidPair]] = Loader(
            bench.jobs, "signature pairs", arrived, doing="Overlaying every pair"
        )
        self._overlays: Loader[Tile] = Loader(bench.jobs, "signature overlay", arrived, spare=8)
        self._pairs: list[OverlaidPair] = []
        why = "No two acts of signing coincide, so a pair that does is a tracing or a reproduction."
        body = splitter("", {self.table: 300, self.wall: 600})
        super().__init__(bench, body, f"{pictures.OVERLAY_KEY} {why}")

    def refresh(self) -> None:
        bench, case = self.bench, self.bench.model.case
        items = signature_items(case)
        held = case.blind_copy_of or any(item.id in held_back(case) for item in items)
        key = (
            tuple((one.id, one.source) for one in items),
            tuple(s.exemplars for s in case.suspects),
        )
        if bench.lifter and bench.laid and not held:
            self._ranked.want({key: partial(overlaid_pairs, bench.lifter, case, bench.suspect)})
        ranked = None if held else self._ranked.get(key)
        if (pairs := (ranked or [])[:_PAIRS_LISTED]) != self._pairs:
            self._pairs = pairs
            findings = {True: "Coincide", False: "Do not coincide"}
            self.table.fill([(" and ".join(one.names), findings[one.is_copy]) for one in pairs])
            self.table.selectRow(0)
        if not pairs:
            waiting = "Overlaying every pair…" if ranked is None else "There is only one signature."
            withheld = "The software’s overlays are withheld until you have concluded."
            self.wall.show_tiles([], withheld if held else self._ranked.problem(key) or waiting)
            return
        pair = pairs[max(self.table.currentIndex().row(), 0)]
        caption = f"{pair.names[0]} in blue, {pair.names[1]} in orange"
        self._overlays.want(
            {pair: lambda job: Tile.of(caption, pictures.overlay(*pair.signatures))}
        )
        tile = self._overlays.get(pair)
        self.wall.show_tiles([tile] if tile else [], self._overlays.problem(pair))
