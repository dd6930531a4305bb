"""Interpreter settings that keep the event loop moving while workers run."""

import gc
import itertools
import sys

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer

_TICKS_BETWEEN_FULL_PASSES = 40
_settled = False


def stay_responsive(owner: QObject) -> None:
    # Painting gives up the interpreter lock at every Qt call, and waits this long to get it back.
    sys.setswitchinterval(0.0002)
    # Left to itself the collector runs in any thread, where it must not destroy Qt's objects.
    gc.disable()
    ticks = itertools.count(1)

    def collect() -> None:
        due = next(ticks) % _TICKS_BETWEEN_FULL_PASSES == 0
        gc.collect(2 if due and _settled else 1)

    timer = QTimer(owner, interval=250)
    timer.timeout.connect(collect)
    timer.start()


def build_qt_types() -> None:
    """PySide builds each class when it is first named, and the window's thread can crash on one
    that a worker's import has only half built.
    """
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)


def settle() -> None:
    """Call once the libraries are loaded: a full pass over their objects would be a long stall."""
    global _settled
    gc.freeze()
    _settled = True
