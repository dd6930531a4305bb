"""Line icons on a 20-unit grid, drawn in the theme's colours."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from writerid_gui.gui.widgets.theme import colour

_LENS = "M3 9a6 6 0 1 0 12 0a6 6 0 1 0-12 0M13.5 13.5 17.5 17.5M6.5 9h5"
_PATHS = {
    "add": "M10 4v12M4 10h12",
    "close": "M5 5l10 10M15 5 5 15",
    "previous": "M12 5l-5 5 5 5",
    "next": "M8 5l5 5-5 5",
    "zoom_in": _LENS + "M9 6.5v5",
    "zoom_out": _LENS,
    "fit": "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
    "link": "M8 6H6a4 4 0 0 0 0 8h2M12 6h2a4 4 0 0 1 0 8h-2M7 10h6",
    "stack": "M3 3.5h14v5H3zM3 11.5h14v5H3z",
    "ruler": "M2 7h16v6H2zM6 7v3M10 7v3M14 7v3",
    "include": "M3 4h14v12H3zM10 7v6M7 10h6",
    "exclude": "M3 4h14v12H3zM7 10h6",
    "lasso": "M6 12C0 9 3 3 10 3s10 7 3 9c-3 1-6 1-7 0s2-2 2 1-2 4-4 4",
    "brush": "M17 3 9 11M9 11c-3-1-4 1-4 3s-1 2-2 3c4 1 8-1 7-5z",
    "eraser": "M8 16.5 3 12l8.5-8.5L17 9l-7.5 7.5H17M7 8l5.5 5.5",
    "dropper": "M10 2.5C7 7 5 9.5 5 12.5a5 5 0 0 0 10 0C15 9.5 13 7 10 2.5z",
    "no_drop": "M10 2.5C7 7 5 9.5 5 12.5a5 5 0 0 0 10 0C15 9.5 13 7 10 2.5zM3 4l14 13",
    "left": "M4 3v4h4M4.4 7A6.5 6.5 0 1 1 4 12",
    "right": "M16 3v4h-4M15.6 7A6.5 6.5 0 1 0 16 12",
    "level": "M3 15h14M3 15 16 7M11 15a7 7 0 0 0-1.2-4",
    "pin": "M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v5",
    "pair": "M2.5 6.5h6v7h-6zM11.5 6.5h6v7h-6z",
    "page": "M5 2.5h7l3.5 3.5v11.5H5zM11.5 2.5v4h4M8 10.5h4.5M8 13.5h4.5",
    "folder": "M2.5 4.5h5l2 2h8v9h-15z",
    "chart": "M3 3v14h14M6 13c2-6 4-8 10-8",
    "journal": "M7 5h10M7 10h10M7 15h10M3 5h.5M3 10h.5M3 15h.5",
    "passage": "M3 3.5h14M3 16.5h14M3 7h14v6H3z",
    "check": "M4 10.5 8 14.5 16 6",
}


def pixmap(name: str, size: int, colour_name: str = "muted") -> QPixmap:
    """Drawn at three times `size`, so that it is sharp on any screen."""
    drawing = (
        f'<svg viewBox="0 0 20 20"><path d="{_PATHS[name]}" fill="none" stroke-width="1.5" '
        f'stroke="{colour(colour_name).name()}" stroke-linecap="round" stroke-linejoin="round"/>'
        "</svg>"
    )
    image = QPixmap(3 * size, 3 * size)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(drawing.encode()).render(painter)
    image.setDevicePixelRatio(3)
    return image


def icon(name: str) -> QIcon:
    result = QIcon(pixmap(name, 18))
    result.addPixmap(pixmap(name, 18, "accent"), QIcon.Mode.Normal, QIcon.State.On)
    result.addPixmap(pixmap(name, 18, "edge"), QIcon.Mode.Disabled)
    return result
