"""Differences between questioned and known writing that count for nothing in a ratio."""

from writerid_gui.notes.note import NoteKind


def _leans(degrees: int) -> str:
    way = "forward" if degrees > 0 else "back"
    return (
        f"The writing leans {abs(degrees)}° further {way} than the exemplars, as a disguise might."
    )


LEANS = NoteKind("leans", _leans)
WIDTH = NoteKind(
    "width",
    "For their height, the letters are {times} times as wide as the exemplars’, as a disguise or "
    "a distorted copy might make them.",
)
SIZE = NoteKind("size", "The letters are {times} times the size of the exemplars’.")
