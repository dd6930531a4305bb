"""Pages' descriptors, left in their rows, which may be a file far larger than is ever unpacked."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.features.describers import Describer
from writerid_gui.features.levels import Levels
from writerid_gui.features.packing import letters_and_quality, unpack_levels
from writerid_gui.jobs import in_parallel

PAGES_TO_A_THREAD = 10_000


@dataclass(frozen=True, eq=False)
class PageRows:
    describer: Describer
    rows: Bytes
    row_of: Integers

    @classmethod
    def of(cls, describer: Describer, rows: Bytes) -> "PageRows":
        return cls(describer, rows, np.arange(len(rows)))

    def only(self, pages: Integers) -> "PageRows":
        return PageRows(self.describer, self.rows, self.row_of[pages])

    def take(self, pages: Integers) -> Floats:
        return self.describer.vectors(self.rows, self.row_of[pages])

    def levels(self, pages: Integers) -> Levels:
        """Of the default descriptors."""
        return Levels(*unpack_levels(self.rows, self.row_of[pages]))

    def products(self, queries: Floats, pages: Integers) -> Floats:
        def of_rows(which: Integers) -> Floats:
            return np.array([self.describer.products(self.rows, which, one) for one in queries])

        which = self.row_of[pages]
        if (parts := len(which) // PAGES_TO_A_THREAD) < 2:
            return of_rows(which)
        return np.hstack(list(in_parallel(of_rows, np.array_split(which, parts))))

    def letters(self, pages: Integers) -> Floats:
        return np.asarray(letters_and_quality(self.rows, self.row_of[pages])[0])

    def quality(self, pages: Integers) -> Floats:
        return np.asarray(letters_and_quality(self.rows, self.row_of[pages])[1])
