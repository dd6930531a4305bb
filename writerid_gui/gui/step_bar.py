"""The bar at the top: the five steps of a case, and then the laboratory's screens."""

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.views import Progress
from writerid_gui.gui.case.progress import of_step
from writerid_gui.gui.shell.action_table import STEPS
from writerid_gui.gui.widgets.icons import pixmap
from writerid_gui.gui.widgets.layout import column, frame, row, set_role
from writerid_gui.gui.widgets.text import CENTRE, Label, LineLabel, tooltip
from writerid_gui.gui.widgets.theme import colour

_DISC, _PAD = 20, 8
_WIDEST_STEP = 230


class StepButton(QToolButton):
    """Its name over a line on where it stands. A step's number turns to a tick once it is done."""

    def __init__(self, action: QAction, number: int | None = None, about: str = "") -> None:
        super().__init__()
        self.setDefaultAction(action)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._number, self.progress = number, Progress(about)
        self.about = LineLabel(about, "muted")
        self._lines = column(LineLabel(action.text(), "heading"), self.about, gap=0)
        self._lines.setContentsMargins(_PAD + (_DISC + 7 if number else 0), 4, _PAD - 2, 6)
        self.setLayout(self._lines)
        for label in self.findChildren(LineLabel):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def state(self, said: list[Progress]) -> None:
        """The first is shown, and all are in the tooltip."""
        self.progress = said[0]
        self.about.setText(self.progress.text)
        set_role(self.about, "warning" if self.progress.amiss else "muted")
        lines = [f"{'✓' if one.done else '○'} {one.text}" for one in said]
        self.setAccessibleDescription("; ".join(one.text for one in said))
        self.setToolTip(tooltip("\n".join([self.defaultAction().toolTip(), *lines])))
        self.update()

    def sizeHint(self) -> QSize:
        return self._lines.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._lines.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked():
                painter.fillRect(self.rect(), colour("selection"))
                painter.fillRect(0, self.height() - 2, self.width(), 2, colour("accent"))
            elif self.underMouse() and self.isEnabled():
                painter.fillRect(self.rect(), colour("hover"))
            if self.hasFocus():
                painter.setPen(colour("accent"))
                painter.drawRect(self.rect().adjusted(1, 1, -1, -1))
            if self._number:
                self._paint_disc(painter)

    def _paint_disc(self, painter: QPainter) -> None:
        disc, now = QRectF(_PAD, (self.height() - _DISC) / 2 - 1, _DISC, _DISC), self.progress
        shade = "caution" if now.amiss else "accent" if now.done or self.isChecked() else "faint"
        painter.setPen(QPen(colour(shade), 1.4))
        painter.setBrush(colour("accent") if now.done else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(disc)
        if now.done:
            painter.drawPixmap(disc.adjusted(3, 3, 0, 0).topLeft(), pixmap("check", 14, "panel"))
        else:
            font = painter.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            painter.setPen(colour("muted" if shade == "faint" else shade))
            painter.drawText(disc, CENTRE, "!" if now.amiss else str(self._number))


class StepBar(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._desk, actions = desk, desk.session.actions
        self.steps = {
            name: StepButton(actions[f"{name}_step"], number)
            for number, name in enumerate(STEPS, 1)
        }
        self.synthetic = Label("Synthetic writing", "badge")
        self.read_only = Label("Read-only", "badge")
        self.collection = StepButton(actions["collection_screen"])
        rule = frame(row(), "rule")
        rule.setFixedSize(1, 26)
        self.laboratory = frame(
            row(
                row(rule, margins=(6, 0)),
                self.collection,
                StepButton(actions["validation_screen"], about="Error rates"),
                StepButton(actions["journal_screen"], about="Custody"),
                gap=0,
            )
        )
        whole = row(gap=0)
        for step in self.steps.values():
            step.setMaximumWidth(_WIDEST_STEP)
            step.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            step.setMinimumWidth(110)
            whole.addWidget(step, 100)
        whole.addStretch(1)
        whole.addLayout(row(self.synthetic, self.read_only, margins=(6, 10)))
        whole.addWidget(self.laboratory)
        whole.setContentsMargins(0, 0, 0, 1)
        self.setLayout(whole)
        # The desk changes many times in one turn of the event loop.
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self._state_progress)
        desk.changed.connect(self._due.start)

    def _state_progress(self) -> None:
        for name, step in self.steps.items():
            step.state(of_step(self._desk, name))
