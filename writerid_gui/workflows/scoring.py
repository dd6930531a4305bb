"""Steps that a search, a comparison and an explanation share."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence.ratios import Calibration
from writerid_gui.evidence.trials import shared_amount
from writerid_gui.matching.copies import Sketch
from writerid_gui.matching.gallery import Gallery, InMemory, Known, Standard
from writerid_gui.matching.method import Method
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.index import Index

CHECKED_FOR_COPIES = 3
COPY_SCORE = 3.5
"""No copy scores below this, so weaker pages need no check."""
TURNING_LEAD = 2.0
"""How much better a page must match upside down before it is taken to be."""


@dataclass(frozen=True, eq=False)
class Scored:
    """A sample against everybody in an index."""

    sample: Sample
    query: Floats
    raw: Floats
    pages: Floats
    standard: Standard
    common: Floats | None

    def against(self, outsider: Gallery) -> Floats:
        """The outsider's raw score, as an array of one."""
        return np.asarray(outsider.scores(self.query[None], self.common).writers[0])

    @property
    def best(self) -> float:
        return float(self.standard(self.raw).max())


def vector_of(sample: Sample, method: Method) -> Floats:
    """Through its stored form, so that a page scores the same questioned as enrolled."""
    row = method.row(sample.handwriting.strokes, sample.described)
    return np.asarray(method.vectors(row[None], np.arange(1))[0])


def score(index: Index, sample: Sample) -> Scored:
    query = vector_of(sample, index.population.method)
    scores = index.gallery.scores(query[None])
    standard = Standard.of(scores.writers[0], index.gallery.usual_spread)
    return Scored(sample, query, scores.writers[0], scores.pages[0], standard, scores.common)


def score_either_way_up(index: Index, sample: Sample, suspect: Gallery | None = None) -> Scored:
    """Where the strokes alone leave it open, as in scripts unlike Latin, the known pages decide."""

    def best(scored: Scored) -> float:
        raw = scored.against(suspect) if suspect else ()
        return float(scored.standard(np.append(scored.raw, raw)).max())

    as_found = score(index, sample)
    if sample.handwriting.surely_upright:
        return as_found
    # Even after a clear match: upside down, one hand can pass for another.
    turned = score(index, sample.upside_down())
    sideways = abs(abs(sample.handwriting.preparation.rotation) - 90) < 45
    return turned if best(turned) > best(as_found) + TURNING_LEAD * (not sideways) else as_found


def enrolled_copies(collection: Collection, index: Index, scored: Scored) -> Integers:
    """The positions of known pages that are the sample itself."""
    strong = np.flatnonzero(scored.standard(scored.pages) > COPY_SCORE)
    if index.gallery.usual_spread is None or len(scored.pages) <= CHECKED_FOR_COPIES:
        strong = np.arange(len(scored.pages))
    likeliest = strong[np.argsort(-scored.pages[strong], kind="stable")]
    sketch = Sketch.of(scored.sample.described())
    copies = index.population.copies(collection, sketch, likeliest, CHECKED_FOR_COPIES)
    return np.array(copies, np.int64)


def as_outsider(index: Index, samples: list[Sample]) -> Gallery:
    vectors = np.array([vector_of(sample, index.population.method) for sample in samples])
    letters = np.array([sample.handwriting.strokes.letters for sample in samples], np.float32)
    return index.gallery.outsider(
        Known(InMemory(vectors), letters.take, np.zeros(len(samples), np.int64))
    )


def parts_of(
    gallery: Gallery, scored: Scored, writers: Integers, scores: Floats
) -> list[dict[str, float]]:
    named = gallery.parts(
        scored.query, writers, scores * scored.standard.spread + scored.standard.centre
    )
    shares = np.array(list(named.values()), np.float64).T / scored.standard.spread
    # Centring on the other writers belongs to no one part, so all bear it by their size.
    sizes = np.abs(shares) + 1e-9
    shares += sizes * ((scores - shares.sum(axis=1)) / sizes.sum(axis=1))[:, None]
    return [dict(zip(named, row, strict=True)) for row in shares.round(4).tolist()]


def log10_lr(
    calibration: Calibration | None, sample: Sample, score: float, known_letters: float
) -> float | None:
    """Poor quality counts as less writing."""
    if calibration is None:
        return None
    letters = sample.handwriting.strokes.letters * sample.handwriting.preparation.quality
    amount = shared_amount(letters, np.array(known_letters))
    return round(float(calibration.log10_lr(np.array(score), amount)), 3)
