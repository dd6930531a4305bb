"""What each step has done, and what it lacks, in the few words that fit under its name."""

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import joint_opinions
from writerid_gui.casework.disagreements import unresolved
from writerid_gui.casework.exhibits import exhibits_of
from writerid_gui.casework.reviewing import standing_reviews
from writerid_gui.casework.series import members
from writerid_gui.casework.table import case_table, withdrawn_runs
from writerid_gui.casework.topics import WRITER, asked, main_topic
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.views import Progress
from writerid_gui.phrases import counted

INK_SEEN = "ink seen"
"""Noted in an item's view once the examiner has had its analysed ink on the screen."""
_PURPOSES = {
    "exhibits": "The pages",
    "suitability": "Is the writing usable?",
    "examine": "Compare the writing",
    "conclude": "Your opinions",
    "report": "Review and issue",
}
"""What a step says while it has nothing to count."""


def of_step(desk: Desk, step: str) -> list[Progress]:
    """What its views have to say: anything amiss first, then what is missing, then what is done."""
    exam = desk.exam
    if not (exam.item or step == "exhibits"):
        return [Progress(_PURPOSES[step])]
    views = [view for view in exam.views.values() if view.step == step and exam.offers(view.name)]
    if not views:
        return [Progress("After the line-up")]
    said = [one for view in views if view.progress and (one := view.progress(desk))]
    said.sort(key=lambda one: (not one.amiss, one.done))
    return said or [Progress(_PURPOSES[step])]


def of_exhibits(desk: Desk) -> Progress:
    case = desk.model.case
    if not case.items:
        return Progress("No questioned page")
    if odd := [one.id for suspect in case.suspects for one in case.odd_exemplars(suspect)]:
        return Progress(f"{_named(odd, 'page')} misfiled?", amiss=True)
    if bare := [suspect.id for suspect in case.suspects if not suspect.exemplars]:
        return Progress(f"No exemplars of {_named(bare, 'suspect')}")
    exhibits = exhibits_of(case)
    has_pages = any(len(one.pages) > 1 for one in exhibits)
    items = counted(len(exhibits), "exhibit") if has_pages else counted(len(case.items), "item")
    if case.suspects:
        return Progress(f"{items}, {counted(len(case.suspects), 'suspect')}", done=True)
    if case.collection_id or _is_studied(case):
        return Progress(items, done=True)
    return Progress(f"{items}, no suspect")


def of_ink(desk: Desk) -> Progress:
    model = desk.model
    unseen = [item.id for item in model.case.items if INK_SEEN not in model.view(item.id)]
    if unseen:
        return Progress(f"Check the ink of {_named(unseen, 'item')}")
    return Progress("Ink looked at", done=True)


def of_results(desk: Desk) -> Progress | None:
    model, case = desk.model, desk.model.case
    if case.blind_copy_of:
        return None
    if model.in_line_up:
        return Progress("Record your view")
    if withdrawn := withdrawn_runs(case):
        return Progress(f"{counted(len(withdrawn), 'result')} withdrawn", amiss=True)
    table, topics = case_table(case), asked(case)
    if any(cell.held for row in table for cell in row.cells):
        return Progress("Scores held back")
    table = tuple(row for row in table if main_topic(topics[row.item.id]).name == WRITER)
    searches = [row.search for row in table] if model.collection else []
    comparisons = [cell.run for row in table for cell in row.cells if cell.suspect.exemplars]
    for runs, verb in ((comparisons, "compared"), (searches, "searched")):
        if not all(runs):
            return Progress(f"{sum(map(bool, runs))} of {len(runs)} {verb}")
    if comparisons or searches:
        return Progress("All compared" if comparisons else "Searched", done=True)
    return Progress("Examined", done=True) if _is_studied(case) else None


def of_opinions(desk: Desk) -> Progress:
    case = desk.model.case
    given = joint_opinions(case)
    if not given:
        return Progress("No opinion yet")
    own = members(case)
    cells = [cell for row in case_table(case) for cell in row.cells if row.item in own]
    if (count := sum(bool(cell.opinion.conclusion) for cell in cells)) < len(cells):
        return Progress(f"{count} of {len(cells)} concluded")
    if not all(one.reasons.strip() for one in given):
        return Progress("Reasons missing")
    return Progress(counted(len(given), "opinion"), done=True)


def of_report(desk: Desk) -> Progress:
    case = desk.model.case
    if case.reports:
        return Progress("Amended" if case.reports[1:] else "Issued", done=True)
    complete = case.number and case.examiner and case.received and case.examined
    return Progress("Not issued" if complete else "Details missing")


def of_review(desk: Desk) -> Progress | None:
    case = desk.model.case
    if case.blind_copy_of:
        return None if case.examiner else Progress("Give your name")
    if unresolved(case):
        return Progress("Reviewer disagrees", amiss=True)
    if not (standing := standing_reviews(case)):
        if case.reviews:
            return Progress("Review lapsed", amiss=True)
        # The step shows this in place of "Issued", since what is missing comes first.
        return Progress("Issued, not reviewed" if case.reports else "Not reviewed")
    if all(review.agrees for review in standing):
        return Progress("Reviewed", done=True)
    if any(review.agrees is False for review in standing):
        return Progress("Disagreement resolved", done=True)
    return Progress("Partly reviewed")


def _is_studied(case: Case) -> bool:
    return any(study.questioned_pages() for study in case.every_study())


def _named(ids: list[str], noun: str) -> str:
    return ids[0] if len(ids) == 1 else counted(len(ids), noun)
