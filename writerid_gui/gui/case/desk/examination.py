"""What the examiner has selected: the tab, the item, the writer beside it, and their page."""

from PySide6.QtCore import QObject, Signal

from writerid_gui.casework.pages import Item
from writerid_gui.evidence.findings import SearchResult
from writerid_gui.gui.case.desk import subjects
from writerid_gui.gui.case.desk.subjects import PageKey, Subject
from writerid_gui.gui.case.model import CaseModel

PAGE_MODES = ("prepare", "compare", "why", "blocks")
"""The tabs that show the current item beside the list of candidates or suspects."""
_IN_A_LINE_UP = ("items", "prepare", "compare")
_SOFTWARES = ("table", "series", "hands", "why", "blocks", "report")


class Examination(QObject):
    moved = Signal()

    def __init__(self, model: CaseModel) -> None:
        super().__init__(model)
        self.model = model
        self.item: Item | None = None
        self.result: SearchResult | None = None
        self.subjects: tuple[Subject, ...] = ()
        self.subject: Subject | None = None
        self.page_index = 0

    @property
    def blind(self) -> bool:
        """Whether the item's line-up is still open."""
        return self.item is not None and self.item.in_line_up

    @property
    def mode(self) -> str:
        wanted = self.model.view().get("mode", "compare")
        return next(mode for mode in (wanted, "compare", "items") if self.offers(mode))

    @property
    def one_to_one(self) -> bool:
        usual = "candidates" if self.model.collection or self.result else "suspects"
        return self.model.view().get("list", usual) == "suspects" and not self.blind

    @property
    def page_key(self) -> PageKey | None:
        return self.subject.pages[self.page_index] if self.subject and self.subject.pages else None

    def offers(self, mode: str) -> bool:
        if self.item is None:
            return mode == "items"
        if self.blind:
            return mode in _IN_A_LINE_UP
        return not (self.model.case.blind_copy_of and mode in _SOFTWARES)

    def show(self, **state: str) -> None:
        """Choose the `item`, the `mode` or the `list`, or what a tab keeps of its own."""
        self.model.remember(**state)
        self.moved.emit()

    def select(self, subject: str, page: int = 0) -> None:
        """The suspect stays selected from item to item, and each item has its own candidate."""
        if self.item:
            self.model.remember(self._chooser, subject=subject, page=str(page))
            self.moved.emit()

    def show_suspect(self, suspect_id: str, page: int = 0, **state: str) -> None:
        self.show(list="suspects", subject=suspect_id, page=str(page), **state)

    def step_item(self, by: int) -> None:
        if self.item:
            items = self.model.case.items
            self.show(item=items[(items.index(self.item) + by) % len(items)].id)

    def step_subject(self, by: int) -> None:
        place = self.subjects.index(self.subject) + by if self.subject else -1
        if 0 <= place < len(self.subjects):
            self.select(self.subjects[place].key)

    def step_page(self, by: int) -> None:
        if self.subject and self.subject.pages:
            self.select(self.subject.key, (self.page_index + by) % len(self.subject.pages))

    def follow_case(self) -> None:
        """Find again what was selected, in the case as it now is."""
        case, wanted = self.model.case, self.model.view().get("item")
        last = case.items[-1] if case.items else None
        self.item = item = next((one for one in case.items if one.id == wanted), last)
        run = case.current_search(item.id) if item else None
        self.result = run.result if run else None
        if item and self.one_to_one:
            self.subjects = subjects.suspects(case, item)
        elif item and run:
            self.subjects = subjects.candidates(case, run, self.model.collection)
        else:
            self.subjects = ()
        view = self.model.view(self._chooser)
        chosen = next((each for each in self.subjects if each.key == view.get("subject")), None)
        self.subject = chosen or next(iter(self.subjects), None)
        page = view.get("page", "")
        in_range = chosen and page.isdecimal() and int(page) < len(chosen.pages)
        self.page_index = int(page) if in_range else 0

    @property
    def _chooser(self) -> str:
        return self.item.id if self.item and not self.one_to_one else ""
