"""Make a chart of the digits and capitals, and open it."""

from collections.abc import Sequence

from writerid_gui.casework.chart import Chart
from writerid_gui.casework.chart_edits import with_chart
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.workflows.cases.character_chart import character_chart


def chart_characters(desk: Desk, item_ids: Sequence[str] | None = None) -> None:
    """Of those items, by default all."""
    model = desk.model
    case, reader = model.case, model.reader

    def made(chart: Chart) -> None:
        if model.case.id == case.id and model.apply(with_chart, chart):
            desk.exam.show(mode="chart", chart=str(len(model.case.charting.charts) - 1))
            desk.session.said.emit("Check the suggested rows: Delete removes a wrong instance.")

    if reader:
        desk.session.jobs.start(
            "character chart",
            lambda job: character_chart(case, reader, item_ids, job=job),
            made,
            doing="Reading digits and capitals",
        )
