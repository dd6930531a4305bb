"""A collection's measured error rates, as both kinds of report state them."""

from writerid_gui.engine.model import shipped_model
from writerid_gui.evidence.headline import headline, interval_text
from writerid_gui.evidence.validation import Validation
from writerid_gui.notes.validation import HARD_TOP_N
from writerid_gui.phrases import counted
from writerid_gui.report import plots
from writerid_gui.report.blocks import Bullets, Column, Content, Grid, Table, Together
from writerid_gui.report.wording import percent


def tested_on(validation: Validation) -> str:
    """A sentence on what the validation was made on."""
    basis = validation.basis
    return (
        f"The method “{basis.method}” was tested on this collection at revision {basis.revision}, "
        f"when it held {counted(basis.pages, 'page')} by {counted(basis.writers, 'writer')}. "
        f"{counted(validation.queries, 'page')} of known authorship took the place of a questioned "
        f"page in turn (protocol: {validation.protocol})."
    )


def headline_rates(validation: Validation) -> Table:
    """A table of the main figures, with their intervals."""
    columns = [Column("Measure", 1), *(Column(t, numeric=True) for t in ("Result", "95% interval"))]
    return Table(columns, [list(figure) for figure in headline(validation)])


def rates_in_brief(validation: Validation) -> str:
    """The error rates in a paragraph, for a page that the collection represents."""

    def rate(value: float, name: str) -> str:
        return f"{percent(value)} ({interval_text(validation, name)})"

    brief = (
        f"In {counted(validation.queries, 'test')} on this collection’s own pages, the true writer "
        f"came first in {rate(validation.writer_ranks[0], 'top1')}."
    )
    if rates := validation.open_set:
        brief += (
            f" That writer was missed in {rate(rates.missed, 'missed')}. With that writer "
            f"taken away, somebody else stood out in {rate(rates.false_alarm, 'false_alarm')}."
        )
    return f"{brief} The ranges are 95% intervals."


def rates_for_built_in() -> Content:
    """What stands in for error rates where no collection's apply."""
    writers = shipped_model().calibration.writers
    return (
        f"The ratios were calibrated on {writers:,} writers from public data sets, in Latin, "
        "Greek, Arabic and Chinese script, capitals and numerals, clean and under simulated "
        "disguises and poor copies, with strangers of the writer’s own kind. No ratio exceeds what "
        "those data support for its kind and amount of writing. "
        "Most writers gave their samples at one sitting, and none was chosen to resemble this "
        "case, so no error rate is stated for it. The manual gives the rates on the public sets."
    )


def rates_for_a_case(validation: Validation) -> Content:
    """A validation's main figures, curves and notes."""
    ratios = validation.ratios
    second = (
        plots.tippett(ratios) if ratios else plots.score_distributions(validation.distributions)
    )
    curves = Grid([plots.roc(validation.errors), second])
    return [
        Together([tested_on(validation), headline_rates(validation), curves]),
        # That figure is printed only in the validation report.
        Bullets([note for note in validation.notes if note.kind is not HARD_TOP_N]),
    ]
