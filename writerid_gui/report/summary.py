"""The first page: the question, the finding, its strength and its limits, in plain words."""

from writerid_gui.casework.case import Case, ComparisonRun
from writerid_gui.evidence.findings import SearchResult
from writerid_gui.evidence.wording import LIMITS, chance_text
from writerid_gui.report.blocks import (
    Bullets,
    Content,
    Facts,
    Grid,
    Heading,
    Panel,
    Text,
    Together,
    cautions,
    note,
    own_words,
)
from writerid_gui.report.exhibits import Edition, ItemExhibit, issued_id
from writerid_gui.report.opinion import opinion_in_words
from writerid_gui.report.phrases import NOT_RECORDED, day, file_and_page, listed
from writerid_gui.report.pictures import View, picture

SYNTHETIC = (
    "The reference collection holds synthetic handwriting, made for demonstration. No person "
    "wrote it, and these figures say nothing about real handwriting."
)
_ONLY_THESE = "The results concern only the items listed here, as they were received."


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
        Panel("examiner", opinions or "The examiner has recorded no opinion."),
        Together([_title("Limits"), Bullets([_ONLY_THESE, *LIMITS])]),
    ]


def finding(exhibit: ItemExhibit) -> Content:
    item, sheet = exhibit.item, exhibit.sheet
    name = Text(f"Item {item.id}", "strong")
    described = item.description or file_and_page(item.source)  # given in full under "Items"
    description = note(described if len(described) <= 80 else f"{described[:79]}…")
    if not sheet:
        return Panel("computed", Grid([[name, description], "Not examined."], (1, 3.2)))
    preparation = sheet.handwriting.preparation
    view = View.of_box(preparation.excerpt, preparation.rotation)
    excerpt = picture(sheet.page, view, f"A few words of item {item.id}", max_height=16)
    body: list[Content] = []
    warnings: list[str] = []
    if exhibit.search:
        body += search_finding(exhibit.search.run.result)
        warnings += exhibit.search.run.result.warnings
    for comparison in exhibit.comparisons:
        body += comparison_finding(comparison.run)
        warnings += comparison.run.result.warnings
    body += cautions(list(dict.fromkeys(warnings)))
    return Panel("computed", Grid([[name, excerpt, description], body], (1, 3.2)))


def search_finding(result: SearchResult) -> list[Content]:
    body: list[Content] = [Text(result.finding, "lead")]
    expected = result.candidates[0].expected_by_chance if result.stands_out else None
    if expected is not None:
        body.append(
            f"A score this high arises {chance_text(expected)}. The test for standing out is set "
            f"to raise a false alarm for {100 * result.false_alarm_rate:g}% of pages by people "
            "who are not in the collection."
        )
    if writers := sorted({copy.writer for copy in result.enrolled_copies}):
        body.append(
            f"This page is itself in the collection, under {listed(writers)}. That copy was left "
            "out of the evidence."
        )
    return body


def comparison_finding(run: ComparisonRun) -> list[Content]:
    strength = run.result.strength or "No stated strength"
    lead = f"Compared with {run.suspect.label} ({run.suspect.id}): {strength.lower()}."
    return [Text(lead, "lead"), run.result.finding]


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
