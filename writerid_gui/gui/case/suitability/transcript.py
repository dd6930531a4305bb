"""Type in what a page says, with the page in view."""

from functools import partial

from writerid_gui.casework.transcripts import transcribe, transcripts
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.loading import Loaded, load
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.widgets.fields import Choice, Paragraphs
from writerid_gui.gui.widgets.layout import column, row
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.gui.widgets.page_view import PageView
from writerid_gui.gui.widgets.text import Label

_WHY = (
    "Dictation is made from the items’ text. With the exemplars’ typed too, the missing forms are "
    "listed exactly."
)


class TranscriptCard(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "card")
        self._pages: Loader[Loaded] = Loader(self.session.jobs, "to type", self.refresh_if_seen)
        self.page, self.text, self.view = Choice(), Paragraphs(6), PageView("The page to type in")
        self.page.setAccessibleName("Page to type in")
        self.text.setAccessibleName("Typed text")
        self.text.setPlaceholderText("Type it as written, with its spelling and capitals.")
        head = row(Label("What it says", "heading"), None, self.page)
        parts = head, self.view, self.text, Label(_WHY, "muted", wrap=True)
        self.setLayout(column(*parts, margins=12, gap=8, grow=self.view))
        self.page.activated.connect(self.refresh)
        self.text.textEdited.connect(self._typed)
        self.view.resized.connect(self._fit)
        self.model.replaced.connect(self._pages.forget)
        self.session.erased.connect(self._pages.forget)

    def refresh(self) -> None:
        case, reader = self.model.case, self.model.reader
        typed = transcripts(case)
        self.page.offer(list(typed))
        page_id = self.page.currentText()
        if self.text.text() != typed.get(page_id, ""):
            self.text.setText(typed.get(page_id, ""))
        self.text.setReadOnly(not (self.model.editable and page_id))
        page = case.labelled_pages().get(page_id)
        self._pages.want({page: partial(load, reader, page, None)} if page and reader else {})
        loaded = self._pages.get(page)
        if (sheet := loaded.sheet if loaded else None) is not self.view.sheet or not sheet:
            self.view.show_sheet(sheet, self._pages.first_problem)
            self._fit()

    def ask_for_the_questioned_text(self) -> None:
        self.session.warned.emit(
            "Type in the questioned text first: the dictation is made from it.", "info"
        )
        self.page.setCurrentIndex(0)
        self.refresh()
        self.text.setFocus()

    def _fit(self) -> None:
        if sheet := self.view.sheet:
            self.view.show_writing(max(self.view.scales_to_fit(sheet.writing)[0], 0.01))
            self.view.update()

    def _typed(self, text: str) -> None:
        if not self.model.apply(transcribe, self.page.currentText(), text):
            self.refresh()
