"""Makes the chart that `screenshots.py` pictures, of the demo's letter and two suspects."""

from pathlib import Path

from tests.gui.driver import Driver
from writerid_gui.casework import chart_edits as edits
from writerid_gui.casework.chart import Pointer
from writerid_gui.casework.chart_columns import columns_of
from writerid_gui.workflows.cases.casework import enrolled_suspect

SUSPECTS = ("Writer 07", "Writer 09")
WORDS = {
    "the": (405, 180),
    "and": (290, 390),
    "to": (160, 1170),
    "You": (160, 200),
    "much": (290, 1190),
    "of": (690, 690),
}
"""Where each is on the letter."""


def chart_the_letter(driver: Driver, letter: Path) -> None:
    driver.drop(letter)
    model = driver.model
    for candidate in model.case.searches[0].result.candidates:
        if candidate.writer in SUSPECTS:
            model.edit(enrolled_suspect(model.collection, model.case, candidate.writer_id, "Q1"))
    pane = driver.tab("chart")
    for row, (name, place) in enumerate(WORDS.items()):
        driver.viewer.pages.go_to("Q1")
        driver.pair.questioned.clicked.emit(place)
        driver.settle()
        driver.press("B")
        at = edits.RowAt(0, row)
        model.apply(edits.name_row, at, name)
        for column, tag in zip(columns_of(model.case)[1:], ("likeness", "difference"), strict=True):
            if column.cell(at.of(model.case)):
                model.apply(edits.toggle_tag, at, column.id, tag)
    first = edits.RowAt(0, 0)
    for instance in (column.cell(first.of(model.case))[0] for column in columns_of(model.case)):
        top, left, _, right = instance.form.box
        size, tip = instance.form.letter_size, (top + 14, 0.36 * left + 0.64 * right)
        arrow = Pointer("arrow", (tip[0] - 0.2 * size, tip[1] + 1.6 * size), tip)
        model.apply(edits.point_at, first, instance.spot, [arrow])
    model.apply(edits.caption_row, first, "Loop of h")
    driver.settle()
    pane.board.step(-len(WORDS), 0)
