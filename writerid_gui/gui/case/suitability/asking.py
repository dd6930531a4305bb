"""The dialogs that get more writing: dictation sheets, and the request."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QWidget

from writerid_gui import provenance
from writerid_gui.casework.dictation import MOST_REPEATS, REPEATS, dictation
from writerid_gui.casework.suitability import Suitability
from writerid_gui.casework.transcripts import questioned_text
from writerid_gui.errors import WriterIdError
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.widgets.dialogs import Dialog, ask_destination
from writerid_gui.gui.widgets.fields import Number, Paragraphs
from writerid_gui.gui.widgets.layout import button, form, row
from writerid_gui.gui.widgets.text import Label
from writerid_gui.phrases import counted
from writerid_gui.report.request import request_text
from writerid_gui.workflows.cases.dictation import write_dictation, write_request

_TWO_FILES = (
    "The sheets are blank, and show nothing of the questioned text. The script to dictate from is "
    "saved beside them, and the writer must not see it."
)


def print_sheets(parent: QWidget, model: CaseModel, suspect_id: str) -> bool:
    """Whether the dialog opened, which it cannot without the questioned text."""
    case, session = model.case, model.session
    if not (text := questioned_text(case)):
        return False
    repeats, size = Number(1, MOST_REPEATS, 0), Label(role="muted", wrap=True)
    ruled = QCheckBox("Rule the sheets, as the questioned paper is ruled")

    def choose_file() -> None:
        times, lines = round(repeats.value()), ruled.isChecked()

        def write(path: Path) -> None:
            session.export(
                path,
                lambda job: write_dictation(case, suspect_id, path, repeats=times, ruled=lines),
                lambda script: session.said.emit(
                    f"The script is {script.name}, beside the sheets."
                ),
            )

        name = f"{case.number or 'Case'} {suspect_id} dictation.pdf"
        ask_destination(parent, "Save the dictation sheets", write, name, "PDF (*.pdf)")

    def count() -> None:
        try:
            size.setText(
                f"That makes {counted(len(dictation(text, round(repeats.value()))), 'sheet')}."
            )
            dialog.go.setEnabled(True)
        except WriterIdError as error:
            size.setText(str(error))
            dialog.go.setEnabled(False)

    title = f"Dictation sheets for {case.suspect(suspect_id).name}"
    parts = form({"Repeats": repeats}), ruled, size
    dialog = Dialog(parent, title, _TWO_FILES, *parts, verb="Save…", then=choose_file)
    repeats.setKeyboardTracking(True)
    repeats.valueChanged.connect(count)
    repeats.setValue(REPEATS)
    dialog.open()
    return True


def draft_request(parent: QWidget, model: CaseModel, assessed: Sequence[Suitability]) -> None:
    case, letter = model.case, Paragraphs(20)
    letter.setAccessibleName("The request")
    letter.setText(request_text(case, assessed, provenance.now().date()))

    def choose_file(text: str) -> None:
        def write(path: Path) -> None:
            model.session.export(path, lambda job: write_request(case, text, path))

        name, kinds = f"{case.number or 'Case'} request.pdf", "PDF (*.pdf);;Text (*.txt)"
        ask_destination(parent, "Save the request", write, name, kinds)

    copy = button("Copy the text", lambda: QGuiApplication.clipboard().setText(letter.text()))
    dialog = Dialog(
        parent,
        "Request for more material",
        "Edit this draft, and then save it on your letterhead or copy it into a message.",
        letter,
        row(copy, None),
        verb="Save…",
        then=lambda: choose_file(letter.text()),
    )
    dialog.setMinimumWidth(720)
    dialog.open()
