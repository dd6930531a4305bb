"""A laboratory's name, logo and paper around a report's body."""

from collections.abc import Sequence
from datetime import date

from writerid_gui.errors import WriterIdError
from writerid_gui.report.blocks import Content, Document
from writerid_gui.report.pictures import encoded_picture
from writerid_gui.store.user import Laboratory


def on_letterhead(
    laboratory: Laboratory,
    body: Content,
    *,
    title: str,
    subject: str,
    report_id: str,
    dated: date,
    synthetic: bool,
    tags: Sequence[str] = (),
    noun: str = "report",
) -> Document:
    """The body as a document of this laboratory."""
    try:
        logo = encoded_picture(laboratory.logo, "Logo", 15) if laboratory.logo else None
    except OSError as error:
        raise WriterIdError("The laboratory’s logo is damaged. Choose it again.") from error
    return Document(
        title=title,
        running_title=" · ".join(filter(None, (title, subject))),
        id=report_id,
        date=dated,
        tags=[*(["Synthetic data"] if synthetic else []), *tags],
        laboratory=laboratory.name,
        address=laboratory.address,
        logo=logo,
        paper=laboratory.paper,
        body=body,
        noun=noun,
    )
