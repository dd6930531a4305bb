"""An examination of one page's entries, and the question whether one was added or altered."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Protocol

from writerid_gui.casework.case import Case
from writerid_gui.casework.items import ask, with_passage
from writerid_gui.casework.may_leave import Fields
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.study import Bench, Study, Summary
from writerid_gui.casework.topics import Topic
from writerid_gui.engine.methods import DEFAULT_METHOD, method_version
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.scans.page import Page
from writerid_gui.studies.entries import dividing, wording
from writerid_gui.studies.entries.dividing import Division, PageEntry
from writerid_gui.studies.entries.observing import Observed, observe
from writerid_gui.studies.entries.views import InkView, LightLayer

ENTRIES_VERSION = 2
"""Raise it with any change that alters an observation."""
ADDED_OR_ALTERED = Topic(
    name="entry",
    title="Added or altered",
    scale="""\
Added = {item} was added to the document in a separate act of writing
Probably added = {item} was probably added to the document in a separate act of writing
Altered = {item} has been altered
Probably altered = {item} has probably been altered
No conclusion = it cannot be said whether {item} was added or altered
No evidence = there is no evidence that {item} was added or altered""",
    question="Was {item} added or altered?",
    of_suspect=False,
)


class PageReader(Protocol):
    def page(self, page: CasePage) -> Page: ...

    def sample(self, page: CasePage) -> Sample: ...


@dataclass(frozen=True)
class EntriesRun(Study):
    kind = "entries"
    remedy = "Examine the entries again."

    source: CasePage
    division: Division
    entries: tuple[PageEntry, ...]
    observed: Observed
    method_version: str
    layers: tuple[LightLayer, ...] = ()
    views: tuple[InkView, ...] = ()
    """Those that the examiner chose for the plate."""

    @property
    def finding(self) -> str:
        return wording.finding(self.entries, self.observed)

    def described(self, place: int | None) -> str:
        """What sets that entry apart; empty if nothing does."""
        return wording.described(self.observed.of_entry(place), self.layers)

    def questioned_pages(self) -> tuple[CasePage, ...]:
        return (self.source,)

    def kept_pages(self, case: Case) -> tuple[CasePage, ...]:
        return self.source, *(layer.page for layer in self.layers)

    def question(self) -> Hashable:
        return self.source

    def is_withdrawn(self) -> bool:
        return self.method_version != _version()

    def is_current(self, case: Case) -> bool:
        items = [item.id for item in case.items if item.source == self.source]
        if self.division == "passages":
            return any(passages(case, item_id) == self.entries for item_id in items)
        return bool(items)

    def bears_on(self, case: Case, opinion: Opinion) -> bool:
        return opinion.topic == ADDED_OR_ALTERED.name and self.examined(case, opinion.item_id)

    def summary(self, case: Case) -> Summary:
        return Summary(f"Entries, as {dividing.DIVISIONS[self.division].lower()}", self.finding)

    def reviewed(self) -> object:
        return self.entries, self.observed, self.layers, self.views

    def differences(self, bench: Bench) -> list[str]:
        def found(observed: Observed) -> set[object]:
            return {(one.entry, one.aspect, one.layer) for one in observed.observations}

        again = _observed(bench, self.source, self.entries, self.layers)
        if found(again) == found(self.observed):
            return []
        return [f"the entries now give “{wording.finding(self.entries, again)}”"]


def passages(case: Case, item_id: str) -> tuple[PageEntry, ...]:
    """An entry for each passage that has been marked on the item."""
    return tuple(
        PageEntry(item.id, regions)
        for item in case.items
        if item.passage_of == item_id
        and (regions := tuple(one for one in item.source.adjustments.regions if one.include))
    )


def current_entries(case: Case, item_id: str) -> EntriesRun | None:
    """The latest examination of the item as it is now adjusted, by today's method."""
    source = case.item(item_id).source
    return next((run for run in case.standing(EntriesRun) if run.source == source), None)


def last_entries(case: Case, item_id: str) -> EntriesRun | None:
    """The latest examination of the item's page, however that has been adjusted since."""
    source = case.item(item_id).source
    return next((run for run in case.all_of(EntriesRun)[::-1] if run.source.is_page(source)), None)


def examine_entries(
    originals: PageReader,
    case: Case,
    item_id: str,
    division: Division = "fields",
    layers: tuple[LightLayer, ...] | None = None,
) -> EntriesRun:
    """Which entries differ. The page keeps its earlier views and, unless given others, layers.

    Record it with `Case.with_studies`.
    """
    source, last = case.item(item_id).source, last_entries(case, item_id)
    if layers is None:
        layers = last.layers if last else ()
    handwriting = originals.sample(source).handwriting
    if division == "passages":
        if not (entries := passages(case, item_id)):
            raise WriterIdError(f"No passage of {item_id} has been boxed yet.")
    else:
        entries = dividing.rows(handwriting) if division == "rows" else dividing.fields(handwriting)
    observed = _observed(originals, source, entries, layers)
    views = last.views if last else ()
    return EntriesRun(source, division, entries, observed, _version(), layers, views)


def with_view_toggled(case: Case, run: EntriesRun, view: InkView) -> Case:
    """The case with that view put on the page's plate, or taken off it."""
    kept = tuple(one for one in run.views if one != view)
    views = kept if view in run.views else (*kept, view)
    what = f"{', '.join(run.named(case))}: {view.title.lower()} on the plate"
    case = case.with_studies(replace(run, views=views))
    return case.noting(what, new="included" if view in views else "left out")


def with_entry_as_item(case: Case, item_id: str, entry: PageEntry) -> tuple[Case, str]:
    """The case with the entry as a passage of the item, and that passage's id."""
    known = {one.regions: one.name for one in passages(case, item_id)}
    if entry.regions not in known:
        before, case = case.labelled_pages(), with_passage(case, item_id, *entry.regions)
        passage = next(item for item in case.items if item.id not in before)
        case = case.with_item(replace(passage, description=entry.name))
        known[entry.regions] = passage.id
    return case, known[entry.regions]


def ask_if_added(case: Case, item_id: str) -> Case:
    """The case with the question put, whether that item was added or altered."""
    return ask(case, [item_id], ADDED_OR_ALTERED.name)


def _observed(
    originals: PageReader,
    source: CasePage,
    entries: tuple[PageEntry, ...],
    layers: tuple[LightLayer, ...],
) -> Observed:
    sample = originals.sample(source)
    laid = [layer.on(sample.page, originals.page(layer.page)) for layer in layers]
    return observe(sample, entries, laid)


def _version() -> str:
    return f"entries/{ENTRIES_VERSION} on {method_version(DEFAULT_METHOD)}"


STUDIES = (EntriesRun,)
TOPICS = (ADDED_OR_ALTERED,)
MAY_LEAVE = {
    "EntriesRun": Fields("source division entries observed method_version layers views"),
    "PageEntry": Fields("name regions"),
    "Observed": Fields("observations letters in_colour measurable"),
    "Observation": Fields("entry aspect boxes whole ways layer"),
    "LightLayer": Fields("page light homography by_marks"),
    "InkView": Fields("kind picks"),
}
