"""Which known pages a questioned sample coincides with, as a copy, tracing or paste-up would."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.arrays import Integers
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence.findings import CoincidingPage
from writerid_gui.matching.copies import coinciding_patches, described, share_of
from writerid_gui.matching.sketch import Sketch


@dataclass(frozen=True)
class Coincidences:
    pages: tuple[CoincidingPage, ...] = ()
    """The one with the most first."""
    share: float = 0
    """Of the questioned writing. What lies on several known pages counts once."""

    def __bool__(self) -> bool:
        return bool(self.pages)


def coincidences(
    parts: Sequence[Sketch], pages: Iterable[int], sketch_of: Callable[[int], Sketch]
) -> Coincidences:
    """Lays each part of the questioned writing over each of these pages."""
    found: list[CoincidingPage] = []
    points: list[list[Integers]] = [[] for _ in parts]
    for page in pages:
        known = sketch_of(page)
        for part, questioned in enumerate(parts):
            if patches := coinciding_patches(questioned, known):
                one = described(patches, questioned, known)
                found.append(CoincidingPage(page, one.places, one.share, one.is_whole, part))
                points[part] += [patch.points for patch in patches]
    shares = [
        share_of(part, np.concatenate(own)) if own else 0
        for part, own in zip(parts, points, strict=True)
    ]
    share = np.average(shares, weights=[part.strokes.letters for part in parts]) if found else 0
    return Coincidences(tuple(sorted(found, key=lambda one: -one.share)), float(share))


def with_enrolled(sample: Sample, reference: Reference, pages: Iterable[int]) -> Coincidences:
    """With the reference's pages at these positions, which the result names by id and writer."""

    def named(one: CoincidingPage) -> CoincidingPage:
        writer_id = reference.writer_ids[[one.page]]
        (writer,), page_id = reference.names(writer_id), int(reference.page_ids[one.page])
        return replace(one, page=page_id, writer_id=int(writer_id[0]), writer=writer)

    found = coincidences(sketches_of(sample), pages, reference.sketch)
    return replace(found, pages=tuple(map(named, found.pages)))


def sketches_of(sample: Sample) -> list[Sketch]:
    """Its own, or that of each page that it was joined from."""
    return [one.sketch() for one in sample.members or (sample,)]
