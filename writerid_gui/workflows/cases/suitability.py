"""Survey the items and a suspect's exemplars, for `casework.suitability` to assess."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import numpy as np

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import is_held
from writerid_gui.casework.pages import CasePage, Suspect
from writerid_gui.casework.suitability import (
    ExemplarSurvey,
    PageSurvey,
    Suitability,
    acquisition_of,
    assess,
    is_all_typed,
)
from writerid_gui.engine.profiles import ProfiledPages
from writerid_gui.engine.samples import Sample, joined
from writerid_gui.engine.weighing import OTHER_KIND
from writerid_gui.errors import CancelledError, NoHandwritingError, WriterIdError
from writerid_gui.evidence.traits import recorded_difference
from writerid_gui.explain.cutting import Form
from writerid_gui.explain.finding.characters import characters
from writerid_gui.explain.finding.recurring import SHORTEST_WORD
from writerid_gui.explain.finding.search import SearchablePages
from writerid_gui.explain.finding.searchable import Searchable, Span, searchable
from writerid_gui.explain.measuring import measure
from writerid_gui.explain.quantities import compared
from writerid_gui.ink.dictation_sheet import SHEET_STEP
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.matching.kinds import kind_gaps
from writerid_gui.notes import Note
from writerid_gui.notes.suitability import HABIT_DIFFERS
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.compare import compare

MOST_WORDS_SOUGHT = 150
ANY_LIKENESS = 0.3
"""Five words in six keep this likeness even in another hand."""
HABITS = ("slant", "height", "width")
"""What a writer most readily changes."""
HABIT_GAP = 0.3
"""As a share of the range that holds nine in ten writers."""


def assess_exemplars(
    collection: Collection | None, case_file: CaseFile, case: Case, *, job: Job | None = None
) -> list[Suitability]:
    """For each suspect, whether their exemplars are enough for the case's items."""
    reader, job = CaseReader(case_file, collection), job or Job()
    return [assess(case, one, survey(reader, case, one, job)) for one in case.suspects]


def survey_key(case: Case, suspect: Suspect) -> object:
    """All that a survey depends on."""
    exemplars = tuple((one.page, one.acquisition) for one in suspect.exemplars)
    return tuple(item.source for item in case.items), exemplars, _seeks_words(case, suspect)


def survey(
    reader: CaseReader, case: Case, suspect: Suspect, job: Job, *, forms: bool = True
) -> ExemplarSurvey:
    """What the ink shows of the items and these exemplars. Seeking their `forms` is most of it."""
    read = _read(reader, [*(item.source for item in case.items), *suspect.samples], forms, job)
    samples = {page: sample for page, (sample, _) in read.items()}
    pages = {page: surveyed for page, (_, surveyed) in read.items()}
    items = {item.source: samples[item.source] for item in case.items if item.source in samples}
    known = {page: samples[page] for page in suspect.samples if page in samples}
    sought, not_found = 0, list[tuple[CasePage, Form]]()
    if forms and items and known and _seeks_words(case, suspect):
        sought, not_found = words_not_found(items, list(known.values()), job)
    requested, collected = (
        [
            known[one.page]
            for one in suspect.exemplars
            if one.page in known and acquisition_of(one, pages[one.page]) == way
        ]
        for way in ("requested", "collected")
    )
    both = requested and collected
    return ExemplarSurvey(
        pages,
        {(a, b) for a in items for b in known if are_of_a_kind(items[a], known[b])},
        sought,
        tuple(not_found),
        requested_against_collected(requested, collected, job) if both else None,
        tuple(differing_habits(requested, collected)) if both else (),
    )


