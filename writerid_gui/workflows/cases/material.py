"""Gathers the pages, explanations and error rates that a case report shows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import concluded
from writerid_gui.casework.history import ComparisonRun, SearchRun
from writerid_gui.casework.suitability import FORMS, ExemplarFinding, assess, is_all_typed
from writerid_gui.casework.table import standing_runs
from writerid_gui.casework.topics import WRITER, running_writing
from writerid_gui.errors import CancelledError, StoreError, WriterIdError
from writerid_gui.evidence.findings import Basis, Candidate
from writerid_gui.evidence.validation import Validation
from writerid_gui.explain.explanation import Explanation
from writerid_gui.jobs import Job
from writerid_gui.notes import note_of
from writerid_gui.report.material import BLOCK_LEVELS, LabelCheck, Material
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases.obstacles import (
    bar_to_reporting,
    obstacle,
    reference_of,
)
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.cases.suitability import survey
from writerid_gui.workflows.enrolment.doubts import still_doubted
from writerid_gui.workflows.explain import explain, explain_comparison
from writerid_gui.workflows.validate import validate


def material(reader: CaseReader, case: Case, job: Job) -> Material:
    """What the report shows besides the case. Raises if a result may no longer be reported."""
    if reader.collection:
        _check_results(reader.collection, case)
        _check_exemplars(reader.collection, case)

    def stepping(what: str) -> None:
        job.step(f"Setting out {what}")

    validated, labels = cache(partial(validation_of, reader, job)), None
    if basis := _with_labels(case):
        labels = _label_check(reader.collection, basis, validated(basis), job)
    return Material(
        case,
        reader.page,
        reader.sample,
        partial(_explain_candidate, reader),
        partial(_explain_comparison, reader),
        tuple(map(validated, _with_error_rates(case))),
        stepping,
        labels,
        tuple(_shortcomings(reader, case, job)),
    )


def _shortcomings(
    reader: CaseReader, case: Case, job: Job
) -> Iterator[tuple[str, ExemplarFinding]]:
    """Missing forms count only where the texts are typed: the search by shape is too rough."""
    written = replace(case, items=tuple(running_writing(case)))
    concerned = {one.subject_id for one in concluded(case) if one.topic == WRITER}
    concerned |= {run.suspect.id for run in standing_runs(case) if isinstance(run, ComparisonRun)}
    for suspect in (one for one in case.suspects if one.exemplars and one.id in concerned):
        try:
            surveyed = survey(reader, written, suspect, job, forms=False)
        except StoreError:  # an original is erased or lost, which its annex says
            continue
        is_typed = is_all_typed(written, suspect.exemplars)
        for finding in assess(written, suspect, surveyed).findings:
            if finding.standing == "lacking" and (is_typed or finding.aspect != FORMS):
                yield suspect.id, finding


def bases_to_validate(case: Case) -> list[Basis]:
    """Those whose validations a report of the case will need."""
    return [basis for basis in (_with_labels(case), *_with_error_rates(case)) if basis]


def _check_results(collection: Collection, case: Case) -> None:
    """They are not repeated here, since the examiner must see the new ones before signing."""
    for study in case.current_studies():
        if cause := bar_to_reporting(collection, study):
            what = ", ".join(study.named(case))
            raise WriterIdError(f"A result for {what} cannot be reported. {cause} {study.remedy}")


def _check_exemplars(collection: Collection, case: Case) -> None:
    """No enrolled page is reported as somebody's once the collection has taken it from them."""
    for suspect in case.suspects:
        for exemplar in suspect.exemplars:
            page_id = exemplar.page.page_id
            if page_id is None or suspect.label not in collection.names_filed_under(page_id):
                continue
            if (writer := collection.page(page_id).writer) != suspect.label:
                raise WriterIdError(
                    f"{exemplar.id} cannot be reported as by {suspect.label}: the collection now "
                    f"has that page under {writer}. Rename the suspect, or remove that exemplar."
                )


def _explain_candidate(
    reader: CaseReader, run: SearchRun, candidate: Candidate
) -> Explanation | str:
    if (cause := obstacle(reader.collection, run.result.basis)) or not reader.collection:
        return str(cause)
    known = reader.sample(run.first_pages[run.result.candidates.index(candidate)])
    questioned = reader.sample(run.source)
    return explain(reader.collection, questioned, run.result, candidate, known, levels=BLOCK_LEVELS)


def _explain_comparison(reader: CaseReader, run: ComparisonRun, shown: int) -> Explanation | str:
    if cause := obstacle(reader.collection, run.result.basis):
        return str(cause)
    return explain_comparison(
        reference_of(reader.collection, run.result.basis),
        reader.sample(run.source),
        run.result,
        [reader.sample(page) for page in run.suspect.samples],
        shown,
        levels=BLOCK_LEVELS,
    )


def _with_error_rates(case: Case) -> list[Basis]:
    """For each method used on a page that the collection represents, as that then stood."""
    bases = [run.result.basis for run in case.current_runs() if run.result.represented]
    bases.sort(key=lambda basis: basis.revision)
    return list({basis.method: basis for basis in bases}.values())


def _with_labels(case: Case) -> Basis | None:
    """The latest that the collection's labels bear on, by a search's names or the error rates."""
    runs = standing_runs(case)
    bases = (r.result.basis for r in runs if isinstance(r, SearchRun) or r.result.represented)
    return max(bases, key=lambda basis: basis.revision, default=None)


def _label_check(
    collection: Collection | None, basis: Basis, validation: Validation | str, job: Job
) -> LabelCheck:
    if collection is None or obstacle(collection, basis):
        return LabelCheck(None)
    strays = still_doubted(collection, job, basis.revision)
    return LabelCheck(None if isinstance(validation, str) else validation, strays)


def validation_of(reader: CaseReader, job: Job, basis: Basis) -> Validation | str:
    """The collection's, as it then stood, or why there is none."""
    if obstacle(reader.collection, basis) or not reader.collection:
        return "The collection is not at hand as it then stood."
    try:
        return validate(reader.collection, method=basis.method, revision=basis.revision, job=job)
    except (CancelledError, StoreError):
        raise
    except WriterIdError as too_small:
        return note_of(too_small).for_report
