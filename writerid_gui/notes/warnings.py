"""What qualifies a result, and why a ratio may be withheld."""

from collections.abc import Callable, Sequence

from writerid_gui.notes.note import NoteKind
from writerid_gui.phrases import listed

WHY_UNCHECKED = "the writing is too short, poor or unlike for the ink to say"


def _of_known(what: str) -> Callable[..., str]:
    def words(numbers: Sequence[int], known: int) -> str:
        pages = f"{'pages' if len(numbers) > 1 else 'page'} {listed(list(map(str, numbers)))}"
        return f"Known {pages} of {known} {what}. All were taken as one person's."

    return words


def _unusable(count: int, pages: Sequence[str]) -> str:
    named = f": {'; '.join(pages)}" if pages else ""
    return (
        f"{count:,} of the known pages can no longer be analysed, and had no part in this "
        f"result{named}."
    )


SAME_WORDS = NoteKind(
    "same_words",
    "There is too little varied writing. A signature, or the same few words on both sides, can be "
    "alike by imitation or merely by its spelling.",
    request="Ask for a paragraph or more of known writing.",
)
MAY_BE_A_SIGNATURE = NoteKind(
    "may_be_a_signature",
    "So few words may be a signature, which can be quite unlike its writer's other writing, so a "
    "lack of likeness does not count against anybody.",
)
RECORDED_APART = NoteKind(
    "recorded_apart",
    "The recorded {difference} differ, and one person's can differ as much as two people's.",
    request="Ask for known writing of the questioned kind.",
)
SEVERAL_HANDS = NoteKind(
    "several_hands",
    "The page seems to hold more than one hand, so a lack of likeness in the whole does not count "
    "against a writer of one part.",
    request="Weigh each hand by itself.",
)
KNOWN_DISAGREE = NoteKind(
    "known_disagree",
    "The known samples may not be in one hand and script, and the likeness rests on only one of "
    "them.",
    request="Check who wrote each, and try again without any that does not belong.",
)

SUSPECT_ENROLLED = NoteKind(
    "suspect_enrolled",
    "The suspect is in the collection, and was left out of the reference population.",
    routine=True,
)
ANOTHER_STANDS_OUT = NoteKind(
    "another_stands_out",
    "A writer in the collection stands out for this page.",
    request="Search the collection: it may be the suspect under another name, or a likelier "
    "writer.",
)
UNUSABLE_PAGES = NoteKind(
    "unusable_pages",
    _unusable,
    discreet_words=lambda count, pages: _unusable(count, ()),
    advice="Withdraw them, or enrol them anew with their ink brushed in.",
)
CHOSEN_PASSAGE = NoteKind(
    "chosen_passage",
    "The ratio is for a passage that was questioned for another reason than its looks. Among the "
    "many passages of one page, some differ from the rest by chance.",
)

OF_KNOWN = NoteKind("of_known", "Known sample {number}: {note}")
"""Any note that concerns one of a comparison's known samples, numbered from 1."""
MIXED_KNOWN = NoteKind(
    "mixed_known",
    "It seems to hold more than one hand.",
    advice="Draw a region around the suspect's own.",
)
COPY_OF_EARLIER = NoteKind("copy_of_earlier", "It is a copy of an earlier one, and was left out.")
MISFILED_KNOWN = NoteKind(
    "misfiled_known",
    _of_known("may be by another writer than the rest, or in another script"),
    advice="For several suspects, use writerid table.",
)
UNCHECKED_KNOWN = NoteKind(
    "unchecked_known", _of_known(f"could not be checked against the rest: {WHY_UNCHECKED}")
)
