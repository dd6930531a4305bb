"""Every edit to a case's charts, readings and overlays. Each leaves a line in its log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from writerid_gui.arrays import Point
from writerid_gui.casework.case import Case
from writerid_gui.casework.chart import Chart, Instance, Overlay, Pointer, Reading, Row, Spot, Tag
from writerid_gui.casework.chart_columns import columns_of

Part = TypeVar("Part")
Sourced = TypeVar("Sourced", Instance, Spot, Reading)


@dataclass(frozen=True)
class RowAt:
    """Places in the case's charts, and in that chart's rows, from 0."""

    chart: int
    row: int

    def of(self, case: Case) -> Row:
        return case.charting.charts[self.chart].rows[self.row]

    def __str__(self) -> str:
        return f"Chart {self.chart + 1}, row {self.row + 1}"


def add_chart(case: Case) -> Case:
    """The case with an empty chart last."""
    return with_chart(case, Chart(f"Comparison chart {len(case.charting.charts) + 1}"))


def with_chart(case: Case, chart: Chart) -> Case:
    """The case with this chart last."""
    charts = *case.charting.charts, chart
    return _charting(case, charts=charts).noting(f"Chart {len(charts)}: added", new=chart.title)


def remove_chart(case: Case, chart: int) -> Case:
    """The case without that chart. An empty one takes the place of the last."""
    charts = _put(case.charting.charts, chart) or (Chart(),)
    title = case.charting.charts[chart].title
    return _charting(case, charts=charts).noting(f"Chart {chart + 1}: removed", title)


def retitle(case: Case, chart: int, title: str) -> Case:
    """The case with that title on the chart."""
    old = case.charting.charts[chart].title
    return _chart(case, chart, title=title).noting(f"Chart {chart + 1}: title", old, title)


def toggle_column(case: Case, chart: int, subject_id: str) -> Case:
    """The case with an item's or a suspect's column shown, or hidden."""
    left_out = tuple(sorted({*case.charting.charts[chart].left_out} ^ {subject_id}))
    done = "hidden" if subject_id in left_out else "shown"
    return _chart(case, chart, left_out=left_out).noting(f"Chart {chart + 1}: {subject_id} {done}")


def toggle_cleaning(case: Case, chart: int) -> Case:
    """The case with the chart's neighbouring strokes blanked, or kept again."""
    clean = not case.charting.charts[chart].clean
    done = "blanked" if clean else "kept"
    return _chart(case, chart, clean=clean).noting(
        f"Chart {chart + 1}: neighbouring strokes {done}"
    )


def toggle_items_apart(case: Case, chart: int) -> Case:
    """The case with a column for each item, or one for all again."""
    apart = not case.charting.charts[chart].items_apart
    done = "a column each" if apart else "one column"
    return _chart(case, chart, items_apart=apart).noting(f"Chart {chart + 1}: items in {done}")


def add_rows(case: Case, chart: int, rows: Sequence[Row]) -> Case:
    """The case with these rows at the foot of the chart."""
    old = case.charting.charts[chart].rows
    what = f"{RowAt(chart, len(old))}: added"
    if rows[0].suggested:
        what = f"Chart {chart + 1}: suggested rows added ({len(rows)})"
    return _chart(case, chart, rows=(*old, *rows)).noting(what)


def remove_row(case: Case, at: RowAt) -> Case:
    """The case without that row."""
    rows = _put(case.charting.charts[at.chart].rows, at.row)
    return _chart(case, at.chart, rows=rows).noting(f"{at}: removed", at.of(case).name)


def move_row(case: Case, at: RowAt, to: int) -> Case:
    """The case with the row at another place in its chart."""
    rows = list(case.charting.charts[at.chart].rows)
    rows.insert(to, rows.pop(at.row))
    return _chart(case, at.chart, rows=tuple(rows)).noting(f"{at}: moved to row {to + 1}")


def name_row(case: Case, at: RowAt, name: str) -> Case:
    """The case with that name on the row."""
    return _row(case, at, name=name).noting(f"{at}: name", at.of(case).name, name, typed=True)


def caption_row(case: Case, at: RowAt, caption: str) -> Case:
    """The case with that caption on the row, which is then the examiner's own."""
    edited = _row(case, at, caption=caption, suggested=False)
    return edited.noting(f"{at}: caption", at.of(case).caption, caption, typed=True)


def toggle_tag(case: Case, at: RowAt, suspect_id: str, tag: Tag) -> Case:
    """The case with that tag on the suspect's cell, or off it if it was on."""
    tags = dict(at.of(case).tags)
    if (old := tags.pop(suspect_id, "")) != tag:
        tags[suspect_id] = tag
    edited = _row(case, at, tags=tags, suggested=False)
    return edited.noting(f"{at}: tag for {suspect_id}", old, tags.get(suspect_id, ""))


def accept(case: Case, at: RowAt, instances: Sequence[Instance]) -> Case:
    """The case with these instances in the row."""
    row, spots = at.of(case), [instance.spot for instance in instances]
    rejected = tuple(spot for spot in row.rejected if spot not in spots)
    edited = _row(case, at, instances=(*row.instances, *instances), rejected=rejected)
    return edited.noting(f"{at}: accepted", new=_listed(spots))


def reject(case: Case, at: RowAt, spot: Spot) -> Case:
    """The case with a hit or an instance rejected, never to be offered for this row again."""
    row = at.of(case)
    kept = tuple(instance for instance in row.instances if instance.spot != spot)
    edited = _row(case, at, instances=kept, rejected=(*row.rejected, spot))
    return edited.noting(f"{at}: rejected", _listed([spot]))


