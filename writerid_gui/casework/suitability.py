"""Are a suspect's exemplars enough? Nothing here rests on a score against the items."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Literal

from writerid_gui.casework.case import Case
from writerid_gui.casework.dates import period_of
from writerid_gui.casework.pages import CasePage, Exemplar, Suspect
from writerid_gui.casework.transcripts import characters_of, in_order, words_of
from writerid_gui.explain.cutting import Form
from writerid_gui.notes import Note, together
from writerid_gui.notes import suitability as say

Standing = Literal["met", "lacking", "unknown"]
ASPECTS = AMOUNT, KIND, DATES, FORMS, ACQUISITION = (
    "Amount",
    "Style and script",
    "Dates",
    "Forms",
    "Requested and collected",
)
ENOUGH_PAGES, ENOUGH_LETTERS = 3, 400
CONTEMPORARY_DAYS = 3 * 366
MOST_WORDS_MISSING = 1 / 3
"""The share of the questioned words that may lack a counterpart."""
TELLING_RATIO = 1.0
"""The log10 ratio from which requested writing is called like the collected, or unlike it."""


@dataclass(frozen=True)
class PageSurvey:
    letters: int
    characters: str
    """The digits and capitals that were read on it."""
    on_dictation_sheet: bool


@dataclass(frozen=True)
class ExemplarSurvey:
    """What the ink shows of the items and of one suspect's exemplars."""

    pages: Mapping[CasePage, PageSurvey]
    """Those that have writing."""
    comparable: Set[tuple[CasePage, CasePage]]
    """The items' pages and the exemplars' that may be of one style and script."""
    words_sought: int
    words_not_found: tuple[tuple[CasePage, Form], ...]
    requested_log10_lr: float | None
    """Of the requested writing against the collected."""
    habits: tuple[Note, ...]
    """The measurements in which those two differ."""


@dataclass(frozen=True)
class ExemplarFinding:
    aspect: str
    standing: Standing
    note: Note
    wanted: tuple[Note, ...] = ()
    """What to ask for."""


@dataclass(frozen=True)
class Suitability:
    suspect_id: str
    findings: tuple[ExemplarFinding, ...]
    missing_characters: tuple[str, ...] = ()
    missing_words: tuple[str, ...] = ()
    """Known only where every page's text is typed."""

    @property
    def wanted(self) -> tuple[Note, ...]:
        return tuple(dict.fromkeys(note for one in self.findings for note in one.wanted))


def assess(case: Case, suspect: Suspect, survey: ExemplarSurvey) -> Suitability:
    """The findings on amount, style and script, dates, forms, and requested against collected."""
    pages = {(one.page.sha256, one.page.page): one for one in suspect.exemplars}
    read = [one for one in pages.values() if one.page in survey.pages]
    if not read:
        wanted = say.ASK_FOR_COLLECTED(), say.ASK_FOR_REQUESTED()
        return Suitability(
            suspect.id, (ExemplarFinding(AMOUNT, "lacking", say.NO_EXEMPLARS(), wanted),)
        )
    characters, words = _missing_characters(case, read, survey), _missing_words(case, read)
    findings = (
        _amount(suspect, read, survey),
        _kind(case, read, survey),
        _dates(case, read),
        _forms(case, read, characters, words, survey),
        _requested_and_collected(read, survey),
    )
    return Suitability(suspect.id, findings, characters, words)


def acquisition_of(exemplar: Exemplar, page: PageSurvey) -> str:
    """As recorded, or "requested" for a dictation sheet; otherwise empty."""
    return exemplar.acquisition.casefold() or ("requested" if page.on_dictation_sheet else "")


def is_all_typed(case: Case, exemplars: Sequence[Exemplar]) -> bool:
    """Whether the text of every item and exemplar is known. A passage has its page's."""
    typed = {item.id for item in case.items if item.transcript.strip()}
    return all(typed & {item.id, item.passage_of} for item in case.items) and all(
        one.transcript.strip() for one in exemplars
    )


def _amount(suspect: Suspect, read: list[Exemplar], survey: ExemplarSurvey) -> ExemplarFinding:
    letters = sum(survey.pages[one.page].letters for one in read)
    ways = [acquisition_of(one, survey.pages[one.page]) for one in read]
    notes = [
        say.AMOUNT(
            pages=len(read),
            letters=round(letters, -1) if letters > 50 else letters,
            requested=ways.count("requested"),
            collected=ways.count("collected"),
        )
    ]
    if unread := tuple(one.id for one in suspect.exemplars if one.page not in survey.pages):
        notes.append(say.UNREAD(ids=unread))
    if len(read) >= ENOUGH_PAGES and letters >= ENOUGH_LETTERS:
        return ExemplarFinding(AMOUNT, "met", together(*notes))
    notes.append(say.TOO_FEW(pages=ENOUGH_PAGES, letters=ENOUGH_LETTERS))
    return ExemplarFinding(AMOUNT, "lacking", together(*notes), (say.ASK_FOR_MORE(),))


def _kind(case: Case, read: list[Exemplar], survey: ExemplarSurvey) -> ExemplarFinding:
    items = [one for one in case.items if one.source in survey.pages]
    if not items:
        return ExemplarFinding(KIND, "unknown", say.UNREAD(ids=("any questioned item",)))
    served, serving = ({pair[side] for pair in survey.comparable} for side in (0, 1))
    if alone := [item for item in items if item.source not in served]:
        ids = tuple(item.id for item in alone)
        traits = (word for one in alone for word in vars(one.source.traits).values() if word)
        wanted = say.ASK_FOR_KIND(items=ids, traits=tuple(dict.fromkeys(traits)))
        return ExemplarFinding(KIND, "lacking", say.UNLIKE_IN_KIND(items=ids), (wanted,))
    idle = tuple(one.id for one in read if one.page not in serving)
    note = say.SOME_UNLIKE_IN_KIND(ids=idle) if idle else say.LIKE_IN_KIND()
    return ExemplarFinding(KIND, "met", note)


