"""What a page says, as the examiner has typed it, and the forms that this holds."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from writerid_gui.casework.case import Case
from writerid_gui.errors import WriterIdError

LONGEST_TRANSCRIPT = 20_000
"""In characters."""


def transcripts(case: Case) -> dict[str, str]:
    """The typed text of each item and exemplar by its id; empty where none is."""
    exemplars = (one for suspect in case.suspects for one in suspect.exemplars)
    return {one.id: one.transcript for some in (case.items, exemplars) for one in some}


def questioned_text(case: Case) -> str:
    """All that is typed of the items, each text once."""
    return "\n".join(dict.fromkeys(filter(None, (one.transcript.strip() for one in case.items))))


def transcribe(case: Case, page_id: str, text: str) -> Case:
    """The case with that text as what the item or exemplar says."""
    if len(text) > LONGEST_TRANSCRIPT:
        raise WriterIdError(f"A page’s text may have up to {LONGEST_TRANSCRIPT:,} characters.")
    if page_id not in (typed := transcripts(case)):
        raise WriterIdError(f"The case has no page {page_id}. It has {', '.join(typed)}.")
    if text == typed[page_id]:
        return case
    case = case.with_page(page_id, transcript=text)
    return case.noting(f"{page_id}: typed text", typed[page_id], text, typed=True)


@lru_cache(64)  # the window asks at every key
def words_of(text: str) -> tuple[str, ...]:
    """Its words and numbers as they are spelled, without the punctuation around them."""

    def is_edging(character: str) -> bool:
        return unicodedata.category(character)[0] in "PC" and character not in "&%@#"

    words = []
    for token in unicodedata.normalize("NFC", text).split():
        # Where a script has no spaces, each wide character is a word.
        for wide, run in groupby(token, is_wide):
            for part in run if wide else ["".join(run)]:
                words.append(part.strip("".join(filter(is_edging, part))))
    return tuple(filter(None, words))


def characters_of(text: str) -> set[str]:
    """Its letters and digits, with capitals apart from small letters."""
    return set(filter(str.isalnum, unicodedata.normalize("NFC", text)))


def is_wide(character: str) -> bool:
    """Whether it is written in a square of its own, as in Chinese."""
    return unicodedata.east_asian_width(character) in "WF"


def in_order(characters: set[str]) -> Sequence[str]:
    """Capitals, then numerals, then the rest."""
    return sorted(characters, key=lambda one: (not one.isupper(), not one.isdigit(), one))