def move_instance(case: Case, at: RowAt, spot: Spot, by: int) -> Case:
    """The case with an instance at another place in its cell."""
    instances = list(at.of(case).instances)
    columns = columns_of(case, case.charting.charts[at.chart])
    sources = next(column.sources for column in columns if spot.source in column.sources)
    places = [place for place, one in enumerate(instances) if one.source in sources]
    cell = [instances[place] for place in places]
    now = [one.spot for one in cell].index(spot)
    if (to := min(max(now + by, 0), len(cell) - 1)) == now:
        return case
    cell.insert(to, cell.pop(now))
    for place, instance in zip(places, cell, strict=True):
        instances[place] = instance
    return _row(case, at, instances=tuple(instances)).noting(f"{at}: instances reordered")


def point_at(case: Case, at: RowAt, spot: Spot, pointers: Sequence[Pointer]) -> Case:
    """Give an instance these arrows and circles, in place of those that it has."""
    instances = tuple(
        replace(one, pointers=tuple(pointers)) if one.spot == spot else one
        for one in at.of(case).instances
    )
    edited = _row(case, at, instances=instances, suggested=False)
    return edited.noting(f"{at}: arrows and circles on {spot.source}", new=str(len(pointers)))


def with_reading(case: Case, source: str, points: Sequence[Point]) -> Case:
    """The case with a ruler's two points or a protractor's four, under the next free name."""
    readings, kind = case.charting.readings, "Length" if len(points) == 2 else "Angle"
    names = (f"{kind} {number}" for number in range(1, len(readings) + 2))
    name = next(name for name in names if all(one.name != name for one in readings))
    rounded = tuple((round(row, 1), round(column, 1)) for row, column in points)
    edited = _charting(case, readings=(*readings, Reading(name, source, rounded)))
    return edited.noting(f"{source}: reading taken", new=name)


def rename_reading(case: Case, place: int, name: str) -> Case:
    """The case with that name on a reading."""
    old = case.charting.readings[place]
    readings = _put(case.charting.readings, place, replace(old, name=name))
    return _charting(case, readings=readings).noting(f"{old.source}: reading", old.name, name)


def remove_reading(case: Case, place: int) -> Case:
    """The case without that reading."""
    old = case.charting.readings[place]
    edited = _charting(case, readings=_put(case.charting.readings, place))
    return edited.noting(f"{old.source}: reading removed", old.name)


def toggle_measurements(case: Case) -> Case:
    """The case with the measurements put in the report, or left out again."""
    wanted = not case.charting.reports_measurements
    edited = _charting(case, reports_measurements=wanted)
    return edited.noting(f"Measurements {'put in' if wanted else 'left out of'} the report")


def add_overlay(case: Case, overlay: Overlay) -> Case:
    """The case with this overlay last."""
    overlays = *case.charting.overlays, overlay
    what = f"Overlay {len(overlays)}: added"
    return _charting(case, overlays=overlays).noting(
        what, new=_listed([overlay.lower, overlay.upper])
    )


def change_overlay(case: Case, place: int, overlay: Overlay) -> Case:
    """The case with this overlay in place of the one there."""
    old = case.charting.overlays[place]
    edited = _charting(case, overlays=_put(case.charting.overlays, place, overlay))
    spots = [[one.lower, one.upper] for one in (old, overlay)]
    if spots[0] != spots[1]:
        return edited.noting(f"Overlay {place + 1}: boxes", *map(_listed, spots))
    if overlay.caption == old.caption:
        return edited.noting(f"Overlay {place + 1}: adjusted by hand", typed=True)
    return edited.noting(f"Overlay {place + 1}: caption", old.caption, overlay.caption, typed=True)


def remove_overlay(case: Case, place: int) -> Case:
    """The case without that overlay."""
    edited = _charting(case, overlays=_put(case.charting.overlays, place))
    return edited.noting(f"Overlay {place + 1}: removed")


def with_page_renamed(case: Case, old: str, new: str) -> Case:
    """The case with its charts following a page to its new id.

    A page that is filed under somebody else takes its instances to their column. The rows that it
    is in lose their tags, which were about other writing.
    """

    def moved(part: Sourced) -> Sourced:
        return replace(part, source=new) if part.source == old else part

    def in_row(row: Row) -> Row:
        instances, rejected = tuple(map(moved, row.instances)), tuple(map(moved, row.rejected))
        tags = row.tags if instances == row.instances else {}
        return replace(row, instances=instances, rejected=rejected, tags=tags)

    now = case.charting
    return _charting(
        case,
        charts=tuple(replace(one, rows=tuple(map(in_row, one.rows))) for one in now.charts),
        readings=tuple(map(moved, now.readings)),
        overlays=tuple(
            replace(o, lower=moved(o.lower), upper=moved(o.upper)) for o in now.overlays
        ),
    )


def _charting(case: Case, **changes: Any) -> Case:
    return replace(case, charting=replace(case.charting, **changes))


def _chart(case: Case, chart: int, **changes: Any) -> Case:
    charts = case.charting.charts
    return _charting(case, charts=_put(charts, chart, replace(charts[chart], **changes)))


def _row(case: Case, at: RowAt, **changes: Any) -> Case:
    rows = _put(case.charting.charts[at.chart].rows, at.row, replace(at.of(case), **changes))
    return _chart(case, at.chart, rows=rows)


def _put(parts: tuple[Part, ...], place: int, *instead: Part) -> tuple[Part, ...]:
    return *parts[:place], *instead, *parts[place + 1 :]


def _listed(spots: Sequence[Spot]) -> str:
    return "; ".join(f"{spot.source} at {spot.box[1]}, {spot.box[0]}" for spot in spots)
