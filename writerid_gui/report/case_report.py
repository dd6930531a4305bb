"""The case report: a short body that the examiner signs, and the annexes that they chose."""

from string import ascii_uppercase

from writerid_gui.report.annexes import chosen_annexes
from writerid_gui.report.blocks import Content, Document, Heading, note
from writerid_gui.report.exhibits import Edition, Exhibits
from writerid_gui.report.findings import findings
from writerid_gui.report.letterhead import on_letterhead
from writerid_gui.report.opinion import conclusions
from writerid_gui.report.review import authorisation, reviews
from writerid_gui.report.summary import items, limits, particulars, question
from writerid_gui.store.user import Laboratory


def case_report(exhibits: Exhibits, edition: Edition, laboratory: Laboratory) -> Document:
    case, synthetic = exhibits.case, exhibits.case.synthetic
    filled = [(a.title, content) for a in chosen_annexes(case) if (content := a.build(exhibits))]
    lettered = list(zip(ascii_uppercase, filled, strict=False))
    listing = "; ".join(f"{letter}, {title.lower()}" for letter, (title, _) in lettered)
    kept = "The laboratory keeps the full record of the examination with the case."
    body: Content = [
        particulars(case, edition, synthetic),
        [Heading("The question"), question(case)],
        [Heading("The items"), items(case)],
        [Heading("The examiner’s conclusions"), conclusions(case, edition)],
        [Heading("What the software found"), findings(exhibits)],
        [Heading("Limits"), limits(case)],
        authorisation(case, edition, reviews(case), note(f"Annexes: {listing or 'none'}. {kept}")),
        [
            [Heading(f"Annex {letter}. {title}", numbered=False, new_page=letter == "A"), content]
            for letter, (title, content) in lettered
        ],
    ]
    return on_letterhead(
        laboratory,
        body,
        title="Handwriting examination report",
        subject=f"Case {case.number}" if case.number else "",
        report_id=edition.id,
        dated=edition.date,
        synthetic=synthetic,
        tags=_tags(edition),
    )


def _tags(edition: Edition) -> list[str]:
    if edition.amendment is None:
        return ["Draft"]
    return [f"Amendment {edition.amendment}"] if edition.amendment else []
