"""Questioned writing beside known: the comparisons that a report illustrates, and pinned pairs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import ComparisonRun, SearchRun
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.outcomes import outcome_of, standing_out
from writerid_gui.casework.pages import CasePage, Item, PinnedPair
from writerid_gui.casework.study import is_withdrawn
from writerid_gui.casework.table import ItemRow, case_table
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Examined
from writerid_gui.explain.explanation import Explanation
from writerid_gui.jobs import in_parallel
from writerid_gui.report.annexes import details
from writerid_gui.report.blocks import Column, Content, Heading, Table, Text, key, note, own_words
from writerid_gui.report.material import Material
from writerid_gui.report.wording import file_and_page

_STANDS_OUT = "This writer stands out in the search, which is a lead and not an identification."
_DOES_NOT = "This writer does not stand out in the search."
_FEW = 4
"""Up to this many comparisons are all illustrated."""


@dataclass(frozen=True)
class _Shown:
    item: Item
    examined: Examined
    writer: str
    known: CasePage
    known_name: str
    explain: Callable[[], Explanation | str]
    finding: str
    """Beside the pictures, lest alike letters be read as more than the result says."""

    @property
    def title(self) -> str:
        return f"{self.item.id} beside {self.writer}"


def pictures(material: Material) -> Content:
    """Each illustrated result's pages, heat map and letterforms."""

    def plate(shown: _Shown) -> Content:
        material.setting_out(shown.title)
        try:
            questioned = material.sample(shown.item.source).as_in(shown.examined)
            known = material.sample(shown.known)
        except WriterIdError as error:
            return [_title(shown.title), note(f"It cannot be shown. {error}")]
        names = shown.item.id, shown.known_name
        title: list[Content] = [_title(shown.title), shown.finding]
        return details.side_by_side(title, names, questioned, known, shown.explain())

    body = list(in_parallel(plate, _illustrated(material)))
    return [key(details.KEY), body] if body else []


def histograms(material: Material) -> Content:
    """Each illustrated result's block histograms."""
    body = []
    for shown in _illustrated(material):
        material.setting_out(shown.title)
        if isinstance(explanation := shown.explain(), Explanation):
            title = _title(f"{shown.item.id} against {shown.known_name}")
            body.append(details.blocks(title, explanation.blocks))
    return [key(details.BLOCKS_KEY), body] if body else []


def pinned(material: Material) -> Content:
    """The pairs of letterforms that the examiner has pinned."""
    return [_pinned(material, item) for item in material.case.items if item.pairs]


def _pinned(material: Material, item: Item) -> Content:
    case, questioned = material.case, _as_examined(material, item)
    rows: list[list[Content]] = []
    for pair in item.pairs:
        owner = case.owner(pair.known)
        ids = [one.id for one in owner.exemplars if one.page.is_page(pair.known)] if owner else []
        origin = "Drawn by the examiner" if pair.drawn_by_examiner else "Proposed by the software"
        source = note(f"{origin}. From {ids[0] if ids else file_and_page(pair.known)}.")
        try:
            known = material.sample(pair.known)
            cuts: list[Content] = [
                *details.cuts(questioned, pair.questioned_box, known, pair.known_box)
            ]
        except WriterIdError:
            cuts = ["", note("not at hand")]
        name = Text(owner.name if owner else _enrolled_writer(case, item, pair), "strong")
        rows.append([*cuts, [name, own_words(pair.note), source]])
    return Table([Column(item.id, 1), Column("Known", 1), Column("Writer and note", 2.4)], rows)


def _enrolled_writer(case: Case, item: Item, pair: PinnedPair) -> str:
    """As the reported search has them, since the page may have been corrected after pinning."""
    run = case.current_search(item.id)
    listed = run.result.candidates if run else ()
    return next((one.writer for one in listed if pair.known.page_id in one.page_ids), pair.writer)


def _as_examined(material: Material, item: Item) -> Sample:
    sample = material.sample(item.source)
    runs = (run for run in material.case.current_runs() if run.item_id == item.id)
    return next((sample.as_in(run.result.questioned) for run in runs), sample)


def _illustrated(material: Material) -> Iterator[_Shown]:
    """Where there are many, those that were concluded on or that support the same writer.

    An opinion that covers several items is illustrated once, by the one with the most writing.
    """
    rows = case_table(material.case)
    passed_over = _lesser_of_joint_opinions(rows)
    few = sum(cell.run is not None for row in rows for cell in row.cells) <= _FEW
    for row in rows:
        compared: set[CasePage] = set()
        for cell in row.cells:
            wanted = cell.opinion.conclusion or cell.leaning > 0
            wanted = few or (wanted and cell.opinion not in passed_over)
            if cell.run and wanted and not is_withdrawn(cell.run.result.basis):
                compared.update(cell.suspect.samples)
                yield _comparison(material, row, cell.suspect.name, cell.run)
        if row.search and not is_withdrawn(row.search.result.basis):
            yield from _candidates(material, row.item, row.search, compared)


def _lesser_of_joint_opinions(rows: Sequence[ItemRow]) -> set[Opinion]:
    letters: dict[str, dict[Opinion, int]] = defaultdict(dict)
    for cell in (cell for row in rows for cell in row.cells):
        if cell.run and cell.opinion.joint_id and cell.opinion.conclusion:
            amount = cell.run.result.questioned.preparation.letters
            letters[cell.opinion.joint_id][cell.opinion] = amount
    return {one for some in letters.values() for one in sorted(some, key=some.__getitem__)[:-1]}


def _comparison(material: Material, row: ItemRow, name: str, run: ComparisonRun) -> _Shown:
    case, letters = material.case, [known.preparation.letters for known in run.result.known]
    suspect = case.suspect(run.suspect.id)
    odd = case.odd_exemplars(suspect)
    fullest = max(range(len(letters)), key=lambda n: (suspect.exemplars[n] not in odd, letters[n]))
    exemplar, explain = (
        suspect.exemplars[fullest],
        partial(material.explain_comparison, run, fullest),
    )
    said = f"The software’s finding: {outcome_of(run.result)}. {run.result.withheld}".strip()
    return _Shown(row.item, run.result.questioned, name, exemplar.page, exemplar.id, explain, said)


def _candidates(
    material: Material, item: Item, run: SearchRun, compared: set[CasePage]
) -> Iterator[_Shown]:
    wanted = {*item.chosen_writer_ids, *(one.writer_id for one in standing_out(run.result))}
    for candidate, page in zip(run.result.candidates, run.first_pages, strict=False):
        if candidate.writer_id in wanted and not any(map(page.is_page, compared)):
            explain = partial(material.explain_candidate, run, candidate)
            name = f"{candidate.writer}, candidate {candidate.rank}"
            said = _STANDS_OUT if candidate.stands_out else _DOES_NOT
            examined = run.result.questioned
            yield _Shown(item, examined, name, page, file_and_page(page), explain, said)


def _title(text: str) -> Heading:
    return Heading(text, 2, numbered=False)
