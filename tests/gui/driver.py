"""Works the window as a person would, with real mouse, key and drop events."""

import time

from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QWidget,
)

from writerid_gui.gui.shell.window import Window
from writerid_gui.gui.widgets.fields import Paragraphs

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def spin(milliseconds=2):
    """Unlike QTest.qWait, an event loop lets the workers have the interpreter."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        spin()
    return result


class Driver:
    def __init__(self, size=(1366, 700)):
        self.window = Window()
        self.window.resize(*size)
        self.window.show()
        self.window.load()
        self.is_open = True
        wait_until(lambda: self.window.bench or self.notice)
        assert self.window.bench, self.notice
        self.bench = bench = self.window.bench
        self.desk, self.exam, self.model = bench.desk, bench.desk.exam, bench.model

    @property
    def workspace(self):
        return self.bench.case_screen.deck.card("workspace")

    @property
    def viewer(self):
        return self.workspace.viewer

    def tab(self, name):
        """Opens one of the case's views, and gives its panel."""
        self.menu(name)
        return self.workspace.panel(name)

    @property
    def pair(self):
        return self.viewer.pages.pair

    def step(self, name):
        """What that step says under its name."""
        return self.bench.bar.steps[name].progress

    @property
    def browser(self):
        return self.bench.collection_screen.browser

    @property
    def notice(self):
        notice = self.window.notice
        return notice.message.text() if notice.isVisible() else ""

    def settle(self):
        """Until no job has run for a few turns of the event loop."""
        quiet = 0
        while quiet < 4:
            spin()
            quiet = quiet + 1 if self.window.jobs.idle else 0
            wait_until(lambda: self.window.jobs.idle)

    def close(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        spin()
        assert self.window.close()
        self.is_open = False
        self.window.deleteLater()
        spin()

    def open(self, path):
        self.window.open_path(path)
        self.settle()

    def drop(self, *paths, wait=True, on=None):
        """On that widget, or else on the window's frame."""
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        self.drop_data(data, wait=wait, on=on)

    def drop_data(self, data, *, wait=True, on=None):
        offered, middle = (
            Qt.DropAction.CopyAction | Qt.DropAction.MoveAction,
            on.mapTo(self.window, on.rect().center()) if on else QPoint(600, 40),
        )
        for event in (
            QDragEnterEvent(QPointF(middle), offered, data, LEFT, PLAIN),
            QDropEvent(QPointF(middle), offered, data, LEFT, PLAIN),
        ):
            QApplication.sendEvent(self.window.windowHandle(), event)
            assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
        if wait:
            self.settle()

    def press(self, keys, *, wait=True):
        """A shortcut, or a key for the widget that has the focus."""
        if QApplication.activeWindow() is not self.window:
            self.window.activateWindow()
            wait_until(self.window.isActiveWindow)
        combination = QKeySequence(keys)[0]
        QTest.keyClick(
            self.window.focusWidget() or self.window,
            combination.key(),
            combination.keyboardModifiers(),
        )
        if wait:
            self.settle()

    def menu(self, name):
        action = self.window.commands[name]
        assert action.isEnabled(), f"{name} is disabled"
        action.trigger()
        self.settle()

    def click(self, text, within=None, *, wait=True):
        buttons = (within or self.window).findChildren(QAbstractButton)
        found = [b for b in buttons if b.isVisible() and b.text().replace("&", "").startswith(text)]
        assert found and found[0].isEnabled(), f"no button {text!r} can be clicked"
        QTest.mouseClick(found[0], LEFT, pos=QPoint(9, found[0].height() // 2))
        if wait:
            self.settle()

    def click_row(self, view, row, column=0, modifier=PLAIN):
        index = view.model().index(row, column)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())
        self.settle()

    def field(self, name, within=None):
        widgets = (within or self.window).findChildren(QWidget)
        return next(w for w in widgets if w.accessibleName() == name and w.isVisible())

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        if text.isascii():
            QTest.keyClicks(field, text)
        else:  # QTest has no keys for other scripts.
            field.insert(text)
        self.settle()

    def choose(self, combo, text):
        place = combo.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert place >= 0, f"{text!r} is not offered"
        combo.showPopup()
        combo.view().setCurrentIndex(combo.model().index(place, 0))
        QTest.keyClick(combo.view(), Qt.Key.Key_Return)
        self.settle()

    def drag(self, view, *points, button=LEFT):
        """Through these (row, column) points of the page."""
        places = [view.to_screen().map(QPointF(column, row)).toPoint() for row, column in points]
        QTest.mousePress(view, button, pos=places[0])
        for place in places[1:]:
            QTest.mouseMove(view, place)
        QTest.mouseRelease(view, button, pos=places[-1])
        self.settle()

    def wheel(self, view, notches, at=None):
        at = QPointF(at or view.rect().center())
        turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False)
        QApplication.sendEvent(view, event)

    def dialog(self, kind=QDialog):
        return wait_until(lambda: [d for d in self.window.findChildren(kind) if d.isVisible()], 30)[
            -1
        ]

    def answer(self, fields=(), *, wait=True):
        """Fill in the dialog on top, and go ahead."""
        dialog = self.dialog()
        for name, text in dict(fields).items():
            field = self.field(name, dialog)
            (self.type if isinstance(field, QLineEdit | Paragraphs) else self.choose)(field, text)
        self.click(dialog.go.text(), dialog, wait=wait)

    def pick(self, path):
        """Type a path into the file dialog."""
        name = self.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)
        self.settle()

    def words(self, within=None):
        """All the labels on the screen."""
        labels = (within or self.window).findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())
