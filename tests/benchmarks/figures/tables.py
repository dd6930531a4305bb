"""Figures as Markdown tables."""

import re

import numpy as np

TRIAL_COLUMNS = {
    "Top-1": "top1",
    "Top-10": "top10",
    "Missed": "missed",
    "Wrong name": "wrong_name",
    "False alarm": "false_alarm",
}


def percent(cases):
    return 100 * float(np.mean(cases)) if len(cases) else None


def count(cases):
    return f"{sum(cases):,} of {len(cases):,}"


def label(name):
    return name.replace("_", " ").capitalize()


def trial_cells(found, without=("False alarm",)):
    """The cells for what `accuracy.figures` found."""
    rates = {title: found.get(key) for title, key in TRIAL_COLUMNS.items() if title not in without}
    return rates | {"Cllr": f"{found['cllr']:.2f}"}


def markdown(rows):
    def text(cell):
        if isinstance(cell, float):
            return f"{cell:.1f}".removesuffix(".0")
        return "–" if cell is None else str(cell)

    heading, *body = (
        f"| {' | '.join(map(text, cells))} |\n" for cells in (rows[0], *map(dict.values, rows))
    )
    return "".join([heading, "|---" * len(rows[0]) + "|\n", *body])


def with_table(document, table):
    """In place of the one that has the same headings."""
    headings = table.partition("\n")[0]
    pattern = rf"^{re.escape(headings)}\n(\|.*\n)+"
    renewed, found = re.subn(pattern, lambda _: table, document, flags=re.MULTILINE)
    if found != 1:
        raise ValueError(f"{found} tables in the document begin with {headings}")
    return renewed
