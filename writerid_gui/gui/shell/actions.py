"""The action table brought to life. Panels say what a command does, and when it applies."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QCheckBox, QMainWindow, QMenu, QPushButton, QToolButton

from writerid_gui.gui.shell.action_table import MENUS, Command
from writerid_gui.gui.widgets.icons import icon
from writerid_gui.gui.widgets.layout import button

Test = Callable[[], object]


class Actions(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._actions: dict[str, QAction] = {}
        self._icons: dict[str, str] = {}
        self._tests: dict[str, tuple[Test, Test | None]] = {}
        self._menus: dict[str, QMenu] = {}
        for title, commands in MENUS.items():
            menu = self._menus[title] = window.menuBar().addMenu(title)
            for command in commands:
                if command:
                    menu.addAction(self._create(command))
                else:
                    menu.addSeparator()
        self.repaint_icons()

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add_views(self, commands: Iterable[Command]) -> None:
        """Put the case's views in the View menu, after the steps."""
        menu = self._menus["&View"]
        before = menu.insertSeparator(self["collection_screen"])
        menu.insertActions(before, [self._create(command) for command in commands])

    def bind(
        self, name: str, do: Callable[[], object], when: Test = lambda: True, on: Test | None = None
    ) -> None:
        """`when` says whether it is enabled and `on` whether it is checked, at each refresh."""

        def triggered() -> None:
            do()
            self.refresh()

        self[name].triggered.connect(triggered)
        self._tests[name] = when, on

    def refresh(self) -> None:
        for name, (when, on) in self._tests.items():
            self[name].setEnabled(bool(when()))
            if on:
                self[name].setChecked(bool(on()))

    def repaint_icons(self) -> None:
        for name, drawing in self._icons.items():
            self[name].setIcon(icon(drawing))

    def tool(self, name: str, *, text: bool = False, role: str = "") -> QToolButton:
        tool = QToolButton()
        tool.setDefaultAction(self[name])
        tool.setProperty("role", role)
        tool.setIconSize(QSize(18, 18))
        if text and name in self._icons:
            tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return tool

    def button(self, name: str, role: str = "", text: str = "") -> QPushButton:
        action = self[name]
        result = button(text or action.text().replace("&", ""), action.trigger, role)
        result.setToolTip(action.toolTip())
        result.setEnabled(action.isEnabled())
        action.enabledChanged.connect(result.setEnabled)
        return result

    def checkbox(self, name: str, text: str = "") -> QCheckBox:
        action = self[name]
        box = QCheckBox(text or action.iconText())
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the arrow keys where they were
        box.setToolTip(action.toolTip())
        box.setEnabled(action.isEnabled())
        box.setChecked(action.isChecked())
        box.clicked.connect(action.trigger)
        action.enabledChanged.connect(box.setEnabled)
        action.toggled.connect(box.setChecked)
        return box

    def _create(self, command: Command) -> QAction:
        action = QAction(command.text, self)
        if isinstance(command.keys, str):
            action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
        else:
            action.setShortcuts(command.keys)
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip((command.tip or action.toolTip()) + (f"  ({keys})" if keys else ""))
        action.setCheckable(command.checkable)
        action.setIconVisibleInMenu(False)
        action.setEnabled(False)
        self._actions[command.name] = action
        if command.icon:
            self._icons[command.name] = command.icon
        return action
