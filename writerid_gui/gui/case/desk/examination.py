"""What the examiner has selected: the view, the item, the writing beside it, and its page."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from writerid_gui.casework.pages import Item
from writerid_gui.evidence.findings import SearchResult
from writerid_gui.gui.case.desk import subjects
from writerid_gui.gui.case.desk.subjects import PageKey, Subject
from writerid_gui.gui.case.desk.views import Place, View
from writerid_gui.gui.case.model import CaseModel


class Examination(QObject):
    moved = Signal()

    def __init__(self, model: CaseModel, views: Sequence[View]) -> None:
        super().__init__(model)
        self.model, self.views = model, {view.name: view for view in views}
        self.item: Item | None = None
        self.result: SearchResult | None = None
        self.subjects: tuple[Subject, ...] = ()
        """Suspects, then candidates, then the other items."""
        self.subject: Subject | None = None
        self.page_index = 0

    @property
    def blind(self) -> bool:
        """Whether the item's line-up is still open."""
        return self.item is not None and self.item.in_line_up

    @property
    def mode(self) -> str:
        """The name of the view that is open."""
        usual = "compare" if self.item else "items"
        wanted = self.model.view().get("mode", usual)
        return next(mode for mode in (wanted, usual, "items") if self.offers(mode))

    @property
    def view(self) -> View:
        return self.views[self.mode]

    @property
    def shows_pages(self) -> bool:
        return self.view.place is not Place.WHOLE or self.mode == "prepare"

    @property
    def one_to_one(self) -> bool:
        """Whether the item is being looked at beside the case's own writing, and not searched."""
        if self.subject:
            return self.subject.candidate is None
        return not (self.model.collection or self.blind)

    @property
    def page_key(self) -> PageKey | None:
        return self.subject.pages[self.page_index] if self.subject and self.subject.pages else None

    def offers(self, mode: str) -> bool:
        if (view := self.views.get(mode)) is None:
            return False
        if self.blind:
            return view.in_line_up
        return view.in_blind_copy or not self.model.case.blind_copy_of

    def view_in(self, step: str) -> View | None:
        """The one last open in that step, or else its first. None if all are closed."""
        last = self.model.view().get(f"in {step}", "")
        names = last, *(view.name for view in self.views.values() if view.step == step)
        return next((self.views[name] for name in names if self.offers(name)), None)

    def show(self, **state: str) -> None:
        """Choose the `item` or the `mode`, or what a view keeps of its own."""
        if "mode" in state:
            left = self.view
            state = {f"in {left.step}": left.name} | state
        self.model.remember(**state)
        self.moved.emit()

    def select(self, subject: str, page: int = 0) -> None:
        """A suspect stays selected from item to item, and each item has its own candidate."""
        if any(one.key == subject and not one.candidate for one in self.subjects):
            self.show_suspect(subject, page)
        elif self.item:
            self.model.remember(self.item.id, subject=subject, page=str(page))
            self.show(list="candidates")

    def show_suspect(self, suspect_id: str, page: int = 0, **state: str) -> None:
        """Another item's id sets that item beside the current one."""
        self.show(list="suspects", subject=suspect_id, page=str(page), against="-", **state)

    def show_page(self, page_id: str, **state: str) -> None:
        """An item becomes the current one, and an exemplar is set beside it."""
        case = self.model.case
        if any(item.id == page_id for item in case.items):
            self.show(item=page_id, **state)
        else:
            suspect, exemplar = case.exemplar(page_id)
            self.show_suspect(suspect.id, suspect.exemplars.index(exemplar), **state)

    def step_item(self, by: int) -> None:
        if self.item:
            items = self.model.case.items
            self.show(item=items[(items.index(self.item) + by) % len(items)].id)

    def step_subject(self, by: int) -> None:
        place = self.subjects.index(self.subject) + by if self.subject else 0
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
        found = subjects.candidates(case, run, self.model.collection) if run else ()
        suspects = subjects.suspects(case, item) if item and not self.blind else ()
        others = subjects.other_items(case, item) if item and not self.blind else ()
        self.subjects = *suspects, *found, *others
        searches = self.model.collection or run
        if item and searches and (self.blind or self.model.view().get("list") != "suspects"):
            self._choose(found, self.model.view(item.id), found)
        else:
            self._choose((*suspects, *others), self.model.view(), self.subjects)

    def _choose(
        self, among: Sequence[Subject], view: dict[str, str], otherwise: Sequence[Subject]
    ) -> None:
        chosen = next((each for each in among if each.key == view.get("subject")), None)
        self.subject = chosen or next(iter(otherwise), None)
        page = view.get("page", "")
        in_range = chosen and page.isdecimal() and int(page) < len(chosen.pages)
        self.page_index = int(page) if in_range else 0
