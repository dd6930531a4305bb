"""The annexes that may follow a report's body. One with nothing to show is left out."""

from collections.abc import Callable
from dataclasses import dataclass

from writerid_gui import studies
from writerid_gui.casework.case import Case
from writerid_gui.report.annexes import (
    candidates,
    coinciding,
    comparisons,
    hands,
    items,
    method,
    record,
    series,
    working,
)
from writerid_gui.report.blocks import Content
from writerid_gui.report.chart_annex import chart_annex
from writerid_gui.report.material import Material


@dataclass(frozen=True)
class Annex:
    name: str
    title: str
    build: Callable[[Material], Content]
    by_default: bool = True
    findings: Callable[[Case], list[str]] = lambda case: []
    """What the body says of the same results, under the annex's title."""
    limits: Callable[[Case], list[str]] = lambda case: []
    """What they add to the report's limits."""


_PLATES = (
    Annex("coinciding", "Writing that coincides", coinciding.places),
    Annex("charts", "Charts and measurements", lambda shown: chart_annex(shown.case, shown)),
    Annex("letterforms", "Letterforms chosen by the examiner", comparisons.pinned),
    Annex("series", "Series", series.groups, findings=series.in_brief),
    Annex("hands", "Hands", hands.pages, findings=hands.in_brief),
)
_SUPPORTING = (
    Annex("items", "Images of the items", items.images),
    Annex("candidates", "Candidate lists", candidates.lists),
    Annex("comparisons", "Comparisons", comparisons.pictures),
    Annex("working", "The working of each ratio", working.workings),
    Annex("blocks", "Block histograms", comparisons.histograms, by_default=False),
    Annex("rates", "Error rates", method.error_rates),
    Annex("method", "Method", method.method),
    Annex("record", "Record of the examination", record.record, by_default=False),
)


def all_annexes() -> list[Annex]:
    """Every annex in order, with each registered package's among the plates."""
    return [*_PLATES, *studies.declared("annex", "ANNEXES"), *_SUPPORTING]


def chosen_annexes(case: Case) -> list[Annex]:
    """The annexes that the case's report is to have, in order."""
    ticked = case.report_choices.annexes
    chosen = [annex for annex in all_annexes() if ticked.get(annex.name, annex.by_default)]
    notes = Annex("bench notes", "Bench notes", record.bench_notes)
    return [*chosen, notes] if case.report_choices.bench_notes else chosen
