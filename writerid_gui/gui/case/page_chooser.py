"""Offers the pages of a multi-page file."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from writerid_gui.casework.pages import CasePage
from writerid_gui.gui.shell.jobs import Jobs
from writerid_gui.gui.widgets.dialogs import Dialog
from writerid_gui.gui.widgets.layout import button, row
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.phrases import counted
from writerid_gui.scans import Scan

_PREVIEW = QSize(150, 170)
_LANE = "page previews"


class PageChooser(Dialog):
    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        scan: Scan,
        pages: Sequence[CasePage],
        then: Callable[[list[CasePage]], object],
    ) -> None:
        self.list = QListWidget()
        choose = row(
            button("All", self.list.selectAll), button("None", self.list.clearSelection), None
        )
        super().__init__(
            parent,
            "Choose the pages",
            f"{pages[0].file_name} has {len(pages)} pages. Tick those to add to the case.",
            self.list,
            choose,
            verb="Add",
            then=lambda: then([pages[place] for place in self._ticked()]),
            grow=self.list,
        )
        self._jobs, self._scan = jobs, scan
        self.resize(840, 620)
        self.list.setAccessibleName("Pages")
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setIconSize(_PREVIEW)
        for page in pages:
            tile = QListWidgetItem(f"Page {page.page}", self.list)
            tile.setSizeHint(_PREVIEW + QSize(36, 40))
            # The ticks only mirror the selection, so that a click anywhere on a page toggles it.
            tile.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        self.list.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.list.setSpacing(3)
        self.list.itemSelectionChanged.connect(self._count)
        self.list.selectAll()
        self.finished.connect(lambda: jobs.drop(_LANE))
        self._preview(0)

    def _ticked(self) -> list[int]:
        return sorted(index.row() for index in self.list.selectedIndexes())

    def _count(self) -> None:
        ticked = set(self._ticked())
        for place in range(self.list.count()):
            state = Qt.CheckState.Checked if place in ticked else Qt.CheckState.Unchecked
            self.list.item(place).setCheckState(state)
        self.go.setText(f"Add {counted(len(ticked), 'page')}")
        self.go.setEnabled(bool(ticked))

    def _preview(self, place: int) -> None:
        def show(pyramid: Pyramid) -> None:
            self.list.item(place).setIcon(_tile(pyramid))
            self._preview(place + 1)

        def skip(error: Exception) -> None:
            self.list.item(place).setText(f"Page {place + 1} (unreadable)")
            self._preview(place + 1)

        if place < self.list.count():
            scan = self._scan
            self._jobs.start(
                _LANE, lambda job: Pyramid.of(scan.page(place + 1).pixels), show, failed=skip
            )


def _tile(pyramid: Pyramid) -> QIcon:
    """The page in the middle of a tile of one size, so that the captions line up."""
    tile = QPixmap(_PREVIEW * 2)
    tile.fill(Qt.GlobalColor.transparent)
    image = pyramid.image(tile.width())
    area = QRect(QPoint(), image.size().scaled(tile.size(), Qt.AspectRatioMode.KeepAspectRatio))
    area.moveCenter(tile.rect().center())
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, image)
    icon = QIcon(tile)
    icon.addPixmap(tile, QIcon.Mode.Selected)  # or Qt would tint the ticked pages
    return icon
