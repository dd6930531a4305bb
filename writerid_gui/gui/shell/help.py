"""The Help menu's two dialogs."""

from PySide6.QtWidgets import QWidget

from writerid_gui import __version__
from writerid_gui.gui.widgets.dialogs import Dialog
from writerid_gui.gui.widgets.layout import form
from writerid_gui.gui.widgets.text import Label

_KEYS = {
    "Up, Down": "Step through the suspects and candidates",
    "Left, Right": "Step through a writer's pages",
    "Ctrl+PgUp, PgDown": "Step through the items",
    "Ctrl+1 to 5": "Exhibits, Suitability, Examine, Conclude, Report",
    "Ctrl+6 to 8": "Collection, Validation, Journal",
    "F6, Shift+F6": "The next or previous tab of a step",
    "1 to 9": "The tools of Examine, from left to right",
    "Wheel, +, −": "Zoom",
    "0": "Fit the writing",
    "Drag, Shift+arrows": "Pan; with a tool in hand, drag with the right button",
    "M, T": "Ruler; protractor, in Measure",
    "I, X, A, L": "Use only a region, leave one out, make one an item, draw it freehand",
    "D, P": "Draw a pair of letterforms, pin the selected pair",
    "Chart: A, X, B, S": "Accept or reject a look-alike, accept the underlined, suggest rows",
    "Chart: L, D, N, C": "Tag a likeness or a difference, name a row, caption it",
    "Chart: W, O, E": "Arrow, circle, export",
    "Chart: Delete, Alt+arrows": "Remove the selected instance or row, or move it",
    "Overlay: F, arrows": "Flicker, or move the upper writing",
    "Esc": "Put the tool down, or cancel the running job",
}


def show_keys(parent: QWidget) -> None:
    table = form({keys: Label(effect) for keys, effect in _KEYS.items()})
    Dialog(parent, "Keyboard and mouse", "The menus show the other shortcuts.", table).open()


def show_about(parent: QWidget) -> None:
    advice = (
        "Writer identification for forensic document examiners.\n\n"
        "A search gives an investigative lead, never an identification. The opinion is the "
        "examiner's. The manual says what has been validated, and what has not."
    )
    Dialog(parent, f"writerid {__version__}", advice).open()
