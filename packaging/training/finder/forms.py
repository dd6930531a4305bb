"""Forms, ledgers and contracts: what is printed on them, and where they are written in."""

import numpy as np

from .drawing import as_layer, blurred, noise, paste, pick, spread, traced, zoomed
from .lettering import Run


class Form:
    """Laid out from the top, for an entry's capitals of this `height` in pixels."""

    def __init__(self, rng, sources, shape, height, is_contract):
        self.rng, self.shape, self.height = rng, shape, height
        self.faces = [pick(rng, sources.typefaces) for _ in range(2)]
        self.size = max(height * spread(rng, 0.6, 1.5), 7)
        self.type, self.shading = np.zeros(shape, np.uint8), np.zeros(shape, np.float32)
        self.titles = np.zeros(shape, np.float32)
        self.lines, self.runs, self.signatures = [], [], []
        self.filled, self.row_height = rng.uniform(0.35, 1), height * rng.uniform(1.25, 2.4)
        self.cell = height * rng.uniform(1, 2.3)
        self.left = rng.uniform(0.5, 2) * height
        self.right = shape[1] - rng.uniform(0.5, 2) * height
        usual = pick(rng, (self._comb, self._comb, self._line, self._line, self._box))
        self.fields = [usual] * 7 + [self._comb, self._line, self._box, self._tick_box]
        parts = [self._fields] * 8 + [self._table] * pick(rng, (0, 1, 12))
        parts += [self._paragraph] * pick(rng, (1, 4)) + [self._heading]
        if is_contract:
            parts = [self._paragraph] * 9 + [self._signature_line, self._fields]
        top = rng.uniform(0, 1) * height
        for _ in range(pick(rng, (0, 0, 1, 2, 3))):
            top = self._title(pick(rng, sources.typefaces), top)
        while top < shape[0] - (12 * height if is_contract else 1.5 * self.row_height):
            top = pick(rng, parts)(top) + height * rng.uniform(0.1, 0.7)
        if is_contract:
            self._paragraph(self._signature_line(top) + height)

    def printed(self):
        return as_layer(self.type)

    def ruled(self):
        layer = traced(self.shape, self.lines, self.height * spread(self.rng, 0.04, 0.14))
        if self.rng.random() < 0.3:
            grain = noise(self.rng, self.shape, spread(self.rng, 2, 12))
            layer *= np.clip(1 + self.rng.uniform(0.1, 0.5) * grain, 0, 1)
        return layer

    def _caption(self, baseline, left, length, size=None):
        """Gives the column where it ends."""
        size, face = size or self.size, self.faces[self.rng.random() < 0.2]
        line = face.line(self.rng, max(length, size), size, self.rng.random() < 0.2)
        paste(self.type, line, baseline - 1.35 * size, left)
        return left + line.shape[1]

    def _rule(self, *corners):
        self.lines.append(np.array(corners, np.float32)[:, ::-1])

    def _frame(self, top, left, bottom, right):
        self._rule((top, left), (top, right), (bottom, right), (bottom, left), (top, left))

    def _entry(self, baseline, left, right, cell=0):
        if self.rng.random() < self.filled:
            self.runs.append(
                Run(baseline, left, left + (right - left) * self.rng.uniform(0.4, 1), cell)
            )

    def _middle(self, top):
        return top + (self.row_height + self.height) / 2

    def _paragraph(self, top):
        size, leading = self.size * self.rng.uniform(0.8, 1.1), self.rng.uniform(1.1, 1.6)
        for left in range(self.rng.integers(1, 5), 0, -1):
            top += leading * size
            length = (self.right - self.left) * (1 if left > 1 else self.rng.uniform(0.2, 1))
            self._caption(top, self.left, length, size)
        return top + 0.3 * size

    def _title(self, face, top):
        """Heavy and closely set, so that a coarse scan runs its letters together."""
        rng, size = self.rng, self.size * self.rng.uniform(1.1, 2)
        line = face.line(
            rng, (self.right - self.left) * rng.uniform(0.3, 1), size, rng.random() < 0.5
        )
        line = zoomed(
            blurred(as_layer(line), size * rng.uniform(0.015, 0.05)), 1, rng.uniform(0.7, 1)
        )
        paste(self.titles, np.minimum(line * rng.uniform(1.2, 3), 1), top - 0.3 * size, self.left)
        return top + 1.3 * size

    def _heading(self, top):
        size = self.size * self.rng.uniform(1, 1.8)
        bottom = top + 1.6 * size
        self._caption(top + 1.15 * size, self.left + size, size * self.rng.uniform(5, 18), size)
        bar = np.s_[int(top) : int(bottom), int(self.left) : int(self.right)]
        if (kind := self.rng.random()) < 0.7 and self.type[bar].size:
            grain = noise(self.rng, self.type[bar].shape, 1.5) * self.rng.uniform(0, 0.12)
            self.shading[bar] = grain + self.rng.uniform(0.1, 0.35)
            if kind < 0.4:  # white on dark
                self.shading[bar] += self.rng.uniform(0.3, 0.6)
                self.shading[bar] *= 1 - as_layer(self.type[bar])
                self.type[bar] = 0
        return bottom

    def _fields(self, top):
        left, above = self.left, self.rng.random() < 0.2
        top += 1.2 * self.size * above
        while left < self.right - 4 * self.height:
            length = self.size * self.rng.uniform(2, 10)
            if above:
                self._caption(top - 0.3 * self.size, left, length)
            else:
                left = self._caption(self._middle(top), left, length) + self.size / 2
            right = min(left + self.height * spread(self.rng, 5, 30), self.right)
            if right > left + 2 * self.height:
                right = pick(self.rng, self.fields)(top, left, right)
            left = right + self.height * self.rng.uniform(0.5, 2)
        return top + self.row_height

    def _comb(self, top, left, right):
        count, bottom = max(int((right - left) / self.cell), 1), top + self.row_height
        right, kind = left + count * self.cell, self.rng.random()
        for column in left + self.cell * np.arange(count + 1):
            if kind > 0.2:
                self._rule((top + self.row_height * 0.6 * (kind > 0.85), column), (bottom, column))
            elif column < right - 1:
                self._frame(top, column + 0.07 * self.cell, bottom, column + 0.93 * self.cell)
        for row in (top, bottom)[kind > 0.85 :] if kind > 0.2 else ():
            self._rule((row, left), (row, right))
        self._entry(self._middle(top), left, right, self.cell)
        return right

    def _line(self, top, left, right):
        row = self._middle(top) + self.height * self.rng.uniform(-0.1, 0.25)
        if self.rng.random() < 0.35:
            pitch, dash = (
                max(self.size * self.rng.uniform(0.25, 0.5), 3),
                pick(self.rng, (0.1, 0.6)),
            )
            for column in np.arange(left, right, pitch):
                self._rule((row, column), (row, column + dash * pitch))
        else:
            self._rule((row, left), (row, right))
        self._entry(self._middle(top), left + self.height / 3, right)
        return right

    def _box(self, top, left, right):
        self._frame(top, left, top + self.row_height, right)
        self._entry(self._middle(top), left + self.height / 3, right)
        return right

    def _tick_box(self, top, left, right):
        self._frame(self._middle(top) - self.height, left, self._middle(top), left + self.height)
        return left + self.height

    def _table(self, top):
        widths = self.height * self.rng.choice([2, 2.5, 4, 6, 12], 30)
        edges = self.left + np.r_[0, widths.cumsum()]
        edges = np.r_[edges[edges < self.right - 2 * self.height], self.right]
        rows = top + self.row_height * np.arange(self.rng.integers(3, 10))
        is_printed = self.rng.random(len(edges)) < 0.25
        for row in rows[:-1]:
            for left, right, printed in zip(edges, edges[1:], is_printed, strict=False):
                if printed or row == top:
                    self._caption(
                        self._middle(row), left + self.size / 4, right - left - self.size / 2
                    )
                else:
                    self._entry(self._middle(row), left + self.height / 5, right)
        for row in rows:
            self._rule((row, self.left), (row, self.right))
        for column in edges:
            self._rule((top, column), (rows[-1], column))
        return rows[-1]

    def _signature_line(self, top):
        row = top + self.height * self.rng.uniform(2, 4.5)
        left = self.rng.uniform(self.left, max(self.right - 12 * self.height, self.left + 1))
        if self.rng.random() < 0.75:
            self._rule((row, left), (row, left + self.height * self.rng.uniform(9, 20)))
        self._caption(row + 1.1 * self.size, left, self.size * self.rng.uniform(5, 18))
        if self.rng.random() < 0.9:
            self.signatures.append((row, left))
        return row + 2 * self.size
