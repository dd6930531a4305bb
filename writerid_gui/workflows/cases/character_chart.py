"""Chart the digits and the capitals, entry against entry and against each suspect."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from writerid_gui.casework.case import Case
from writerid_gui.casework.chart import Chart, Instance, Row
from writerid_gui.casework.chart_columns import columns_of
from writerid_gui.errors import WriterIdError
from writerid_gui.explain.cutting import Form
from writerid_gui.explain.finding.characters import CHARTED, characters
from writerid_gui.explain.finding.recurring import INSTANCES
from writerid_gui.ink.preparation import Region
from writerid_gui.jobs import Job
from writerid_gui.report.chart_sources import Reader, opened

MOST_COLUMNS = 8
"""With more, the items share one column."""


def character_chart(
    case: Case, reader: Reader, item_ids: Sequence[str] | None = None, *, job: Job | None = None
) -> Chart:
    """A suggested row for each digit and capital that is read in those items, by default all.

    A page's column has only what lies outside its charted passages.
    """
    job, pages = job or Job(), case.labelled_pages()
    items = [case.item(one) for one in item_ids] if item_ids else case.items
    left_out = tuple(item.id for item in case.items if item not in items)
    chart = Chart("Digits and capitals", left_out=left_out, items_apart=True)
    chart = replace(chart, items_apart=len(columns_of(case, chart)) <= MOST_COLUMNS)
    columns, found = columns_of(case, chart), list[tuple[str, float, Instance]]()
    for done, source in enumerate(sources := [one for column in columns for one in column.sources]):
        job.step("Reading digits and capitals", done, len(sources))
        if handwriting := opened(reader, pages[source]).handwriting:
            own = (item.source.adjustments.regions for item in items if item.passage_of == source)
            taken = [region for regions in own for region in regions if region.include]
            for one in characters(handwriting):
                if not _lies_in(form := one.form(handwriting), taken):
                    found.append((one.name, one.sureness, Instance(source, form)))
    found.sort(key=lambda one: -one[1])
    questioned, rows = {item.id for item in items}, []
    for name in CHARTED:
        every = Row(tuple(instance for read, _, instance in found if read == name))
        if any(instance.source in questioned for instance in every.instances):
            shown = tuple(one for column in columns for one in column.cell(every)[:INSTANCES])
            rows.append(Row(shown, f"“{name}”", suggested=True))
    if not rows:
        raise WriterIdError(
            "No separate digit or capital was read in the questioned writing. Box one to find it."
        )
    return replace(chart, rows=tuple(rows))


def _lies_in(form: Form, regions: list[Region]) -> bool:
    outlines = (np.array(region.corners, np.float32) for region in regions)
    return any(cv2.pointPolygonTest(one, form.middle, False) > 0 for one in outlines)
