"""Rename, merge, reassign, withdraw and describe, each with undo; and erasure, with none."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QLineEdit

from writerid_gui.gui.collection.browser import Browser
from writerid_gui.gui.collection.details import DetailFields
from writerid_gui.gui.collection.edits import ask_writer, make_edit
from writerid_gui.gui.collection.part_chooser import ask_part
from writerid_gui.gui.session import Session
from writerid_gui.gui.widgets.dialogs import Dialog, ask_text
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import form
from writerid_gui.gui.widgets.tables import TextTable
from writerid_gui.phrases import counted
from writerid_gui.store.erasure import Erasure
from writerid_gui.store.known import KnownPage, Writer, tidy
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.editing import Edit
from writerid_gui.workflows.custody.erasing import erase_writer, preview_erasure


class Corrections(QObject):
    def __init__(self, session: Session, browser: Browser, undo: QUndoStack) -> None:
        super().__init__(browser)
        self._session, self._browser, self._undo = session, browser, undo
        bind = session.actions.bind

        def writers() -> int:
            return browser.writers_selected if browser.isVisible() and session.writable else 0

        def pages() -> bool:
            return browser.isVisible() and session.writable and browser.pages_selected > 0

        bind("rename", partial(browser.with_writers, self._ask_name), lambda: writers() == 1)
        bind("merge", partial(browser.with_writers, self._ask_merge), lambda: writers() > 1)
        bind("erase", partial(browser.with_writers, self._preview_erasure), lambda: writers() == 1)
        bind("describe", partial(browser.with_pages, self._ask_details), pages)
        reassign = partial(ask_writer, session, undo, browser)
        bind("reassign", partial(browser.with_pages, reassign), pages)
        bind(
            "use_part",
            partial(browser.with_pages, self._ask_part),
            lambda: pages() and browser.pages_selected == 1 and not browser.shows_withdrawn,
        )
        withdraw = partial(browser.with_pages, self._withdraw)
        bind("withdraw", withdraw, lambda: pages() and not browser.shows_withdrawn)
        bind("restore", withdraw, lambda: pages() and browser.shows_withdrawn)

    def _make(self, change: Callable[..., Edit], *arguments: object, **details: str) -> None:
        work = partial(change, self._session.collection, *arguments, **details)
        make_edit(self._session, self._undo, work)

    def _ask_part(self, pages: list[KnownPage]) -> None:
        show = partial(self._browser.find_writer, "")
        ask_part(self._session, self._undo, self._browser, pages[0], show)

    def _ask_name(self, writers: list[Writer]) -> None:
        rename = partial(self._make, editing.rename_writer, writers[0].id)
        advice = "A case that lists them must be searched again before its next report."
        ask_text(
            self._browser,
            "Rename a writer",
            advice,
            "Name",
            rename,
            verb="Rename",
            text=writers[0].name,
        )

    def _ask_merge(self, writers: list[Writer]) -> None:
        ids, kept = [writer.id for writer in writers], Choice([writer.name for writer in writers])
        Dialog(
            self._browser,
            f"Merge {len(writers):,} writers",
            "All their pages will belong to one writer.",
            form({"Keep the name": kept}),
            verb="Merge",
            then=lambda: self._make(editing.merge_writers, ids, ids[kept.currentIndex()]),
        ).open()

    def _ask_details(self, pages: list[KnownPage]) -> None:
        fields, ids = DetailFields([page.details for page in pages]), [page.id for page in pages]
        advice = (
            f"{counted(len(pages), 'page')} selected. Pages with the same source document "
            "count as one sitting, not as independent samples."
        )

        def describe() -> None:
            if fields.changes:
                self._make(editing.describe_pages, ids, **fields.changes)

        Dialog(
            self._browser, "Page details", advice, form(fields.labelled), verb="Save", then=describe
        ).open()

    def _withdraw(self, pages: list[KnownPage]) -> None:
        self._make(editing.withdraw_pages, [page.id for page in pages], not pages[0].withdrawn)

    def _preview_erasure(self, writers: list[Writer]) -> None:
        collection, writer_id = self._session.collection, writers[0].id
        ask = partial(self._ask_erasure, writer_id)
        self._session.jobs.start(
            "erasure",
            lambda job: preview_erasure(collection, writer_id, job=job),
            ask,
            doing="Looking for copies of their pages",
        )

    def _ask_erasure(self, writer_id: int, erasure: Erasure) -> None:
        advice = (
            f"The name {erasure.writer}, {counted(erasure.pages, 'page')} and everything computed "
            "from them will be destroyed. This cannot be undone. To keep the pages but stop "
            "searching them, withdraw them instead."
        )
        if copies := erasure.erased_copies:
            named = "; ".join(f"{page.label} under {page.writer}" for page in copies)
            advice += f"\n\nWithdrawn copies of these pages go too: {named}."
        name, erase = QLineEdit(), partial(erase_writer, self._session.collection, writer_id)
        dialog = Dialog(
            self._browser,
            "Erase a writer for good",
            advice,
            *_leftovers(erasure),
            form({"Type the name to confirm": name}),
            verb="Erase for good",
            then=lambda: self._session.jobs.write(erase, self._erased),
        )
        dialog.require(name, valid=lambda text: tidy(text) == erasure.writer)
        dialog.open()

    def _erased(self, erasure: Erasure) -> None:
        self._undo.clear()
        self._session.erased.emit()
        self._session.recount()
        advice = (
            f"{erasure.writer} is gone from the collection, and the journal records an erasure."
        )
        title = "Erased, but some files remain" if erasure.undeleted else "Erased"
        Dialog(self._browser, title, advice, *_leftovers(erasure)).open()


def _leftovers(erasure: Erasure) -> list[TextTable]:
    rows = [
        [str(path), "Could not be deleted yet: protected, or open elsewhere"]
        for path in erasure.undeleted
    ]
    rows += [
        [f"Case {case.number}".strip(), f"Keeps the name and its copies of pages: {case.path}"]
        if case.path
        else [f"Case {case.number}".strip(), "Never saved, but a report may have been written"]
        for case in erasure.cases
    ]
    rows += [
        [page.label, f"Kept under {page.writer}, though it shows the same writing"]
        for page in erasure.kept_copies
    ]
    rows += [
        [page.file_name, f"Kept whole: page {page.number} is by {page.writer}"]
        for page in erasure.shared_files
    ]
    if not rows:
        return []
    table = TextTable("What erasing does not reach", ["Not reached by the erasure", "Where"], rows)
    table.set_widths(200, 0)
    table.setMinimumWidth(720)
    return [table]
