"""The blank sheets that a suspect writes on, and the script that only the officer sees."""

from collections.abc import Sequence
from datetime import date

from writerid_gui.casework.case import Case
from writerid_gui.casework.dictation import Dictated
from writerid_gui.casework.pages import Suspect
from writerid_gui.ink import dictation_sheet as layout
from writerid_gui.phrases import counted
from writerid_gui.report.blocks import (
    Block,
    Bullets,
    Callout,
    Column,
    Content,
    Document,
    Facts,
    Heading,
    Table,
    Text,
    note,
    own_words,
)
from writerid_gui.report.letterhead import on_letterhead
from writerid_gui.report.wording import NOT_RECORDED
from writerid_gui.store.user import Laboratory

_CONDUCT = (
    "Never show the writer this script, the questioned writing, or a finished sheet.",
    "Seat them at a table, with a pen like the one that was used for the questioned writing.",
    "Hand over one sheet at a time, and take it away before the next.",
    "Read at an even pace. Give no help with spelling, punctuation, capitals or layout, beyond "
    "what a sheet’s instruction says.",
    "Fill in the head of each sheet yourself, and have the writer sign its foot.",
    "Note anything that may affect the writing, such as an injury, drink, or unusual slowness.",
    "Return every sheet, spoiled ones too. Scan each whole, with its four corner marks.",
)
_WHAT = {
    "passage": "Dictate this.",
    "list": "Dictate these one by one. Ask for a capital where one stands alone.",
}
_HOW = {
    "usual": "",
    "fast": "Read faster than is comfortable.",
    "other hand": "Ask them to use their other hand, and keep this sheet apart.",
}


class BlankSheets(Block, frozen=True):
    """Set by resources/report/sheets.typ. Lengths are in millimetres."""

    writer: str
    count: int
    ruled: bool
    marks: Sequence[tuple[float, float, Sequence[Sequence[int]]]]
    """Each one's x, y and cells."""
    mark: float = layout.MARK
    width: float = layout.WIDTH
    height: float = layout.HEIGHT
    head: float = layout.HEAD
    foot: float = layout.FOOT


def blank_sheets(
    case_number: str, writer: str, count: int, ruled: bool, laboratory: Laboratory, dated: date
) -> Document:
    """The writer's sheets. It is given nothing of the questioned writing, so can show none."""
    marks = [(x, y, layout.mark_cells(n).tolist()) for n, (x, y) in layout.MARK_PLACES.items()]
    return Document(
        title="Requested handwriting",
        running_title=case_number,
        id="",
        date=dated,
        tags=[],
        laboratory=laboratory.name,
        address="",
        logo=None,
        paper=laboratory.paper,
        body=BlankSheets(writer, count, ruled, marks),
    )


def script(
    case: Case, suspect: Suspect, sheets: Sequence[Dictated], laboratory: Laboratory, dated: date
) -> Document:
    """What the officer reads out for each sheet, and how."""
    rows: list[list[Content]] = [
        [Text(f"Sheet {number}", "strong"), [note(_instruction(one)), *own_words(one.text)]]
        for number, one in enumerate(sheets, 1)
    ]
    body: Content = [
        Callout(
            "warning", Text("This holds the questioned text. Keep it from the writer.", "strong")
        ),
        Facts(
            [
                ("Case", case.number or NOT_RECORDED),
                ("Writer", suspect.name),
                ("To be written", counted(len(sheets), "sheet")),
            ]
        ),
        [Heading("Taking the writing"), Bullets(_CONDUCT)],
        [Heading("What to dictate"), Table([Column(""), Column("", 1)], rows, headed=False)],
    ]
    return on_letterhead(
        laboratory,
        body,
        title="Dictation script",
        subject=f"Case {case.number}" if case.number else "",
        report_id=f"for {suspect.id}",
        dated=dated,
        synthetic=False,
        tags=["Not for the writer"],
        noun="script",
    )


def _instruction(sheet: Dictated) -> str:
    capitals = "Ask for block capitals." if sheet.in_capitals else ""
    return " ".join(filter(None, (_WHAT[sheet.kind], capitals, _HOW[sheet.manner])))
