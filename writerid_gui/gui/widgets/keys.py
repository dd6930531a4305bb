"""Single-key commands that belong to one panel."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QWidget

_KINDS = QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress
_SAME = {"Enter": "Return", "Backspace": "Del"}


class Keys(QObject):
    """While its owner is on the screen, these go ahead of the window's shortcuts."""

    def __init__(self, owner: QWidget, commands: dict[str, Callable[[], object]]) -> None:
        super().__init__(owner)
        self._owner, self._commands = owner, commands
        self.watch(owner)

    def watch(self, *widgets: QWidget) -> None:
        """Take the keys that reach these too, even one that would use them itself."""
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() in _KINDS):
            return False
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        name = QKeySequence(QKeyCombination(modifiers, Qt.Key(event.key()))).toString()
        command = self._commands.get(_SAME.get(name, name))
        typing = isinstance(self._owner.window().focusWidget(), QLineEdit | QAbstractSpinBox)
        if not command or typing or not self._owner.isVisible():
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            command()
        return True
