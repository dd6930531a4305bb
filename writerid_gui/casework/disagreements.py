"""Reviews that did not agree, and how each was resolved."""

from dataclasses import replace

from writerid_gui import provenance
from writerid_gui.casework.case import Case
from writerid_gui.casework.opinions import Resolution, Review
from writerid_gui.casework.reviewing import same_person, standing_reviews
from writerid_gui.errors import WriterIdError
from writerid_gui.phrases import listed


def unresolved(case: Case) -> dict[int, Review]:
    """The disagreeing reviews still to be resolved, by their places.

    Changing the case resolves none. Its reviewer's later agreement does, while that stands.
    """
    resolved, standing = {one.review for one in case.resolutions}, standing_reviews(case)
    return {
        place: review
        for place, review in enumerate(case.reviews)
        if review.agrees is False
        and place not in resolved
        and not any(
            later.agrees and later in standing and same_person(later.reviewer, review.reviewer)
            for later in case.reviews[place + 1 :]
        )
    }


def open_disagreement(case: Case) -> str:
    """A sentence on who still disagrees; empty if nobody does."""
    names = dict.fromkeys(one.reviewer or "A second examiner" for one in unresolved(case).values())
    if not names:
        return ""
    return f"{listed(list(names))} did not agree on review, and no resolution is recorded."


def resolve(case: Case, outcome: str, recorded_by: str = "") -> Case:
    """The case with this outcome recorded, for good, against every unresolved disagreement."""
    if not (disagreeing := unresolved(case)):
        raise WriterIdError("No review of this case has a disagreement still to be resolved.")
    if not (outcome := outcome.strip()):
        raise WriterIdError("Say how the disagreement was resolved.")
    for place, review in disagreeing.items():
        who, today = recorded_by.strip() or case.examiner, provenance.now().date()
        case = replace(
            case, resolutions=(*case.resolutions, Resolution(place, outcome, who, today))
        )
        case = case.noting(f"Resolved the disagreement of {review.reviewer}", new=outcome)
    return case
