"""What a method is: a way to describe writing, to store that, and to build a gallery of it."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.features.descriptor import Description
from writerid_gui.ink.strokes import Strokes
from writerid_gui.matching.gallery import Each, Gallery, Known, Memo
from writerid_gui.resources import RESOURCES

INK_VERSION = 1
"""Raise it with any change to ink/ or features/ that alters a descriptor: caches then rebuild."""

Described = Callable[[], Description]
"""Gives the default description of the same strokes, computing it at most once."""


@cache
def ink_version() -> str:
    files = sorted((RESOURCES / "model").glob("*.npz"))
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    return f"{INK_VERSION}-{digest[:8]}"


class Method(Protocol):
    @property
    def name(self) -> str:
        """With any settings."""

    @property
    def version(self) -> str:
        """Rows of one version are interchangeable."""

    @property
    def window(self) -> int:
        """Of the LPQ codes that are shown to the examiner."""

    def row(self, strokes: Strokes, described: Described) -> Bytes: ...

    def vectors(self, rows: Bytes, which: Integers) -> Floats: ...

    def products(self, rows: Bytes, which: Integers, query: Floats) -> Floats: ...

    def gallery(
        self, known: Known, fitted: Integers, memo: Memo | None = None, each: Each = map
    ) -> Gallery:
        """Only the `fitted` pages may shape the fit."""

    def condensed(self, vectors: Floats) -> tuple["Method", Floats]:
        """A method and vectors that score exactly as these do, but faster over many folds."""

    def attribute(
        self, strokes: Strokes, described: Described, shares: Floats
    ) -> tuple[Floats, Floats]:
        """Places in the standard frame, and how much of a score comes from each."""


@dataclass(frozen=True, eq=False)
class Stored:
    """Descriptors left in their rows, which may be a file far larger than is ever unpacked."""

    method: Method
    rows: Bytes
    row_of: Integers

    def take(self, pages: Integers) -> Floats:
        return self.method.vectors(self.rows, self.row_of[pages])

    def products(self, queries: Floats, pages: Integers) -> Floats:
        which = self.row_of[pages]
        return np.array([self.method.products(self.rows, which, query) for query in queries])
