"""Show why a writer scores as they do."""

from collections.abc import Sequence

import numpy as np

from writerid_gui.engine import scoring
from writerid_gui.engine.methods import method_version
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Basis, Candidate, Comparison, SearchResult
from writerid_gui.explain import display
from writerid_gui.explain.explanation import Explanation
from writerid_gui.explain.finding.searchable import Searchable, searchable
from writerid_gui.explain.letterforms import letter_pairs
from writerid_gui.features.describers import Describer
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import Gallery
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.compare import pair
from writerid_gui.workflows.index import open_index


def explain(
    collection: Collection,
    questioned: Sample,
    result: SearchResult,
    candidate: Candidate,
    known: Sample,
    *,
    levels: int = 4,
    job: Job | None = None,
) -> Explanation:
    """Where a candidate's score comes from. `known` is their page to show beside the questioned."""
    _check_method(result.basis)
    index = open_index(collection, result.basis.method, result.basis.revision, job or Job())
    writers = np.flatnonzero(index.gallery.grouping.ids == candidate.writer_id)
    if not len(writers):
        raise WriterIdError("This writer has been erased from the collection.")
    describer = index.reference.method.describer
    scored = scoring.score(index.gallery, describer, questioned.as_in(result.questioned))
    return _explanation(
        describer, index.gallery, int(writers[0]), scored, candidate.score, known, levels
    )


def explain_comparison(
    collection: Collection | None,
    questioned: Sample,
    comparison: Comparison,
    known: Sequence[Sample],
    shown: int = 0,
    *,
    levels: int = 4,
    job: Job | None = None,
) -> Explanation:
    """Where a comparison's score comes from, beside the known page at the place `shown`."""
    _check_method(basis := comparison.basis)
    made = pair(collection, questioned, known, basis.method, basis.revision, job or Job())
    describer = made.ranking.index.reference.method.describer
    return _explanation(
        describer, made.gallery, made.writer, made.scored, comparison.score, known[shown], levels
    )


def _check_method(basis: Basis) -> None:
    if method_version(basis.method) != basis.method_version:
        raise WriterIdError(
            "This result comes from an earlier version of the method, which can no longer be "
            "shown stroke by stroke. Search or compare again."
        )


def _forms(sample: Sample) -> Searchable:
    """Kept, since one page is set beside many."""
    return sample.once("letterforms", lambda: searchable(sample.handwriting))


def _explanation(
    describer: Describer,
    gallery: Gallery,
    writer: int,
    scored: scoring.Scored,
    score: float,
    known: Sample,
    levels: int,
) -> Explanation:
    questioned = scored.sample.handwriting
    shares = gallery.shares(scored.query, writer) / scored.standard.spread
    places, weights = describer.attribute(questioned.strokes, scored.sample.described, shares)
    mine, theirs = (
        display.Coded(h, describer.window, levels) for h in (questioned, known.handwriting)
    )
    return Explanation(
        score=score,
        heat=display.heat(questioned, places, weights, score),
        pairs=letter_pairs(
            _forms(scored.sample), _forms(known), questioned.on_page(places), weights
        ),
        blocks=display.compared_blocks(mine, theirs, places, weights),
        questioned_codes=mine.image(),
        known_codes=theirs.image(),
    )
