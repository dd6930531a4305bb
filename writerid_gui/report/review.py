"""The second examiner's review, and the signatures."""

from writerid_gui.casework.case import Case
from writerid_gui.casework.describing import pair_name
from writerid_gui.casework.opinions import Resolution, Review
from writerid_gui.casework.reviewing import side_by_side, standing_reviews, verdict
from writerid_gui.phrases import counted
from writerid_gui.report.blocks import (
    Column,
    Content,
    Grid,
    Heading,
    SignatureLine,
    Table,
    Text,
    Together,
    own_words,
)
from writerid_gui.report.material import Edition
from writerid_gui.report.wording import day
from writerid_gui.store.documents import to_json

_SURE_TO_FIT = 2000
"""Bytes of blocks, which even in the shortest lines take less than a page."""


def reviews(case: Case) -> list[Content]:
    """Each standing review, and each disagreement even once it has lapsed."""
    standing, body = standing_reviews(case), list[Content]()
    for place, review in enumerate(case.reviews):
        if review in standing or review.blind_opinions or review.agrees is False:
            resolved = [_resolution(one) for one in case.resolutions if one.review == place]
            body.append([_review(case, review, review in standing), resolved])
    if standing:
        return body
    is_unprinted = len(body) < len(case.reviews)
    lapsed = " An earlier review lapsed when the case changed." if is_unprinted else ""
    return [*body, f"No second examiner has reviewed the case as it now stands.{lapsed}"]


def authorisation(
    case: Case, edition: Edition, declaration: list[Content], foot: Content
) -> Content:
    """The body's end: any declaration, the reviews and the signatures."""
    if edition.amendment is None:
        standing = "This is a draft. It has not been authorised and must not be relied on."
    else:
        standing = f"Issued on {day(edition.date)} on the authority of {edition.authorised_by}."
    reviewers = dict.fromkeys(review.reviewer for review in standing_reviews(case))
    signatures = [
        SignatureLine("Examiner", case.examiner),
        *(SignatureLine("Second examiner", name) for name in reviewers),
        SignatureLine("Authorised by", edition.authorised_by),
    ]
    signing = Together([standing, Grid(signatures, (1, 1, 1), gap=8), foot])
    signed_for = [*declaration, Heading("Review and authorisation"), *reviews(case)]
    section = [*signed_for, signing]
    # Signatures belong on the page of what they sign for, unless that may run over a page.
    return Together(section) if len(to_json(signed_for)) < _SURE_TO_FIT else section


def _review(case: Case, review: Review, stands: bool) -> Content:
    who = f"{review.reviewer or 'A second examiner'}, on {day(review.reviewed)},"
    if review.blind_opinions:
        return [_blind(case, review, who, stands), own_words(review.notes)]
    words = f"{who} did not agree with the case as it then stood."
    if stands:
        words = f"{who} reviewed the case as it now stands, and {verdict(review).lower()}."
    return [words, own_words(review.notes)]


def _resolution(resolution: Resolution) -> Content:
    lead = f"Resolution, as recorded by {resolution.recorded_by} on {day(resolution.recorded)}:"
    return [Text(lead, "strong"), own_words(resolution.outcome)]


def _blind(case: Case, review: Review, who: str, stands: bool) -> Content:
    compared = side_by_side(review.examiners_opinions, review.blind_opinions)
    both = [one for one in compared if one.examiner.conclusion and one.reviewer.conclusion]
    words = (
        f"{who} reviewed the case blind: from its images alone, without the names, the "
        f"software’s results or the examiner’s conclusions. Both concluded on "
        f"{counted(len(both), 'question')}, and chose the same term on "
        f"{sum(one.agree for one in both)}."
    )
    if not stands:
        words += " The case has changed since, so this review has lapsed."
    columns = [
        Column(""),
        Column("Examiner" if stands else "Examiner then", 1),
        Column("Reviewer", 1),
    ]
    rows, reasons = [], []
    for one in compared:
        now = case.opinion(
            one.examiner.item_id, one.examiner.subject_id, one.examiner.topic
        ).conclusion
        if one.agree and now == one.examiner.conclusion:
            continue
        terms = one.examiner.conclusion, one.reviewer.conclusion, *(() if stands else (now,))
        rows.append([pair_name(one.examiner), *(term or "None" for term in terms)])
        if one.differ and one.reviewer.reasons.strip():
            reasons.append(f"The reviewer on {pair_name(one.examiner)}: {one.reviewer.reasons}")
    if not stands:
        columns.append(Column("Examiner now", 1))
    return [words, [Table(columns, rows)] if rows else [], [own_words(one) for one in reasons]]
