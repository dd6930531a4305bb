"""Observations on entries in words, the same in the window, the terminal and the report."""

from collections.abc import Sequence

from writerid_gui.phrases import listed
from writerid_gui.studies.entries.dividing import PageEntry
from writerid_gui.studies.entries.observing import Observation, Observed
from writerid_gui.studies.entries.views import LightLayer

ELSEWHERE = "Other writing"
_MOST_NAMED = 6
CAUTION = (
    "A difference between entries does not show when, why or by whom either was written. Pressure, "
    "a stain or a correction can also cause one, and two pens with one ink may show none."
)


def entry_name(entries: Sequence[PageEntry], place: int | None) -> str:
    """The name of the entry at that place or, for None, of the other writing."""
    return ELSEWHERE if place is None else entries[place].name


def described(observations: Sequence[Observation], layers: Sequence[LightLayer]) -> str:
    """What sets one entry apart, such as "Ink: greener. Pen, in part: broader."."""

    def clause(one: Observation) -> str:
        aspect = one.aspect if one.layer is None else layers[one.layer].light
        ways = ", ".join(one.ways) or "other shapes"
        return f"{aspect.capitalize()}{'' if one.whole else ', in part'}: {ways}."

    return " ".join(map(clause, observations))


def finding(entries: Sequence[PageEntry], observed: Observed) -> str:
    """Which entries differ, and what could not be compared."""
    places = dict.fromkeys(one.entry for one in observed.observations)
    names = [entry_name(entries, place).replace(ELSEWHERE, "other writing") for place in places]
    said = ["No entry was found to differ from the rest."] if observed.measurable else []
    if names:
        said = [f"Unlike most of the page, wholly or in part: {_some(names, entries)}."]
    if not observed.measurable:
        said.append("There is too little writing to measure how one pen varies.")
    elif not observed.in_colour:
        said.append("The image has no colour, so the inks’ hues were not compared.")
    if empty := [one.name for one, n in zip(entries, observed.letters, strict=True) if not n]:
        said.append(f"Too little was found to examine in {_some(empty, entries)}.")
    return " ".join(said)


def _some(names: Sequence[str], entries: Sequence[PageEntry]) -> str:
    """Many are counted, since the table beside the finding names them."""
    if len(names) <= _MOST_NAMED:
        return listed(names)
    count = sum(one.name in names for one in entries)
    others = ", and other writing" if count < len(names) else ""
    return f"{count} of the {len(entries)} entries{others}"
