"""A validation's main figures in words, the same in the window, the terminal and the reports."""

from typing import NamedTuple

from writerid_gui.evidence.validation import Validation


class HeadlineFigure(NamedTuple):
    measure: str
    result: str
    interval: str
    """Its 95% interval, or empty."""


def headline(validation: Validation) -> list[HeadlineFigure]:
    """Those that the collection is too small for are left out."""

    def rate(measure: str, value: float, name: str) -> HeadlineFigure:
        return HeadlineFigure(measure, f"{value:.1f}%", interval_text(validation, name))

    figures = [rate("The true writer comes first", validation.writer_ranks[0], "top1")]
    if rates := validation.open_set:
        figures += [
            rate("False alarm on a stranger's page", rates.false_alarm, "false_alarm"),
            rate("The true writer does not stand out", rates.missed, "missed"),
            rate("The wrong writer stands out", rates.wrong_name, "wrong_name"),
        ]
    errors = validation.errors
    figures += [
        rate("Equal error rate", errors.eer, "eer"),
        rate("Mean average precision", validation.map, "map"),
    ]
    if ratios := validation.ratios:
        figures.append(HeadlineFigure("Cllr (0 is perfect, 1 useless)", f"{ratios.cllr:.3f}", ""))
    return figures


def unchecked_pages(validation: Validation) -> str:
    """Says how many labels the search for doubtful pages did not reach; empty if it reached all."""
    count, pages = validation.basis.pages - validation.queries, validation.basis.pages
    if count <= 0:
        return ""
    return (
        f"{count:,} of the collection’s {pages:,} pages could not be checked, as happens where a "
        "writer has only one document."
    )


def criteria(validation: Validation) -> dict[str, tuple[float, ...]]:
    """The rows of the paper's table."""
    return {"Soft": validation.soft, "Hard": validation.hard, "Retrieval": validation.retrieval}


def interval_text(validation: Validation, name: str) -> str:
    """The confidence interval of the rate of that name, in words."""
    low, high = validation.intervals[name]
    return f"{low:.1f} to {high:.1f}%"
