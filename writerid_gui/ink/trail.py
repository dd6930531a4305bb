"""The record of a page's cleaning."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce

import cv2
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.ink.handwriting import Layer
from writerid_gui.ink.preparation import Step
from writerid_gui.notes import Note
from writerid_gui.notes.steps import UNDONE

Painter = Callable[[], Bytes]


@dataclass(eq=False)
class Trail:
    """What each stage did, and the pixels that it concerned."""

    undone: tuple[str, ...] = ()
    details: dict[str, Note] = field(default_factory=dict)
    painters: dict[str, list[Painter]] = field(default_factory=dict)

    def note(self, name: str, detail: Note, paint: Painter | None = None) -> bool:
        """Whether the step stands. One that the examiner has undone is recorded all the same."""
        stands = name not in self.undone
        self.details[name] = detail if stands else UNDONE(step=detail)
        if paint:
            self.painters.setdefault(name, []).append(paint)
        return stands

    def remove(self, name: str, detail: Note, mask: Bytes, unwanted: Bytes) -> Bytes:
        removed = mask & unwanted
        if not removed.any():
            return mask
        return mask ^ removed if self.note(name, detail, lambda: removed) else mask

    def painted(self, names: tuple[str, ...], shape: tuple[int, ...]) -> Bytes:
        """All that these steps concerned."""
        painters = [paint for name in names for paint in self.painters.get(name, ())]
        masks = [resized(paint(), shape) for paint in painters]
        return _together(masks) if masks else np.zeros(shape, np.uint8)

    def steps(self) -> list[Step]:
        return [Step(*named) for named in self.details.items()]

    def layers(self) -> tuple[Layer, ...]:
        def layer(name: str, painters: list[Painter]) -> Layer:
            return Layer(name, lambda: _together([paint() for paint in painters]))

        return tuple(layer(*named) for named in self.painters.items())


def resized(mask: Bytes, shape: tuple[int, ...]) -> Bytes:
    """The mask stretched to this shape."""
    if mask.shape == shape:
        return mask
    return np.asarray(cv2.resize(mask, shape[::-1], interpolation=cv2.INTER_NEAREST))


def _together(masks: list[Bytes]) -> Bytes:
    return reduce(np.bitwise_or, (resized(mask, masks[-1].shape) for mask in masks))
