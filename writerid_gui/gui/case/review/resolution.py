"""Record how a reviewer's disagreement was resolved."""

import textwrap
from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from writerid_gui.casework.disagreements import open_disagreement, resolve, unresolved
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.widgets.dialogs import Dialog
from writerid_gui.gui.widgets.fields import Paragraphs
from writerid_gui.gui.widgets.layout import button, form, row
from writerid_gui.gui.widgets.text import Label

_FINAL = "The report prints the resolution under the review. It cannot be changed afterwards."
_MOST_REMARKS = 400


def ask_for_resolution(
    parent: QWidget, model: CaseModel, before_issue: Callable[[], object] | None = None
) -> None:
    """With `before_issue`, the issue goes on afterwards, and may also go on unresolved."""
    outcome, name = Paragraphs(4), QLineEdit(model.case.examiner)
    outcome.setPlaceholderText("Who discussed or re-examined it, and what was decided.")
    notes = (f"{one.reviewer}: {one.notes}" for one in unresolved(model.case).values() if one.notes)
    remarks = Label(role="muted", wrap=True)

    def record() -> None:
        model.record(resolve(model.case, outcome.text(), name.text()))
        if before_issue:
            before_issue()

    def leave_unresolved() -> None:
        dialog.reject()
        if before_issue:
            before_issue()

    unresolved_issue = button("Issue it unresolved, and say so on page 1", leave_unresolved)
    dialog = Dialog(
        parent,
        "A reviewer disagrees",
        f"{open_disagreement(model.case)} {_FINAL}",
        remarks,
        form({"Resolution": outcome, "Recorded by": name}),
        row(unresolved_issue, None),
        verb="Record and go on" if before_issue else "Record",
        then=record,
    )
    remarks.say(textwrap.shorten(" ".join(notes), _MOST_REMARKS, placeholder="…"))
    unresolved_issue.setVisible(before_issue is not None)
    dialog.setMinimumWidth(600)
    dialog.go.setEnabled(False)
    outcome.textEdited.connect(lambda text: dialog.go.setEnabled(bool(text.strip())))
    outcome.setFocus()
    dialog.open()
