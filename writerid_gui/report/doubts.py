"""The labels of a collection that were in doubt, and uncorrected, when it gave a case's results."""

from collections.abc import Collection

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import SearchRun
from writerid_gui.casework.table import standing_runs
from writerid_gui.evidence.headline import unchecked_pages
from writerid_gui.evidence.validation import Validation
from writerid_gui.phrases import counted, listed


def doubts_in_brief(case: Case, checked: Validation | str) -> str:
    """Counts, with no name but those that the report relies on. A string means no check."""
    if isinstance(checked, str):
        return (
            "The collection could not be checked for mislabelled pages or writers enrolled twice."
        )
    pages, pairs = len(checked.doubtful_pages), len(checked.doubtful_pairs)
    if pages or pairs:
        found = (
            f"The collection held uncorrected doubts when it gave these results: "
            f"{counted(pages, 'page')} that looked mislabelled, and {counted(pairs, 'pair')} of "
            f"names that looked like one writer’s. {_concerning(checked, _relied_on(case))}"
        )
    else:
        found = (
            f"Of {counted(checked.queries, 'page')} that were checked in the collection, none "
            "looked mislabelled, and no writer looked enrolled twice."
        )
    unchecked = unchecked_pages(checked)
    return " ".join(filter(None, (found.strip(), unchecked)))


def _concerning(checked: Validation, names: Collection[str]) -> str:
    doubted = {name for page in checked.doubtful_pages for name in (page.writer, page.resembles)}
    doubted |= {name for pair in checked.doubtful_pairs for name in (pair.writer, pair.other)}
    if concerned := [name for name in names if name in doubted]:
        return f"Caution: these concern {listed(concerned)}."
    return f"None of these concerns {listed(list(names), 'or')}." if names else ""


def _relied_on(case: Case) -> list[str]:
    names = []
    for run in standing_runs(case):
        if isinstance(run, SearchRun):
            named = case.named_writers(run)
            names += [one.writer for one in run.result.candidates if one.writer_id in named]
            names += [
                c.writer for hand in run.result.hands for c in hand.candidates if c.stands_out
            ]
    return list(dict.fromkeys(names))
