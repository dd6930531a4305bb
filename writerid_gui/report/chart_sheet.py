"""A comparison chart as blocks, for the report or for a landscape sheet of its own."""

from dataclasses import dataclass

from writerid_gui.casework.case import Case
from writerid_gui.casework.chart import Chart
from writerid_gui.casework.chart_columns import ChartColumn, columns_of, shown_instances
from writerid_gui.report.blocks import Content, Grid, Text, note
from writerid_gui.report.chart_layout import PADDING, Band, Clippings, Scale, band, key
from writerid_gui.report.chart_pictures import band_picture
from writerid_gui.report.chart_sources import Reader, opened

LETTER_HEIGHTS = (5.2, 4.8, 4.4, 4.0, 3.7, 3.4, 3.1, 2.8, 2.5)
"""In millimetres. The first that fits the chart on one sheet is taken."""
LETTER_ON_SEVERAL_SHEETS = 3.4
_CAPTION_LINE, _CHARACTER = 3.5, 1.5
_POOLED = "The questioned column holds several items, which need not be by one writer. "


@dataclass(frozen=True)
class Room:
    """In millimetres."""

    names: float
    """The width of the rows' names and captions."""
    cells: float
    height: float


@dataclass(frozen=True)
class PrintedChart:
    heads: Grid
    rows: list[Content]
    key: str


def clippings_of(
    case: Case, chart: Chart, reader: Reader, held: Clippings | None = None
) -> Clippings:
    """Each instance cut from its page. Those that are `held` already are not cut again."""
    pages, clippings = case.labelled_pages(), {}
    for one in sorted(shown_instances(chart, columns_of(case, chart)), key=lambda one: one.source):
        clipping = (held or {}).get(key(one))
        clippings[key(one)] = clipping or opened(reader, pages[one.source]).clip(
            one.form, chart.clean
        )
    return clippings


def sheet(case: Case, chart: Chart, clippings: Clippings, room: Room) -> PrintedChart:
    """The chart laid out to fit that room."""
    columns = columns_of(case, chart)
    scale, bands = _laid_out(chart, columns, clippings, room)
    titles = [Text(column.title, "strong") for column in columns]
    rows: list[Content] = []
    for number, one in enumerate(bands, 1):
        name = Text(f"{number}  {one.row.name}".strip(), "strong")
        picture = band_picture(one, room.cells, f"Row {number} of the chart")
        words = [name, *([note(one.row.caption)] if one.row.caption else [])]
        rows.append(Grid([words, picture], (room.names, room.cells), gap=0, pad=1.5))
    each, indent = room.cells / len(columns), PADDING + 0.5
    widths = (room.names + indent, *[each] * (len(columns) - 1), each - indent)
    return PrintedChart(Grid(["", *titles], widths, gap=0), rows, _key(case, chart, columns, scale))


def _laid_out(
    chart: Chart, columns: tuple[ChartColumn, ...], clippings: Clippings, room: Room
) -> tuple[Scale, list[Band]]:
    instances = shown_instances(chart, columns)

    def attempt(letter: float) -> tuple[Scale, list[Band]]:
        scale = Scale.of(instances, clippings).fitted(letter, room.cells, instances, clippings)
        return scale, [band(row, columns, clippings, scale, room.cells) for row in chart.rows]

    def height(one: Band) -> float:
        lines = 1.5 + len(one.row.caption) * _CHARACTER / room.names
        return max(one.height, _CAPTION_LINE * lines)

    for scale, bands in map(attempt, LETTER_HEIGHTS):
        if sum(map(height, bands)) <= room.height:
            return scale, bands
    return attempt(LETTER_ON_SEVERAL_SHEETS)


def _key(case: Case, chart: Chart, columns: tuple[ChartColumn, ...], scale: Scale) -> str:
    pages = case.labelled_pages()
    shown = {instance.source for instance in shown_instances(chart, columns)}
    sources = [
        f"{source} {page.file_name}" + (f", page {page.page}" if page.page > 1 else "")
        for source, page in pages.items()
        if source in shown
    ]
    cutting = "turned level, with neighbouring strokes blanked" if chart.clean else "turned level"
    suggested = [str(number) for number, row in enumerate(chart.rows, 1) if row.suggested]
    unassessed = f"Suggested by the software and not assessed by the examiner: {_rows(suggested)}. "
    pooled = _POOLED if len(shown.intersection(columns[0].sources)) > 1 else ""
    return (
        f"{scale.statement} Cut from the originals and {cutting}. {pooled}"
        f"{unassessed if suggested else ''}Sources: {'; '.join(sources)}."
    )


def _rows(numbers: list[str]) -> str:
    return f"{'rows' if len(numbers) > 1 else 'row'} {', '.join(numbers)}"
