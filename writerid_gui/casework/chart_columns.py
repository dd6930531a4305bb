"""Whose writing goes in which column of a chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from writerid_gui.casework.case import Case
from writerid_gui.casework.chart import QUESTIONED, Chart, Instance, Overlay, Row


@dataclass(frozen=True)
class ChartColumn:
    id: str
    title: str
    sources: tuple[str, ...]

    def cell(self, row: Row) -> list[Instance]:
        return [instance for instance in row.instances if instance.source in self.sources]


def columns_of(case: Case, chart: Chart | None = None) -> tuple[ChartColumn, ...]:
    """The chart's columns: the questioned writing, and then each suspect who has an exemplar."""
    left_out = chart.left_out if chart else ()
    items = tuple(item.id for item in case.items if item.id not in left_out)
    suspects = [
        ChartColumn(suspect.id, suspect.name, tuple(exemplar.id for exemplar in suspect.exemplars))
        for suspect in case.suspects
        if suspect.exemplars and suspect.id not in left_out
    ]
    if chart and chart.items_apart and len(items) > 1:
        return *(ChartColumn(one, one, (one,)) for one in items), *suspects
    return ChartColumn(QUESTIONED, "Questioned", items), *suspects


def shown_instances(chart: Chart, columns: Sequence[ChartColumn]) -> list[Instance]:
    """Every instance that the chart shows in these columns."""
    return [instance for row in chart.rows for column in columns for instance in column.cell(row)]


def shown_overlays(case: Case) -> dict[int, Overlay]:
    """The overlays whose two pages are still in the case, by their places."""
    pages = case.labelled_pages()
    overlays = enumerate(case.charting.overlays)
    return {at: one for at, one in overlays if {one.lower.source, one.upper.source} <= pages.keys()}


def measured_hands(case: Case) -> dict[str, tuple[str, ...]]:
    """The pages of each hand: every item apart, as writers may differ, and then each suspect."""
    questioned, *suspects = columns_of(case)
    items = {source: (source,) for source in questioned.sources}
    return items | {column.id: column.sources for column in suspects}
