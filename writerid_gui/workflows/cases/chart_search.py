"""Find instances for a case's charts, in every page of the case."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from writerid_gui.casework.case import Case
from writerid_gui.casework.chart import Chart, Instance, Row, Spot
from writerid_gui.casework.chart_columns import ChartColumn, columns_of
from writerid_gui.casework.pages import CasePage
from writerid_gui.explain.finding.recurring import INSTANCES, probable, recurring_forms, same_form
from writerid_gui.explain.finding.search import SearchablePages
from writerid_gui.explain.finding.searchable import Searchable, Span, searchable
from writerid_gui.explain.quantities import Measured
from writerid_gui.jobs import Job
from writerid_gui.report.chart_layout import Clipping
from writerid_gui.report.chart_sources import Reader, opened

OFFERS = 12
"""For each writer."""
SUGGESTED_ROWS = 8


@dataclass(frozen=True, eq=False)
class Studied:
    """What is kept of a page once it has been read. Both are None if it has no handwriting."""

    words: Searchable | None
    measured: Measured | None
    dpi: float | None
    rotation: float


@dataclass(frozen=True, eq=False)
class OfferedInstance:
    instance: Instance
    clipping: Clipping
    probable: bool
    """Whether it is probably the same letters, and its cell has room for it."""


Studies = Mapping[CasePage, Studied]


def studied(reader: Reader, page: CasePage) -> Studied:
    """The page's words, ready to be searched, and its measurements."""
    source = opened(reader, page)
    words = searchable(source.handwriting, source.page.pixels) if source.handwriting else None
    return Studied(words, source.measured(), source.dpi, source.rotation)


class ChartSearch:
    def __init__(self, case: Case, chart: Chart, studies: Studies) -> None:
        self._chart, self._sources = chart, case.labelled_pages()
        self._columns = columns_of(case, chart)
        self._pooled = columns_of(case, replace(chart, items_apart=False))
        self._words = {
            source: words
            for source, page in self._sources.items()
            if (words := studies[page].words)
        }
        self._source_of = {words: source for source, words in reversed(self._words.items())}

    def offers(self, row: Row, reader: Reader, job: Job) -> dict[str, list[OfferedInstance]]:
        """By column, the best first. Each writer is searched apart, so that every one of them is
        offered their nearest forms, however unlike the example these are.
        """
        accepted, rejected = (
            self._spans(one.spot for one in row.instances),
            self._spans(row.rejected),
        )
        offers: dict[str, list[OfferedInstance]] = {column.id: [] for column in self._columns}
        for column in self._columns:
            job.step("Finding look-alikes")
            if accepted and (pages := self._pages(column)):
                sure = _probable(pages, accepted, rejected)
                for match in pages.find(accepted[0], OFFERS, accepted[1:], rejected):
                    one = self._instance(match.span)
                    source = opened(reader, self._sources[one.source])
                    clipping = source.clip(one.form, self._chart.clean)
                    offers[column.id].append(
                        OfferedInstance(one, clipping, any(map(match.span.overlaps, sure)))
                    )
        return offers

    def suggested_rows(self, job: Job, most: int = SUGGESTED_ROWS) -> list[Row]:
        """Forms that the chart does not have yet."""
        questioned, *suspects = map(self._pages, self._pooled)
        if not (questioned and (known := [pages for pages in suspects if pages])):
            return []
        taken = self._spans(one.spot for row in self._chart.rows for one in row.instances)
        forms = recurring_forms(questioned, known, most, taken, job)
        return [Row(tuple(map(self._instance, form.spans)), suggested=True) for form in forms]

    def _pages(self, column: ChartColumn) -> SearchablePages | None:
        found = dict.fromkeys(self._words[one] for one in column.sources if one in self._words)
        return SearchablePages(list(found)) if found else None

    def _spans(self, spots: Iterable[Spot]) -> list[Span]:
        readable = [spot for spot in spots if spot.source in self._words]
        return [span for one in readable if (span := self._words[one.source].span_again(one.box))]

    def _instance(self, span: Span) -> Instance:
        return Instance(self._source_of[span.page], span.form)


def _probable(pages: SearchablePages, accepted: list[Span], rejected: list[Span]) -> list[Span]:
    """Judged without mixing the best matches into the example, which flatters even wrong ones."""
    example, own = accepted[0], sum(span.page in pages.pages for span in accepted)
    if own or rejected:
        matches = pages.find(example, INSTANCES, accepted[1:], rejected, expand=False)
        matches = probable(matches, example, bool(own))
    else:
        matches = same_form(pages, example, SearchablePages([example.page]))
    return [match.span for match in matches[: max(INSTANCES - own, 0)]]
