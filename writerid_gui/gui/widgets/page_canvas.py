"""Paints a page upright at any zoom, with overlays and marks. The original is never altered."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from writerid_gui.arrays import Box, Point
from writerid_gui.gui.widgets.pyramid import Pyramid
from writerid_gui.gui.widgets.sheet import Mark, Sheet, polygon
from writerid_gui.gui.widgets.text import CENTRE, draw_placeholder
from writerid_gui.gui.widgets.theme import MARK, colour, translucent
from writerid_gui.scans.page import MM_PER_INCH

_MARGIN = 18
_OVERSHOOT = 0.9
"""Of half the view's height: a short page may lie at the top, above the view's middle."""
_BAR_LENGTHS_MM = (100, 50, 20, 10, 5, 2, 1, 0.5)


@dataclass(frozen=True)
class Daub:
    """A brush stroke, in the original's pixels."""

    path: tuple[Point, ...]
    width: float
    colour: str


class PageCanvas(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(160, 80)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.sheet: Sheet | None = None
        self.placeholder = ""
        self.scale = 1.0
        """Screen pixels for one of the original's."""
        self.centre = QPointF()
        """The middle of the view, in the upright page's pixels."""
        self.overlays: tuple[Pyramid, ...] = ()
        self.marks: tuple[Mark | Daub, ...] = ()
        self.veil = 0
        """How much white lies between the page and its overlays, from 0 to 255."""
        self.ruler: tuple[Point, ...] = ()
        self.sketch: Mark | Daub | None = None
        self.enhanced: Pyramid | None = None
        """Shown in place of the sheet's own picture."""

    def show_sheet(self, sheet: Sheet | None, placeholder: str = "") -> None:
        if not (sheet and self.sheet and sheet.pyramid is self.sheet.pyramid):
            self.ruler = ()
        self.sheet, self.placeholder = sheet, placeholder
        self.update()

    def decorate(
        self, overlays: tuple[Pyramid, ...] = (), marks: tuple[Mark | Daub, ...] = (), veil: int = 0
    ) -> None:
        self.overlays, self.marks, self.veil = overlays, marks, veil
        self.update()

    def look(self, centre: QPointF, scale: float) -> None:
        """Some of the page always stays in view."""
        if self.sheet:
            reach = self.height() / 2 / scale * _OVERSHOOT
            page = self.sheet.turn.mapRect(self.sheet.area).adjusted(0, 0, 0, reach)
            self.centre = QPointF(
                min(max(centre.x(), page.left()), page.right()),
                min(max(centre.y(), page.top()), page.bottom()),
            )
            self.scale = scale
            self.update()

    def scales_to_fit(self, box: Box | QRectF) -> tuple[float, float]:
        """Those at which a box, or an upright area, fills the width, and the height."""
        assert self.sheet
        area = box if isinstance(box, QRectF) else self.sheet.upright(box)
        return (
            (self.width() - 2 * _MARGIN) / max(area.width(), 1),
            (self.height() - 2 * _MARGIN) / max(area.height(), 1),
        )

    def show_box(self, box: Box, scale: float) -> None:
        """Centre the box or, if it is too tall, start from its top."""
        assert self.sheet
        area = self.sheet.upright(box)
        from_top = area.top() + (self.height() / 2 - _MARGIN) / scale
        self.look(QPointF(area.center().x(), min(area.center().y(), from_top)), scale)

    def show_writing(self, scale: float) -> None:
        """From the top, so that pages side by side begin at one height."""
        assert self.sheet
        area = self.sheet.writing
        below = (self.height() / 2 - _MARGIN) / scale
        self.centre, self.scale = QPointF(area.center().x(), area.top() + below), scale
        self.update()

    def show_whole(self) -> None:
        if self.sheet:
            whole = 0, 0, int(self.sheet.area.height()), int(self.sheet.area.width())
            self.show_box(whole, min(self.scales_to_fit(whole)))

    def to_screen(self) -> QTransform:
        assert self.sheet
        camera = QTransform.fromTranslate(self.width() / 2, self.height() / 2)
        camera.scale(self.scale, self.scale).translate(-self.centre.x(), -self.centre.y())
        return self.sheet.turn * camera

    def to_page(self, position: QPointF) -> Point:
        point = self.to_screen().inverted()[0].map(position)
        return point.y(), point.x()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("desk"))
            if self.sheet is None:
                draw_placeholder(painter, self.rect(), self.placeholder)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_page(painter, self.sheet)
            for mark in (*self.marks, self.sketch):
                if isinstance(mark, Daub):
                    self._paint_daub(painter, mark)
                elif mark:
                    self._paint_mark(painter, mark)
            if self.ruler:
                self._paint_mark(painter, Mark(self.ruler, MARK))
                end = self.to_screen().map(polygon(self.ruler)).last()
                self._paint_tag(painter, end + QPointF(10, -26), self.sheet.measure(*self.ruler))
            if self.sheet.dpi:
                self._paint_scale_bar(painter, self.scale * self.sheet.dpi / MM_PER_INCH)
            if self.hasFocus():
                painter.fillRect(0, 0, self.width(), 2, colour("accent"))

    def _paint_page(self, painter: QPainter, sheet: Sheet) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        # A levelled page lies on its own paper's colour, and not among wedges of the desk.
        bounds = self.to_screen().mapRect(sheet.area)
        painter.fillRect(bounds, QColor(*(self.enhanced or sheet.pyramid).paper))
        painter.setTransform(self.to_screen())
        width = sheet.area.width() * self.scale * self.devicePixelRatioF()
        painter.drawImage(sheet.area, (self.enhanced or sheet.pyramid).image(width))
        # Close up, the strokes themselves matter most, so overlays turn translucent.
        painter.setOpacity(min(1, max(0.45, 1.3 - 0.3 * self.scale)))
        if self.veil:
            painter.resetTransform()
            painter.fillRect(bounds, translucent("white", self.veil))
            painter.setTransform(self.to_screen())
        for overlay in self.overlays:
            painter.drawImage(sheet.area, overlay.image(width))
        painter.setOpacity(1)
        painter.resetTransform()

    def _paint_mark(self, painter: QPainter, mark: Mark) -> None:
        outline = self.to_screen().map(polygon(mark.corners))
        style = Qt.PenStyle.DashLine if mark.dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(mark.colour), mark.width, style))
        painter.setBrush(translucent(mark.colour, mark.fill))
        painter.drawPolygon(outline)
        corner = outline.boundingRect().topLeft()
        if mark.label and self.rect().contains(corner.toPoint()):
            above = QPointF(-1, -self.fontMetrics().height() - 3)
            self._paint_tag(painter, corner + above, mark.label, mark.colour)

    def _paint_daub(self, painter: QPainter, daub: Daub) -> None:
        pen = QPen(translucent(daub.colour, 55), daub.width * self.scale)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        path, line = QPainterPath(), self.to_screen().map(polygon(daub.path))
        path.addPolygon(line)
        path.lineTo(line.last() + QPointF(0.1, 0))  # a single dab has no length to stroke
        painter.strokePath(path, pen)

    def _paint_tag(self, painter: QPainter, corner: QPointF, text: str, fill: str = MARK) -> None:
        metrics = self.fontMetrics()
        width, height = metrics.horizontalAdvance(text) + 10, metrics.height() + 2
        area = QRectF(min(corner.x(), self.width() - width), max(corner.y(), 0), width, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(area, 3, 3)
        painter.setPen(QColor("white"))
        painter.drawText(area, CENTRE, text)

    def _paint_scale_bar(self, painter: QPainter, pixels_per_mm: float) -> None:
        length = next((mm for mm in _BAR_LENGTHS_MM if mm * pixels_per_mm <= 110), 0.2)
        text, pixels = f"{length:g} mm", length * pixels_per_mm
        width = pixels + self.fontMetrics().horizontalAdvance(text) + 22
        area = QRectF(8, self.height() - 28, width, 20)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(colour("panel"), 225))
        painter.drawRoundedRect(area, 4, 4)
        painter.fillRect(QRectF(15, area.center().y() - 1, pixels, 3), colour("muted"))
        painter.setPen(colour("muted"))
        painter.drawText(area.adjusted(pixels + 10, 0, 0, 0), CENTRE, text)
