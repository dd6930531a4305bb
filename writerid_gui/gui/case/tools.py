"""The tool in the examiner's hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from writerid_gui.gui.shell.actions import Actions
from writerid_gui.gui.widgets.page_view import Gesture

_TOOLS = {
    "ruler": (Gesture.RULER, "Drag to measure. The angle is from the line of writing."),
    "protractor": (Gesture.LINE, "Drag along one stroke, and then along another."),
    "draw_pair": (Gesture.BOX, "Drag a box around a letterform on one page, then on the other."),
    "include": (Gesture.BOX, "Drag around the writing to analyse."),
    "exclude": (Gesture.BOX, "Drag around what to leave out, such as a second hand."),
    "passage": (Gesture.BOX, "Drag around a passage to make it an item of its own."),
    "brush_in": (Gesture.BRUSH, "Paint over writing that was left out. Zoom in for fine work."),
    "brush_out": (Gesture.BRUSH, "Paint over ink to leave it out. Zoom in for fine work."),
    "keep_colour": (Gesture.PICK, "Click a stroke in the ink to keep."),
    "drop_colour": (Gesture.PICK, "Click a stroke in the ink to leave out."),
    "level": (Gesture.LINE, "Drag along a line of writing, from its left to its right."),
    "set_scale": (Gesture.LINE, "Drag along something whose length you know."),
}
_OUTLINING = ("include", "exclude", "passage")


class Tools(QObject):
    changed = Signal()

    def __init__(self, actions: Actions, parent: QObject) -> None:
        super().__init__(parent)
        self._actions = actions
        self.held = ""
        self.freehand = False

    def offer(self, name: str, when: Callable[[], object]) -> None:
        self._actions.bind(name, partial(self._toggle, name), when, lambda: self.held == name)

    def take(self, name: str) -> None:
        """An empty name puts the tool down."""
        self.held = name
        self.changed.emit()
        self._actions.refresh()

    def toggle_freehand(self) -> None:
        self.freehand = not self.freehand
        self.take(self.held if self.held in _OUTLINING else "exclude")

    @property
    def gesture(self) -> Gesture:
        if self.freehand and self.held in _OUTLINING:
            return Gesture.LASSO
        return _TOOLS[self.held][0] if self.held else Gesture.PAN

    @property
    def hint(self) -> str:
        return f"{_TOOLS[self.held][1]} Esc puts the tool down." if self.held else ""

    def _toggle(self, name: str) -> None:
        self.take("" if self.held == name else name)
