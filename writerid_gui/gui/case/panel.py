"""What the case screen's panels have in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from writerid_gui.gui.case.desk.desk import Desk


class Panel(QFrame):
    """Redrawn from the desk whenever that changes, but only while it is on the screen."""

    def __init__(self, desk: Desk, role: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.desk, self.exam, self.model, self.session = desk, desk.exam, desk.model, desk.session
        self.commands = self.session.actions
        desk.changed.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        raise NotImplementedError

    def refresh_if_seen(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
