"""A case as one frozen value. The modules beside this one edit it; `Case.back_to` undoes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from writerid_gui import provenance
from writerid_gui.casework.chart import Charting
from writerid_gui.casework.history import (
    Change,
    ComparisonRun,
    ExemplarCheck,
    IssuedReport,
    Run,
    SearchRun,
)
from writerid_gui.casework.opinions import BlindOrigin, Opinion, Resolution, Review
from writerid_gui.casework.pages import CasePage, Exemplar, Item, Suspect
from writerid_gui.casework.scale import SWGDOC_SCALE
from writerid_gui.casework.studies import (
    GroupRun,
    HandCorrection,
    HandsRun,
    PassageRun,
    SeriesRun,
    Study,
)
from writerid_gui.engine.methods import DEFAULT_METHOD, method_version
from writerid_gui.errors import StoreError

_STUDIES = {SeriesRun: "series", GroupRun: "group_runs", HandsRun: "hands", PassageRun: "passages"}
RESULTS = ("searches", "comparisons", "checks", *_STUDIES.values())
HISTORY = (*RESULTS, "reviews", "resolutions", "reports", "log", "used_ids")
"""The fields that only grow, oldest first. No undo touches them."""
_ONE_SITTING = timedelta(minutes=5)


@dataclass(frozen=True)
class ReportChoices:
    annexes: dict[str, bool] = field(default_factory=dict)
    """Those that the examiner has ticked or cleared. The others keep their defaults."""
    full_top_ten: bool = False
    """Name and show every candidate, not only those who stand out or were chosen."""
    bench_notes: bool = False


@dataclass(frozen=True)
class Case:
    id: str = field(default_factory=provenance.new_id)
    number: str = ""
    examiner: str = ""
    customer: str = ""
    question: str = ""
    received: date | None = None
    examined: date | None = None
    notes: str = ""
    """Bench notes."""
    collection_path: str = ""
    collection_id: str = ""
    """Empty for a case that rests on the built-in reference."""
    line_up: bool = False
    """Chosen before the first search; items added from then on get a `LineUp`."""
    items: tuple[Item, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    conclusion_scale: str = SWGDOC_SCALE
    opinions: tuple[Opinion, ...] = ()
    groups: tuple[tuple[str, ...], ...] | None = None
    """The items' ids as the examiner groups them; None follows the software."""
    hand_corrections: tuple[HandCorrection, ...] = ()
    charting: Charting = field(default_factory=Charting)
    statement: dict[str, str] = field(default_factory=dict)
    """The report's sections that the examiner has written or cleared, by name."""
    report_choices: ReportChoices = field(default_factory=ReportChoices)
    blind_copy_of: BlindOrigin | None = None
    view: dict[str, str] = field(default_factory=dict)
    """The window's own state."""

    searches: tuple[SearchRun, ...] = ()
    comparisons: tuple[ComparisonRun, ...] = ()
    checks: tuple[ExemplarCheck, ...] = ()
    series: tuple[SeriesRun, ...] = ()
    group_runs: tuple[GroupRun, ...] = ()
    hands: tuple[HandsRun, ...] = ()
    passages: tuple[PassageRun, ...] = ()
    reviews: tuple[Review, ...] = ()
    resolutions: tuple[Resolution, ...] = ()
    reports: tuple[IssuedReport, ...] = ()
    log: tuple[Change, ...] = ()
    used_ids: tuple[str, ...] = ()

    def item(self, item_id: str) -> Item:
        for item in self.items:
            if item.id == item_id:
                return item
        raise StoreError(f"The case has no item {item_id}.")

    def suspect(self, suspect_id: str) -> Suspect:
        for suspect in self.suspects:
            if suspect.id == suspect_id:
                return suspect
        raise StoreError(f"The case has no suspect {suspect_id}.")

    def exemplar(self, exemplar_id: str) -> tuple[Suspect, Exemplar]:
        for suspect in self.suspects:
            for exemplar in suspect.exemplars:
                if exemplar.id == exemplar_id:
                    return suspect, exemplar
        raise StoreError(f"The case has no exemplar {exemplar_id}.")

    def opinion(self, item_id: str, subject_id: str) -> Opinion:
        """A blank one if none is recorded."""
        blank = Opinion(item_id, subject_id)
        return next((one for one in self.opinions if one.about == blank.about), blank)

    def labelled_pages(self) -> dict[str, CasePage]:
        """The items and exemplars by their ids."""
        exemplars = {one.id: one.page for suspect in self.suspects for one in suspect.exemplars}
        return {item.id: item.source for item in self.items} | exemplars

    def owner(self, page: CasePage) -> Suspect | None:
        return next((one for one in self.suspects if any(map(page.is_page, one.samples))), None)

    def with_item(self, item: Item) -> "Case":
        """With this item in place of the one that has its id, or added last."""
        items = {one.id: one for one in self.items} | {item.id: item}
        return replace(self, items=tuple(items.values()))

    def with_suspect(self, suspect: Suspect) -> "Case":
        suspects = {one.id: one for one in self.suspects} | {suspect.id: suspect}
        return replace(self, suspects=tuple(suspects.values()))

    def with_run(self, run: Run | ExemplarCheck) -> "Case":
        if isinstance(run, ExemplarCheck):
            return replace(self, checks=(*self.checks, run))
        if isinstance(run, SearchRun):
            return replace(self, searches=(*self.searches, replace(run, examiner=self.examiner)))
        return replace(self, comparisons=(*self.comparisons, replace(run, examiner=self.examiner)))

    def with_studies(self, *studies: Study) -> "Case":
        case = self
        for study in studies:
            name = _STUDIES[type(study)]
            case = replace(case, **{name: (*getattr(case, name), study)})  # type: ignore[arg-type]
        return case

    def noting(
        self, what: str, old: str = "", new: str = "", *, typed: bool = False, private: bool = False
    ) -> "Case":
        """With a line added to the log. Typing on in one field stays one line."""
        change, earlier = Change(what, examiner=self.examiner, old=old, new=new), self.log
        for last in self.log[-1:] if typed else ():
            if (last.what, last.user) == (what, change.user) and (
                change.time - last.time < _ONE_SITTING
            ):
                change, earlier = replace(change, old=last.old), self.log[:-1]
        return replace(self, log=(*earlier, replace(change, private=private)))

    def back_to(self, other: "Case") -> "Case":
        """Undo or redo: the other value's edits, with this one's history and line-up views."""
        seen = {i.id: i.line_up for i in self.items if i.line_up and i.line_up.view}
        return replace(
            other,
            items=tuple(replace(i, line_up=seen.get(i.id, i.line_up)) for i in other.items),
            collection_path=self.collection_path,
            collection_id=self.collection_id,
            **{name: getattr(self, name) for name in HISTORY},
        )

    def current_search(self, item_id: str) -> SearchRun | None:
        """The latest search of the item as it is now adjusted."""
        wanted = item_id, self.item(item_id).source
        return next((r for r in reversed(self.searches) if (r.item_id, r.source) == wanted), None)

    def current_comparisons(self, item_id: str) -> dict[str, ComparisonRun]:
        """By suspect, the latest comparison of the item and their exemplars as these now are."""
        wanted = item_id, self.item(item_id).source
        runs = [run for run in self.comparisons if (run.item_id, run.source) == wanted]
        return {
            suspect.id: run
            for suspect in self.suspects
            for run in runs
            if run.suspect.id == suspect.id and run.suspect.samples == suspect.samples
        }

    def current_check(self, suspect: Suspect) -> ExemplarCheck | None:
        """The latest check of their exemplars as these now are, by today's method."""
        wanted = suspect.samples, method_version(DEFAULT_METHOD)
        return next(
            (c for c in reversed(self.checks) if (c.pages, c.method_version) == wanted), None
        )

    def odd_exemplars(self, suspect: Suspect) -> list[Exemplar]:
        """Those that seem to be by somebody else than the rest."""
        check = self.current_check(suspect)
        return [suspect.exemplars[place] for place in check.odd] if check else []

    def runs(self) -> tuple[Run, ...]:
        return *self.searches, *self.comparisons

    def current_runs(self) -> list[Run]:
        """Those that a report rests on."""
        return [
            run
            for item in self.items
            for run in (self.current_search(item.id), *self.current_comparisons(item.id).values())
            if run
        ]

    @property
    def synthetic(self) -> bool:
        """Whether it has been worked with a collection of synthetic writing."""
        return any(run.result.basis.synthetic for run in self.runs()) or any(
            run.basis.synthetic for run in self.series
        )

    def named_writers(self, run: SearchRun) -> set[int]:
        """The candidates whom the case relies on: they stand out, or the examiner took them up."""
        named = {one.writer_id for one in run.result.candidates if one.stands_out}
        named.update(one.writer_id for one in self.suspects if one.writer_id is not None)
        for item in self.items:
            if item.id == run.item_id:
                picked = item.line_up.view.writer_id if item.line_up and item.line_up.view else None
                taken = (*item.chosen_writer_ids, *(pair.writer_id for pair in item.pairs), picked)
                named.update(one for one in taken if one is not None)
        return named

    def pages(self) -> Iterator[CasePage]:
        """Every page that the case or its history relies on, with repeats."""
        for item in self.items:
            yield item.source
            yield from (pair.known for pair in item.pairs)
        yield from (run.source for run in self.runs())
        for suspect in (*self.suspects, *(run.suspect for run in self.comparisons)):
            yield from suspect.samples
        yield from (
            page for some in (self.series, self.group_runs) for r in some for page in r.pages
        )
        yield from (page for r in self.group_runs if r.suspect for page in r.suspect.samples)
        yield from (study.source for some in (self.hands, self.passages) for study in some)
        for run in self.searches:
            named = self.named_writers(run)
            for candidate, page in zip(run.result.candidates, run.first_pages, strict=False):
                if candidate.writer_id in named:
                    yield page
