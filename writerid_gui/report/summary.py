"""The parts of the body that frame the conclusions: particulars, question, items and limits."""

from writerid_gui.casework.case import Case
from writerid_gui.casework.pages import Item, Suspect
from writerid_gui.casework.series import current_series, groups
from writerid_gui.casework.table import case_table
from writerid_gui.casework.wording import particulars as exemplar_particulars
from writerid_gui.evidence.wording import GENERAL_LIMITS, SEARCH_LIMITS
from writerid_gui.phrases import listed
from writerid_gui.report.blocks import (
    Bullets,
    Callout,
    Column,
    Content,
    Facts,
    Table,
    Text,
    own_words,
)
from writerid_gui.report.exhibits import Edition, issued_id
from writerid_gui.report.wording import NOT_RECORDED, day, file_and_page

SYNTHETIC = (
    "The reference collection holds synthetic handwriting, made for demonstration. No person "
    "wrote it, and these figures say nothing about real handwriting."
)
_EXEMPLARS_IN_LINES = 12
_ONLY_THESE = (
    "The conclusions and results concern only the items listed here, and take each exemplar to "
    "be by the person under whose name it is filed."
)


def particulars(case: Case, edition: Edition, synthetic: bool) -> Content:
    facts = [
        ("Case", case.number or NOT_RECORDED),
        ("Received", day(case.received)),
        ("Customer", case.customer or NOT_RECORDED),
        ("Examined", day(case.examined)),
        ("Examiner", case.examiner or NOT_RECORDED),
        ("Drafted" if edition.amendment is None else "Issued", day(edition.date)),
    ]
    warning = [Callout("warning", SYNTHETIC)] if synthetic else []
    return [Facts(facts, paired=True), _standing(case, edition), warning]


def question(case: Case) -> Content:
    asked = []
    if case.suspects:
        taken_up = [
            row.item.id
            for row in case_table(case)
            if any(cell.run or not cell.opinion.is_blank for cell in row.cells)
        ]
        what = listed(taken_up or [item.id for item in case.items], "or")
        asked.append(f"Did {listed([one.name for one in case.suspects], 'or')} write {what}?")
    if searched := [item.id for item in case.items if case.current_search(item.id)]:
        asked.append(f"Could a writer in the collection have written {listed(searched, 'or')}?")
    if current_series(case) or groups(case):
        asked.append("Which of the items are by one writer?")
    return own_words(case.question) or [" ".join(asked) or "None is recorded."]


def items(case: Case) -> Content:
    columns = [Column("Item"), Column("What it is", 1)]
    rows: list[list[Content]] = [[Text(i.id, "strong"), _questioned(case, i)] for i in case.items]
    roomy = sum(len(one.exemplars) for one in case.suspects) <= _EXEMPLARS_IN_LINES
    rows += [[Text(one.id, "strong"), _known(one, roomy)] for one in case.suspects]
    return Table(columns, rows, headed=False)


def limits(case: Case) -> Content:
    searched = any(case.current_search(item.id) for item in case.items)
    ran = case.current_runs() or case.series or case.passages
    of_software = (*SEARCH_LIMITS * searched, *GENERAL_LIMITS) if ran else ()
    return Bullets([_ONLY_THESE, *of_software])


def _questioned(case: Case, item: Item) -> str:
    what = file_and_page(item.source)
    if item.passage_of:
        what = (
            f"a passage of {item.passage_of if item.passage_of in case.labelled_pages() else what}"
        )
    if item.description:
        what = f"{item.description} ({what})" if item.passage_of else item.description
    return f"Questioned: {what}" + (item.exhibit and f", exhibit {item.exhibit}")


def _known(suspect: Suspect, one_to_a_line: bool) -> str:
    if not suspect.exemplars:
        return f"{suspect.label}. No exemplar of theirs is held in this case."
    lines = (
        f"{one.id}: {exemplar_particulars(one) or file_and_page(one.page)}"
        for one in suspect.exemplars
    )
    described = any(map(exemplar_particulars, suspect.exemplars))
    listing = "\n".join(lines) if one_to_a_line and described else "; ".join(lines)
    return f"Known writing of {suspect.label}\n{listing}"


def _standing(case: Case, edition: Edition) -> Content:
    if not case.reports:
        return []
    earlier = f"report {issued_id(case, len(case.reports) - 1)} of "
    earlier += day(case.reports[-1].time.date())
    if edition.amendment is None:
        return Callout(
            "warning", f"This is a draft amendment. Until it is issued, {earlier} stands."
        )
    replaces = Text(f"Amendment {edition.amendment}. It replaces {earlier}.", "strong")
    return Callout("warning", [replaces, f"Reason: {edition.reason}"])
