"""Whether the script and style that the examiner recorded for two samples differ."""

import unicodedata

from writerid_gui.evidence.findings import Traits

Difference = tuple[tuple[str, str, frozenset[str]], ...]
"""For each recorded trait that differs: its name, the questioned value and the known ones."""


def recorded_difference(questioned: Traits, known: list[Traits]) -> Difference:
    """A trait differs only where it is recorded on both sides and no known page shares it."""
    found = []
    for trait in ("script", "style"):
        mine = same_spelling(getattr(questioned, trait))
        theirs = frozenset(same_spelling(getattr(traits, trait)) for traits in known) - {""}
        if mine and theirs and mine not in theirs:
            found.append((trait, mine, theirs))
    return tuple(found)


def same_spelling(text: str) -> str:
    """The text in a form that is equal however it was typed."""
    return unicodedata.normalize("NFC", text).strip().casefold()
