"""The page that Prepare works on: the questioned one, or a suspect's sample."""

from dataclasses import replace

from writerid_gui.casework.case import CasePage
from writerid_gui.evidence.findings import Traits
from writerid_gui.gui.case.examination import Examination
from writerid_gui.gui.case.loading import Loaded
from writerid_gui.ink.preparation import Adjustments


class Target:
    def __init__(self, examination: Examination) -> None:
        self._exam = examination
        self.prefers_sample = False

    @property
    def sample(self) -> CasePage | None:
        """The suspect's sample that is on show. An enrolled page is read as it was enrolled."""
        key = self._exam.page_key
        return key if isinstance(key, CasePage) and key.page_id is None else None

    @property
    def is_sample(self) -> bool:
        return self.prefers_sample and self.sample is not None

    @property
    def source(self) -> CasePage | None:
        item = self._exam.item
        return self.sample if self.is_sample else item.source if item else None

    @property
    def loaded(self) -> Loaded | None:
        return self._exam.known if self.is_sample else self._exam.questioned

    def adjust(self, what: str, adjustments: Adjustments) -> None:
        if source := self.source:
            self._change(what, replace(source, adjustments=adjustments))

    def rotate(self, degrees: float) -> None:
        if source := self.source:
            angle = round(180 - (180 - degrees) % 360, 1)
            self.adjust(f"turn to {angle:g}°", replace(source.adjustments, rotation=angle))

    def rescale(self, dpi: float | None) -> None:
        if source := self.source:
            what = f"set the scale to {dpi:.0f} dpi" if dpi else "clear the scale"
            self.adjust(what, replace(source.adjustments, dpi=dpi and round(dpi, 1)))

    def remove_region(self, place: int) -> None:
        if source := self.source:
            regions = source.adjustments.regions
            rest = regions[:place] + regions[place + 1 :]
            self.adjust(f"remove region {place + 1}", replace(source.adjustments, regions=rest))

    def reset(self) -> None:
        self.adjust("reset the adjustments", Adjustments())

    def describe(self, traits: Traits) -> None:
        if source := self.source:
            self._change("record the script and style", replace(source, traits=traits))

    def _change(self, what: str, source: CasePage) -> None:
        model, item, subject = self._exam.model, self._exam.item, self._exam.subject
        if self.is_sample and subject and subject.suspect:
            samples = list(subject.suspect.samples)
            samples[self._exam.page_index] = source
            suspect = replace(subject.suspect, samples=tuple(samples))
            model.edit(f"{suspect.id}: {what}", model.case.with_suspect(suspect))
        elif item:
            model.edit_item(what, replace(item, source=source))
