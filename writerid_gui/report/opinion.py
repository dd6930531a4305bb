"""What people concluded and sign for, kept apart from all that was computed."""

from writerid_gui.casework.case import Case, Conclusion, Item, Review
from writerid_gui.report.blocks import (
    Content,
    Facts,
    Grid,
    Heading,
    Panel,
    Signature,
    Text,
    Together,
    note,
    own_words,
)
from writerid_gui.report.exhibits import Edition
from writerid_gui.report.phrases import day, moment

_MEANINGS = {
    Conclusion.IDENTIFICATION: "{who} wrote {what}",
    Conclusion.STRONG_PROBABILITY: "there is a strong probability that {who} wrote {what}",
    Conclusion.PROBABLE: "{who} probably wrote {what}",
    Conclusion.INDICATIONS: "there are indications, far from conclusive, that {who} wrote {what}",
    Conclusion.NO_CONCLUSION: "it cannot be said whether {who} wrote {what}",
    Conclusion.INDICATIONS_DID_NOT: (
        "there are indications, far from conclusive, that {who} did not write {what}"
    ),
    Conclusion.PROBABLY_DID_NOT: "{who} probably did not write {what}",
    Conclusion.STRONG_PROBABILITY_DID_NOT: (
        "there is a strong probability that {who} did not write {what}"
    ),
    Conclusion.ELIMINATION: "{who} did not write {what}",
}


def opinion_in_words(item: Item) -> str:
    conclusion, subject = item.opinion.conclusion, item.opinion.subject
    if conclusion is None:
        return f"Item {item.id}: no opinion has been recorded."
    term = f"Item {item.id}: {conclusion.value}."
    if not subject:
        return term
    meaning = _MEANINGS[conclusion].format(who=subject, what="this item")
    return f"{term} In the examiner’s opinion, {meaning}."


def opinions(case: Case) -> Content:
    body: list[Content] = []
    for item in case.items:
        body += [Text(opinion_in_words(item), "strong"), own_words(item.opinion.notes)]
        body += _line_up(item)
    if case.notes:
        body += [Text("Notes on the case", "strong"), own_words(case.notes)]
    terms = note(
        "A conclusion is the examiner’s own choice, and the software never derives one from a "
        f"score. The nine SWGDOC terms are: {', '.join(Conclusion)}."
    )
    return [Heading("The examiner’s opinion and notes"), Panel("examiner", body), terms]


def authorisation(case: Case, edition: Edition) -> Content:
    if edition.amendment is None:
        standing = "This is a draft. It has not been authorised and must not be relied on."
    else:
        standing = f"Issued on {day(edition.date)} on the authority of {edition.authorised_by}."
    signatures = [
        Signature("Examiner", case.examiner),
        Signature("Second examiner", case.review.reviewer if case.review else ""),
        Signature("Authorised by", edition.authorised_by),
    ]
    section = [
        Heading("Review and authorisation"),
        Panel("examiner", _review(case.review)),
        Together([standing, Grid(signatures, (1, 1, 1), gap=8)]),
    ]
    # Signatures belong on the page of what they sign for, unless a review may run over a page.
    return section if case.review and case.review.notes else Together(section)


def _review(review: Review | None) -> Content:
    title = Text("Second examiner’s review", "strong")
    if review is None:
        return Together([title, note("None is recorded. Room for remarks:"), "\n\n\n"])
    verdict = {True: "Agrees", False: "Does not agree", None: "No verdict yet"}[review.agrees]
    facts = [("Reviewer", review.reviewer), ("Date", day(review.reviewed)), ("Verdict", verdict)]
    return [Together([title, Facts(facts)]), own_words(review.notes)]


def _line_up(item: Item) -> list[Content]:
    if not (item.line_up and (view := item.line_up.view)):
        return []
    picked = (
        "nobody" if view.writer_id is None else f"the candidate later shown to be {view.writer}"
    )
    return [
        f"Line-up: with the candidates shuffled, and their names, ranks and scores hidden, the "
        f"examiner picked {picked} (recorded {moment(view.time)}).",
        own_words(view.note),
    ]
