"""The status bar: what is running, how far it has got, and a way to stop it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from writerid_gui.gui.shell.jobs import Jobs
from writerid_gui.gui.widgets.layout import frame, row
from writerid_gui.gui.widgets.text import Label, LineLabel

_MESSAGE_MS = 8000


class Status(QStatusBar):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.setSizeGripEnabled(False)
        self.message = Label(role="muted", wrap=True)
        self.doing = LineLabel()
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedWidth(160)
        self.cancel = QToolButton()
        self.cancel.setText("Cancel")
        self.cancel.setProperty("role", "small")
        self.cancel.clicked.connect(jobs.cancel)
        self._running = frame(row(self.doing, self.bar, self.cancel, gap=10))
        self.message.setMinimumHeight(self._running.sizeHint().height())
        whole = row(self.message, self._running, margins=(8, 0), gap=16, grow=self.message)
        self.addWidget(frame(whole), 1)
        self._expiry = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._hint = ""
        self._expiry.timeout.connect(lambda: self.message.setText(self._hint))
        jobs.changed.connect(self._refresh)
        self._refresh()

    def say(self, text: str) -> None:
        self.message.setText(text)
        self._expiry.start()

    def hint(self, text: str) -> None:
        if text != self._hint:
            self._hint = text
            self.message.setText(text)

    def _refresh(self) -> None:
        request = self._jobs.shown
        self._running.setVisible(request is not None)
        done, total = request.progress if request else (0, 1)
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        doing = request.doing.rstrip(".…") if request else ""
        self.doing.setText(
            f"{doing}: {done:,} of {total:,}" if total > 1 else doing and f"{doing}…"
        )
