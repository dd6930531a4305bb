"""The first page: the question, the finding, its strength and its limits, in plain words."""

from writerid_gui.evidence.findings import SearchResult
from writerid_gui.evidence.wording import LIMITS
from writerid_gui.report.blocks import (
    Bullets,
    Content,
    Facts,
    Grid,
    Heading,
    Panel,
    Text,
    cautions,
    note,
    own_words,
)
from writerid_gui.report.exhibits import Edition, ItemExhibit, issued_id
from writerid_gui.report.opinion import opinion_in_words
from writerid_gui.report.phrases import NOT_RECORDED, counted, day, file_and_page, listed
from writerid_gui.report.pictures import View, picture
from writerid_gui.store.case import Case

SYNTHETIC = (
    "The reference collection holds synthetic handwriting, made for demonstration. No person "
    "wrote it, and these figures say nothing about real handwriting."
)


def first_page(case: Case, edition: Edition, synthetic: bool, findings: Content) -> Content:
    particulars = [
        ("Case", case.number or NOT_RECORDED),
        ("Received", day(case.received)),
        ("Customer", case.customer or NOT_RECORDED),
        ("Examined", day(case.examined)),
        ("Examiner", case.examiner or NOT_RECORDED),
        ("Drafted" if edition.amendment is None else "Issued", day(edition.date)),
    ]
    opinions = [opinion_in_words(item) for item in case.items if item.opinion.conclusion]
    return [
        Facts(particulars, paired=True),
        _standing(case, edition),
        [Panel("warning", SYNTHETIC)] if synthetic else [],
        _title("The question"),
        own_words(case.question) or _question(case),
        _title("What the software found"),
        findings,
        _title("The examiner’s opinion"),
        Panel("examiner", opinions or "The examiner has recorded no conclusion."),
        _title("Limits"),
        Bullets(
            ["The results concern only the items listed here, as they were received.", *LIMITS]
        ),
    ]


def finding(exhibit: ItemExhibit) -> Content:
    item, sheet = exhibit.item, exhibit.sheet
    name = Text(f"Item {item.id}", "strong")
    description = note(item.description or file_and_page(item.source))
    if not sheet:
        return Panel("computed", Grid([[name, description], "Not examined."], (1, 3.2)))
    preparation = sheet.handwriting.preparation
    view = View.of_box(preparation.excerpt, preparation.rotation)
    excerpt = picture(sheet.page, view, f"A few words of item {item.id}", max_height=16)
    body: list[Content] = []
    warnings: list[str] = []
    if exhibit.search:
        body += _search(exhibit.search.run.result)
        warnings += exhibit.search.run.result.warnings
    for comparison in exhibit.comparisons:
        suspect, result = comparison.run.suspect, comparison.run.result
        body += [Text(f"Compared with {suspect.label} ({suspect.id})", "lead"), result.finding]
        warnings += result.warnings
    body += cautions(list(dict.fromkeys(warnings)))
    return Panel("computed", Grid([[name, excerpt, description], body], (1, 3.2)))


def search_headline(result: SearchResult) -> str:
    if result.stands_out is None:
        return "Too few writers to tell whether anybody stands out"
    return f"{result.candidates[0].writer if result.stands_out else 'Nobody'} stands out"


def lead_only(result: SearchResult) -> str:
    return (
        f"A search of {counted(result.basis.writers, 'known writer')} gives an investigative "
        "lead, not an identification: somebody comes first even when the writer is not among them."
    )


def _search(result: SearchResult) -> list[Content]:
    return [Text(search_headline(result), "lead"), result.finding, lead_only(result)]


def _title(text: str) -> Heading:
    return Heading(text, 2, numbered=False)


def _standing(case: Case, edition: Edition) -> Content:
    if not case.reports:
        return []
    earlier = f"report {issued_id(case, len(case.reports) - 1)} of "
    earlier += day(case.reports[-1].time.date())
    if edition.amendment is None:
        return Panel("warning", f"This is a draft amendment. Until it is issued, {earlier} stands.")
    replaces = Text(f"Amendment {edition.amendment}. It replaces {earlier}.", "strong")
    return Panel("warning", [replaces, f"Reason: {edition.reason}"])


def _question(case: Case) -> str:
    questions = []
    if searched := [item.id for item in case.items if case.current_search(item.id)]:
        items = f"item{'s' if len(searched) > 1 else ''} {listed(searched)}"
        questions.append(f"Could a known writer in the reference collection have written {items}?")
    questions += [
        f"Did {run.suspect.label} write item {item.id}?"
        for item in case.items
        for run in case.current_comparisons(item.id)
    ]
    return " ".join(questions) or "None is recorded."
