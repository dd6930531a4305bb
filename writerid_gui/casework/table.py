"""Every questioned item against every suspect, with the finding and the conclusion."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from writerid_gui.casework.case import Case
from writerid_gui.casework.examine_first import HELD, held_back
from writerid_gui.casework.history import ComparisonRun, Run, SearchRun
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.outcomes import (
    ratio_of,
    strength_of,
    who_stands_out,
)
from writerid_gui.casework.pages import Item, Suspect
from writerid_gui.casework.study import is_withdrawn
from writerid_gui.casework.topics import WRITER, asked, main_topic
from writerid_gui.evidence.verbal_scale import points_either_way
from writerid_gui.notes import Note
from writerid_gui.notes.findings import SUPPORT
from writerid_gui.notes.warnings import ANOTHER_STANDS_OUT, OF_KNOWN, WHY_UNCHECKED
from writerid_gui.phrases import listed

WITHDRAWN = "Withdrawn method"
FULL_BAR = 8.0
"""The least score that fills a bar, so that the best of a poor list does not look strong."""


@dataclass(frozen=True)
class Cell:
    item: Item
    suspect: Suspect
    run: ComparisonRun | None
    opinion: Opinion
    held: bool = False
    """Whether its score waits for the examiner's view."""
    studied: str = ""
    """What a study found, where the item is examined as something other than running writing."""

    @property
    def finding(self) -> str:
        if self.run is None:
            return self.studied or (HELD if self.held else "Not compared")
        return WITHDRAWN if is_withdrawn(self.run.result.basis) else strength_of(self.run.result)

    @property
    def ratio(self) -> str:
        """Empty where there is none to rely on."""
        stands = self.run and not is_withdrawn(self.run.result.basis)
        return ratio_of(self.run.result) if self.run and stands else ""

    @property
    def in_words(self) -> str:
        return self.finding + (self.ratio and f" (LR {self.ratio})")

    @property
    def brief(self) -> tuple[str, str]:
        """For a narrow place: which way it points, and then how strongly or why not."""
        strength = self.run.result.strength if self.run and self.leaning else None
        if strength and strength.kind is SUPPORT:
            writer = "the same writer" if self.leaning > 0 else "a different writer"
            return (
                f"Supports {writer}",
                f"{strength.values['degree'].capitalize()}, LR {self.ratio}",
            )
        why = self.run.result.withheld if self.run else ""
        return self.finding, f"LR {self.ratio}" if self.ratio else why

    @property
    def leaning(self) -> int:
        """1 for the same writer, -1 for a different one, and 0 for neither."""
        log10_lr = self.run.result.log10_lr if self.run and self.ratio else None
        if log10_lr is None or not points_either_way(log10_lr):
            return 0
        return 1 if log10_lr > 0 else -1


@dataclass(frozen=True)
class ItemRow:
    item: Item
    search: SearchRun | None
    cells: tuple[Cell, ...]
    held: bool = False
    """Whether its search waits for the examiner's view."""

    @property
    def search_finding(self) -> str:
        if self.search is None:
            return HELD if self.held else "Not searched"
        if self.item.in_line_up:
            return "Hidden by the line-up"
        result = self.search.result
        return WITHDRAWN if is_withdrawn(result.basis) else who_stands_out(result)


@dataclass(frozen=True)
class Caution:
    """A warning, with the exemplar that it concerns if it does not concern the item."""

    note: Note
    exemplar_id: str = ""

    def __str__(self) -> str:
        return f"{self.exemplar_id}: {self.note}" if self.exemplar_id else self.note


def case_table(case: Case) -> tuple[ItemRow, ...]:
    """A row for each item, with a cell for each suspect, as far as they have been filled."""
    return tuple(_rows(case, case.items))


def row_of(case: Case, item: Item) -> ItemRow:
    """One item's row of the table."""
    return next(_rows(case, [item]))


