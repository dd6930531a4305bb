"""One suspect's findings, with pictures of the questioned words that they lack."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from writerid_gui.arrays import Bytes
from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import Suspect
from writerid_gui.casework.suitability import ASPECTS, ExemplarSurvey, Suitability
from writerid_gui.explain.cutting import cut_out
from writerid_gui.gui.case.chart.controls import paint_pixels
from writerid_gui.gui.widgets.layout import button, column, row, set_role
from writerid_gui.gui.widgets.text import Label, LineLabel
from writerid_gui.gui.widgets.theme import colour
from writerid_gui.jobs import Job
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.cases.suitability import survey

_STANDINGS = {"met": ("✓ Met", "muted"), "lacking": ("⚠ Lacking", "warning")}
_UNKNOWN = "? Not known", "muted"
_MOST_WORDS = 24
_LETTER, _ROW, _GAP = 10, 46, 10
"""On the screen: a small letter's height, a row of words, and the gap between them."""


@dataclass(frozen=True, eq=False)
class Surveyed:
    survey: ExemplarSurvey
    words: list[tuple[Bytes, float]]
    """The first of those not found, each with its letter size."""


def surveyed(reader: CaseReader, case: Case, suspect: Suspect, job: Job) -> Surveyed:
    found = survey(reader, case, suspect, job)
    words = [
        (cut_out(reader.sample(page).page.pixels, form).pixels, form.letter_size)
        for page, form in found.words_not_found[:_MOST_WORDS]
    ]
    return Surveyed(found, words)


class SuspectCard(QFrame):
    def __init__(self, dictate: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title, self.waiting = LineLabel(role="heading"), Label(role="muted", wrap=True)
        self.rows = {name: (Label(name), Label(), Label(wrap=True)) for name in ASPECTS}
        self.missing, self.pictures = Label(role="muted", wrap=True), _Words()
        grid = QGridLayout()
        grid.setSpacing(10)
        grid.setColumnMinimumWidth(1, 84)
        grid.setColumnStretch(2, 1)
        for line, labels in enumerate(self.rows.values()):
            for place, label in enumerate(labels):
                label.setAlignment(Qt.AlignmentFlag.AlignTop)
                grid.addWidget(label, line, place)
        head = row(self.title, button("Dictation sheets…", dictate), grow=self.title)
        self.setLayout(
            column(head, self.waiting, grid, self.missing, self.pictures, margins=12, gap=8)
        )

    def show_waiting(self, suspect: Suspect, problem: str) -> None:
        self.show_findings(suspect, Suitability(suspect.id, ()), None)
        self.waiting.say(problem or "Assessing the exemplars…")

    def show_findings(
        self, suspect: Suspect, assessed: Suitability, found: Surveyed | None
    ) -> None:
        self.title.setText(suspect.name)
        self.waiting.say("")
        findings = {one.aspect: one for one in assessed.findings}
        for name, (aspect, standing, words) in self.rows.items():
            finding = findings.get(name)
            text, role = _STANDINGS.get(finding.standing, _UNKNOWN) if finding else ("", "")
            aspect.setVisible(finding is not None)
            standing.say(text)
            set_role(standing, role)
            words.say(finding.note if finding else "")
        pictures = found.words if found else []
        self.pictures.show_words(pictures)
        if assessed.missing_words:
            shown = ", ".join(assessed.missing_words[: 3 * _MOST_WORDS])
            more = ", …" if assessed.missing_words[3 * _MOST_WORDS :] else ""
            self.missing.say(f"Words with no counterpart: {shown}{more}")
        else:
            self.missing.say("Among the words that were not found:" if pictures else "")


class _Words(QWidget):
    """As many as fit in one row, each on a slip of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Questioned words with no counterpart")
        self.setFixedHeight(_ROW)
        self.words: list[tuple[Bytes, float]] = []

    def show_words(self, words: list[tuple[Bytes, float]]) -> None:
        self.words = words
        self.setVisible(bool(words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        left = 0.0
        with QPainter(self) as painter:
            for pixels, letter_size in self.words:
                zoom = min(_LETTER / letter_size, (_ROW - 2) / len(pixels))
                height, width = (zoom * side for side in pixels.shape[:2])
                if left + width > self.width():
                    break
                area = QRectF(left + 1, (_ROW - height) / 2, width, height)
                painter.fillRect(area.adjusted(-1, -1, 1, 1), colour("line"))
                paint_pixels(painter, area, pixels)
                left += width + _GAP
