"""The main window. It shows at once, and loads the workbench behind the start screen."""

import importlib
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType, TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from writerid_gui.gui.shell.actions import Actions
from writerid_gui.gui.shell.help import show_about, show_keys
from writerid_gui.gui.shell.jobs import Jobs, describe
from writerid_gui.gui.shell.responsiveness import build_qt_types
from writerid_gui.gui.shell.start import StartScreen
from writerid_gui.gui.shell.status import Status
from writerid_gui.gui.widgets.drops import files_in, has_files
from writerid_gui.gui.widgets.layout import column, frame
from writerid_gui.gui.widgets.notices import Notice
from writerid_gui.gui.widgets.settings import settings, stored_bytes, stored_text
from writerid_gui.gui.widgets.theme import apply_theme
from writerid_gui.jobs import Job
from writerid_gui.resources import RESOURCES

if TYPE_CHECKING:
    from writerid_gui.gui.workbench import Workbench

_OPENERS: dict[str, Callable[["Workbench"], object]] = {
    "new_case": lambda bench: bench.opener.new_case(),
    "new_collection": lambda bench: bench.opener.ask_new_collection(),
    "open_collection": lambda bench: bench.opener.ask_collection(),
    "open_case": lambda bench: bench.opener.ask_case(),
    "demo": lambda bench: bench.opener.open_demo(),
    "laboratory": lambda bench: bench.edit_laboratory(),
}


class Window(QMainWindow):
    def __init__(self) -> None:
        build_qt_types()
        self._theme = stored_text("theme", "system")
        super().__init__()
        apply_theme(self._theme, self)
        self.setWindowTitle("writerid")
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)
        self.jobs = Jobs(self)
        self.commands = Actions(self)
        self.notice = Notice()
        self.status = Status(self.jobs)
        self.bench: Workbench | None = None
        self._waiting: Callable[[Workbench], object] | None = None
        self._bind()
        self.start = StartScreen(self.commands, self.windowIcon())
        self.start.begun.connect(lambda job: self.with_bench(lambda bench: bench.begin(job)))
        self.start.cases.chosen.connect(self.open_path)
        self.start.collections.chosen.connect(self.open_path)
        self.screens = QStackedWidget()
        self.screens.addWidget(self.start)
        self.setCentralWidget(frame(column(self.screens, self.notice, gap=0, grow=self.screens)))
        self.setStatusBar(self.status)
        self.jobs.failed.connect(self.complain)
        self.jobs.changed.connect(self.commands.refresh)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        if not self.restoreGeometry(stored_bytes("geometry")):
            self.resize(self.screen().availableSize().boundedTo(QSize(1500, 940)))

    def load(self) -> None:
        """Import the analysis and the panels in a worker, once the window is on the screen."""
        self.jobs.start("load", _import_workbench, self._loaded, failed=self._not_loaded)

    def with_bench(self, do: Callable[["Workbench"], object]) -> None:
        if self.bench:
            do(self.bench)
        else:
            self._waiting = do
            self.status.say("Starting…")

    def open_path(self, path: Path, questioned: tuple[Path, ...] = ()) -> None:
        self.with_bench(lambda bench: bench.opener.open(path, questioned))

    def complain(self, message: str) -> None:
        self.notice.tell(message, "error")

    def report_exception(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For errors in the window's own thread; a desktop program has no console to show them."""
        sys.__excepthook__(kind, error, trace)
        self.complain(describe(error))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if has_files(event.mimeData()) or event.mimeData().hasImage():
            # Never a move, after which a file manager would delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths, image = files_in(event.mimeData()), event.mimeData().imageData()
        self.with_bench(lambda bench: bench.receive(paths, image))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.bench and not self.bench.finish(self.close):
            event.ignore()
            return
        settings().setValue("geometry", self.saveGeometry())
        self.hide()
        self.jobs.close()

    def _bind(self) -> None:
        bind = self.commands.bind
        for name, opener in _OPENERS.items():
            bind(name, partial(self.with_bench, opener))
        for theme in ("light", "dark", "system"):
            bind(theme, partial(self._choose_theme, theme), on=partial(self._is_theme, theme))
        bind("quit", self.close)
        bind("keys", lambda: show_keys(self))
        bind("about", lambda: show_about(self))
        self.commands.refresh()

    def _is_theme(self, theme: str) -> bool:
        return theme == self._theme

    def _choose_theme(self, theme: str) -> None:
        self._theme = theme
        settings().setValue("theme", theme)
        self._follow_theme()

    def _follow_theme(self) -> None:
        apply_theme(self._theme, self)
        self.commands.repaint_icons()

    def _loaded(self, module: ModuleType) -> None:
        self.bench = bench = module.Workbench(self.jobs, self.commands, self.notice)
        bench.session.said.connect(self.status.say)
        bench.session.hinted.connect(self.status.hint)
        bench.titled.connect(self.setWindowTitle)
        bench.occupied.connect(self._show_bench)
        self.screens.addWidget(bench)
        self.status.say("")
        self.commands.refresh()
        if self._waiting:
            self._waiting(bench)

    def _show_bench(self, occupied: bool) -> None:
        self.screens.setCurrentWidget(self.bench if self.bench and occupied else self.start)

    def _not_loaded(self, error: Exception) -> None:
        self.complain(f"writerid could not start; try installing it again. {describe(error)}")


def _import_workbench(job: Job) -> ModuleType:
    return importlib.import_module("writerid_gui.gui.workbench")
