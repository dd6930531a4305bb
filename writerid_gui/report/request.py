"""A draft of the letter that asks for more of the suspects' writing."""

from collections.abc import Sequence
from datetime import date

from writerid_gui.casework.case import Case
from writerid_gui.casework.suitability import Suitability
from writerid_gui.errors import WriterIdError
from writerid_gui.report.blocks import Bullets, Content, Document, own_words
from writerid_gui.report.letterhead import on_letterhead
from writerid_gui.store.user import Laboratory

_BULLET = "- "
_OPENING = (
    "To compare the questioned writing properly, I need the further material below. This request "
    "implies no view on who wrote it."
)
_CLOSING = (
    "Please send originals where you can, or else colour scans at 600 dpi. Do not fold, mark or "
    "treat them, and show the writers nothing of the questioned writing."
)


def request_text(case: Case, assessed: Sequence[Suitability], dated: date) -> str:
    """The letter as plain text, for the examiner to edit. It gives no word of the items."""
    lists = [
        "\n".join(
            [f"From {case.suspect(one.suspect_id).name}:", *(_BULLET + n for n in one.wanted)]
        )
        for one in assessed
        if one.wanted
    ]
    if not lists:
        raise WriterIdError("Nothing was found lacking, so there is nothing to ask for.")
    head = {"To": case.customer, "Case": case.number, "Date": dated.isoformat()}
    heading = "\n".join(f"{name}: {value}" for name, value in head.items() if value)
    return "\n\n".join(filter(None, (heading, _OPENING, *lists, _CLOSING, case.examiner))) + "\n"


def request_letter(case: Case, text: str, laboratory: Laboratory, dated: date) -> Document:
    """The text on the letterhead. Its lines that start with a dash become a list."""
    body: list[Content] = []
    for line in text.splitlines():
        if not line.startswith(_BULLET):
            body += own_words(line)
        elif body and isinstance(body[-1], Bullets):
            body[-1] = Bullets([*body[-1].items, line.removeprefix(_BULLET)])
        else:
            body.append(Bullets([line.removeprefix(_BULLET)]))
    return on_letterhead(
        laboratory,
        body,
        title="Request for more material",
        subject=f"Case {case.number}" if case.number else "",
        report_id=f"of {dated.isoformat()}",
        dated=dated,
        synthetic=False,
        noun="request",
    )