def _rows(case: Case, items: Iterable[Item]) -> Iterator[ItemRow]:
    waiting, topics = held_back(case), asked(case)
    for item in items:
        runs, held = case.current_comparisons(item.id), waiting.get(item.id, ())
        topic = main_topic(topics[item.id]).name
        cells = (
            Cell(
                item,
                one,
                runs.get(one.id),
                case.opinion(item.id, one.id, topic),
                one.id in held,
                _studied(case, item, one, topic),
            )
            for one in case.suspects
        )
        yield ItemRow(item, case.current_search(item.id), tuple(cells), "" in held)


def _studied(case: Case, item: Item, suspect: Suspect, topic: str) -> str:
    for study in case.current_studies() if topic != WRITER else ():
        pages = study.questioned_pages(), study.known_pages()
        if study.topic == topic and pages == ((item.source,), suspect.samples):
            return WITHDRAWN if study.is_withdrawn() else study.summary(case).outcome
    return ""


def withdrawn_runs(case: Case) -> list[Run]:
    """The current results of an earlier method, which a report must run again."""
    return [run for run in case.current_runs() if is_withdrawn(run.result.basis)]


def standing_runs(case: Case) -> list[Run]:
    """The current results of today's method."""
    return [run for run in case.current_runs() if not is_withdrawn(run.result.basis)]


def misfiling(case: Case, suspect: Suspect) -> str:
    """The warning about exemplars that do not belong; empty if there are none."""
    odd = [exemplar.id for exemplar in case.odd_exemplars(suspect)]
    if len(odd) == len(suspect.exemplars) > 0:
        return f"The exemplars of {suspect.name} may not be by one writer, or in one script."
    rest = f"as the other exemplars of {suspect.name}, or may be in another script."
    return f"{' and '.join(odd)} may not be by the same writer {rest}" if odd else ""


def not_checked(case: Case, suspect: Suspect) -> str:
    """The warning about exemplars that the check could not judge; empty if there are none."""
    if not (ids := [exemplar.id for exemplar in case.unchecked_exemplars(suspect)]):
        return ""
    what = f"{listed(ids)} could not be checked against the other exemplars of {suspect.name}"
    if len(ids) == len(suspect.exemplars):
        what = f"The exemplars of {suspect.name} could not be checked against one another"
    return f"{what}: {WHY_UNCHECKED}."


def exemplars_agree(case: Case, suspect: Suspect) -> bool:
    """Whether every one of them was checked against the rest, and passed."""
    check = case.current_check(suspect)
    return check is not None and not (check.odd or check.unchecked)


def cautions(case: Case, run: Run) -> list[Caution]:
    """The warnings that the examiner has still to weigh."""
    notes = [note for note in run.result.warnings if not note.kind.routine]
    if isinstance(run, SearchRun):
        return list(map(Caution, notes))
    if case.current_search(run.item_id) and (run.result.log10_lr or 0) <= 0:
        # The search has shown who, and it is no rival.
        notes = [note for note in notes if note.kind is not ANOTHER_STANDS_OUT]
    return [
        Caution(note.values["note"], run.suspect.exemplars[note.values["number"] - 1].id)
        if note.kind is OF_KNOWN
        else Caution(note)
        for note in notes
    ]


def table_rows(table: tuple[ItemRow, ...]) -> Iterator[tuple[object, ...]]:
    """For a spreadsheet: headings, then a line for each search and for each item and suspect."""
    yield "item", "suspect", "name", "finding", "likelihood_ratio", "log10_lr", "conclusion"
    for row in table:
        if row.search:
            yield row.item.id, "search", "", row.search_finding, "", None, ""
        for cell in row.cells:
            log10_lr = cell.run.result.log10_lr if cell.run and cell.ratio else None
            who = row.item.id, cell.suspect.id, cell.suspect.label
            yield *who, cell.finding, cell.ratio, log10_lr, cell.opinion.conclusion
