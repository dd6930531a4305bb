"""Messages in the window itself, which never block the examiner's work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QWidget

from writerid_gui.gui.widgets.layout import button, column, row, set_role
from writerid_gui.gui.widgets.text import CENTRE, Label


class Notice(QFrame):
    """A strip that stays until it is dismissed or replaced."""

    def __init__(self) -> None:
        super().__init__()
        self.message = Label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dismiss = button("Dismiss", self.hide)
        self._then: Callable[[], object] = self.hide
        self._go = button("", self._act, "primary")
        self.setLayout(row(self.message, self._go, dismiss, margins=(12, 6), grow=self.message))
        self.hide()

    def tell(self, text: str, role: str = "info") -> None:
        set_role(self, role)
        self.message.setText(text)
        self._go.hide()
        self.show()

    def _act(self) -> None:
        self.hide()
        self._then()

    def drop_news(self) -> None:
        """News is stale once the examiner has moved on. A warning stays."""
        if self.property("role") == "info":
            self.hide()

    def offer(self, file: Path) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(file))
        self.propose(f"Saved {file}", "info", "Open", show)

    def propose(self, text: str, role: str, verb: str, then: Callable[[], object]) -> None:
        self.tell(text, role)
        self._then = then
        self._go.setText(verb)
        self._go.show()


class Prompt(QFrame):
    """Fills an empty view, and says what to do next."""

    def __init__(self, title: str, advice: str, *controls: QWidget, role: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.title = Label(title, "title", wrap=True)
        self.advice = Label(advice, "muted", wrap=True)
        self.title.setAlignment(CENTRE)
        self.advice.setAlignment(CENTRE)
        middle = column(None, self.title, self.advice, gap=12)
        for control in controls:
            middle.addLayout(row(None, control, None))
        middle.addStretch(1)
        across = row(None, middle, None, margins=16)
        across.setStretch(1, 3)
        self.setLayout(across)

    def say(self, title: str, advice: str = "") -> None:
        self.title.setText(title)
        self.advice.setText(advice)
