"""A table of any length that holds only the rows near those on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from writerid_gui.gui.shell.jobs import Jobs
from writerid_gui.gui.widgets.text import tooltip
from writerid_gui.jobs import Job

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex

ROOT = QModelIndex()
# Looked up once: a view asks for seven roles a cell, and enum lookups are slow.
DISPLAY, TOOLTIP = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ToolTipRole.value
_CHUNK = 100
_CHUNKS_KEPT = 30


@dataclass(frozen=True)
class Listing(Generic[Row]):
    """Both are called in workers."""

    count: Callable[[], int]
    rows: Callable[[int, int], Sequence[Row]]
    """From an offset and a limit."""


class Columns(QAbstractTableModel):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self._headings = headings

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        across = role == DISPLAY and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if across else None


class PagedModel(Columns, Generic[Row]):
    listed = Signal()

    def __init__(self, jobs: Jobs, name: str, columns: dict[str, Callable[[Row], str]]) -> None:
        super().__init__(list(columns))
        self._jobs, self._name, self._cells = jobs, name, list(columns.values())
        self.listing: Listing[Row] = Listing(lambda: 0, lambda offset, limit: [])
        self._count = 0
        self._chunks: dict[int, Sequence[Row]] = {}

    def show(self, listing: Listing[Row], *, in_place: bool = False) -> None:
        """`in_place` keeps the selection and the scrolling if there are as many rows as before."""

        def first(job: Job) -> tuple[int, Sequence[Row]]:
            return listing.count(), listing.rows(0, _CHUNK)

        self._jobs.start(self._name, first, partial(self._begin, listing, in_place))

    def clear(self) -> None:
        self._jobs.drop(self._name)
        self._begin(Listing(lambda: 0, lambda offset, limit: []), False, (0, []))

    def row(self, place: int) -> Row | None:
        """None until it has been fetched, which this begins."""
        chunk, offset = divmod(place, _CHUNK)
        if chunk in self._chunks:
            rows = self._chunks[chunk]
            return rows[offset] if offset < len(rows) else None
        if not self._jobs.running(lane := f"{self._name} rows"):
            fetch, keep = self.listing.rows, partial(self._keep, chunk)
            self._jobs.start(
                lane, lambda job: fetch(chunk * _CHUNK, _CHUNK), keep, failed=lambda error: keep([])
            )
        return None

    def with_rows(self, spans: Sequence[range], then: Callable[[list[Row]], object]) -> None:
        """The rows as they are on the screen; only those that are not held are fetched."""
        held, fetch = dict(self._chunks), self.listing.rows

        def gather(job: Job) -> list[Row]:
            rows: list[Row] = []
            for place in (place for span in spans for place in span):
                chunk, offset = divmod(place, _CHUNK)
                if chunk not in held:
                    job.step("Reading the selection", len(rows), sum(map(len, spans)))
                    held[chunk] = fetch(chunk * _CHUNK, _CHUNK)
                rows.extend(held[chunk][offset : offset + 1])
            return rows

        self._jobs.start(
            "selection", gather, lambda rows: rows and then(rows), doing="Reading the selection"
        )

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._count

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP) or (row := self.row(index.row())) is None:
            return None
        text = self._cells[index.column()](row)
        return text if role == DISPLAY else tooltip(text)

    def _begin(
        self, listing: Listing[Row], in_place: bool, first: tuple[int, Sequence[Row]]
    ) -> None:
        self._jobs.drop(f"{self._name} rows")
        reset = not (in_place and first[0] == self._count)
        if reset:
            self.beginResetModel()
        self.listing, self._count, self._chunks = listing, first[0], {}
        self._chunks[0] = first[1]
        if reset:
            self.endResetModel()
        elif self._count:
            self._repaint()
        self.listed.emit()

    def _keep(self, chunk: int, rows: Sequence[Row]) -> None:
        self._chunks[chunk] = rows
        if len(self._chunks) > _CHUNKS_KEPT:
            del self._chunks[next(iter(self._chunks))]
        self._repaint()

    def _repaint(self) -> None:
        """Rows on the screen that are still missing then ask again."""
        self.dataChanged.emit(self.index(0, 0), self.index(self._count - 1, self.columnCount() - 1))
