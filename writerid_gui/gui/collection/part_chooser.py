"""Marking the part of an enrolled page that its writer wrote."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QRadioButton, QWidget

from writerid_gui.arrays import Point
from writerid_gui.gui.collection.edits import make_edit
from writerid_gui.gui.collection.page_preview import PagePreview
from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.dialogs import Dialog
from writerid_gui.gui.widgets.layout import button, row
from writerid_gui.gui.widgets.page_view import Gesture
from writerid_gui.ink.preparation import Region
from writerid_gui.store.known import KnownPage
from writerid_gui.workflows.custody.editing import Edit
from writerid_gui.workflows.enrolment.analysis import Analysed
from writerid_gui.workflows.enrolment.parts import read_part, replace_by_part

_LANE = "page to mark"


def ask_part(
    session: Session,
    undo: QUndoStack,
    parent: QWidget,
    page: KnownPage,
    show: Callable[[int], object] | None = None,
) -> None:
    """`show` is given the id of the page that takes this one's place."""
    collection, view = session.collection, PagePreview(session, "The page to mark", _LANE)
    view.use(Gesture.BOX)
    view.show_page(page, "")
    keep, leave = QRadioButton("Use only what I box"), QRadioButton("Leave out what I box")
    keep.setChecked(True)

    def mark(regions: tuple[Region, ...]) -> None:
        view.show_regions(regions)
        dialog.go.setEnabled(regions != page.adjustments.regions)

    def boxed(corners: tuple[Point, ...]) -> None:
        mark((*view.regions, Region(corners, keep.isChecked())))

    def stored(edit: Edit) -> None:
        if show:
            show(next(page_id for page_id in edit.pages if page_id != page.id))

    def store(part: Analysed) -> None:
        make_edit(session, undo, partial(replace_by_part, collection, page, part), stored)

    def read() -> None:
        work = partial(read_part, collection, page, view.regions)
        session.jobs.start(f"part of {page.id}", lambda job: work(), store, doing="Enrolling")

    advice = (
        f"Drag boxes on {page.label}, so that only the writing of {page.writer} counts. "
        "The page as it is now will be withdrawn."
    )
    tools = row(keep, leave, None, button("Clear the boxes", lambda: mark(())), gap=16)
    dialog = Dialog(
        parent, "Use part of a page", advice, tools, view, verb="Use this", then=read, grow=view
    )
    view.drawn.connect(boxed)
    dialog.go.setEnabled(False)
    dialog.finished.connect(lambda: session.jobs.drop(_LANE))
    dialog.resize(900, 680)
    dialog.open()
