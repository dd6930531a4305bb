"""pyqtgraph in the window's colours."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QWidget

from writerid_gui.arrays import Floats
from writerid_gui.gui.widgets.layout import column
from writerid_gui.gui.widgets.theme import colour, translucent

Values = Sequence[float] | Floats


class PlotView(QWidget):
    """Colours are given by their names in the theme, and follow it."""

    def __init__(self, across: str, up: str) -> None:
        super().__init__()
        self.setAccessibleName(f"{up} against {across}")
        self.setMinimumHeight(110)
        self.canvas = pg.PlotWidget(enableMenu=False)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.canvas.getPlotItem()
        self.item.setMouseEnabled(False, False)
        self.item.hideButtons()
        # pyqtgraph builds this menu even when it is disabled, and gives it no parent.
        self.destroyed.connect(self.item.ctrlMenu.deleteLater)
        self.item.showGrid(x=True, y=True, alpha=0.12)
        self.item.setContentsMargins(0, 20, 10, 0)
        self.legend = self.item.addLegend(offset=None, colCount=3, horSpacing=12)
        # In the margin above the curves, where it hides none of them.
        self.legend.setParentItem(self.item)
        self.legend.anchor((1, 0), (1, 0), offset=(0, -10))
        self._titles = {"bottom": across, "left": up}
        for side in self._titles:
            self.item.getAxis(side).enableAutoSIPrefix(False)
        self._curves: list[tuple[Any, str, bool]] = []
        self.setLayout(column(self.canvas))
        self._recolour()

    def sizeHint(self) -> QSize:
        return QSize(300, 160)

    def clear(self) -> None:
        for curve, _, _ in self._curves:
            self.item.removeItem(curve)
        self._curves.clear()

    def curve(
        self, x: Values, y: Values, name: str, shade: str, *, dashed: bool = False, **style: Any
    ) -> None:
        curve = pg.PlotCurveItem(x=np.asarray(x), y=np.asarray(y), antialias=True, **style)
        curve.opts["name"] = escape(name) or None
        self._curves.append((curve, shade, dashed))
        self._paint(curve, shade, dashed)
        self.item.addItem(curve)

    def histogram(
        self, edges: Values, heights: Values, name: str, shade: str, *, filled: bool = True
    ) -> None:
        self.curve(edges, heights, name, shade, stepMode="center", fillLevel=0 if filled else None)

    def ticks(self, side: str, labels: dict[float, str]) -> None:
        self.item.getAxis(side).setTicks([list(labels.items())])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._recolour()

    def _recolour(self) -> None:
        self.canvas.setBackground(colour("panel"))
        for side, title in self._titles.items():
            axis = self.item.getAxis(side)
            axis.setPen(colour("faint"))
            axis.setTextPen(colour("muted"))
            axis.setLabel(title, color=colour("muted").name())
        self.legend.setLabelTextColor(colour("text"))
        for _, label in self.legend.items:
            label.setText(label.text)
        for curve in self._curves:
            self._paint(*curve)

    @staticmethod
    def _paint(curve: Any, shade: str, dashed: bool) -> None:
        filled = curve.opts["fillLevel"] is not None
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        curve.setPen(pg.mkPen(colour(shade), width=1 if curve.opts["stepMode"] else 2, style=style))
        if filled:
            curve.setBrush(translucent(colour(shade), 130))
