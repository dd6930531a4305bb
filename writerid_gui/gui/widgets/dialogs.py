"""Questions to the examiner. Each returns at once and calls back, so jobs keep reporting."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QProgressBar, QWidget

from writerid_gui.gui.widgets.layout import Part, button, column, form, row
from writerid_gui.gui.widgets.settings import settings, stored_text
from writerid_gui.gui.widgets.text import Label
from writerid_gui.resources import RESOURCES

SCANS = (
    "Scans (*.png *.jpg *.jpeg *.tif *.tiff *.pdf *.bmp *.webp *.jp2 *.heic *.heif);;All files (*)"
)
CASES = "Cases (*.widcase);;All files (*)"


class Dialog(QDialog):
    """`verb` names the button that goes ahead. With no `then`, there is nothing to cancel."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        advice: str,
        *parts: Part,
        verb: str = "Close",
        then: Callable[[], object] | None = None,
        grow: Part = None,
    ) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self.advice = Label(advice, wrap=True)
        self.go = button(verb, self.accept, "primary")
        self.go.setDefault(True)
        buttons = row(None, self.go)
        if then:
            buttons.insertWidget(1, button("Cancel", self.reject))
            self.accepted.connect(then)
        heading = Label(title, "title")
        self.setLayout(column(heading, self.advice, *parts, buttons, margins=18, gap=12, grow=grow))

    def require(self, *fields: QLineEdit, valid: Callable[[str], object] = str.strip) -> None:
        """Go ahead only while these fields hold something valid."""

        def check() -> None:
            self.go.setEnabled(all(valid(field.text()) for field in fields))

        for field in fields:
            field.textChanged.connect(check)
        fields[0].setFocus()
        check()


class Waiting(QDialog):
    """Holds the window still during work that nothing may be changed under."""

    def __init__(self, parent: QWidget, doing: str, cancel: Callable[[], object]) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(doing)
        self.setMinimumWidth(360)
        self._cancel = cancel
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        stop = row(None, button("Cancel", cancel))
        self.setLayout(column(Label(f"{doing}…", "heading"), bar, stop, margins=18, gap=12))
        self.open()

    def reject(self) -> None:
        self._cancel()

    def finish(self) -> None:
        self.accept()


def ask_text(
    parent: QWidget,
    title: str,
    advice: str,
    name: str,
    then: Callable[[str], object],
    *,
    verb: str,
    text: str = "",
    valid: Callable[[str], object] = str.strip,
) -> QLineEdit:
    field = QLineEdit(text)
    field.selectAll()
    dialog = Dialog(
        parent,
        title,
        advice,
        form({name: field}),
        verb=verb,
        then=lambda: then(field.text().strip()),
    )
    dialog.require(field, valid=valid)
    dialog.open()
    return field


def ask_files(
    parent: QWidget,
    title: str,
    then: Callable[[list[Path]], object],
    kinds: str = SCANS,
    folder: Path | None = None,
) -> None:
    _file_dialog(parent, title, kinds, QFileDialog.FileMode.ExistingFiles, then, folder).open()


def ask_file(
    parent: QWidget,
    title: str,
    then: Callable[[Path], object],
    kinds: str,
    folder: Path | None = None,
) -> None:
    mode = QFileDialog.FileMode.ExistingFile
    _file_dialog(parent, title, kinds, mode, lambda paths: then(paths[0]), folder).open()


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    mode = QFileDialog.FileMode.Directory
    dialog = _file_dialog(parent, title, "", mode, lambda paths: then(paths[0]))
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def ask_destination(
    parent: QWidget, title: str, then: Callable[[Path], object], name: str, kinds: str = ""
) -> None:
    """`name` is the suggestion, and its suffix the default."""
    mode = QFileDialog.FileMode.AnyFile
    dialog = _file_dialog(parent, title, kinds, mode, lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile("".join(c if c.isalnum() or c in " ._-" else "-" for c in name))
    dialog.open()


def _file_dialog(
    parent: QWidget,
    title: str,
    kinds: str,
    mode: QFileDialog.FileMode,
    then: Callable[[list[Path]], object],
    folder: Path | None = None,
) -> QFileDialog:
    start = str(folder) if folder else stored_text("folder", str(Path.home()))
    dialog = QFileDialog(parent.window(), title, start, kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)

    def chosen() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        if not paths[0].is_relative_to(RESOURCES):
            settings().setValue("folder", str(paths[0].parent))
        then(paths)

    dialog.accepted.connect(chosen)
    return dialog
