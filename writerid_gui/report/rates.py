"""A collection's measured error rates, as both kinds of report state them."""

from writerid_gui.evidence.validation import Validation
from writerid_gui.report import plots
from writerid_gui.report.blocks import Bullets, Column, Content, Grid, Table, Together
from writerid_gui.report.phrases import counted, number, percent


def tested_on(validation: Validation) -> str:
    basis = validation.basis
    return (
        f"The method “{basis.method}” was tested on this collection at revision {basis.revision}, "
        f"when it held {counted(basis.pages, 'page')} by {counted(basis.writers, 'writer')}. "
        f"{counted(validation.queries, 'page')} of known authorship took the place of a questioned "
        f"page in turn (protocol: {validation.protocol})."
    )


def headline_rates(validation: Validation) -> Table:
    def row(what: str, rate: float, interval: str = "") -> list[str]:
        return [what, percent(rate), interval and _interval(validation, interval)]

    ranks, errors = validation.writer_ranks, validation.errors
    rows = [row("The true writer comes first", ranks[0], "top1")]
    if validation.basis.writers > len(ranks):
        rows.append(row(f"The true writer is among the first {len(ranks)}", ranks[-1]))
    if rates := validation.open_set:
        rows += [
            row("False alarm: the writer is absent, yet somebody stands out", rates.false_alarm),
            row("Missed: the writer is present and does not stand out", rates.missed),
            row(
                "Wrong name: the writer is present, and somebody else stands out", rates.wrong_name
            ),
        ]
    equal = f"Equal error rate (at a score of {number(errors.eer_threshold, '.2f')})"
    rows += [row(equal, errors.eer, "eer"), row("Mean average precision", validation.map, "map")]
    if ratios := validation.ratios:
        cost = "Cost of the likelihood ratios, Cllr (0 is perfect, 1 is useless)"
        rows.append([cost, f"{ratios.cllr:.3f}", ""])
    columns = [Column("Measure", 1), *(Column(t, numeric=True) for t in ("Result", "95% interval"))]
    return Table(columns, rows)


def rates_in_brief(validation: Validation | str) -> str:
    if isinstance(validation, str):
        return "How often the software errs could not be measured on this collection."
    brief = (
        f"In {counted(validation.queries, 'test')} on this collection’s own pages, the true writer "
        f"came first in {percent(validation.writer_ranks[0])} (95% interval: "
        f"{_interval(validation, 'top1')})."
    )
    if rates := validation.open_set:
        brief += (
            f" In {percent(rates.missed)} that writer did not stand out. With that writer taken "
            f"away, somebody else stood out in {percent(rates.false_alarm)}."
        )
    return brief


def rates_for_a_case(validation: Validation | str) -> Content:
    """A string is the reason why there are none."""
    if isinstance(validation, str):
        return f"No error rates could be measured. {validation}"
    ratios = validation.ratios
    second = (
        plots.tippett(ratios) if ratios else plots.score_distributions(validation.distributions)
    )
    curves = Grid([plots.roc(validation.errors), second])
    return [
        Together([tested_on(validation), headline_rates(validation), curves]),
        Bullets(validation.notes),
    ]


def _interval(validation: Validation, name: str) -> str:
    low, high = validation.intervals[name]
    return f"{low:.1f} to {percent(high)}"
