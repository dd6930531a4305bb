"""Traces the score on show, and those likely to be wanted next, to the strokes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import SearchResult
from writerid_gui.explain.explanation import Explanation
from writerid_gui.gui.case.desk.examination import Examination
from writerid_gui.gui.case.desk.loading import OpenPages
from writerid_gui.gui.case.desk.subjects import PageKey, Subject
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.pyramid import Pyramid, heat_overlay
from writerid_gui.jobs import Job
from writerid_gui.workflows.cases.obstacles import obstacle, reference_of
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.explain import explain, explain_comparison

_REASONS_AHEAD = 10
_BUDGET = 150 << 20


@dataclass(frozen=True, eq=False)
class Explained:
    explanation: Explanation
    heat: Pyramid

    @property
    def nbytes(self) -> int:
        parts = self.explanation
        images = parts.heat.image, parts.questioned_codes.codes, parts.known_codes.codes
        return self.heat.nbytes + sum(image.nbytes for image in images)


class Reasons:
    def __init__(self, exam: Examination, pages: OpenPages, arrived: Callable[[], object]) -> None:
        self._exam, self._pages = exam, pages
        self._ahead: Loader[Explained] = Loader(
            exam.model.session.jobs, "why", arrived, budget=(_BUDGET, lambda one: one.nbytes)
        )

    @property
    def explained(self) -> Explained | None:
        return self._ahead.get(self._key(self._exam.subject, self._exam.page_key))

    @property
    def unexplained(self) -> str:
        """What to say in place of an explanation."""
        key = self._key(self._exam.subject, self._exam.page_key)
        if self._exam.subject is None or self._exam.subject.is_item:
            return "Select a candidate or a suspect."
        if key is None or self._exam.page_key is None:
            return "There is no score to trace yet."
        problem = self._ahead.problem(key) or self._pages.known_problem
        return problem or "Tracing the score to the strokes…"

    def forget(self) -> None:
        self._ahead.forget()

    def advance(self) -> None:
        exam, sample, reader = self._exam, self._pages.running_writing, self._exam.model.reader
        wanted: dict[Hashable, Callable[[Job], Explained]] = {}
        if sample and reader and exam.mode in ("why", "blocks"):
            for subject, page in self._pages.nearby()[:_REASONS_AHEAD]:
                known, key = self._pages.ahead.get(page), self._key(subject, page)
                if key and known and known.sample:
                    shown = subject.pages.index(page), known.sample
                    wanted[key] = partial(_trace, reader, sample, exam.result, subject, *shown)
        self._ahead.want(wanted)

    def _key(self, subject: Subject | None, page: PageKey | None) -> Hashable:
        scored = subject and (self._exam.result if subject.candidate else subject.comparison)
        return subject and scored and (subject.pages, page, scored.questioned, scored.basis)


def _trace(
    reader: CaseReader,
    questioned: Sample,
    result: SearchResult | None,
    subject: Subject,
    place: int,
    known: Sample,
    job: Job,
) -> Explained:
    scored = subject.comparison or result
    assert scored
    if cause := obstacle(reader.collection, scored.basis):
        raise WriterIdError(f"This result cannot be traced to the strokes. {cause}")
    if subject.cell and subject.comparison:
        samples = [reader.sample(page) for page in subject.cell.suspect.samples]
        reference = reference_of(reader.collection, scored.basis)
        found = explain_comparison(
            reference, questioned, subject.comparison, samples, place, job=job
        )
    else:
        assert reader.collection and result and subject.candidate
        found = explain(reader.collection, questioned, result, subject.candidate, known, job=job)
    return Explained(found, heat_overlay(found.heat.image))
