"""Beside the contact sheet: the selected pages' particulars, and where they belong."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from writerid_gui.casework import exhibits, items, suspects
from writerid_gui.casework.pages import Item
from writerid_gui.casework.spans import spanned
from writerid_gui.evidence.wording import amount_text
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.form import FieldCard
from writerid_gui.gui.case.items.picture import PagePicture
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import button, column, form, row
from writerid_gui.gui.widgets.text import Label
from writerid_gui.report.wording import file_and_page
from writerid_gui.store.known import ACQUISITIONS

_ACQUISITIONS = ("", *ACQUISITIONS)


def selected_pages(desk: Desk) -> list[str]:
    """The ids of the pages that are selected on the contact sheet, all in one section."""
    pages = desk.model.case.labelled_pages()
    chosen = [one for one in desk.model.view().get("pages", "").split() if one in pages]
    return chosen or ([desk.exam.item.id] if desk.exam.item else list(pages)[:1])


def open_page(desk: Desk, page_id: str, mode: str) -> None:
    is_item = any(item.id == page_id for item in desk.model.case.items)
    desk.exam.show_page(page_id, mode=mode, preparing="" if is_item else "exemplar")


class Inspector(FieldCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "")
        self.setProperty("role", "panel")
        self.setMinimumWidth(345)
        self.picture, self.facts = PagePicture(desk.previews), Label(role="muted", wrap=True)
        self.text("Exhibit", *self._field("exhibit"))
        self.text("Description", *self._field("description"))
        self.text("Written", *self._field("date"))
        if isinstance(written := self.fields["Written"], QLineEdit):
            written.setPlaceholderText("A date, as exact as is known")
        self.choice(
            "Obtained",
            [kind.capitalize() or "Not recorded" for kind in _ACQUISITIONS],
            lambda: _ACQUISITIONS.index(self._read("acquisition")),
            lambda place: self._write("acquisition", _ACQUISITIONS[place]),
        )
        self.place = self.fields["Filed under"] = Choice()
        self.place.activated.connect(self._move)
        self._form = form(self.fields)
        self.passage = button("Mark a passage", self._mark_passage)
        self.prepare = button("See the ink", lambda: open_page(desk, self._ids[0], "prepare"))
        self.remove = button("Remove", lambda: self.model.apply(suspects.remove_pages, self._ids))
        buttons = row(self.prepare, self.passage, None, self.remove)
        self.split = button("", self._split)
        self.gather = button("Make one exhibit of them", self._gather)
        parts = self.title, self.picture, self.facts, self._form, self.split, self.gather, buttons
        self.setLayout(column(*parts, margins=12, gap=8, grow=self.picture))
        desk.previews.arrived.connect(self.refresh_if_seen)

    @property
    def _ids(self) -> list[str]:
        return selected_pages(self.desk)

    @property
    def _are_items(self) -> bool:
        return any(item.id in self._ids for item in self.model.case.items)

    def refresh(self) -> None:
        case, ids, are_items = self.model.case, self._ids, self._are_items
        self.setEnabled(bool(ids))
        super().refresh()
        page = case.labelled_pages()[ids[0]] if ids else None
        self.picture.show_page(page)
        self.title.setText(spanned(ids))
        if page:
            preview = self.desk.previews.get(page)
            amount = amount_text(preview.letters) if preview.letters else preview.problem
            self.facts.setText(f"{file_and_page(page)}\n{amount}")
        for name, shown in {
            "Description": are_items,
            "Obtained": not are_items,
        }.items():
            self._form.setRowVisible(self.fields[name], shown)
        self.place.offer(["Questioned items", *(suspect.name for suspect in case.suspects)])
        owner = case.exemplar(ids[0])[0] if ids and not are_items else None
        self.place.setCurrentIndex(case.suspects.index(owner) + 1 if owner else 0)
        self.passage.setVisible(are_items)
        self.prepare.setEnabled(self.exam.item is not None)
        for control in (self.place, self.passage, self.remove, self.gather):
            control.setEnabled(self.model.rearrangeable)
        chosen = [case.item(one) for one in ids] if are_items else []
        self.gather.setVisible(len({item.exhibit_key for item in chosen}) > 1)
        self._offer_split(chosen[0] if len(chosen) == 1 else None)

    def _offer_split(self, item: Item | None) -> None:
        exhibit = exhibits.exhibit_of(self.model.case, item.id) if item else None
        self.split.setVisible(bool(item and exhibit and exhibits.can_split_at(exhibit, item.id)))
        self.split.setEnabled(self.model.editable)
        if item:
            verb = "Remove the split" if item.starts_part else "Split the exhibit"
            self.split.setText(f"{verb} before {item.id}")

    def _split(self) -> None:
        item = self.model.case.item(self._ids[0])
        self.model.apply(exhibits.split_exhibit, item.id, not item.starts_part)

    def _gather(self) -> None:
        self.model.apply(exhibits.make_exhibit, self._ids)

    def _field(self, name: str) -> tuple[partial[str], partial[None]]:
        return partial(self._read, name), partial(self._write, name)

    def _read(self, name: str) -> str:
        """What the selected pages share; empty where they differ."""
        case = self.model.case
        pages = (case.item(i) if self._are_items else case.exemplar(i)[1] for i in self._ids)
        values = {getattr(page, name, "") for page in pages}
        return values.pop() if len(values) == 1 else ""

    def _write(self, name: str, text: str) -> None:
        describe = items.describe_items if self._are_items else suspects.describe_exemplars
        self.model.apply(describe, self._ids, name, text)

    def _move(self, place: int) -> None:
        to = self.model.case.suspects[place - 1].id if place else None
        self.model.apply(suspects.move_pages, self._ids, to)

    def _mark_passage(self) -> None:
        open_page(self.desk, self._ids[0], "prepare")
        self.desk.tools.take("passage")
