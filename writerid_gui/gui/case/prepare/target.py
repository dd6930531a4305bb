"""The page whose ink is being checked: the questioned one, or a suspect's exemplar."""

from dataclasses import replace

from writerid_gui.arrays import Point
from writerid_gui.casework.items import read_as, with_passage
from writerid_gui.casework.pages import CasePage
from writerid_gui.evidence.findings import Traits
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.desk.loading import Loaded
from writerid_gui.ink.overrides import ink_colour_at
from writerid_gui.ink.preparation import (
    NOT_HANDWRITING,
    UNDOABLE,
    Adjustments,
    Brush,
    InkColour,
    Region,
)


class Target:
    def __init__(self, desk: Desk) -> None:
        self._exam, self._pages, self._model = desk.exam, desk.pages, desk.model

    @property
    def sample(self) -> CasePage | None:
        """The exemplar that is on show. An enrolled page is read as it was enrolled."""
        key = self._exam.page_key
        theirs = self._exam.subject and self._exam.subject.cell
        return key if theirs and isinstance(key, CasePage) and key.page_id is None else None

    @property
    def is_sample(self) -> bool:
        return self._model.view().get("preparing") == "exemplar" and self.sample is not None

    @property
    def id(self) -> str:
        """Q1 or K1.2, say."""
        exam = self._exam
        if self.is_sample and exam.subject:
            return exam.subject.page_id(exam.page_index)
        return exam.item.id if exam.item else ""

    @property
    def source(self) -> CasePage | None:
        item = self._exam.item
        return self.sample if self.is_sample else item.source if item else None

    @property
    def adjustments(self) -> Adjustments:
        return self.source.adjustments if self.source else Adjustments()

    @property
    def unadjusted(self) -> Adjustments:
        """A passage is nothing without its outline, which is its first region."""
        item = self._exam.item
        is_passage = not self.is_sample and item is not None and item.passage_of
        return Adjustments(self.adjustments.regions[:1] if is_passage else ())

    @property
    def loaded(self) -> Loaded | None:
        return self._pages.known if self.is_sample else self._pages.questioned

    def adjust(self, what: str, adjustments: Adjustments) -> None:
        if source := self.source:
            self._model.apply(read_as, self.id, what, replace(source, adjustments=adjustments))

    def rotate(self, degrees: float) -> None:
        if source := self.source:
            angle = round(180 - (180 - degrees) % 360, 1)
            self.adjust(f"turn to {angle:g}°", replace(source.adjustments, rotation=angle))

    def rescale(self, dpi: float | None) -> None:
        if source := self.source:
            what = f"set the scale to {dpi:.0f} dpi" if dpi else "clear the scale"
            self.adjust(what, replace(source.adjustments, dpi=dpi and round(dpi, 1)))

    def add_region(self, region: Region) -> None:
        what = "use only a region" if region.include else "leave out a region"
        self.adjust(what, replace(self.adjustments, regions=(*self.adjustments.regions, region)))

    def remove_region(self, place: int) -> None:
        regions = self.adjustments.regions
        rest = regions[:place] + regions[place + 1 :]
        self.adjust(f"remove region {place + 1}", replace(self.adjustments, regions=rest))

    def brush(self, brush: Brush) -> None:
        brushes = (*self.adjustments.brushes, brush)
        what = f"brush ink {'in' if brush.include else 'out'}"
        self.adjust(what, replace(self.adjustments, brushes=brushes))

    def clear_brushes(self) -> None:
        self.adjust("remove the brush strokes", replace(self.adjustments, brushes=()))

    def pick_colour(self, point: Point, keep: bool) -> None:
        if loaded := self.loaded:
            colour = InkColour(ink_colour_at(loaded.page.pixels, point), keep)
            what = f"{'keep' if keep else 'drop'} the ink of colour {colour.code}"
            colours = (*self.adjustments.colours, colour)
            self.adjust(what, replace(self.adjustments, colours=colours))

    def forget_colour(self, colour: InkColour) -> None:
        rest = tuple(other for other in self.adjustments.colours if other != colour)
        self.adjust(f"forget the colour {colour.code}", replace(self.adjustments, colours=rest))

    def move_threshold(self, threshold: float) -> None:
        what = f"move the threshold to {threshold:+.2f}"
        self.adjust(what, replace(self.adjustments, threshold=threshold))

    def toggle_step(self, name: str) -> None:
        undone = self.adjustments.undone
        what = f"{'redo' if name in undone else 'undo'} the step “{name}”"
        toggled = tuple(step for step in UNDOABLE if (step in undone) != (step == name))
        self.adjust(what, replace(self.adjustments, undone=toggled))

    def use_every_mark(self) -> None:
        undone = tuple(dict.fromkeys((*self.adjustments.undone, *NOT_HANDWRITING)))
        self.adjust("take every mark for handwriting", replace(self.adjustments, undone=undone))

    def reset(self) -> None:
        self.adjust("reset the adjustments", self.unadjusted)

    def describe(self, traits: Traits) -> None:
        if source := self.source:
            what = "record the script and style"
            self._model.apply(read_as, self.id, what, replace(source, traits=traits))

    def add_passage(self, region: Region) -> None:
        """The page stays on show, so that the next passage can be marked at once."""
        item_id = self.id
        self._model.remember(item=item_id)
        if self._model.apply(with_passage, item_id, region):
            added = self._model.case.used_ids[-1]
            self._model.session.said.emit(f"The passage is now item {added}.")
