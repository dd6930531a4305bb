"""The terms in which an examiner concludes. A laboratory may set its own."""

import re

from writerid_gui.errors import WriterIdError

SWGDOC_SCALE = """\
Identification = {writer} wrote {item}
Strong probability = there is a strong probability that {writer} wrote {item}
Probable = {writer} probably wrote {item}
Indications = there are indications, far from conclusive, that {writer} wrote {item}
No conclusion = it cannot be said whether {writer} wrote {item}
Indications did not = there are indications, far from conclusive, that {writer} did not write {item}
Probably did not = {writer} probably did not write {item}
Strong probability did not = there is a strong probability that {writer} did not write {item}
Elimination = {writer} did not write {item}"""

_BLANKS = re.compile(r"\{(writer|item)\}")
_NEUTRAL = "this is the conclusion on whether {writer} wrote {item}"


def terms(scale: str, of_suspect: bool = True) -> dict[str, str]:
    """Each term with its meaning, from lines of `term = meaning`. The meaning may be left out."""
    found: dict[str, str] = {}
    lines = scale.strip().splitlines()
    # On a command line, semicolons stand for the line breaks.
    for line in filter(str.strip, lines if len(lines) > 1 else scale.split(";")):
        term, _, meaning = map(str.strip, line.rstrip("; ").partition("="))
        if not term or term in found:
            raise WriterIdError(
                f"Each step of a conclusion scale needs a term of its own: {line!r}."
            )
        if meaning and of_suspect and set(_BLANKS.findall(meaning)) != {"writer", "item"}:
            raise WriterIdError(
                f"The meaning of “{term}” must hold both {{writer}} and {{item}}, so that a "
                "conclusion says whom and what it concerns."
            )
        found[term] = meaning.rstrip(".")
    if len(found) < 2:
        raise WriterIdError("A conclusion scale needs two terms or more, one on each line.")
    return found


def meaning(scale: str, term: str, writer: str, item: str) -> str:
    """The term as a clause about this writer and item."""
    words = {"writer": writer, "item": item}
    wording = terms(scale, bool(writer)).get(term) or _NEUTRAL
    return _BLANKS.sub(lambda blank: words[blank[1]], wording)
