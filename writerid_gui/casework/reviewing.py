"""A second examiner's review: of the whole case, or blind, from its images alone."""

import hashlib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from writerid_gui import provenance
from writerid_gui.casework.case import HISTORY, Case
from writerid_gui.casework.opinions import BlindOrigin, Opinion, Review
from writerid_gui.casework.pages import CasePage, Exemplar, Item, Suspect
from writerid_gui.casework.topics import asked
from writerid_gui.errors import WriterIdError
from writerid_gui.notes import Note

_UNREVIEWED = {
    *HISTORY,
    "view",
    "notes",
    "report_choices",
    "collection_path",
    "restated",
    "examine_first",
}


@dataclass(frozen=True)
class Verdicts:
    """Both examiners' conclusions on one question. One who gave none has a blank opinion."""

    examiner: Opinion
    reviewer: Opinion

    @property
    def differ(self) -> bool:
        both = self.examiner.conclusion and self.reviewer.conclusion
        return bool(both) and self.examiner.conclusion != self.reviewer.conclusion

    @property
    def agree(self) -> bool:
        return self.examiner.conclusion == self.reviewer.conclusion


def reviewed_state(case: Case) -> str:
    """A digest of all that a reviewer vouches for: details, pages, results and opinions."""
    content = {name: value for name, value in vars(case).items() if name not in _UNREVIEWED}
    content["items"] = [replace(item, view={}) for item in case.items]
    content["opinions"] = [one for one in case.opinions if not one.is_blank]
    reviewed = ((study.kind, study.reviewed()) for study in case.current_studies())
    content["studies"] = sorted(_digest(one) for one in reviewed if one[1] is not None)
    return _digest(content)


def standing_reviews(case: Case) -> list[Review]:
    """The reviews of the case as it now is. The others have lapsed."""
    state = reviewed_state(case) if case.reviews else ""
    return [
        review
        for review in case.reviews
        if state in (review.state, case.restated.get(review.state))
    ]


def record_review(case: Case, reviewer: str, agrees: bool, notes: str = "") -> Case:
    """The case with a sighted review of it as it now stands."""
    return _with_review(case, reviewer, agrees, notes)


def blind_copy(case: Case, images: Mapping[str, str]) -> Case:
    """The items and exemplars with no names, notes, results or opinions.

    `images` has, for each one's id, the SHA-256 of a file that holds that page and nothing else.
    """

    def bare(page_id: str, page: CasePage) -> CasePage:
        return CasePage(images[page_id], f"{page_id}.png", 1, page.adjustments, page.traits)

    def nameless(suspect: Suspect) -> Suspect:
        exemplars = (
            Exemplar(one.id, bare(one.id, one.page), "", one.date, one.acquisition)
            for one in suspect.exemplars
        )
        return Suspect(suspect.id, f"Writer {suspect.id}", tuple(exemplars))

    def unnamed(item: Item) -> Item:
        """Where the examiner split its exhibit is an opinion, and stays behind."""
        return Item(
            item.id,
            bare(item.id, item.source),
            passage_of=item.passage_of,
            date=item.date,
            exhibit_id=item.exhibit_id,
            topics=tuple(topic.name for topic in topics[item.id] if topic.name),
        )

    topics = asked(case)
    return Case(
        items=tuple(map(unnamed, case.items)),
        suspects=tuple(map(nameless, case.suspects)),
        conclusion_scale=case.conclusion_scale,
        blind_copy_of=BlindOrigin(case.id, _page_digests(case)),
        view={"mode": "review", "list": "suspects"},
    )


