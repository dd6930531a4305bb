"""One list of suspects, candidates and other items, with the gaps in score plain to see."""

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from writerid_gui.casework.outcomes import standing_out
from writerid_gui.casework.study import is_withdrawn
from writerid_gui.casework.table import FULL_BAR, Cell
from writerid_gui.evidence.findings import Candidate, SearchResult
from writerid_gui.evidence.wording import chance_text
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.scoring import TOP
from writerid_gui.gui.case.desk.subjects import Subject
from writerid_gui.gui.widgets.icons import pixmap
from writerid_gui.gui.widgets.paged import Index
from writerid_gui.gui.widgets.text import CENTRE, RIGHT, draw_line, tooltip
from writerid_gui.gui.widgets.theme import colour
from writerid_gui.phrases import counted
from writerid_gui.report.wording import file_and_page, number

_HEADING = 22
_USUAL_BY_CHANCE = 0.5
"""This many unrelated writers, or more, are expected to get as high a ratio."""


class SubjectList(QListWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.exam = desk, desk.exam
        self.subjects: tuple[Subject, ...] = ()
        self.row_height = 0
        self.setAccessibleName("Suspects, candidates and other items")
        self.setItemDelegate(_Row(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self._chosen)
        desk.previews.arrived.connect(self.viewport().update)

    def refresh(self) -> None:
        self.blockSignals(True)
        if self.subjects != self.exam.subjects:
            self.clear()  # first, since clearing still asks the old rows for their sizes
            self.subjects = self.exam.subjects
            for subject in self.subjects:
                QListWidgetItem(subject.name, self).setToolTip(tooltip(self._details(subject)))
        self._fit_rows()
        self.setCurrentRow(self.subjects.index(self.exam.subject) if self.exam.subject else -1)
        self.blockSignals(False)
        self.viewport().update()

    def heading(self, place: int) -> str:
        """That of the section which this row begins; empty for any other row."""
        section = self._section(self.subjects[place])
        return "" if place and section == self._section(self.subjects[place - 1]) else section

    def _section(self, subject: Subject) -> str:
        if subject.candidate:
            collection = self.desk.model.collection
            return f"Candidates in {collection.path.name}" if collection else "Candidates"
        return "Suspects" if subject.cell else "Other items"

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Height and places change together, or the rows would be drawn over one another."""
        least = 2 * self.fontMetrics().height() + 9
        room = (self.height() - _HEADING) // max(len(self.subjects[:TOP]), 1)
        if (height := max(least, min(room, max(58, self.width() // 5)))) != self.row_height:
            self.row_height = height
            self.scheduleDelayedItemsLayout()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Left to itself, Qt would select the first row while a search is still running."""
        with QSignalBlocker(self):
            super().focusInEvent(event)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _chosen(self, place: int) -> None:
        if place >= 0:
            self.exam.select(self.subjects[place].key)

    def _details(self, subject: Subject) -> str:
        lines, candidate = [subject.name], subject.candidate
        if candidate and not self.exam.blind:
            lines.append(f"Score {candidate.score:z.2f}: standard deviations above other writers.")
            if candidate.expected_by_chance is not None:
                chance = chance_text(candidate.expected_by_chance)
                lines.append(f"Unrelated writers with as high a ratio: {chance}.")
        return "\n".join(lines)


class _Row(QStyledItemDelegate):
    def __init__(self, owner: SubjectList) -> None:
        super().__init__(owner)
        self._list = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(
            0, self._list.row_height + (_HEADING if self._list.heading(index.row()) else 0)
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        subject, area, blind = self._list.subjects[index.row()], option.rect, self._list.exam.blind
        painter.save()
        if heading := self._list.heading(index.row()):
            draw_line(painter, QRect(10, area.top(), area.width() - 20, _HEADING), heading, "muted")
            area = area.adjusted(0, _HEADING, 0, 0)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, colour("selection"))
            edge = colour("accent" if self._list.hasFocus() else "faint")
            painter.fillRect(area.left(), area.top(), 3, area.height(), edge)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(area, colour("hover"))
        candidate = subject.candidate
        tag = (
            str(candidate.rank) if candidate and not blind else subject.key if subject.cell else ""
        )
        draw_line(painter, QRect(3, area.top(), 26, area.height()), tag, "muted", CENTRE)
        left = 32
        if subject.pages and not subject.cell:
            height = min(area.height() - 6, (area.width() - 190) // 3)
            picture = QRect(30, area.center().y() - height // 2 + 1, 3 * height, height)
            self._list.desk.previews.paint(painter, picture, subject.pages[0], words=True)
            left = picture.right() + 9
        line = painter.fontMetrics().height()
        upper = QRect(left, area.center().y() - line - 2, area.right() - left - 8, line)
        lower = upper.translated(0, line + 6)
        if candidate and not blind:
            self._paint_score(painter, upper, lower, candidate, subject.lapse)
            upper.setRight(upper.right() - 36)
        elif subject.cell and subject.cell.run:
            self._paint_finding(painter, lower, subject.cell)
            ratio = subject.cell.ratio and f"LR {subject.cell.ratio}"
            draw_line(painter, upper, ratio, "text", RIGHT)
            upper.setRight(upper.right() - painter.fontMetrics().horizontalAdvance(f" {ratio}"))
        elif subject.is_item:
            item = self._list.desk.model.case.item(subject.key)
            draw_line(painter, lower, item.description or file_and_page(item.source), "muted")
        else:
            draw_line(painter, lower, counted(len(subject.pages), "page"), "muted")
        font = painter.font()
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        draw_line(painter, upper, subject.name, "text")
        painter.restore()

    def _paint_finding(self, painter: QPainter, line: QRect, cell: Cell) -> None:
        shade = {1: "first", -1: "second"}.get(cell.leaning, "faint")
        painter.fillRect(line.left(), line.center().y() - 3, 8, 8, colour(shade))
        draw_line(painter, line.adjusted(13, 0, 0, 0), cell.brief[0], "muted")

    def _paint_score(
        self, painter: QPainter, upper: QRect, lower: QRect, who: Candidate, lapse: str
    ) -> None:
        item, result = self._list.exam.item, self._list.exam.result
        if not (item and result):
            return
        draw_line(painter, upper, number(who.score), "text", RIGHT)
        bar = QRect(upper.left(), upper.bottom() + 2, upper.width(), 4)
        painter.fillRect(bar, colour("line"))
        share = max(who.score, 0) / max(result.candidates[0].score, FULL_BAR)
        bar.setWidth(round(bar.width() * share))
        lapse = "Withdrawn method" if is_withdrawn(result.basis) else lapse
        stands_out = who in standing_out(result) and not lapse
        painter.fillRect(bar, colour("accent" if stands_out else "faint"))
        if who.writer_id in item.chosen_writer_ids:
            painter.drawPixmap(lower.right() - 13, lower.top() + 1, pixmap("check", 14, "accent"))
            lower = lower.adjusted(0, 0, -16, 0)
        words = "Stands out" if stands_out else lapse or _ordinary(who, result)
        draw_line(painter, lower, words, "accent" if stands_out else "muted")


def _ordinary(who: Candidate, result: SearchResult) -> str:
    if any(one.writer_id == who.writer_id for one in result.coinciding):
        return "Too alike"
    expected = who.expected_by_chance
    unsupported = who.log10_lr is not None and who.log10_lr <= 0
    usual = expected is not None and expected >= _USUAL_BY_CHANCE
    return "Chance level" if unsupported or usual else "Does not stand out"
