"""Light and dark colours. Meaning is carried by blue against orange, which all eyes tell apart."""

import re
from functools import partial
from string import Template
from typing import cast

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from writerid_gui.report import colours
from writerid_gui.resources import RESOURCES

# Marks lie on paper, which is light in either theme.
FOR, AGAINST, KEPT = (QColor(*rgb).name() for rgb in (colours.FOR, colours.AGAINST, colours.KEPT))
MARK = "#a8329b"

_COLOURS = {  # name: (light, dark)
    "window": ("#f3f5f8", "#181b20"),
    "panel": ("#ffffff", "#22262d"),
    "field": ("#ffffff", "#1a1d23"),
    "desk": ("#d9dde4", "#101215"),
    "line": ("#e1e5eb", "#30353e"),
    "edge": ("#c5ccd6", "#454c58"),
    "text": ("#1b2230", "#e6e9ee"),
    "muted": ("#586374", "#a2acba"),
    "faint": ("#98a2b1", "#6a7482"),
    "hover": ("#edf0f5", "#2c313a"),
    "selection": ("#dfecf9", "#203a55"),
    "accent": ("#0b66b3", "#62b0f0"),
    "button": ("#0b66b3", "#1d70bb"),
    "button_hover": ("#09579a", "#2981d0"),
    "caution": ("#8f5400", "#f0b552"),
    "caution_fill": ("#fdf3dd", "#3a3019"),
    "error": ("#b3261e", "#f28b82"),
    "error_fill": ("#fce9e7", "#43221f"),
    "first": (FOR, "#56b4e9"),
    "second": (AGAINST, "#e69f00"),
}
_ROLES = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.Base: "panel",
    QPalette.ColorRole.AlternateBase: "window",
    QPalette.ColorRole.Button: "panel",
    QPalette.ColorRole.Highlight: "button",
    QPalette.ColorRole.Accent: "accent",
    QPalette.ColorRole.PlaceholderText: "faint",
}
_TEXT_ROLES = (
    QPalette.ColorRole.WindowText,
    QPalette.ColorRole.Text,
    QPalette.ColorRole.ButtonText,
)
_SCHEME = "writerid_dark"
_THEMES = ("light", "dark")
_COMMENT, _RULE = re.compile(r"/\*.*?\*/"), re.compile(r"([^{}]+)(\{[^}]*\})")
_RESTYLED_AT_ONCE = 100


def colour(name: str) -> QColor:
    """A named colour of the theme in force."""
    return QColor(_COLOURS[name][bool(_application().property(_SCHEME))])


def translucent(base: str | QColor, alpha: int) -> QColor:
    result = QColor(base)
    result.setAlpha(alpha)
    return result


def apply_theme(choice: str, window: QWidget) -> None:
    """Switch to "light", "dark" or "system"."""
    app = _application()
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if choice == "system" else choice == "dark"
    if app.property(_SCHEME) is None:
        app.setStyle("Fusion")
    elif app.property(_SCHEME) == dark and window.styleSheet():
        return
    app.setProperty(_SCHEME, dark)
    palette = QPalette(colour("panel"), colour("window"))
    for role, name in _ROLES.items():
        palette.setColor(role, colour(name))
    for role in _TEXT_ROLES:
        palette.setColor(role, colour("text"))
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("faint"))
    palette.setColor(QPalette.ColorRole.HighlightedText, QColor("white"))
    app.setPalette(palette)
    window.setObjectName(_THEMES[dark])
    if window.styleSheet():
        widgets = window.findChildren(QWidget)
        widgets.sort(key=lambda one: not one.isVisible())
        QTimer.singleShot(1, window, partial(_restyle, window, widgets))
    else:
        window.setStyleSheet(_style_sheet())


def _style_sheet() -> str:
    """Both themes, each for a window of its name. A new sheet would restyle everything at once."""
    folder = RESOURCES / "window"
    text = _COMMENT.sub("", (folder / "style.qss").read_text(encoding="utf-8"))
    rules = []
    for place, theme in enumerate(_THEMES):
        names = {name: pair[place] for name, pair in _COLOURS.items()}
        for selectors, body in _RULE.findall(text):
            within = ", ".join(f"#{theme} {one.strip()}" for one in selectors.split(","))
            rules.append(within + Template(body).substitute(names, images=folder.as_posix()))
    return "\n".join(rules)


def _restyle(window: QWidget, widgets: list[QWidget]) -> None:
    """A few in each turn of the event loop."""
    for widget in filter(isValid, widgets[:_RESTYLED_AT_ONCE]):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))
    if rest := widgets[_RESTYLED_AT_ONCE:]:
        QTimer.singleShot(1, window, partial(_restyle, window, rest))


def _application() -> QApplication:
    return cast(QApplication, QApplication.instance())
