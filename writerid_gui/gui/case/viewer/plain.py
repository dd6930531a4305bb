"""The pages as they are, with only the examiner's own marks and any places that coincide."""

from writerid_gui.arrays import Point
from writerid_gui.gui.case.chart.readings import keep_reading, reading_marks
from writerid_gui.gui.case.viewer.coinciding import coinciding_marks
from writerid_gui.gui.case.viewer.tool import Tool
from writerid_gui.gui.widgets.sheet import Mark
from writerid_gui.gui.widgets.theme import MARK


class Plain(Tool):
    def refresh(self) -> None:
        item = self.exam.item
        regions = item.source.adjustments.regions if item and item.passage_of else ()
        passage = [Mark(one.corners, MARK, width=1, dashed=True) for one in regions if one.include]
        questioned, known = coinciding_marks(self.exam)
        marks = (*passage, *questioned), known
        for view, page_id, own in zip(self.pages.views, self.pages.ids, marks, strict=True):
            if view.sheet:
                view.decorate((), (*own, *reading_marks(self.model.case, page_id, view.sheet)))

    def measured(self, side: int, ends: tuple[Point, ...]) -> None:
        if keep_reading(self.pages, side, ends):
            self.session.said.emit("The reading is kept for the report. Rename it under Measure.")
