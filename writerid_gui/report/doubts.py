"""The labels of a collection that were in doubt, and uncorrected, when it gave a case's results."""

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import SearchRun
from writerid_gui.casework.table import standing_runs
from writerid_gui.evidence.headline import unchecked_pages
from writerid_gui.phrases import counted, listed
from writerid_gui.report.material import LabelCheck

_NOT_CHECKED = (
    "The collection could not be searched for mislabelled pages or writers enrolled twice."
)


def doubts_in_brief(case: Case, labels: LabelCheck) -> str:
    """The doubtful labels counted, with no name but those that the report relies on."""
    checked = labels.validation
    # Each page's id, and each pair, with the names that it puts in doubt.
    pages: dict[int, tuple[str, ...]] = {page.id: (page.writer,) for page in labels.strays}
    pairs = []
    if checked:
        pages |= {page.page_id: (page.writer, page.resembles) for page in checked.doubtful_pages}
        pairs = [(pair.writer, pair.other) for pair in checked.doubtful_pairs]
    said = []
    if pages or pairs:
        found = [f"{counted(len(pages), 'page')} that looked mislabelled"] if pages else []
        if pairs:
            found.append(f"{counted(len(pairs), 'pair')} of names that looked like one writer’s")
        doubted = {name for names in (*pages.values(), *pairs) for name in names}
        said += [
            f"When it gave these results, the collection held, uncorrected, {listed(found)}.",
            _concerning(doubted, _relied_on(case)),
        ]
    elif checked:
        said.append(
            f"Of {counted(checked.queries, 'page')} that were checked in the collection, none "
            "looked mislabelled, and no writer looked enrolled twice."
        )
    said.append(unchecked_pages(checked) if checked else _NOT_CHECKED)
    return " ".join(filter(None, said))


def _concerning(doubted: set[str], names: list[str]) -> str:
    if concerned := [name for name in names if name in doubted]:
        return f"Caution: this concerns {listed(concerned)}."
    return f"This does not concern {listed(names, 'or')}." if names else ""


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
