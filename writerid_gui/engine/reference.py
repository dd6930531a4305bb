"""Pages of known writers, as a plain value. A collection, the built-in population, a suspect's
samples and a pile of unsolved pages each supply one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from writerid_gui.arrays import Bytes, Integers
from writerid_gui.engine.methods import Method
from writerid_gui.engine.profiles import ProfiledPages
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence.findings import Traits
from writerid_gui.evidence.observations import Manner
from writerid_gui.features.describers import Describer
from writerid_gui.ink.strokes import Strokes
from writerid_gui.matching.copies import is_copy
from writerid_gui.matching.gallery import KnownVectors
from writerid_gui.matching.nearest_shapes import restored, stored
from writerid_gui.matching.rows import PageRows
from writerid_gui.matching.sketch import Sketch
from writerid_gui.notes import Note


class PageSource(Protocol):
    """What is needed of only a few pages at a time, by page id."""

    def quarters(self, page_id: int) -> Bytes: ...

    def sketch(self, page_id: int) -> Sketch: ...

    def outline(self, page_id: int) -> Strokes: ...

    def manner(self, page_id: int) -> Manner: ...

    def file(self, page_id: int) -> str:
        """The same text for the pages of one file."""


@dataclass(frozen=True, eq=False)
class Reference:
    """Pages are positions in `page_ids`, in order of enrolment."""

    method: Method
    page_ids: Integers
    writer_ids: Integers
    rows: PageRows
    """The method's descriptors, which give the scores."""
    strokes: PageRows
    """The default descriptors. Under any method they find copies and give the ratios."""
    source: PageSource | None
    """None where only descriptors exist."""
    traits: Mapping[int, Traits] = field(default_factory=dict)
    """By page id, for the pages that have any recorded."""
    names: Callable[[Integers], list[str]] = lambda writer_ids: list(map(str, writer_ids))
    id: str = ""
    revision: int = 0
    synthetic: bool = False
    warnings: tuple[Note, ...] = ()
    """For every search of it."""
    documents: Mapping[int, str] = field(default_factory=dict)
    """By page id, for the pages whose source document is recorded."""

    @classmethod
    def of_samples(
        cls, samples: Sequence[Sample], method: Method, writer_ids: Integers | None = None
    ) -> "Reference":
        """By default all are one writer's."""

        def rows(describer: Describer) -> PageRows:
            return PageRows.of(describer, np.array([one.row(describer) for one in samples]))

        return cls(
            method,
            np.arange(len(samples)),
            np.zeros(len(samples), np.int64) if writer_ids is None else writer_ids,
            rows(method.describer),
            rows(method.model.describer),
            _Samples(samples),
            dict(enumerate(sample.traits for sample in samples)),
        )

    def without(self, page_ids: Iterable[int]) -> "Reference":
        pages = np.flatnonzero(~np.isin(self.page_ids, list(page_ids)))
        return replace(
            self,
            page_ids=self.page_ids[pages],
            writer_ids=self.writer_ids[pages],
            rows=self.rows.only(pages),
            strokes=self.strokes.only(pages),
        )

    def known(self, rows: PageRows, pages: Integers | None = None) -> KnownVectors:
        if pages is None:
            return KnownVectors(rows, rows.letters, self.writer_ids)
        return KnownVectors(some := rows.only(pages), some.letters, self.writer_ids[pages])

    def traits_of(self, pages: Iterable[int]) -> list[Traits]:
        return [self.traits.get(int(self.page_ids[page]), _UNRECORDED) for page in pages]

    def recorded_traits(self, pages: Integers) -> list[Traits]:
        """As `traits_of`, but empty where no page of the reference has any."""
        return self.traits_of(pages) if self.traits else []

    def sketch(self, page: int) -> Sketch:
        return self._source().sketch(int(self.page_ids[page]))

    def outline(self, page: int) -> Strokes:
        return self._source().outline(int(self.page_ids[page]))

    def manner(self, page: int) -> Manner:
        return self._source().manner(int(self.page_ids[page]))

    def document(self, page: int) -> str:
        """Where none is recorded, the pages of one file are taken to be one document."""
        page_id = int(self.page_ids[page])
        return self.documents.get(page_id) or self._source().file(page_id)

    @property
    def profiled(self) -> ProfiledPages:
        return ProfiledPages(
            self.strokes, lambda page: self._source().quarters(int(self.page_ids[page]))
        )

    def copies(self, sketch: Sketch, likeliest: Iterable[int], patience: int = 1) -> list[int]:
        """Which pages are the sketched one itself. It gives up after `patience` that are not."""
        found = []
        for page in likeliest if self.source else ():
            if is_copy(sketch, self.sketch(page)):
                found.append(page)
            elif not (patience := patience - 1):
                break
        return found

    def _source(self) -> PageSource:
        assert self.source is not None, "the built-in pages are never candidates"
        return self.source


_UNRECORDED = Traits()


@dataclass(frozen=True, eq=False)
class _Samples:
    samples: Sequence[Sample]

    def quarters(self, page_id: int) -> Bytes:
        return self.samples[page_id].quarters()

    def sketch(self, page_id: int) -> Sketch:
        return self.samples[page_id].sketch()

    def outline(self, page_id: int) -> Strokes:
        return restored(stored(self.samples[page_id].handwriting.strokes))

    def manner(self, page_id: int) -> Manner:
        return self.samples[page_id].manner()

    def file(self, page_id: int) -> str:
        return self.samples[page_id].page.sha256 or str(page_id)
