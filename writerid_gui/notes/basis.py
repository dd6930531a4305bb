"""What a ratio rests on, and whether a collection's error rates apply to a page."""

from writerid_gui.notes.note import NoteKind

_LIMITED = (
    "Poor ink counts as less writing. A ratio is held down to what a look-alike could not reach, "
    "and capped at what the calibration can support."
)
_SHIPPED = "the shipped calibration, from {writers:,} writers in public data sets"


def _represented(percent_more_unusual: int) -> str:
    place = f"{percent_more_unusual}% of its own pages are more unusual"
    if percent_more_unusual < 5:
        place = "it is about as unusual as the most unusual of its own pages"
    return f"The collection represents this page: {place}. Its error rates apply."


OWN_POPULATION = NoteKind("own_population", "the {writers:,} writers enrolled in this collection")
BUILT_IN_POPULATION = NoteKind(
    "built_in_population",
    "the built-in reference: 168 adults in the United States who each copied an English text "
    "(the CSAFE Handwriting Database). It was not chosen for this case, so the ratios allow for "
    "another writer who shares the questioned page's script, schooling or blemishes",
)

OWN_CALIBRATION = NoteKind(
    "own_calibration",
    "Likelihood ratios are calibrated on this collection, from the pages of {writers:,} writers "
    "with two documents and short excerpts of them. " + _LIMITED,
)
SHIPPED_CALIBRATION = NoteKind(
    "shipped_calibration",
    "Fewer than {fewest} writers here have two documents, so likelihood ratios use "
    f"{_SHIPPED}. {_LIMITED}",
)
BUILT_IN_CALIBRATION = NoteKind(
    "built_in_calibration",
    f"Likelihood ratios use the built-in reference and {_SHIPPED}. Support needs a likeness "
    "beyond a look-alike's, all over the page, and is capped at what those data can bear.",
)
CALIBRATION_ACROSS = NoteKind(
    "calibration_across",
    "Likelihood ratios across {difference} are calibrated on the {writers:,} writers here who "
    "have pages of both kinds.",
)
SERIES = NoteKind(
    "series",
    "Pages are linked only by a likeness beyond a look-alike's, all over both. A link's ratio is "
    "for the two parts of the group that it joined, with the other pages as the population. A "
    "page that stands alone may still be by one of these writers: it may be short, poor, or in "
    "another script.",
)

REPRESENTED = NoteKind("represented", _represented)
NOT_REPRESENTED = NoteKind(
    "not_represented",
    "The collection does not represent this page: hardly any of its writing is of this kind. Its "
    "error rates do not apply.",
)
NO_OWN_RATES = NoteKind(
    "no_own_rates",
    "This result does not rest on a collection of {fewest} real writers or more, so no error rate "
    "has been measured on writing like this page's.",
)
RATES_FOR_ONE_HAND = NoteKind(
    "rates_for_one_hand",
    "The collection's error rates are for pages in one hand, and do not apply here.",
)
RATES_FOR_WHOLE_PAGES = NoteKind(
    "rates_for_whole_pages",
    "The collection's error rates are for whole pages, and not for so little writing.",
)
