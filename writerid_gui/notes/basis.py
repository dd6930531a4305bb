"""What a ratio rests on, and whether a collection's error rates apply to a page."""

from writerid_gui.notes.note import NoteKind

OWN_POPULATION = NoteKind("own_population", "the {writers:,} writers enrolled in this collection")
BUILT_IN_POPULATION = NoteKind(
    "built_in_population",
    "the built-in reference: 168 adults in the United States who each copied an English text "
    "(the CSAFE Handwriting Database), with French wills, Chinese names, fonts and poor copies. "
    "It was not chosen for this case, so the ratios allow for "
    "another writer who shares the questioned page's script, schooling or blemishes",
)

CALIBRATION = NoteKind(
    "calibration",
    "Likelihood ratios come from one model, calibrated on {writers:,} writers in public data sets. "
    "Each is capped at what those data support for that kind and amount of writing, and poor ink "
    "counts as less writing.",
)
SERIES = NoteKind(
    "series",
    "Pages are linked only where each stands out for the other, as in a search. A link's ratio is "
    "for the two parts of the group that it joined, with the other pages as the population. A "
    "page that stands alone may still be by one of these writers: it may be short, poor, or in "
    "another script.",
)

REPRESENTED = NoteKind(
    "represented",
    "The collection holds writing like this page's, so any error rates measured on it apply.",
)
NOT_REPRESENTED = NoteKind(
    "not_represented",
    "The collection does not represent this page: hardly any of its writing is of this kind and "
    "quality. Its error rates do not apply.",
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
