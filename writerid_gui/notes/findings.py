"""What a search, a comparison or a study found."""

from collections.abc import Sequence

from writerid_gui.notes.note import NoteKind
from writerid_gui.phrases import listed, two_figures


def _among(searched: int) -> str:
    return f"among the {searched:,} writers searched" if searched > 1 else "in a search of 1 writer"


def _times(times: float, capped: bool) -> str:
    return f"{'at least' if capped else 'about'} {two_figures(times)} times"


def _standing_out_by_hand(
    by_hand: Sequence[Sequence[str]], whole: Sequence[str], searched: int
) -> str:
    found = {f"hand {number}": names for number, names in enumerate(by_hand, 1) if names}
    if whole:
        found["the whole page"] = whole
    said = [f"{listed(names)} for {part}" for part, names in found.items()]
    if unnamed := [str(number) for number, names in enumerate(by_hand, 1) if not names]:
        said.append(f"nobody for hand {listed(unnamed, 'or')}")
    return f"Standing out {_among(searched)}: {'; '.join(said)}."


def _unsolved(documents: Sequence[str]) -> str:
    return f"Of the unsolved documents, the same hand stands out in {listed(documents)}."


def _comparison(times: float, capped: bool, same_writer: bool) -> str:
    suspect, another = "the suspect", "another writer from the reference population"
    likelier, rather = (suspect, another) if same_writer else (another, suspect)
    return (
        f"These findings are {_times(times, capped)} more probable "
        f"if {likelier} wrote the questioned page than if {rather} did."
    )


def _passage(times: float, capped: bool, same_writer: bool) -> str:
    one, two = "one person wrote the whole page", "another wrote the passage"
    likelier, rather = (one, two) if same_writer else (two, one)
    return (
        f"These findings are {_times(times, capped)} more probable if {likelier} than if {rather}."
    )


def _support(degree: str, same_writer: bool) -> str:
    writer = "the same writer" if same_writer else "a different writer"
    return f"{degree.capitalize()} support for {writer}"


STANDS_OUT = NoteKind(
    "stands_out", lambda writer, searched: f"{writer} stands out {_among(searched)}."
)
STAND_OUT_AS_ONE = NoteKind(
    "stand_out_as_one",
    lambda writers, searched: (
        f"{listed(writers)} stand out {_among(searched)}. They are probably one writer under "
        "several names, but may only write alike."
    ),
)
A_LEAD = NoteKind("a_lead", "This is a lead, not an identification.")
NOBODY_STANDS_OUT = NoteKind(
    "nobody_stands_out", lambda searched: f"Nobody stands out {_among(searched)}."
)
WHY_NOBODY = NoteKind(
    "why_nobody",
    "The writer may not be in the collection, or the writing may be too short or too unlike their "
    "known pages.",
)
UNSOLVED_MATCH = NoteKind(
    "unsolved_match",
    lambda labels, page_ids: _unsolved(labels),
    discreet_words=lambda labels, page_ids: _unsolved([f"no. {one}" for one in page_ids]),
)

SEEMS_SEVERAL = NoteKind("seems_several", "The page seems to hold several hands.")
SEARCHED_APART = NoteKind("searched_apart", "The {hands} with enough writing were searched apart.")
STANDING_OUT_BY_HAND = NoteKind("standing_out_by_hand", _standing_out_by_hand)
NOBODY_FOR_ANY_HAND = NoteKind(
    "nobody_for_any_hand",
    lambda searched: f"Nobody stands out for any of them {_among(searched)}.",
)
LEADS = NoteKind("leads", "These are leads, not identifications.")

SUPPORT = NoteKind("support", _support)
NO_SUPPORT = NoteKind("no_support", "No support for either proposition")
NO_EVIDENCE = NoteKind("no_evidence", "There is no evidence either way.")
COMPARISON = NoteKind("comparison", _comparison)
EVEN_COMPARISON = NoteKind(
    "even_comparison",
    "A likeness like this is about as probable whether or not the suspect wrote it.",
)
FOUND_BY_SEARCH = NoteKind(
    "found_by_search",
    "The suspect was found by searching the collection with this same page, so the search and this "
    "comparison are one piece of evidence, not two.",
)

PASSAGE = NoteKind("passage", _passage)
EVEN_PASSAGE = NoteKind(
    "even_passage",
    "The passage is about as probable whether or not one person wrote the whole page.",
)
NO_EVIDENCE_ON_PASSAGE = NoteKind(
    "no_evidence_on_passage", "There is no evidence either way. {why}", quotes_briefly=True
)
ONE_HAND = NoteKind(
    "one_hand", "No second hand was found. A word or two by somebody else would be missed."
)
GROUPED_BY_MAIN_HAND = NoteKind(
    "grouped_by_main_hand",
    lambda ids: f"Of the hands on {listed(ids)}, only the one that wrote most was grouped.",
)
HANDS = NoteKind("hands", "The writing falls into {hands} hands.")
APART_BY_INK_ALONE = NoteKind(
    "apart_by_ink_alone",
    lambda hands: (
        f"Only the ink sets {listed([f'hand {number}' for number in hands])} apart, and one person "
        "may change pens."
    ),
)
