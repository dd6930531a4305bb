"""The report's sections in the examiner's own words, and the laboratory's standing text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from writerid_gui.casework.case import Case
from writerid_gui.errors import WriterIdError


@dataclass(frozen=True)
class Section:
    title: str
    prompt: str
    """What belongs in it."""


SECTIONS = {
    "method": Section("The examiner’s method", "How you examined the items, and with what."),
    "observations": Section(
        "The examiner’s observations", "What you saw: likenesses, differences and variation."
    ),
    "continuity": Section(
        "Continuity", "From whom the items came, their seals, and where they were kept and went."
    ),
    "qualifications": Section("Qualifications", "Your training, experience and memberships."),
    "declaration": Section("Declaration", "The statement of truth or duty that your court asks."),
}
STANDING = tuple(name for name in SECTIONS if name != "observations")
"""Those that a laboratory may word once for every case."""
BLANKS = ("examiner", "number", "customer", "received", "examined")
"""The case's details that a section may name in braces."""
_BLANK = re.compile(rf"\{{({'|'.join(BLANKS)})\}}")


def section_text(case: Case, name: str, standing: Mapping[str, str]) -> str:
    """The examiner's words or, until they write or clear the section, the standing text."""
    return case.statement.get(name, standing.get(name, ""))


def filled_in(case: Case, text: str) -> str:
    """The text with the case's details in place of its blanks."""
    return _BLANK.sub(lambda blank: str(getattr(case, blank[1]) or "[not recorded]"), text)


def write_section(case: Case, name: str, text: str | None) -> Case:
    """The case with that section in these words. "" leaves it out; None is the standing text."""
    if name not in SECTIONS:
        raise WriterIdError(f"The report has no section {name!r}: {', '.join(SECTIONS)}.")
    if text == (old := case.statement.get(name)):
        return case
    statement = {key: words for key, words in case.statement.items() if key != name}
    case = replace(case, statement=statement if text is None else statement | {name: text})
    before, after = ("the standing text" if one is None else one for one in (old, text))
    return case.noting(SECTIONS[name].title, before, after, typed=text is not None)
