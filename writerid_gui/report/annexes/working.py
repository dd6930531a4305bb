"""How each reported ratio was reached, with all that is needed to compute it again."""

from collections.abc import Callable, Iterator

from writerid_gui.casework import hands, series
from writerid_gui.casework.case import Case
from writerid_gui.casework.history import ComparisonRun
from writerid_gui.casework.outcomes import standing_out
from writerid_gui.casework.spans import spanned
from writerid_gui.casework.table import standing_runs
from writerid_gui.engine.model import shipped_model
from writerid_gui.evidence.calibration import (
    A_PARAGRAPH,
    AMOUNTS,
    FIRST_LIKENESS,
    FULLY_EXPLAINED,
    TERM_OF_INPUT,
    Calibration,
    Working,
)
from writerid_gui.evidence.findings import Comparison, SearchResult
from writerid_gui.evidence.working import (
    BOUND,
    HEADINGS,
    HOW_TO_READ,
    RATIO,
    TERMS,
    feature_text,
    working_rows,
)
from writerid_gui.report.annexes.hands import passage_letter
from writerid_gui.report.blocks import (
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
from writerid_gui.report.wording import number

Reported = list[tuple[str, Working]]
"""Each ratio's working, after what it is of."""

_ACROSS = 4
"""Up to this many ratios have a table each. More have a column each, this many to a table."""
_FEATURES = {
    "likeness": "L, likeness",
    "self_likeness": "S, likeness expected of one writer",
    "unfamiliarity": "U, unfamiliarity",
    "known_explained": "K, known, shared with the collection",
    "questioned_explained": "Q, questioned, likewise",
    "difference": "D, difference in kind",
    "amount": "N, legible letters",
    "quality": "P, quality of the poorer ink",
}
_INPUTS = (
    "1",
    "L / sqrt(S)",
    f"min(L, {FIRST_LIKENESS})",
    f"ln(S / {A_PARAGRAPH})",
    f"U × sqrt(S) × max(1 − K / {FULLY_EXPLAINED}, 0)",
    f"min(K / {FULLY_EXPLAINED}, 1)",
    f"min(Q / {FULLY_EXPLAINED}, 1)",
    "D",
)
"""`calibration.inputs` as formulas."""
_KINDS = {
    "usual": "Usual",
    "unfamiliar": "Unfamiliar kind",
    "different": "Differing in kind",
    "poor": "Poor ink",
}
_TO_RECOMPUTE = (
    "The log10 of a ratio is the sum of each weight times its input, held between the lower and "
    "the upper bound."
)
_OF_BOUNDS = (
    "A pair’s bounds lie between these, by its N, U, D and P. The manual’s page on the method "
    "(docs/method.md) gives the rule, and defines each measurement."
)


def workings(material: Material) -> Content:
    """The working of each reported ratio, and the model's weights and bounds."""
    if not (reported := list(_reported(material.case))):
        return []
    # A result that any other model made is withdrawn, and is not reported.
    calibration = shipped_model().calibration
    rows = [[term.title, term.meaning] for term in TERMS.values()]
    meanings = Table([Column("Measurement", 1), Column("Meaning", 2.4)], rows, headed=False)
    few = len(reported) <= _ACROSS
    return [
        key(HOW_TO_READ),
        [_in_full(*one) for one in reported] if few else _side_by_side(reported, _effects),
        Together([_title("What the measurements mean"), meanings]),
        _title("To compute a ratio again"),
        key(_TO_RECOMPUTE),
        _side_by_side(reported, _measurements),
        _weights(calibration),
        Together([_bounds(calibration), note(_OF_BOUNDS)]),
    ]


def _reported(case: Case) -> Iterator[tuple[str, Working]]:
    results: list[tuple[str, SearchResult | Comparison]] = [
        (f"{run.item_id} with {run.suspect.id}", run.result)
        if isinstance(run, ComparisonRun)
        else (run.item_id, run.result)
        for run in standing_runs(case)
    ]
    for group in series.groups(case):
        results += [
            (f"{spanned(group)} as one, with {suspect_id}", run.result)
            for suspect_id, run in series.group_runs(case, group).items()
            if suspect_id  # a group's search is reported without its ratios
        ]
    for item in case.items:
        results += [
            (f"{item.id}, passage {passage_letter(place)}, with the rest", run.result)
            for place, run in enumerate(hands.current_passages(case, item.id))
        ]
    suspected = {suspect.writer_id for suspect in case.suspects}
    compared = [other.working for _, other in results if isinstance(other, Comparison)]
    for what, result in results:
        if isinstance(result, SearchResult):
            for one in standing_out(result):
                # A candidate who became a suspect is shown once, under the suspect's id.
                if one.working and not (one.writer_id in suspected and one.working in compared):
                    yield f"{what} with {one.writer}", one.working
        elif result.working:
            yield what, result.working
    for group in series.groups(case):
        for link in series.links_in(case, group):
            if link.working:
                yield f"{link.one} linked with {link.other}", link.working


def _in_full(what: str, working: Working) -> Content:
    first, *others = HEADINGS
    columns = [Column(first, 3.2), *(Column(title, 1, numeric=True) for title in others)]
    rows: list[list[Content]] = [
        [Text(cell, "strong") if row.name == RATIO else cell for cell in row.cells]
        for row in working_rows(working)
    ]
    return Together([_title(what), Table(columns, rows)])


def _effects(working: Working) -> dict[str, Content]:
    return {
        "The bounds" if row.name == BOUND else row.what: (
            Text(row.effect, "strong") if row.name == RATIO else row.effect
        )
        for row in working_rows(working)
    }


def _measurements(working: Working) -> dict[str, Content]:
    lower, upper = (number(bound, ".2f") for bound in working.bounds)
    return {
        **{title: feature_text(working, feature) for feature, title in _FEATURES.items()},
        "Lower bound": lower,
        "Upper bound": upper,
        "log10 of the ratio": number(working.log10_lr, ".3f"),
    }


def _side_by_side(reported: Reported, cells: Callable[[Working], dict[str, Content]]) -> Content:
    """A column for each ratio, with its cells by the titles of their rows."""
    tables: list[Content] = []
    for first in range(0, len(reported), _ACROSS):
        some = reported[first : first + _ACROSS]
        columns = [
            Column("", 3 + _ACROSS - len(some)),
            *(Column(what, 1, numeric=True) for what, _ in some),
        ]
        each = [cells(working) for _, working in some]
        rows: list[list[Content]] = [[title, *(one[title] for one in each)] for title in each[0]]
        tables.append(Together([Table(columns, rows)]))
    return tables


def _weights(calibration: Calibration) -> Table:
    rows = [
        [TERMS[term].title, formula, number(weight, ".3f")]
        for term, formula, weight in zip(TERM_OF_INPUT, _INPUTS, calibration.weights, strict=True)
    ]
    return Table([Column("Part of", 3), Column("Input", 2), Column("Weight", numeric=True)], rows)


def _bounds(calibration: Calibration) -> Table:
    columns = [
        Column("Bounds of log10 LR"),
        *(Column(f"N = {n}", 1, numeric=True) for n in AMOUNTS),
    ]
    rows = [
        [_KINDS[kind], *(" to ".join(number(side, ".2f") for side in one) for one in bounds)]
        for kind, bounds in calibration.bounds.items()
    ]
    return Table(columns, rows)


def _title(text: str) -> Heading:
    return Heading(text, 2, numbered=False)
