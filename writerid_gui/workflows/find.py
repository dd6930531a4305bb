"""Find a word or letter again in other pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from writerid_gui.arrays import Box
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import NoHandwritingError
from writerid_gui.explain.finding.search import SearchablePages
from writerid_gui.explain.finding.searchable import Searchable, Span, searchable


@dataclass(frozen=True)
class Hit:
    page: Searchable
    """One of those searched."""
    box: Box
    likeness: float
    """Up to 1. It orders hits, and is no evidence of who wrote them."""


def index_words(sample: Sample) -> Searchable:
    """Make a page ready for `find`. The result holds no pixels."""
    return searchable(sample.handwriting, sample.page.pixels)


def find(
    page: Searchable,
    box: Box,
    pages: Sequence[Searchable],
    *,
    top: int = 20,
    accepted: Sequence[Hit] = (),
    rejected: Sequence[Hit] = (),
) -> list[Hit]:
    """Look-alikes in `pages` of the writing in that box of `page`, the best first.

    Hits that were `accepted` or `rejected` sharpen the search, and are not given again. To learn
    each writer's own way of making the form, search each writer's pages apart.
    """
    if (example := page.span_in(box)) is None:
        raise NoHandwritingError("The region holds no handwriting.")
    if not pages:
        return []
    matches = SearchablePages(pages).find(example, top, _spans(accepted), _spans(rejected))
    return [Hit(match.span.page, match.span.box, round(match.likeness, 3)) for match in matches]


def _spans(hits: Sequence[Hit]) -> list[Span]:
    return [span for hit in hits if (span := hit.page.span_again(hit.box))]
