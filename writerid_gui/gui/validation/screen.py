"""The validation screen: measure the methods on this collection, and export the figures."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QCheckBox, QTabWidget, QWidget

from writerid_gui.engine.methods import DEFAULT_METHOD, METHODS
from writerid_gui.engine.validate import PROTOCOLS
from writerid_gui.errors import CancelledError
from writerid_gui.evidence.validation import Validation
from writerid_gui.gui.session import Session
from writerid_gui.gui.shell.jobs import describe
from writerid_gui.gui.validation.pages import Cards, ShowWriter, tabs
from writerid_gui.gui.widgets.dialogs import ask_destination
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import button, column, frame, row, scrolling
from writerid_gui.gui.widgets.notices import Prompt
from writerid_gui.gui.widgets.pyramid import png
from writerid_gui.gui.widgets.text import Label, LineLabel, draw_line, tooltip
from writerid_gui.gui.widgets.theme import colour
from writerid_gui.store.outputs import write_output
from writerid_gui.workflows.cases.reports import write_validation
from writerid_gui.workflows.custody.export import validation_rows, write_csv
from writerid_gui.workflows.validate import validate

_QUESTION = "How often is the right writer found in this collection?"
_ADVICE = "Each known page is searched for as if it were questioned."
_IMAGE_SCALE = 2
_ERROR_RATES = 1
"""Its place among the tabs."""


class ValidationScreen(QWidget):
    def __init__(self, session: Session, show_writer: ShowWriter) -> None:
        super().__init__()
        self._session, self._show_writer = session, show_writer
        self.results: list[Validation] = []
        self.methods = {name: QCheckBox(name) for name in METHODS}
        for name, box in self.methods.items():
            box.setToolTip(tooltip(METHODS[name]))
            box.setChecked(name == DEFAULT_METHOD)
            box.clicked.connect(self._choices_changed)
        self.protocol = Choice([name.replace("-", " ").capitalize() for name in PROTOCOLS])
        self.protocol.setAccessibleName("Protocol")
        self.protocol.setMinimumContentsLength(14)
        self.protocol.activated.connect(self._choices_changed)
        self.run = button("Measure", self._measure, "primary")
        self.again = button("Measure again", self._measure)
        self.exports = {
            "pdf": button("Save PDF…", lambda: self._ask_where("pdf", self._write_pdf)),
            "csv": button("Save CSV…", lambda: self._ask_where("csv", self._write_csv)),
            "png": button("Save image…", lambda: self._ask_where("png", self._write_image)),
        }
        self.basis = LineLabel(role="muted")
        self.enrol = session.actions.button("enrol_folder", "primary")
        self.prompt = Prompt(_QUESTION, _ADVICE, self.run, self.enrol)
        self.tabs = QTabWidget()
        self._wanted: int | None = None
        """The tab to open once there are figures."""
        choices = (
            Label("Methods", "muted"),
            *self.methods.values(),
            Label("Protocol", "muted"),
            self.protocol,
        )
        bar = row(
            *choices,
            self.basis,
            self.again,
            *self.exports.values(),
            margins=(12, 6),
            gap=10,
            grow=self.basis,
        )
        body = column(self.prompt, self.tabs)
        self.setLayout(column(frame(bar, "bar"), body, gap=0, grow=body))
        session.opened.connect(self._reset)
        session.erased.connect(self._reset)
        session.revised.connect(self._describe)
        self._reset()

    def show_error_rates(self) -> None:
        """The ROC and the false accepts and rejects, measured first if need be."""
        if self.results and not self.again.isVisible():
            self.tabs.setCurrentIndex(_ERROR_RATES)
            return
        self._wanted = _ERROR_RATES
        if not self._session.jobs.running("validate"):
            self._measure()

    def _reset(self) -> None:
        self.prompt.say(_QUESTION, _ADVICE)
        self._show([])

    def _choices_changed(self) -> None:
        if not any(box.isChecked() for box in self.methods.values()):
            self.methods[DEFAULT_METHOD].setChecked(True)
        if self.results or self._session.jobs.running("validate"):
            self._measure()

    def _measure(self) -> None:
        collection, protocol = self._session.collection, PROTOCOLS[self.protocol.currentIndex()]
        methods = [name for name, box in self.methods.items() if box.isChecked()]
        self._show([])
        self.prompt.say("Measuring…", "You can go on working meanwhile.")
        self.run.hide()
        self._session.jobs.start(
            "validate",
            lambda job: [
                validate(collection, method=one, protocol=protocol, job=job) for one in methods
            ],
            self._show,
            doing="Measuring",
            failed=self._failed,
        )

    def _failed(self, error: Exception) -> None:
        self._reset()
        if not isinstance(error, CancelledError):
            self.prompt.say("This collection cannot be measured", describe(error))

    def _show(self, results: list[Validation]) -> None:
        self.results, place = results, self.tabs.currentIndex()
        if results:
            earlier = [self.tabs.widget(number) for number in range(self.tabs.count())]
            self.tabs.clear()
            for page in filter(None, earlier):
                page.deleteLater()
            for title, cards in tabs(results, self._show_writer).items():
                self.tabs.addTab(scrolling(cards), title)
            self.tabs.setCurrentIndex(self._wanted or max(place, 0))
            self._wanted = None
        self.tabs.setVisible(bool(results))
        self.prompt.setVisible(not results)
        for export in self.exports.values():
            export.setEnabled(bool(results))
        self._describe()

    def _describe(self) -> None:
        stale = (
            bool(self.results) and self.results[0].basis.revision < self._session.census.revision
        )
        self.again.setVisible(stale)
        census = self._session.census
        too_few = not 1 < census.writers < census.pages
        self.enrol.setVisible(too_few)
        self.run.setVisible(not (too_few or self._session.jobs.running("validate")))
        self.basis.setText(
            "The collection has changed since these figures." if stale else self._caption()
        )

    def _caption(self) -> str:
        if not self.results:
            return ""
        basis = self.results[0].basis
        kind = "synthetic writers" if basis.synthetic else "writers"
        return f"{basis.writers:,} {kind}, {basis.pages:,} pages, revision {basis.revision}"

    def _ask_where(self, suffix: str, then: Callable[[Path], object]) -> None:
        name, kinds = f"Validation.{suffix}", f"{suffix.upper()} (*.{suffix})"
        ask_destination(self, "Save the validation", then, name, kinds)

    def _write_pdf(self, path: Path) -> None:
        result = self.results[0]
        self._session.export(path, lambda job: write_validation(result, path))

    def _write_csv(self, path: Path) -> None:
        rows = validation_rows(self.results)
        self._session.export(path, lambda job: write_csv(path, rows))

    def _write_image(self, path: Path) -> None:
        cards = self.tabs.findChildren(Cards)
        shown = next(each for each in cards if each.isVisible())
        footer = QRect(12, shown.height(), shown.width() - 24, 24)
        image = QImage((shown.size() + QSize(0, 30)) * _IMAGE_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_IMAGE_SCALE)
        image.fill(colour("window"))
        shown.render(image)
        with QPainter(image) as painter:
            draw_line(painter, footer, f"{self._caption()}, {self.results[0].protocol}", "muted")
        self._session.export(path, lambda job: write_output(path, png(image)))
