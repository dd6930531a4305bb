"""A case as one frozen value. The modules beside this one edit it; `Case.back_to` undoes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import count
from typing import Any, TypeVar, cast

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
from writerid_gui.casework.opinions import BlindOrigin, Opinion, Resolution, Review, WorksheetEntry
from writerid_gui.casework.pages import CasePage, Exemplar, HandCorrection, Item, Suspect
from writerid_gui.casework.precedence import Precedence, newly_settled
from writerid_gui.casework.scale import SWGDOC_SCALE
from writerid_gui.casework.study import Study
from writerid_gui.engine.methods import DEFAULT_METHOD, method_version
from writerid_gui.errors import StoreError, WriterIdError

Kind = TypeVar("Kind", bound=Study)

_LOGS = ("precedence", "reviews", "resolutions", "reports", "log", "used_ids")
HISTORY = ("studies", *_LOGS)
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
    examine_first: bool = False
    """Whether an item's scores wait until the examiner has recorded a view of it."""
    items: tuple[Item, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    conclusion_scale: str = SWGDOC_SCALE
    opinions: tuple[Opinion, ...] = ()
    groups: tuple[tuple[str, ...], ...] | None = None
    """The items' ids as the examiner groups them; None follows the software."""
    hand_corrections: tuple[HandCorrection, ...] = ()
    worksheet: tuple[WorksheetEntry, ...] = ()
    charting: Charting = field(default_factory=Charting)
    statement: dict[str, str] = field(default_factory=dict)
    """The report's sections that the examiner has written or cleared, by name."""
    report_choices: ReportChoices = field(default_factory=ReportChoices)
    blind_copy_of: BlindOrigin | None = None
    view: dict[str, str] = field(default_factory=dict)
    """The window's own state."""

    studies: dict[str, tuple[Study, ...]] = field(default_factory=dict)
    """By kind. A stored case has each kind as a key of its own."""
    precedence: tuple[Precedence, ...] = ()
    reviews: tuple[Review, ...] = ()
    resolutions: tuple[Resolution, ...] = ()
    reports: tuple[IssuedReport, ...] = ()
    log: tuple[Change, ...] = ()
    used_ids: tuple[str, ...] = ()
    restated: dict[str, str] = field(default_factory=dict)
    """Of a review that stood in an earlier format: its `state`, and that in today's terms."""

    @property
    def searches(self) -> tuple[SearchRun, ...]:
        return self.all_of(SearchRun)

    @property
    def comparisons(self) -> tuple[ComparisonRun, ...]:
        return self.all_of(ComparisonRun)

    @property
    def checks(self) -> tuple[ExemplarCheck, ...]:
        return self.all_of(ExemplarCheck)

    def all_of(self, kind: type[Kind]) -> tuple[Kind, ...]:
        """Every study of that kind, oldest first."""
        return cast("tuple[Kind, ...]", self.studies.get(kind.kind, ()))

    def every_study(self) -> list[Study]:
        return [study for kind in sorted(self.studies) for study in self.studies[kind]]

    def current_studies(self) -> list[Study]:
        """The latest answer to each question that the case still asks, even if it is withdrawn."""
        return self._current(self.every_study())

    def standing(self, kind: type[Kind]) -> list[Kind]:
        """The current studies of that kind that were made by today's method."""
        return self._current(one for one in self.all_of(kind) if not one.is_withdrawn())

    def _current(self, studies: Iterable[Kind]) -> list[Kind]:
        latest = {(study.kind, study.question()): study for study in studies}
        return [study for study in latest.values() if study.is_current(self)]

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

    def opinion(self, item_id: str, subject_id: str, topic: str = "") -> Opinion:
        """A blank one if none is recorded."""
        pairs = (item_id, subject_id), (subject_id, item_id)
        recorded = (
            one
            for one in self.opinions
            if (one.item_id, one.subject_id) in pairs and one.topic == topic
        )
        return next(recorded, None) or Opinion(item_id, subject_id, topic=topic)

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

    def with_page(self, page_id: str, **changes: Any) -> "Case":
        """With these fields of that item or exemplar changed."""
        if any(item.id == page_id for item in self.items):
            return self.with_item(replace(self.item(page_id), **changes))
        suspect, own = self.exemplar(page_id)
        exemplars = (replace(one, **changes) if one is own else one for one in suspect.exemplars)
        return self.with_suspect(replace(suspect, exemplars=tuple(exemplars)))

    def with_run(self, run: Study) -> "Case":
        return self.with_studies(run)

    def with_studies(self, *added: Study) -> "Case":
        studies = dict(self.studies)
        for study in added:
            signed = replace(study, examiner=self.examiner)
            studies[study.kind] = *studies.get(study.kind, ()), signed
        return replace(self, studies=studies).settled_since(self)

    def settled_since(self, before: "Case") -> "Case":
        """With a record of which came first, wherever a conclusion and a result have now met."""
        return replace(self, precedence=(*self.precedence, *newly_settled(before, self)))

    def with_history_between(self, before: "Case", after: "Case") -> "Case":
        """With what was added to the history on the way from `before` to `after`."""
        studies = {
            kind: (*self.studies.get(kind, ()), *some[len(before.studies.get(kind, ())) :])
            for kind, some in after.studies.items()
        }
        logs: dict[str, Any] = {
            name: (*getattr(self, name), *getattr(after, name)[len(getattr(before, name)) :])
            for name in _LOGS
        }
        return replace(self, studies=self.studies | studies, **logs)

    def with_new_id(self, prefix: str, endings: Iterable[object] = ()) -> tuple["Case", str]:
        """The case having used an id for the first time, and that id. By default it is numbered."""
        used = {*self.used_ids, *self.labelled_pages(), *(one.id for one in self.suspects)}
        ids = (f"{prefix}{ending}" for ending in endings or count(1))
        new = next(one for one in ids if one not in used)
        return replace(self, used_ids=(*self.used_ids, new)), new

    def check_rearrangeable(self) -> None:
        if self.blind_copy_of:
            raise WriterIdError(
                "A blind copy keeps the examiner's items and exemplars. Say what you would change "
                "under the limitations of your opinion."
            )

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
            examine_first=self.examine_first,
            collection_path=self.collection_path,
            collection_id=self.collection_id,
            **{name: getattr(self, name) for name in HISTORY},
        ).settled_since(self)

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

    def unchecked_exemplars(self, suspect: Suspect) -> list[Exemplar]:
        """Those that the check could neither pass nor fault."""
        check = self.current_check(suspect)
        return [suspect.exemplars[place] for place in check.unchecked] if check else []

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
        bases = (study.weighed_against() for study in self.every_study())
        return any(basis.synthetic for basis in bases if basis)

    def named_writers(self, run: SearchRun) -> set[int]:
        """The candidates whom the case relies on: they stand out, the item coincides with their
        writing, or the examiner took them up.
        """
        named = {one.writer_id for one in run.result.candidates if one.stands_out}
        named.update(one.writer_id for one in run.result.coinciding if one.writer_id is not None)
        named.update(one.writer_id for one in self.suspects if one.writer_id is not None)
        for item in self.items:
            if item.id == run.item_id:
                picked = item.line_up.view.writer_id if item.line_up and item.line_up.view else None
                taken = (*item.chosen_writer_ids, *(pair.writer_id for pair in item.pairs), picked)
                named.update(one for one in taken if one is not None)
        return named

    def originals(self) -> set[str]:
        """The SHA-256 of every file that the case or its history relies on."""
        return {page.sha256 for page in self.pages()}

    def pages(self) -> Iterator[CasePage]:
        """Every page that the case or its history relies on, with repeats."""
        for item in self.items:
            yield item.source
            yield from (pair.known for pair in item.pairs)
        for suspect in self.suspects:
            yield from suspect.samples
        for study in self.every_study():
            yield from study.kept_pages(self)