def merge_blind_review(case: Case, copy: Case) -> Case:
    """Take in the conclusions that a colleague reached in a blind copy."""
    origin = copy.blind_copy_of
    if origin is None:
        raise WriterIdError("This is a whole case, not a copy that was made for a blind review.")
    if origin.case_id != case.id:
        raise WriterIdError("This blind copy was made from another case.")
    concluded = [opinion for opinion in copy.opinions if opinion.conclusion]
    if not concluded:
        raise WriterIdError("The reviewer has recorded no conclusion in this copy.")
    if not any(opinion.conclusion for opinion in case.opinions):
        raise WriterIdError("Record your own conclusions before you see the reviewer's.")
    now = _page_digests(case)
    unchanged = {"", *(one for one, digest in origin.pages.items() if now.get(one) == digest)}
    opinions = tuple(opinion for opinion in concluded if opinion.about <= unchanged)
    if not opinions:
        raise WriterIdError("The pages have changed since this copy was made. Export a new one.")
    if any(
        (one.reviewer, one.blind_opinions) == (copy.examiner.strip(), opinions)
        for one in case.reviews
    ):
        raise WriterIdError("This blind review has already been merged.")
    notes = ""
    if changed := sorted({one for opinion in concluded for one in opinion.about} - unchanged):
        notes = (
            f"The pages of {', '.join(changed)} changed after the copy was made, so the reviewer’s "
            "conclusions on them were left out."
        )
    compared = side_by_side(case.opinions, opinions)
    covered = all(one.agree for one in compared if one.examiner.conclusion)
    agrees = False if any(one.differ for one in compared) else covered or None
    return _with_review(case, copy.examiner, agrees, notes, opinions)


def side_by_side(examiners: tuple[Opinion, ...], reviewers: tuple[Opinion, ...]) -> list[Verdicts]:
    """Every question on which either concluded."""
    mine, theirs = (
        {o.question: o for o in some if o.conclusion} for some in (examiners, reviewers)
    )
    blanks = {about: o.unanswered for about, o in (theirs | mine).items()}
    return [
        Verdicts(mine.get(about, blanks[about]), theirs.get(about, blanks[about]))
        for about in mine | theirs
    ]


def verdict(review: Review) -> str:
    """Whether the reviewer agrees, in a few words."""
    if review.agrees is None:
        return "Covers only some conclusions" if review.blind_opinions else "No verdict"
    return "Agrees" if review.agrees else "Does not agree"


def reviewer_fault(case: Case, reviewer: str) -> str:
    """Why this person cannot review the case; empty if they can."""
    if not _name_parts(case.examiner):
        return "Name the case's examiner first: a review cannot be by the same person."
    if not _name_parts(reviewer):
        return "The reviewer has not given their name."
    if same_person(reviewer, case.examiner):
        return f"{case.examiner} examined this case, and so cannot review it."
    return ""


def same_person(name: str, other: str) -> bool:
    """Whether two typed names are one, whatever their order, case and punctuation."""
    return _name_parts(name) == _name_parts(other)


def _with_review(
    case: Case, reviewer: str, agrees: bool | None, notes: str, blind: tuple[Opinion, ...] = ()
) -> Case:
    if fault := reviewer_fault(case, reviewer):
        raise WriterIdError(fault)
    review = Review(
        reviewer.strip(),
        reviewed_state(case),
        agrees,
        notes.strip(),
        provenance.now().date(),
        examiners_opinions=case.opinions,
        blind_opinions=blind,
    )
    what = f"{'Blind review' if blind else 'Review'} by {review.reviewer}"
    return replace(case, reviews=(*case.reviews, review)).noting(what, new=verdict(review))


def _name_parts(name: str) -> list[str]:
    """Alike for "Ann Lee", "ann  lee" and "Lee, Ann"."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return sorted("".join(c if c.isalnum() else " " for c in plain).split())


def _page_digests(case: Case) -> dict[str, str]:
    pages = {item.id: [item.source] for item in case.items}
    pages |= {suspect.id: list(suspect.samples) for suspect in case.suspects}
    return {
        owner: _digest([(page.sha256, page.page, page.adjustments.regions) for page in own])
        for owner, own in pages.items()
    }


def _digest(value: object) -> str:
    plain = _without_empties(msgspec.to_builtins(value, enc_hook=_as_read))
    return hashlib.sha256(msgspec.json.encode(plain, order="sorted")).hexdigest()


def _as_read(value: Any) -> object:
    """A note's words, which are what the reviewer saw, or a numpy number's value."""
    return str(value) if isinstance(value, Note) else value.item()


def _without_empties(value: Any) -> Any:
    """So that a field which a later version adds, and leaves empty, lapses no review.

    Numbers all become floats, since a whole one may be read back from a file as either kind.
    """
    if isinstance(value, dict):
        parts = {key: _without_empties(part) for key, part in value.items()}
        return {key: part for key, part in parts.items() if part not in (None, "", [], {})}
    if isinstance(value, list | tuple):
        return [_without_empties(part) for part in value]
    return float(value) if isinstance(value, int) else value
