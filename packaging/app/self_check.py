"""`writerid --self-check`: what of the window no command can reach is in the app, and draws."""

import pkgutil
import sys
from importlib import import_module

import writerid_gui


def main() -> int:
    for module in pkgutil.walk_packages(writerid_gui.__path__, "writerid_gui."):
        if not module.name.endswith("__main__"):
            import_module(module.name)

    from PySide6.QtWidgets import QApplication

    from writerid_gui.gui.widgets.plots import PlotView

    errors = []
    sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))
    app = QApplication(["writerid"])
    plot = PlotView("across", "up")
    empty = plot.grab().toImage()
    plot.curve([0, 1], [0, 1], "line", "accent")
    if plot.grab().toImage() == empty:
        sys.exit("No curve was drawn.")
    print(f"Every module loads, and plots draw on {app.platformName()}.")
    return len(errors)
