"""Whether a suspect's exemplars are enough, and what to ask for where they are not."""

from writerid_gui.notes.note import NoteKind
from writerid_gui.phrases import counted, listed


def _amount(pages: int, letters: int, requested: int, collected: int) -> str:
    kinds = {"requested": requested, "collected": collected}
    known = [f"{count} {kind}" for kind, count in kinds.items() if count]
    about = f"About {counted(letters, 'letter')} on {counted(pages, 'page')}"
    return f"{about} ({', '.join(known)})." if known else f"{about}."


def _span(days: int) -> str:
    if days < 60:
        return counted(days, "day")
    return f"{days / 30.44:.0f} months" if days < 730 else f"{days / 365.25:.0f} years"


def _nearest(items: list[str], days: int) -> str:
    if not days:
        return f"An exemplar is of the same period as {listed(items)}."
    return f"The exemplar nearest in date to {listed(items)} is at least {_span(days)} from it."


def _missing(characters: list[str], typed: bool) -> str:
    if typed:
        return f"The exemplars have no {', '.join(characters)}."
    return f"Not found standing apart in the exemplars: {', '.join(characters)}."


NO_EXEMPLARS = NoteKind("no_exemplars", "There is no exemplar with writing that can be read.")
AMOUNT = NoteKind("exemplar_amount", _amount)
UNREAD = NoteKind("exemplars_unread", lambda ids: f"No writing could be read on {listed(ids)}.")
TOO_FEW = NoteKind(
    "too_few_exemplars",
    "It takes about {pages} pages and {letters} letters to show how a hand varies.",
)
ASK_FOR_MORE = NoteKind("ask_for_more", "More of their writing: four to six pages in all.")

LIKE_IN_KIND = NoteKind(
    "like_in_kind", "Nothing shows the exemplars to be in another style or script than the items."
)
UNLIKE_IN_KIND = NoteKind(
    "unlike_in_kind",
    lambda items: f"No exemplar seems to be in the style and script of {listed(items)}.",
)
SOME_UNLIKE_IN_KIND = NoteKind(
    "some_unlike_in_kind",
    lambda ids: f"In another style or script than every item, and so of little use: {listed(ids)}.",
)
ASK_FOR_KIND = NoteKind(
    "ask_for_kind",
    lambda items, traits: (
        f"Writing in the same style and script as {listed(items)}"
        + (f" ({', '.join(traits)})." if traits else ".")
    ),
)

NEAREST_IN_DATE = NoteKind("nearest_in_date", _nearest)
UNDATED = NoteKind(
    "undated",
    lambda ids: f"No date is recorded for {listed(ids)}.",
    advice="Record dates under Exhibits.",
)
DATE_NOT_UNDERSTOOD = NoteKind(
    "date_not_understood",
    lambda ids: f"The date of {listed(ids)} needs a four-digit year, and a range both ends.",
)
ASK_FOR_PERIOD = NoteKind(
    "ask_for_period",
    lambda dates: f"Everyday writing from as near as possible to {listed(dates)}.",
)
ASK_FOR_DATES = NoteKind(
    "ask_for_dates", lambda ids: f"The date of writing, even roughly, of {listed(ids)}."
)

CHARACTERS_MISSING = NoteKind("characters_missing", _missing)
CHARACTERS_PRESENT = NoteKind(
    "characters_present", "Every questioned letter and numeral is in the exemplars."
)
WORDS_TYPED = NoteKind(
    "words_typed", "By their typed texts, the exemplars lack {missing} of {words} questioned words."
)
_TYPE_THEM = "For an exact list, type in what the items and the exemplars say."
WORDS_BY_SHAPE = NoteKind(
    "words_by_shape",
    "A rough search by shape found nothing like {missing} of {words} questioned words.",
    advice=_TYPE_THEM,
)
FORMS_NOT_SOUGHT = NoteKind(
    "forms_not_sought", "The words were not sought by their shapes.", advice=_TYPE_THEM
)
ASK_FOR_WORDING = NoteKind(
    "ask_for_wording",
    lambda characters: (
        "The questioned wording, written to dictation several times"
        + (f". It must take in these characters: {', '.join(characters)}." if characters else ".")
    ),
)

NOT_SORTED = NoteKind(
    "acquisition_unknown",
    lambda ids: (
        f"It is not recorded whether {listed(ids)} {'were' if ids[1:] else 'was'} "
        "requested or collected."
    ),
    advice="Record that under Exhibits.",
)
ONLY_REQUESTED = NoteKind(
    "only_requested", "All of it was requested, so a disguise would not show."
)
ONLY_COLLECTED = NoteKind(
    "only_collected", "All of it was collected, so nobody saw it being written."
)
REQUESTED_AGREES = NoteKind("requested_agrees", "The requested writing is like the collected.")
REQUESTED_UNCLEAR = NoteKind(
    "requested_unclear",
    "The software cannot tell whether the requested writing is like the collected.",
)
REQUESTED_DIFFERS = NoteKind(
    "requested_differs", "The requested writing is unlike the collected in its shapes."
)
HABIT_DIFFERS = NoteKind(
    "habit_differs", "{habit} is {requested} when requested, and {collected} when collected."
)
WHY_IT_MAY_DIFFER = NoteKind(
    "why_it_may_differ",
    "Disguise can do that. So can nerves, another style, the years, or a page by somebody else.",
)
ASK_FOR_COLLECTED = NoteKind(
    "ask_for_collected",
    "Everyday writing that was not made for this inquiry, such as letters, diaries and forms, "
    "each with how it is known to be theirs.",
)
ASK_FOR_REQUESTED = NoteKind(
    "ask_for_requested", "Writing taken to dictation before a witness, a sheet at a time."
)
