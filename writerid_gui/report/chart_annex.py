"""The report's annex of charts, measurements, readings and overlays."""

from dataclasses import astuple

from writerid_gui.casework.case import Case
from writerid_gui.casework.chart import Chart, Nudge, Overlay
from writerid_gui.casework.chart_columns import (
    columns_of,
    measured_hands,
    shown_instances,
    shown_overlays,
)
from writerid_gui.casework.chart_readings import reading_text
from writerid_gui.errors import NoHandwritingError
from writerid_gui.explain.quantities import Compared, Spread, compared, population_note
from writerid_gui.explain.superimposing import in_two_colours, verdict_text
from writerid_gui.report.blocks import (
    Column,
    Content,
    Figure,
    Grid,
    Strips,
    Table,
    Text,
    Together,
    label,
    note,
    own_words,
)
from writerid_gui.report.chart_pictures import plain_picture, range_picture, reading_picture
from writerid_gui.report.chart_sheet import Room, clippings_of, sheet
from writerid_gui.report.chart_sources import Reader, opened, overlaid

ROOM = Room(names=26, cells=144, height=205)
_PLOT_WIDTH = 82


def chart_annex(case: Case, reader: Reader) -> list[Content]:
    """The charts, measurements and overlays; empty where the examiner has made none."""
    charts = [_chart(case, chart, reader) for chart in case.charting.charts]
    parts = _measurements(case, reader), _readings(case, reader), _overlays(case, reader)
    return [block for part in (*charts, *parts) for block in part]


def _chart(case: Case, chart: Chart, reader: Reader) -> list[Content]:
    if not shown_instances(chart, columns_of(case, chart)):
        return []
    made = sheet(case, chart, clippings_of(case, chart, reader), ROOM)
    return [label(chart.title), Strips(made.heads, made.rows), note(made.key)]


def _measurements(case: Case, reader: Reader) -> list[Content]:
    if not case.charting.reports_measurements:
        return []
    pages, hands = case.labelled_pages(), measured_hands(case)
    measured = {
        hand: [one for source in sources if (one := opened(reader, pages[source]).measured())]
        for hand, sources in hands.items()
    }
    rows = compared(measured)
    return [
        label("Measurements"),
        Grid([_quantity(row, list(hands)) for row in rows if any(row.hands)], gap=4),
        note(
            "These are observations by the software, and no part of any score or likelihood ratio. "
            "A dot is a hand’s usual value, its line the range over passages of a few lines, and "
            f"the grey band the population. {population_note()}"
        ),
    ]


def _quantity(row: Compared, ids: list[str]) -> Content:
    def value(spread: Spread) -> str:
        return f"{spread.name} {row.quantity.text(spread.typical)}".replace(
            " ", "\N{NO-BREAK SPACE}"
        )

    values = ", ".join(map(value, filter(None, row.hands)))
    return Figure(
        [Text(row.quantity.name, "strong"), range_picture(row, ids, _PLOT_WIDTH)],
        f"{row.quantity.meaning} {values}.",
    )


def _readings(case: Case, reader: Reader) -> list[Content]:
    pages, rows = case.labelled_pages(), list[list[Content]]()
    for reading in (one for one in case.charting.readings if one.source in pages):
        page = opened(reader, pages[reading.source])
        text = reading_text(reading, page.dpi, page.rotation)
        rows.append([reading.name, reading.source, text, reading_picture(page, reading)])
    columns = Column("Reading", 2), Column("Page"), Column("Value", 1.5), Column("Where", 3)
    explained = note(
        "A ruler’s angle is from the line of writing. Lengths are in pixels (px) where the page’s "
        "resolution is not trusted."
    )
    return [label("The examiner’s readings"), Table(columns, rows), explained] if rows else []


def _overlays(case: Case, reader: Reader) -> list[Content]:
    def shown(overlay: Overlay) -> Content:
        lower, upper = overlay.lower.source, overlay.upper.source
        try:
            both = overlaid(case, overlay, reader)
        except NoHandwritingError as error:  # The page has been adjusted since.
            return note(f"The overlay of {upper} on {lower} can no longer be made. {error}")
        pixels = in_two_colours(both.lower, both.moved(*astuple(overlay.nudge)))
        how = "" if overlay.nudge == Nudge() else ", and then adjusted by the examiner"
        caption = (
            f"{lower} is blue and {upper} is orange; they are dark where they coincide. "
            f"{upper} was moved, turned and resized to fit{how}. "
            f"At the best fit, {verdict_text(both.alignment)}"
        )
        figure = Figure(plain_picture(pixels, "Two pieces of writing overlaid", 55), caption)
        return [
            Together([label(f"Overlay of {upper} on {lower}"), figure]),
            *own_words(overlay.caption),
        ]

    return [shown(overlay) for overlay in shown_overlays(case).values()]
