"""The places where the item coincides with the writing beside it."""

from collections.abc import Iterator

from writerid_gui.arrays import Box
from writerid_gui.casework.coinciding import CoincidingPair, coinciding_pairs
from writerid_gui.gui.case.desk.examination import Examination
from writerid_gui.gui.widgets.sheet import Mark, corners
from writerid_gui.gui.widgets.theme import AGAINST

_FILL = 30
_NUMBERED = 6
"""The largest places. More numbers would hide the writing."""


def coinciding_marks(exam: Examination) -> tuple[list[Mark], list[Mark]]:
    """For the item and for the page beside it, numbered alike."""
    for questioned, known in _boxes(exam):
        return _numbered(questioned), _numbered(known)
    return [], []


def first_place(exam: Examination) -> tuple[str, int] | None:
    """The subject and page to select to see the places, unless some are on view already."""
    if exam.mode == "compare" and any(_boxes(exam)):
        return None
    subjects = [exam.subject] if exam.subject and exam.one_to_one else exam.subjects
    for pair in _pairs(exam):
        for subject in (one for one in subjects if exam.one_to_one or one.candidate):
            place = subject.place_of(pair.known)
            if place is not None and exam.item and exam.item.id == pair.item_id:
                return subject.key, place
    return None


def _pairs(exam: Examination) -> Iterator[CoincidingPair]:
    """None in a line-up, where they would give away the first candidate."""
    return iter(()) if exam.blind else coinciding_pairs(exam.model.case)


def _boxes(exam: Examination) -> Iterator[tuple[list[Box], list[Box]]]:
    if not ((item := exam.item) and (subject := exam.subject)):
        return
    for pair in _pairs(exam):
        one, other = [at.questioned for at in pair.places], [at.known for at in pair.places]
        if pair.item_id == item.id and subject.place_of(pair.known) == exam.page_index:
            yield one, other
        elif subject.is_item and (pair.item_id, pair.known_name) == (subject.key, item.id):
            yield other, one


def _numbered(boxes: list[Box]) -> list[Mark]:
    return [
        Mark(corners(box), AGAINST, _FILL, str(n) if n <= _NUMBERED else "", 1.5)
        for n, box in enumerate(boxes, 1)
    ]
