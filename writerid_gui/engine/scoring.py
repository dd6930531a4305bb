"""A sample's scores against everybody in an index, the right way up."""

from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.index import Index
from writerid_gui.engine.samples import Sample
from writerid_gui.features.describers import Describer
from writerid_gui.matching.gallery import Gallery, Standard

NEAREST_SHAPES = "nearest shapes"
CHECKED_FOR_COPIES = 3
COPY_SCORE = 3.5
"""No copy scores below this, so weaker pages need no check."""
TURNING_LEAD = 2.0
"""How much better a page must match upside down before it is taken to be."""


@dataclass(frozen=True, eq=False)
class Scored:
    """A sample against everybody in a gallery."""

    sample: Sample
    query: Floats
    raw: Floats
    pages: Floats
    standard: Standard
    common: Floats | None

    def against(self, outsider: Gallery) -> "Scored":
        """Against a gallery of one more writer, on the scale of this one."""
        scores = outsider.scores(self.query[None], self.common)
        return replace(self, raw=scores.writers[0], pages=scores.pages[0])

    @property
    def best(self) -> float:
        return float(self.standard(self.raw).max())


def score(gallery: Gallery, describer: Describer, sample: Sample) -> Scored:
    """Through its stored form, so that a page scores the same questioned as enrolled."""
    query = describer.vectors(sample.row(describer)[None], np.arange(1))
    scores = gallery.scores(query)
    standard = Standard.of(scores.writers[0], gallery.usual_spread)
    return Scored(sample, query[0], scores.writers[0], scores.pages[0], standard, scores.common)


def ways_up(index: Index, sample: Sample) -> list[Scored]:
    """By the default method: as found and, where the strokes alone leave it open, turned."""
    samples = [sample] if sample.handwriting.surely_upright else [sample, sample.upside_down()]
    return [score(index.strokes, sample.model.describer, one) for one in samples]


def upright(ways: list[Scored], suspect: Gallery | None = None) -> Scored:
    """Known pages decide, even after a clear match: upside down, a hand can pass for another."""
    if len(ways) == 1:
        return ways[0]
    as_found, turned = (
        max(way.best, way.against(suspect).best if suspect else -np.inf) for way in ways
    )
    sideways = abs(abs(ways[0].sample.handwriting.preparation.rotation) - 90) < 45
    lead = 0 if sideways else TURNING_LEAD
    return ways[1] if turned > as_found + lead else ways[0]


def enrolled_copies(index: Index, by_strokes: Scored) -> Integers:
    """The positions of known pages that are the sample itself."""
    pages = by_strokes.pages
    strong = np.flatnonzero(
        (by_strokes.standard(pages) > COPY_SCORE) | (len(pages) <= CHECKED_FOR_COPIES)
    )
    if not len(strong):
        return strong
    likeliest = strong[np.argsort(-pages[strong], kind="stable")]
    copies = index.reference.copies(by_strokes.sample.sketch(), likeliest, CHECKED_FOR_COPIES)
    return np.array(copies, np.int64)


def parts_of(
    gallery: Gallery, scored: Scored, writers: Integers, scores: Floats, bonuses: Floats
) -> list[dict[str, float]]:
    """For each of these writers, the named terms that add up to their score."""
    named = gallery.parts(
        scored.query, writers, scores * scored.standard.spread + scored.standard.centre
    )
    shares = np.array(list(named.values()), np.float64).T / scored.standard.spread
    # Centring on the other writers belongs to no one part, so all bear it by their size.
    sizes = np.abs(shares) + 1e-9
    shares += sizes * ((scores - shares.sum(axis=1)) / sizes.sum(axis=1))[:, None]
    parts = [dict(zip(named, row, strict=True)) for row in shares.round(4).tolist()]
    gains = bonuses.round(4).tolist()
    return [
        one | {NEAREST_SHAPES: gain} if gain else one
        for one, gain in zip(parts, gains, strict=True)
    ]