def _dates(case: Case, read: list[Exemplar]) -> ExemplarFinding:
    on_page = {item.id: item.date.strip() for item in case.items}
    items = {
        one.id: on_page[one.id]
        for one in case.items
        if on_page[one.id] or one.passage_of not in on_page
    }
    typed = items | {one.id: one.date.strip() for one in read}
    periods = {page_id: period for page_id, text in typed.items() if (period := period_of(text))}
    known = [periods[one.id] for one in read if one.id in periods]
    by_gap: dict[int, list[str]] = defaultdict(list)
    for item_id in items:
        if known and item_id in periods:
            by_gap[min(map(periods[item_id].days_from, known))].append(item_id)
    notes = [say.NEAREST_IN_DATE(items=tuple(ids), days=days) for days, ids in by_gap.items()]
    far = [items[one] for days, ids in by_gap.items() if days > CONTEMPORARY_DAYS for one in ids]
    wanted = [say.ASK_FOR_PERIOD(dates=tuple(dict.fromkeys(far)))] if far else []
    if unclear := tuple(one for one, text in typed.items() if text and one not in periods):
        notes.append(say.DATE_NOT_UNDERSTOOD(ids=unclear))
    if undated := tuple(one for one, text in typed.items() if not text):
        notes.append(say.UNDATED(ids=undated))
        wanted.append(say.ASK_FOR_DATES(ids=undated))
    settled = bool(known) and items.keys() <= periods.keys()
    standing: Standing = "lacking" if far else "met" if settled else "unknown"
    return ExemplarFinding(DATES, standing, together(*notes), tuple(wanted))


def _missing_characters(
    case: Case, read: list[Exemplar], survey: ExemplarSurvey
) -> tuple[str, ...]:
    """A page has those that are typed, or else the digits and capitals that were read."""

    def on(page: CasePage, transcript: str) -> set[str]:
        surveyed = survey.pages.get(page)
        return characters_of(transcript) or set(surveyed.characters if surveyed else "")

    typed = {item.id for item in case.items if item.transcript.strip()}
    items = [item for item in case.items if item.transcript or item.passage_of not in typed]
    missing = set[str]().union(*(on(item.source, item.transcript) for item in items))
    missing -= set[str]().union(*(on(one.page, one.transcript) for one in read))
    if not all(one.transcript.strip() for one in read):
        missing = {one for one in missing if one.isascii() and not one.islower()}
    return tuple(in_order(missing))


def _missing_words(case: Case, read: list[Exemplar]) -> tuple[str, ...]:
    if not is_all_typed(case, read):
        return ()
    known = {word for one in read for word in words_of(one.transcript)}
    return tuple(word for word in _questioned_words(case) if word not in known)


def _questioned_words(case: Case) -> list[str]:
    return list(dict.fromkeys(word for item in case.items for word in words_of(item.transcript)))


def _forms(
    case: Case,
    read: list[Exemplar],
    characters: tuple[str, ...],
    words: tuple[str, ...],
    survey: ExemplarSurvey,
) -> ExemplarFinding:
    if typed := is_all_typed(case, read):
        sought, missing, kind = len(_questioned_words(case)), len(words), say.WORDS_TYPED
    else:
        sought, missing, kind = survey.words_sought, len(survey.words_not_found), say.WORDS_BY_SHAPE
    notes = [kind(missing=missing, words=sought) if sought else say.FORMS_NOT_SOUGHT()]
    if characters:
        notes.insert(0, say.CHARACTERS_MISSING(characters=characters, typed=typed))
    elif typed:
        notes.append(say.CHARACTERS_PRESENT())
    if characters or missing > MOST_WORDS_MISSING * sought:
        wanted = say.ASK_FOR_WORDING(characters=characters)
        return ExemplarFinding(FORMS, "lacking", together(*notes), (wanted,))
    return ExemplarFinding(FORMS, "met" if typed else "unknown", together(*notes))


def _requested_and_collected(read: list[Exemplar], survey: ExemplarSurvey) -> ExemplarFinding:
    ways = {one.id: acquisition_of(one, survey.pages[one.page]) for one in read}
    if not {"requested", "collected"} <= set(ways.values()):
        if unsorted := tuple(
            one for one, way in ways.items() if way not in ("requested", "collected")
        ):
            return ExemplarFinding(ACQUISITION, "unknown", say.NOT_SORTED(ids=unsorted))
        if "requested" in ways.values():
            return ExemplarFinding(
                ACQUISITION, "lacking", say.ONLY_REQUESTED(), (say.ASK_FOR_COLLECTED(),)
            )
        return ExemplarFinding(
            ACQUISITION, "lacking", say.ONLY_COLLECTED(), (say.ASK_FOR_REQUESTED(),)
        )
    log10_lr = survey.requested_log10_lr or 0
    shapes = [say.REQUESTED_DIFFERS()] if log10_lr <= -TELLING_RATIO else []
    if differences := [*shapes, *survey.habits]:
        note = together(*differences, say.WHY_IT_MAY_DIFFER())
        return ExemplarFinding(ACQUISITION, "lacking", note, (say.ASK_FOR_COLLECTED(),))
    if log10_lr >= TELLING_RATIO:
        return ExemplarFinding(ACQUISITION, "met", say.REQUESTED_AGREES())
    return ExemplarFinding(ACQUISITION, "unknown", say.REQUESTED_UNCLEAR())
