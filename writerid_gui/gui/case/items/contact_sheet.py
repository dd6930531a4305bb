"""Pages as labelled tiles that wrap into rows, and can be dragged to another sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QMimeData, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QFont,
    QPainter,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from writerid_gui.casework.case import Case
from writerid_gui.casework.exhibits import exhibits_of
from writerid_gui.casework.pages import CasePage, Item, Suspect
from writerid_gui.gui.case.desk.previews import PreviewPainter
from writerid_gui.gui.widgets.layout import set_role
from writerid_gui.gui.widgets.paged import Index
from writerid_gui.gui.widgets.text import draw_line, tooltip
from writerid_gui.gui.widgets.theme import colour
from writerid_gui.report.wording import file_and_page

PAGE_IDS = "application/x-writerid-page-ids"
_PAD = 6


@dataclass(frozen=True)
class PageTile:
    id: str
    page: CasePage
    caption: str
    exhibit: str = ""
    warning: str = ""
    starts_part: bool = False


def item_tiles(case: Case, some: Sequence[Item] | None = None) -> list[PageTile]:
    """Of these items, or of all."""
    starts = {part[0] for exhibit in exhibits_of(case) for part in exhibit.parts[1:]}
    tiles = []
    for item in case.items if some is None else some:
        what = f"passage of {item.passage_of}" if item.passage_of else file_and_page(item.source)
        caption, number = item.description or what, item.exhibit
        if item.exhibit_id:  # its card has the number
            number = ""
        caption += item.date and f", {item.date}"
        tiles.append(PageTile(item.id, item.source, caption, number, starts_part=item.id in starts))
    return tiles


def exemplar_tiles(case: Case, suspect: Suspect) -> list[PageTile]:
    doubts = {one.id: "Another hand?" for one in case.odd_exemplars(suspect)}
    doubts |= {one.id: "Not checked" for one in case.unchecked_exemplars(suspect)}
    return [
        PageTile(
            one.id,
            one.page,
            ", ".join(filter(None, (one.acquisition, one.date))) or file_and_page(one.page),
            one.exhibit,
            warning=doubts.get(one.id, ""),
        )
        for one in suspect.exemplars
    ]


class ContactSheet(QListWidget):
    """As tall as its rows, for a column that scrolls."""

    chosen = Signal()
    """By the examiner, and not by `show_tiles`."""

    def __init__(
        self, name: str, previews: PreviewPainter, picture: QSize, *, words: bool = False
    ) -> None:
        """With `words`, a tile has a few words and its id, and no more."""
        super().__init__()
        self.previews, self.picture, self.words = previews, picture, words
        self.tiles: list[PageTile] = []
        lines = (1 if words else 2) * self.fontMetrics().height()
        self.tile_size = picture + QSize(2 * _PAD, _PAD + lines + (2 if words else _PAD))
        self.setAccessibleName(name)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_TilePainter(self))
        self.most_rows: int | None = None
        """Beyond this many, it scrolls."""
        self.itemSelectionChanged.connect(self.chosen)
        previews.arrived.connect(self.viewport().update)

    @property
    def selected(self) -> list[str]:
        return [self.tiles[place].id for place in sorted(i.row() for i in self.selectedIndexes())]

    def show_tiles(self, tiles: list[PageTile], selected: list[str]) -> None:
        self.blockSignals(True)
        if tiles != self.tiles:
            self.tiles = tiles
            self.clear()
            for tile in tiles:
                words = "\n".join(filter(None, (f"{tile.id}: {tile.caption}", tile.warning)))
                QListWidgetItem(tile.id, self).setToolTip(tooltip(words))
            self._fit_rows()
        places = [place for place, tile in enumerate(tiles) if tile.id in selected]
        if [tiles[place].id for place in places] != self.selected:
            self.setCurrentRow(places[0] if places else -1)
            self.clearSelection()
            for place in places:
                self.item(place).setSelected(True)
        self.blockSignals(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def startDrag(self, actions: Qt.DropAction) -> None:
        data, drag = QMimeData(), QDrag(self)
        data.setData(PAGE_IDS, " ".join(self.selected).encode())
        drag.setMimeData(data)
        drag.setPixmap(self.viewport().grab(self.visualItemRect(self.currentItem())))
        drag.exec(Qt.DropAction.MoveAction)

    def _fit_rows(self) -> None:
        rows = self._rows_in(self.width())
        scrolls, policy = self.most_rows is not None and rows > self.most_rows, Qt.ScrollBarPolicy
        # Decided here: left to Qt, the bar takes its room whether or not it is needed.
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff
        )
        self.setFixedHeight(min(rows, self.most_rows or rows) * self.tile_size.height() + 2)

    def _rows_in(self, width: int) -> int:
        across = max((width - 2 * self.frameWidth() - 1) // self.tile_size.width(), 1)
        return -(-len(self.tiles) // across)


class _TilePainter(QStyledItemDelegate):
    def __init__(self, owner: ContactSheet) -> None:
        super().__init__(owner)
        self._sheet = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._sheet.tile_size

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        sheet, area = self._sheet, option.rect
        tile, selected = sheet.tiles[index.row()], option.state & QStyle.StateFlag.State_Selected
        problem = sheet.previews.get(tile.page).problem
        warning = tile.warning or (problem and "Cannot be read")
        painter.save()
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(area, colour("selection" if selected else "hover"))
        picture = QRect(area.left() + _PAD, area.top() + _PAD, *sheet.picture.toTuple())
        sheet.previews.paint(painter, picture, tile.page, words=sheet.words)
        if tile.starts_part:
            painter.fillRect(area.left(), area.top() + 2, 3, area.height() - 4, colour("accent"))
        if warning or selected:
            painter.setPen(QPen(colour("caution" if warning else "accent"), 2))
            painter.drawRect(picture)
        height = painter.fontMetrics().height()
        line = QRect(
            picture.left(), picture.bottom() + (1 if sheet.words else 4), picture.width(), height
        )
        if not sheet.words:
            shade = "caution" if warning else "muted"
            below = line.translated(0, height)
            draw_line(painter, below, warning or tile.caption, shade, is_file=not warning)
        font = painter.font()
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        name = f"{tile.id}  ⚠" if warning else tile.id
        if not sheet.words:
            name += f"   {'new part' if tile.starts_part else tile.exhibit}"
        draw_line(painter, line, name, "caution" if warning else "text")
        painter.restore()


class DropCard(QFrame):
    """Holds a contact sheet, and takes the pages that are dragged from another."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAcceptDrops(True)

    def take_pages(self, ids: list[str]) -> None:
        raise NotImplementedError

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasFormat(PAGE_IDS):
            event.acceptProposedAction()
            set_role(self, "target")

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        set_role(self, "card")

    def dropEvent(self, event: QDropEvent) -> None:
        set_role(self, "card")
        event.accept()
        self.take_pages(bytes(event.mimeData().data(PAGE_IDS).data()).decode().split())
