"""What the case screen's panels have in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from writerid_gui.gui.case.examination import Examination


class Panel(QFrame):
    """Redrawn from the examination whenever that changes, but only while it is on the screen."""

    def __init__(self, examination: Examination, role: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.exam, self.model = examination, examination.model
        self.session = examination.session
        self.commands = self.session.actions
        examination.changed.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        raise NotImplementedError

    def refresh_if_seen(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
