"""The case's table as Qt sees it, and how each cell is drawn."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QModelIndex, QRect
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import concluded
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.outcomes import standing_out
from writerid_gui.casework.study import is_withdrawn
from writerid_gui.casework.table import Cell, ItemRow, case_table
from writerid_gui.gui.case.desk.previews import PreviewPainter
from writerid_gui.gui.case.desk.scoring import Scoring
from writerid_gui.gui.widgets.paged import DISPLAY, ROOT, TOOLTIP, Columns, Index
from writerid_gui.gui.widgets.text import draw_line, tooltip
from writerid_gui.gui.widgets.theme import AGAINST, FOR, colour, translucent
from writerid_gui.phrases import counted, listed
from writerid_gui.report.wording import file_and_page

ROW_HEIGHT = 58
_SHADES = {1: FOR, -1: AGAINST}


@dataclass(frozen=True)
class _Words:
    title: str
    detail: str = ""
    conclusion: str = ""
    leaning: int = 0
    has_result: bool = True
    tip: str = ""


class Cells(Columns):
    def __init__(self, scoring: Scoring) -> None:
        super().__init__([])
        self._scoring, self._first_suspect = scoring, 1
        self.rows: tuple[ItemRow, ...] = ()
        self._others: dict[str, dict[str, str]] = {}
        self.words: list[list[_Words]] = []

    def show(self, case: Case, searched: bool) -> None:
        headings = ["Item", "Search of the collection"] if searched else ["Item"]
        self._first_suspect, rows = len(headings), case_table(case)
        headings += [f"{suspect.id}  {suspect.label}" for suspect in case.suspects]
        words = [
            ([_item(row), self._search(row)] if searched else [_item(row)])
            + [self._comparison(cell) for cell in row.cells]
            for row in rows
        ]
        if len(rows) > 1:
            headings.append("Same writer as another item?")
            ids = {row.item.id for row in rows}
            given = [one for one in concluded(case) if one.subject_id in ids]
            self._others = {row.item.id: _linked(given, row.item.id) for row in rows}
            for cells, row in zip(words, rows, strict=True):
                cells.append(_links(self._others[row.item.id]))
        if (headings, words, rows) != (self._headings, self.words, self.rows):
            self.beginResetModel()
            self._headings, self.words, self.rows = headings, words, rows
            self.endResetModel()

    def cell(self, index: Index) -> Cell | None:
        place = index.column() - self._first_suspect
        cells = self.rows[index.row()].cells
        return cells[place] if 0 <= place < len(cells) else None

    def subject_at(self, index: Index) -> str:
        """The id of the suspect or other item that the cell concerns; empty if it is neither."""
        if cell := self.cell(index):
            return cell.suspect.id
        if index.column() < self._first_suspect:
            return ""
        following = self.rows[(index.row() + 1) % len(self.rows)].item.id
        return next(iter(self._others[self.rows[index.row()].item.id]), following)

    def place_of(self, item_id: str, subject_id: str | None) -> QModelIndex:
        place, row = next((n, one) for n, one in enumerate(self.rows) if one.item.id == item_id)
        suspects = [cell.suspect.id for cell in row.cells]
        if subject_id in suspects:
            return self.index(place, self._first_suspect + suspects.index(subject_id))
        return self.index(place, self.columnCount() - 1 if subject_id else 0)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP):
            return None
        words = self.words[index.row()][index.column()]
        text = "\n".join(filter(None, (words.title, words.detail, words.conclusion)))
        return text if role == DISPLAY else tooltip(f"{text}\n{words.tip}".strip())

    def _search(self, row: ItemRow) -> _Words:
        if row.search is None or row.item.in_line_up:
            return _Words(
                row.search_finding, self._scoring.failure(row.item, None), has_result=False
            )
        if cause := self._scoring.out_of_date(row.search):
            return _Words("Out of date", "Fill the table", has_result=False, tip=cause)
        result = row.search.result
        among = f"among {counted(result.basis.writers, 'writer')}"
        stands = not (row.item.in_line_up or is_withdrawn(result.basis)) and standing_out(result)
        return _Words(row.search_finding, among, leaning=int(bool(stands)))

    def _comparison(self, cell: Cell) -> _Words:
        conclusion = cell.opinion.conclusion and f"You: {cell.opinion.conclusion}"
        if cell.run is None:
            failure = self._scoring.failure(cell.item, cell.suspect)
            why = failure if cell.suspect.exemplars else "No exemplars"
            return _Words(cell.finding, why, conclusion, has_result=bool(cell.studied))
        return _Words(*cell.brief, conclusion, cell.leaning, tip=cell.run.result.finding)


def _linked(given: list[Opinion], item_id: str) -> dict[str, str]:
    """The conclusions on this item and another, by the other's id."""
    return {
        one.subject_id if one.item_id == item_id else one.item_id: one.conclusion
        for one in given
        if item_id in (one.item_id, one.subject_id)
    }


def _links(conclusions: dict[str, str]) -> _Words:
    if not conclusions:
        return _Words("No opinion", has_result=False)
    said = "; ".join(f"{other}, {term.lower()}" for other, term in conclusions.items())
    return _Words(listed(list(conclusions)), conclusion=f"You: {said}")


def _item(row: ItemRow) -> _Words:
    item = row.item
    what = f"passage of {item.passage_of}" if item.passage_of else file_and_page(item.source)
    return _Words(item.id, item.description or what)


class CellPainter(QStyledItemDelegate):
    def __init__(self, cells: Cells, previews: PreviewPainter) -> None:
        super().__init__(cells)
        self._cells, self._previews = cells, previews

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        words, area = self._cells.words[index.row()][index.column()], option.rect
        inner = area.adjusted(3, 3, -3, -3)
        painter.save()
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, colour("line"))
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_Selected):
            painter.fillRect(inner, colour("hover"))
        if shade := _SHADES.get(words.leaning):
            painter.fillRect(inner, translucent(shade, 30))
            painter.fillRect(inner.left(), inner.top(), 3, inner.height(), QColor(shade))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(colour("accent"), 2))
            painter.drawRect(inner.adjusted(-1, -1, 1, 1))
        inner.adjust(9, 0, -2, 0)
        if index.column() == 0:
            picture = QRect(inner.left() - 4, inner.top() + 9, 84, inner.height() - 18)
            self._previews.paint(
                painter, picture, self._cells.rows[index.row()].item.source, words=True
            )
            inner.setLeft(picture.right() + 8)
        lines = [(words.detail, "muted"), (words.conclusion, "accent")]
        lines = [line for line in lines if line[0]]
        height = painter.fontMetrics().height()
        line = QRect(
            inner.left(), inner.center().y() - (len(lines) + 1) * height // 2, inner.width(), height
        )
        for place, (text, shade_name) in enumerate(lines, 1):
            below = line.translated(0, place * height)
            draw_line(painter, below, text, shade_name, is_file=index.column() == 0)
        font = painter.font()
        font.setWeight(QFont.Weight.DemiBold if words.has_result else QFont.Weight.Normal)
        painter.setFont(font)
        draw_line(painter, line, words.title, "text" if words.has_result else "muted")
        painter.restore()
