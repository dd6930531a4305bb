"""Small pictures of pages, made in a worker as they come into view."""

from dataclasses import dataclass
from functools import partial
from io import BytesIO

import cv2
import numpy as np
from PIL import Image
from PySide6.QtCore import QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from writerid_gui.arrays import Box, Bytes
from writerid_gui.casework.pages import CasePage
from writerid_gui.engine.samples import cut
from writerid_gui.errors import NoHandwritingError
from writerid_gui.gui.case.desk.subjects import PageKey
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.pyramid import Pyramid, halved
from writerid_gui.gui.widgets.theme import colour
from writerid_gui.jobs import Job
from writerid_gui.scans import Page
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases.reader import CaseReader

_PREVIEWS_KEPT, _THUMBNAILS_KEPT = 150, 300
_WRITING_PIXELS, _WORDS_PIXELS = 900, 300


@dataclass(frozen=True, eq=False)
class Preview:
    writing: Pyramid | None = None
    """All of it, upright."""
    words: Pyramid | None = None
    letters: int = 0
    problem: str = ""


class PreviewPainter(QObject):
    arrived = Signal()

    def __init__(self, model: CaseModel) -> None:
        super().__init__(model)
        self._model, jobs = model, model.session.jobs
        self._own: Loader[Preview] = Loader(
            jobs, "preview", self.arrived.emit, spare=_PREVIEWS_KEPT
        )
        self._enrolled: Loader[Preview] = Loader(
            jobs, "thumbnail", self.arrived.emit, at_once=6, spare=_THUMBNAILS_KEPT
        )

    def forget(self) -> None:
        self._own.forget()
        self._enrolled.forget()

    def get(self, page: PageKey) -> Preview:
        """An empty one until it has been made, which this begins."""
        session, found = self._model.session, None
        if isinstance(page, CasePage) and (reader := self._model.reader):
            found = self._own.fetch(page, partial(_preview, reader, page))
        elif isinstance(page, int) and session.is_open:
            found = self._enrolled.fetch(page, partial(_thumbnail, session.collection, page))
        return found or Preview(problem=self._own.problem(page))

    def paint(self, painter: QPainter, area: QRect, page: PageKey, *, words: bool = False) -> None:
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


def _thumbnail(collection: Collection, page_id: int, job: Job) -> Preview:
    with Image.open(BytesIO(collection.thumbnail(page_id))) as image:
        words = Pyramid.of(np.asarray(image.convert("RGB")))
    return Preview(words, words)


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
        _small_cut(page, box, how.rotation, _WRITING_PIXELS),
        _small_cut(page, how.excerpt, how.rotation, _WORDS_PIXELS),
        how.letters,
    )


def _small_cut(page: Page, box: Box, rotation: float, longest: int) -> Pyramid:
    """Turning costs by the pixel, so the page is first halved for as long as it stays sharp."""
    top, left, bottom, right = box
    pixels = page.pixels
    while max(bottom - top, right - left) >= 2 * longest and min(bottom - top, right - left) > 3:
        pixels = halved(pixels)
        top, left, bottom, right = top // 2, left // 2, bottom // 2, right // 2
    return _small(cut(Page(pixels), (top, left, bottom, right), rotation), longest)


def _small(pixels: Bytes, longest: int) -> Pyramid:
    scale = min(longest / max(pixels.shape[:2]), 1)
    size = [max(round(scale * side), 1) for side in pixels.shape[1::-1]]
    return Pyramid.of(np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8))
