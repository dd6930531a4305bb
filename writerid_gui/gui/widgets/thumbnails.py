"""Known pages' thumbnails, fetched in a worker as they come into view."""

from collections import OrderedDict

from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPixmap

from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.theme import colour

_KEPT = 300
_BATCH = 24


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._held: OrderedDict[int, bytes] = OrderedDict()
        self._scaled: dict[int, QPixmap] = {}
        self._wanted: dict[int, None] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._fetch)
        session.opened.connect(self.forget)
        session.erased.connect(self.forget)

    def forget(self) -> None:
        self._held.clear()
        self._scaled.clear()
        self._wanted.clear()
        self.arrived.emit()

    def paint(self, painter: QPainter, area: QRect, page_id: int) -> None:
        painter.fillRect(area, colour("line"))
        if page_id not in self._held:
            self._wanted.pop(page_id, None)
            self._wanted[page_id] = None
            self._timer.start()
            return
        self._held.move_to_end(page_id)
        size = area.size() * painter.device().devicePixelRatioF()
        picture = self._scaled.get(page_id)
        if picture is None or picture.size() != size:
            picture = QPixmap()
            if not picture.loadFromData(self._held[page_id]):
                return
            stretch, smooth = (
                Qt.AspectRatioMode.IgnoreAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            picture = self._scaled[page_id] = picture.scaled(size, stretch, smooth)
        painter.drawPixmap(area, picture)
        painter.setPen(colour("edge"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area.adjusted(0, 0, -1, -1))

    def _fetch(self) -> None:
        if not (self._wanted and self._session.is_open) or self._session.jobs.running("thumbnails"):
            return
        # Rows that were scrolled past ask no more; those still in view ask again when repainted.
        collection, page_ids = self._session.collection, list(self._wanted)[-_BATCH:]
        self._wanted.clear()
        self._session.jobs.start(
            "thumbnails",
            lambda job: {one: collection.thumbnail(one) for one in page_ids},
            self._keep,
        )

    def _keep(self, thumbnails: dict[int, bytes]) -> None:
        self._held.update(thumbnails)
        while len(self._held) > _KEPT:
            self._scaled.pop(self._held.popitem(last=False)[0], None)
        self.arrived.emit()
