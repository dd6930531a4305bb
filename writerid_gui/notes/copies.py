"""Writing that coincides with other writing."""

from writerid_gui.notes.note import NoteKind
from writerid_gui.phrases import counted, listed

_HOW = "more closely than two acts of writing do, as a rescan, a tracing or a paste-up would"

TOO_ALIKE = NoteKind("too_alike", "Too alike.")
COINCIDES = NoteKind(
    "coincides",
    f"About {{percent}}% of the questioned writing coincides with known writing {_HOW}. Anybody "
    "who had it could have made this, so nobody is supported.",
    request="Examine the original for signs of tracing or transfer.",
    advice="To go on, leave those places out, or withdraw a known page that is this very one.",
)
WITH_ENROLLED = NoteKind(
    "coincides_with_enrolled",
    lambda writers, pages: f"It lies on {counted(pages, 'known page')} of {listed(writers)}.",
)
WITH_THIS_SAMPLE = NoteKind("coincides_with_sample", "The questioned writing coincides with it.")
WITH_COLLECTION = NoteKind(
    "coincides_with_collection",
    "The questioned writing coincides with a page in the collection.",
    advice="Search the collection to see which.",
)
PAGES_COINCIDE = NoteKind(
    "pages_coincide",
    f"Too alike: about {{percent}}% of {{one}} coincides with {{other}} {_HOW}. That connects the "
    "pages, but either may have been made from the other, so neither is linked by its hand.",
)
SET_ASIDE = NoteKind(
    "set_aside_as_too_alike",
    "Writing that coincides with other writing may have been made from it by anybody.",
)
