"""Light and dark colours. Meaning is carried by blue against orange, which all eyes tell apart."""

from string import Template
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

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
    folder = RESOURCES / "window"
    style = Template((folder / "style.qss").read_text(encoding="utf-8"))
    names = {name: pair[dark] for name, pair in _COLOURS.items()}
    # On the application, a style sheet would restyle each widget once for every ancestor.
    window.setStyleSheet(style.safe_substitute(names, images=folder.as_posix()))


def _application() -> QApplication:
    return cast(QApplication, QApplication.instance())
