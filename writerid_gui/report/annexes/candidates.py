"""Each search's candidates. Those whom the case does not rely on are only numbered."""

from writerid_gui.casework.history import SearchRun
from writerid_gui.casework.outcomes import ratio_of, standing_out
from writerid_gui.casework.pages import CasePage
from writerid_gui.casework.table import FULL_BAR, standing_runs
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.wording import standing_out_text
from writerid_gui.report.blocks import (
    Bar,
    Column,
    Content,
    Heading,
    Table,
    Text,
    Together,
    key,
    note,
)
from writerid_gui.report.material import Material
from writerid_gui.report.pictures import Framing, picture
from writerid_gui.report.wording import by_chance, number

_KEY = (
    "A ranked list is a lead for an investigation, and somebody always ranks first. The score, "
    "which orders the list, says how much more alike a writer is than the others searched. "
    "Whether one stands out rests on their likelihood ratio (LR) alone. That is given only for "
    "those who do, since the best of many strangers often gets one above 1; the ratio itself makes "
    "no allowance for the number searched. “Strangers as high” is how many unrelated writers, in "
    "a collection of this size, are expected to get as high a ratio by chance. It is given only "
    "where the ratio is above 1, and the collection holds writing of the item’s kind."
)
_PRIVATE = "Candidates who neither stand out nor were taken up by the examiner are not named."


def lists(material: Material) -> Content:
    """A table of each search's candidates."""
    case = material.case
    runs = [run for run in standing_runs(case) if isinstance(run, SearchRun)]
    tables = [_list(material, run) for run in runs]
    words = _KEY if case.report_choices.full_top_ten else f"{_KEY} {_PRIVATE}"
    return [key(words), tables] if tables else []


def _list(material: Material, run: SearchRun) -> Content:
    material.setting_out(f"the candidates for {run.item_id}")
    case, result = material.case, run.result
    named, standing = case.named_writers(run), standing_out(result)
    scores = [0, *(candidate.score for candidate in result.candidates)]
    low, span = min(scores), max(*scores, FULL_BAR) - min(scores)
    columns = [
        Column("Rank", numeric=True),
        Column("Writer", 2.3),
        Column("Their writing", 3.4),
        Column("Score", numeric=True),
        Column("", 1.4),
        Column("Strangers as high", 2.6, numeric=True),
        Column("LR", 1.8, numeric=True),
    ]
    rows: list[list[Content]] = []
    for place, candidate in enumerate(result.candidates):
        start, end = sorted((-low / span, (candidate.score - low) / span))
        shown = case.report_choices.full_top_ten or candidate.writer_id in named
        name = candidate.writer if shown else f"Candidate {candidate.rank}"
        rows.append(
            [
                str(candidate.rank),
                Text(name, "strong") if candidate in standing else name,
                [few_words(material, page) for page in run.first_pages[place : place + 1] if shown],
                number(candidate.score),
                Bar(start, end, -low / span),
                by_chance(candidate),
                ratio_of(candidate) if candidate in standing else "",
            ]
        )
    title = f"Search with {run.item_id}" + (", the page as a whole" if result.hands else "")
    parts: list[Content] = [
        Heading(title, 2, False),
        _without_empty_columns(columns, rows),
        note(standing_out_text(result.basis.writers)),
    ]
    return Together(parts) if len(rows) <= 10 else parts


def _without_empty_columns(columns: list[Column], rows: list[list[Content]]) -> Table:
    filled = [place for place in range(len(columns)) if any(row[place] for row in rows)]
    return Table([columns[n] for n in filled], [[row[n] for n in filled] for row in rows])


def few_words(material: Material, page: CasePage) -> Content:
    """A picture of a few words from the page."""
    try:
        sample = material.sample(page)
    except WriterIdError:
        return note("not at hand")
    preparation = sample.handwriting.preparation
    view = Framing.of_box(preparation.excerpt, preparation.rotation)
    return picture(sample.page, view, "A few words by this writer", max_height=14)
