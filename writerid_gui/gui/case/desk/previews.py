"""Small pictures of the case's own pages, made in a worker as they come into view."""

from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np
from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter

from writerid_gui.arrays import Bytes
from writerid_gui.casework.pages import CasePage
from writerid_gui.engine.samples import cut
from writerid_gui.errors import NoHandwritingError
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.theme import colour
from writerid_gui.jobs import Job
from writerid_gui.workflows.cases.reader import CaseReader

_LANE = "previews"
_WRITING_PIXELS, _WORDS_PIXELS = 900, 300


@dataclass(frozen=True, eq=False)
class Preview:
    writing: Pyramid | None = None
    """All of it, upright."""
    words: Pyramid | None = None
    letters: int = 0
    problem: str = ""


class Previews(QObject):
    arrived = Signal()

    def __init__(self, model: CaseModel) -> None:
        super().__init__(model)
        self._model = model
        self._held: dict[CasePage, Preview] = {}
        self._wanted: dict[CasePage, None] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._fetch)

    def forget(self) -> None:
        self._held.clear()
        self._wanted.clear()
        self._model.session.jobs.drop(_LANE)

    def get(self, page: CasePage) -> Preview:
        """An empty one until it has been made, which this begins."""
        if page not in self._held:
            self._wanted[page] = None
            self._timer.start()
        return self._held.get(page, Preview())

    def paint(self, painter: QPainter, area: QRect, page: CasePage, *, words: bool = False) -> None:
        """The writing from its top, as wide as the area, or a few words filling it."""
        preview = self.get(page)
        pyramid = preview.words if words else preview.writing
        painter.save()
        painter.fillRect(area, QColor(*pyramid.paper) if pyramid else colour("line"))
        if pyramid:
            rows, columns = pyramid.levels[0].shape[:2]
            scale = max(area.width() / columns, area.height() / rows * words)
            place = QRect(0, 0, round(columns * scale), round(rows * scale))
            place.moveCenter(area.center())
            if not words:
                place.moveTop(max(place.top(), area.top()))
            painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(
                place, pyramid.image(place.width() * painter.device().devicePixelRatioF())
            )
        painter.setPen(colour("edge"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area.adjusted(0, 0, -1, -1))
        painter.restore()

    def _fetch(self) -> None:
        jobs, reader = self._model.session.jobs, self._model.reader
        page = next((one for one in self._wanted if one not in self._held), None)
        if page and reader and not jobs.running(_LANE):
            self._wanted.clear()  # those still in view ask again when they are repainted
            keep = partial(self._keep, page)
            failed = lambda error: keep(Preview(problem=describe(error)))  # noqa: E731
            jobs.start(_LANE, partial(_preview, reader, page), keep, failed=failed)

    def _keep(self, page: CasePage, preview: Preview) -> None:
        current = {*self._model.case.labelled_pages().values()}
        self._held = {one: held for one, held in self._held.items() if one in current}
        self._held[page] = preview
        self._timer.start()
        self.arrived.emit()


def _preview(reader: CaseReader, source: CasePage, job: Job) -> Preview:
    page = reader.page(source)
    try:
        how = reader.sample(source, page).handwriting.preparation
    except NoHandwritingError as error:
        whole = _small(page.pixels, _WRITING_PIXELS)
        return Preview(whole, whole, problem=str(error))
    top, left, bottom, right = how.box
    margin = round(how.letter_size)
    box = top - margin, left - margin, bottom + margin, right + margin
    return Preview(
        _small(cut(page, box, how.rotation), _WRITING_PIXELS),
        _small(cut(page, how.excerpt, how.rotation), _WORDS_PIXELS),
        how.letters,
    )


def _small(pixels: Bytes, longest: int) -> Pyramid:
    scale = min(longest / max(pixels.shape[:2]), 1)
    size = [max(round(scale * side), 1) for side in pixels.shape[1::-1]]
    return Pyramid.of(np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8))
