"""The case report: a short body that the examiner signs, and the annexes that they chose."""

from string import ascii_uppercase

from writerid_gui.casework.case import Case
from writerid_gui.casework.disagreements import open_disagreement
from writerid_gui.phrases import listed
from writerid_gui.report.annexes import Annex, chosen_annexes
from writerid_gui.report.bases import reported_bases
from writerid_gui.report.blocks import Callout, Content, Document, Heading, note
from writerid_gui.report.findings import findings
from writerid_gui.report.letterhead import on_letterhead
from writerid_gui.report.material import Edition, Material
from writerid_gui.report.opinion import conclusions
from writerid_gui.report.review import authorisation
from writerid_gui.report.statement import own_sections
from writerid_gui.report.summary import items, limits, particulars, question
from writerid_gui.store.user import Laboratory

_TWO_SCALES = (
    "The examiner’s conclusions and the software’s likelihood ratios are on different scales. A "
    "conclusion is the examiner’s opinion on who wrote an item, from all that they observed. A "
    "ratio says only how much one measured likeness favours the same writer over a different one. "
    "Neither converts into the other, even where their words are alike."
)
_WITHOUT_RESULTS = ("letterforms", "items", "bench notes")
"""The annexes that never print anything that the software found."""


def case_report(material: Material, edition: Edition, laboratory: Laboratory) -> Document:
    """The whole report, ready to typeset."""
    case, synthetic = material.case, material.case.synthetic
    filled = [(a, content) for a in chosen_annexes(case) if (content := a.build(material))]
    lettered = list(zip(ascii_uppercase, filled, strict=False))
    listing = "; ".join(f"{letter}, {annex.title.lower()}" for letter, (annex, _) in lettered)
    found = findings(material) or _no_findings({letter: annex for letter, (annex, _) in lettered})
    kept = "The laboratory keeps the full record of the examination with the case."
    body: Content = [
        particulars(case, edition, synthetic),
        _to_read_first(case),
        [Heading("The question"), question(case)],
        [Heading("The items"), items(case)],
        [Heading("The examiner’s conclusions"), conclusions(case, edition)],
        own_sections(case, laboratory, "method", "observations"),
        [Heading("What the software found"), found],
        [Heading("Limits"), limits(material)],
        own_sections(case, laboratory, "continuity", "qualifications"),
        authorisation(
            case,
            edition,
            own_sections(case, laboratory, "declaration"),
            note(f"Annexes: {listing or 'none'}. {kept}"),
        ),
        [
            [
                Heading(f"Annex {letter}. {annex.title}", numbered=False, new_page=letter == "A"),
                content,
            ]
            for letter, (annex, content) in lettered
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


def _to_read_first(case: Case) -> Content:
    """It comes before the items, whose list may fill the first page."""
    disagreement = open_disagreement(case)
    return [
        Callout("warning", f"{disagreement} See “Review and authorisation”.")
        if disagreement
        else [],
        note(_TWO_SCALES) if reported_bases(case) else [],
    ]


def _no_findings(annexes: dict[str, Annex]) -> Content:
    letters = [letter for letter, annex in annexes.items() if annex.name not in _WITHOUT_RESULTS]
    if not letters:
        return ["This report rests on no result of the software."]
    return [
        "No search or likelihood ratio is reported. For what else the software measured, suggested "
        f"or recorded, see {'Annexes' if len(letters) > 1 else 'Annex'} {listed(letters)}."
    ]


def _tags(edition: Edition) -> list[str]:
    if edition.amendment is None:
        return ["Draft"]
    return [f"Amendment {edition.amendment}"] if edition.amendment else []
