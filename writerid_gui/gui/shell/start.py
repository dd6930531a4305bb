"""The first screen: recent work, a new case or collection, or the demo."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from writerid_gui.gui.shell.actions import Actions
from writerid_gui.gui.widgets.layout import card, column, frame, row
from writerid_gui.gui.widgets.paged import Index
from writerid_gui.gui.widgets.settings import recent
from writerid_gui.gui.widgets.text import Label, draw_line, tooltip
from writerid_gui.gui.widgets.theme import colour

_PATH = Qt.ItemDataRole.UserRole


class _Entry(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.fillRect(option.rect, colour("hover"))
        line = option.rect.adjusted(6, 5, -6, -5 - option.fontMetrics.height())
        draw_line(painter, line, index.data(), "accent")
        draw_line(painter, line.translated(0, line.height()), index.data(_PATH), "muted")


class Recent(QWidget):
    chosen = Signal(Path)

    def __init__(self, kind: str, empty: str) -> None:
        super().__init__()
        self._kind = kind
        self.list = QListWidget()
        self.list.setAccessibleName(f"Recent {kind}")
        self.list.setItemDelegate(_Entry(self))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setCursor(Qt.CursorShape.PointingHandCursor)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self._empty = Label(empty, "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.list, self._empty))
        self.setFixedHeight(220)

    def showEvent(self, event: QShowEvent) -> None:
        self.list.clear()
        for path, title in recent(self._kind).items():
            item = QListWidgetItem(title, self.list)
            item.setData(_PATH, str(path))
            item.setToolTip(tooltip(str(path)))
        self.list.setVisible(self.list.count() > 0)
        self._empty.setVisible(self.list.count() == 0)

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(Path(item.data(_PATH)))


class StartScreen(QWidget):
    def __init__(self, actions: Actions, emblem: QIcon) -> None:
        super().__init__()
        self.cases = Recent(
            "cases",
            "No cases yet. To weigh a few suspects, begin one here or drop a questioned page: no "
            "collection is needed. To search, open a collection first.",
        )
        self.collections = Recent(
            "collections",
            "A collection holds the known writing that questioned pages are searched against. "
            "Make one, then drop folders of scans on it.",
        )
        picture = Label()
        picture.setPixmap(emblem.pixmap(64, 64))
        title = column(
            Label("writerid", "display"),
            Label("Find whose writing a questioned page is most like, and see why.", "muted"),
            gap=0,
        )
        invitation = Label(
            "New here? The demo has synthetic writers and questioned pages to practise on.",
            wrap=True,
        )
        demo = row(invitation, actions.button("demo"), margins=12, grow=invitation)
        case_buttons = actions.button("new_case", "primary"), actions.button("open_case")
        collection_buttons = actions.button("new_collection"), actions.button("open_collection")
        lists = row(
            card("Cases", self.cases, row(*case_buttons, None)),
            card("Collections", self.collections, row(*collection_buttons, None)),
            gap=14,
        )
        lists.setStretch(0, 1)
        lists.setStretch(1, 1)
        offline = Label("Everything stays on this computer. Nothing is sent anywhere.", "muted")
        body = frame(
            column(row(picture, title, None, gap=14), lists, frame(demo, "card"), offline, gap=16)
        )
        body.setFixedWidth(780)
        self.setLayout(column(None, row(None, body, None), None, margins=12))
