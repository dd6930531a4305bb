"""The parts of the body that frame the conclusions: particulars, question, items and limits."""

from dataclasses import replace

from writerid_gui.casework.case import Case
from writerid_gui.casework.exhibits import Exhibit, exhibits_of, parts_in_words
from writerid_gui.casework.pages import Item, Suspect
from writerid_gui.casework.series import current_series, groups
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.table import case_table
from writerid_gui.casework.topics import WRITER, Topic, topics
from writerid_gui.casework.topics import asked as topics_asked
from writerid_gui.casework.wording import particulars as exemplar_particulars
from writerid_gui.evidence.wording import GENERAL_LIMITS, SEARCH_LIMITS
from writerid_gui.phrases import counted, listed
from writerid_gui.report.annexes import all_annexes
from writerid_gui.report.bases import reported_bases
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
from writerid_gui.report.material import Edition, Material, issued_id
from writerid_gui.report.wording import NOT_RECORDED, by_remark, day, file_and_page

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
    """The case's details, and what kind of report this is."""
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
    """The question as the examiner typed it, or else as the case implies it."""
    asked = [one for topic in topics(case).values() if (one := _asked(case, topic))]
    if searched := [item.id for item in case.items if case.current_search(item.id)]:
        asked.append(f"Could a writer in the collection have written {spanned(searched, 'or')}?")
    if current_series(case) or groups(case):
        asked.append("Which of the items are by one writer?")
    return own_words(case.question) or [" ".join(asked) or "None is recorded."]


def _asked(case: Case, topic: Topic) -> str:
    """The topic's question of the items that were taken up or, if none was, of all that have it."""
    item_ids = [item_id for item_id, own in topics_asked(case).items() if topic in own]
    if not item_ids or (topic.of_suspect and not case.suspects):
        return ""
    if topic.name == WRITER:
        taken_up = (
            row.item.id
            for row in case_table(case)
            if any(cell.run or not cell.opinion.is_blank for cell in row.cells)
        )
        item_ids = list(taken_up) or item_ids
    writers = listed([one.name for one in case.suspects], "or")
    return topic.question.format(writer=writers, item=spanned(item_ids, "or"))


def items(case: Case) -> Content:
    """A table of the items and each suspect's exemplars."""
    columns = [Column("Item"), Column("What it is", 1)]
    rows = [row for exhibit in exhibits_of(case) for row in _rows(case, exhibit)]
    roomy = sum(len(one.exemplars) for one in case.suspects) <= _EXEMPLARS_IN_LINES
    rows += [[Text(one.id, "strong"), _known(one, roomy)] for one in case.suspects]
    return Table(columns, rows, headed=False)


def limits(material: Material) -> Content:
    """What the exemplars lack, and then what holds of every result of these kinds."""
    case = material.case
    of_search = SEARCH_LIMITS if any(case.current_search(item.id) for item in case.items) else ()
    ran = reported_bases(case) or case.current_runs()
    of_software = (*of_search, *GENERAL_LIMITS) if ran else ()
    of_studies = (limit for annex in all_annexes() for limit in annex.limits(case))
    lacking = by_remark(
        (suspect_id, f"({finding.aspect.lower()}). {finding.note.statement}")
        for suspect_id, finding in material.shortcomings
    )
    of_exemplars = (f"Exemplars of {listed(ids)} {words}" for words, ids in lacking.items())
    return Bullets([_ONLY_THESE, *of_exemplars, *of_software, *of_studies])


def _rows(case: Case, exhibit: Exhibit) -> list[list[Content]]:
    """One for all its pages, and one for each passage."""
    pages = exhibit.pages
    if len(pages) < 2:
        return [_row(case, item) for item in exhibit.items]
    ids = [page.id for page in pages]
    number = f"exhibit {exhibit.number}" if exhibit.number else "one exhibit"
    lines = [f"Questioned: {number}, of {counted(len(pages), 'page')}"]
    described = by_remark((page.id, _particulars(page, page.source.file_name)) for page in pages)
    lines += [
        words if own == ids else f"{spanned(own)}: {words}" for words, own in described.items()
    ]
    if len(exhibit.parts) > 1:
        lines.append(f"The examiner has split it into: {parts_in_words(exhibit)}")
    passages = [_row(case, item) for item in exhibit.items if item not in pages]
    return [[Text(spanned(ids), "strong"), "\n".join(lines)], *passages]


def _row(case: Case, item: Item) -> list[Content]:
    return [Text(item.id, "strong"), _questioned(case, item)]


def _questioned(case: Case, item: Item) -> str:
    what = file_and_page(item.source)
    if item.passage_of:
        whole = item.passage_of if item.passage_of in case.labelled_pages() else what
        what = f"a passage of {whole}"
        if item.description:
            item = replace(item, description=f"{item.description} ({what})")
    return f"Questioned: {_particulars(item, what)}" + (
        item.exhibit and f", exhibit {item.exhibit}"
    )


def _particulars(item: Item, undescribed: str) -> str:
    return (item.description or undescribed) + (item.date and f", dated {item.date}")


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