def differing_habits(requested: Sequence[Sample], collected: Sequence[Sample]) -> Iterator[Note]:
    """A note for each habit whose usual value in either lies outside the other's whole range."""
    hands = {
        name: [(measure(one.handwriting), one.handwriting.preparation.dpi) for one in samples]
        for name, samples in (("requested", requested), ("collected", collected))
    }
    for habit in compared(hands):
        (one, other), quantity = habit.hands, habit.quantity
        if quantity.key in HABITS and one and other:
            least = HABIT_GAP * (habit.population.high - habit.population.low)
            within = other.low <= one.typical <= other.high or one.low <= other.typical <= one.high
            if abs(one.typical - other.typical) >= least and not within:
                values = quantity.text(one.typical), quantity.text(other.typical)
                yield HABIT_DIFFERS(habit=quantity.name, requested=values[0], collected=values[1])


def _seeks_words(case: Case, suspect: Suspect) -> bool:
    """Their own writer's words are found more readily, which would hint at a score that is held."""
    held = any(is_held(case, item.id, suspect.id) for item in case.items)
    return not (held or is_all_typed(case, suspect.exemplars))


def _read(
    reader: CaseReader, pages: list[CasePage], forms: bool, job: Job
) -> dict[CasePage, tuple[Sample, PageSurvey]]:
    def read(page: CasePage) -> tuple[Sample, PageSurvey] | None:
        job.step("Assessing the exemplars")
        with suppress(NoHandwritingError):
            sample = reader.sample(page)
            sample.described()  # here, where all the cores are at work
            return sample, _page_survey(sample, forms)
        return None

    return {page: one for page, one in zip(pages, in_parallel(read, pages), strict=True) if one}


def _page_survey(sample: Sample, forms: bool) -> PageSurvey:
    handwriting = sample.handwriting
    read = sample.once("characters", lambda: characters(handwriting)) if forms else []
    on_sheet = any(step.name == SHEET_STEP for step in handwriting.preparation.steps)
    return PageSurvey(round(sample.letters), "".join(sorted({one.name for one in read})), on_sheet)


def are_of_a_kind(questioned: Sample, known: Sample) -> bool:
    """Whether the two may be of one style and script, by the ink and by what is recorded."""
    letters = np.array([questioned.letters, known.letters])
    shapes = np.vstack([ProfiledPages.of(one).shapes(np.arange(1)) for one in (questioned, known)])
    mine, theirs = known.model.kinds.places(shapes, letters)
    recorded = recorded_difference(questioned.traits, [known.traits])
    return not recorded and bool(kind_gaps(mine, letters[0], theirs, letters[1]) < OTHER_KIND)


def words_not_found(
    items: Mapping[CasePage, Sample], known: Sequence[Sample], job: Job
) -> tuple[int, list[tuple[CasePage, Form]]]:
    """How many questioned words were sought, and those like nothing in the exemplars."""

    def words_of(sample: Sample) -> Searchable:
        job.step("Looking for the questioned words")
        return sample.once("words", lambda: searchable(sample.handwriting, sample.page.pixels))

    def form_of(sample: Sample, word: Span) -> Form:
        """Kept, since the next suspect may lack the same word."""
        return sample.once(("form", word.start), lambda: word.form)

    def searchable_pages(samples: Sequence[Sample]) -> SearchablePages:
        return SearchablePages(list(in_parallel(words_of, samples)))

    home, exemplars = searchable_pages(list(items.values())), searchable_pages(known)
    words = [
        (page, word)
        for page, own in zip(items, home.pages, strict=True)
        for word in own.words()
        if len(word) >= SHORTEST_WORD
    ]
    words, not_found = words[:: len(words) // MOST_WORDS_SOUGHT + 1], []
    for done, (page, word) in enumerate(words):
        job.step("Looking for the questioned words", done, len(words))
        if not any(one.likeness >= ANY_LIKENESS for one in exemplars.find(word, 1, expand=False)):
            not_found.append((page, form_of(items[page], word)))
    return len(words), not_found


def requested_against_collected(
    requested: list[Sample], collected: list[Sample], job: Job
) -> float | None:
    """The log10 ratio that both are by one writer; None if there is none."""
    try:
        return compare(None, joined(requested), collected, job=job).log10_lr
    except CancelledError:
        raise
    except WriterIdError:  # as for one page filed as both
        return None
