"""Write one of a case's charts to a file of its own."""

from pathlib import Path

from writerid_gui import provenance
from writerid_gui.casework.case import Case
from writerid_gui.casework.chart_columns import columns_of, shown_instances
from writerid_gui.errors import WriterIdError
from writerid_gui.report.blocks import Document, Strips, note
from writerid_gui.report.chart_sheet import Room, clippings_of, sheet
from writerid_gui.report.chart_sources import Reader
from writerid_gui.report.typeset import typeset
from writerid_gui.store.outputs import check_output, write_output
from writerid_gui.store.user import Laboratory

LANDSCAPE = Room(names=34, cells=228, height=160)
PNG_PPI = 300


def export_chart(case: Case, reader: Reader, path: Path | str, chart: int = 0) -> None:
    """Write the chart as landscape PDF pages or, if the name ends in .png, as one picture."""
    path, shown = Path(path), case.charting.charts[chart]
    if path.suffix.lower() not in (".pdf", ".png"):
        raise WriterIdError(f"A chart is written as PDF or PNG, so {path.name} must end in one.")
    if not shown_instances(shown, columns_of(case, shown)):
        raise WriterIdError("The chart is empty.")
    originals = [page.sha256 for page in case.pages()]
    check_output(path, originals=originals)
    made = sheet(case, shown, clippings_of(case, shown, reader), LANDSCAPE)
    laboratory, as_picture = Laboratory.load(), path.suffix.lower() == ".png"
    subject = f"Case {case.number}" if case.number else "", case.examiner
    document = Document(
        title=shown.title,
        running_title=" · ".join(filter(None, subject)),
        id=case.id,
        date=provenance.now().astimezone().date(),
        tags=["Synthetic data"] if case.synthetic else [],
        laboratory=laboratory.name,
        address="",
        logo=None,
        paper="Picture" if as_picture else laboratory.paper,
        body=[Strips(made.heads, made.rows), note(made.key)],
    )
    data = typeset(document, "chart.typ", PNG_PPI if as_picture else None)
    write_output(path, data, originals=originals)
