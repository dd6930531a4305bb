"""The first screen: the jobs by name, recent work, and the demo."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from writerid_gui.gui.shell.actions import Actions
from writerid_gui.gui.shell.job_table import JOBS, JobCard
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
        self.setFixedHeight(128)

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


class _JobButton(QPushButton):
    """Its name, over the question that the job answers."""

    def __init__(self, job: JobCard) -> None:
        super().__init__(job.title)
        self.setProperty("role", "job")
        self.setAccessibleDescription(job.about)
        self.setAutoDefault(True)  # so that Enter presses it
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        about = Label(job.about, "muted", wrap=True)
        about.setAlignment(Qt.AlignmentFlag.AlignTop)
        about.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        lines, line = column(about), self.fontMetrics().height()
        lines.setContentsMargins(14, line + 18, 10, 4)
        self.setLayout(lines)
        self.setFixedHeight(3 * line + 32)


class StartScreen(QWidget):
    begun = Signal(object)
    """With the `JobCard` that was chosen."""

    def __init__(self, actions: Actions, emblem: QIcon) -> None:
        super().__init__()
        self.cases = Recent("cases", "None yet. A case saves itself from its first page on.")
        self.collections = Recent(
            "collections", "None yet. A collection holds the known writing that is searched."
        )
        picture = Label()
        picture.setPixmap(emblem.pixmap(56, 56))
        title = column(
            Label("writerid", "display"),
            Label("Choose a job, or drop a questioned page anywhere.", "muted"),
            gap=0,
        )
        demo = actions.button("demo")
        demo.setToolTip("Synthetic writers and questioned pages to practise on")
        jobs = QGridLayout()
        jobs.setSpacing(10)
        across = -(-len(JOBS) // 2)
        for place, job in enumerate(JOBS):
            jobs.addWidget(choice := _JobButton(job), *divmod(place, across))
            if not place:
                self.setFocusProxy(choice)
            jobs.setColumnStretch(place % across, 1)
            choice.clicked.connect(lambda _=False, job=job: self.begun.emit(job))
        collection_buttons = actions.button("new_collection"), actions.button("open_collection")
        lists = row(
            card("Recent cases", self.cases, row(actions.button("open_case"), None)),
            card("Collections", self.collections, row(*collection_buttons, None)),
            gap=10,
        )
        lists.setStretch(0, 1)
        lists.setStretch(1, 1)
        offline = Label("Everything stays on this computer. Nothing is sent anywhere.", "muted")
        head = row(picture, title, None, Label("New here?", "muted"), demo, gap=12)
        body = frame(column(head, jobs, lists, offline, gap=16))
        body.setFixedWidth(900)
        self.setLayout(column(None, row(None, body, None), None, margins=12))

    def showEvent(self, event: QShowEvent) -> None:
        self.setFocus()
