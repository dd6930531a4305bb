"""The record of a page's cleaning."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from writerid_gui.arrays import Bytes, Mask
from writerid_gui.ink.handwriting import Layer
from writerid_gui.ink.outlines import Outlines
from writerid_gui.ink.preparation import Step


@dataclass(eq=False)
class Trail:
    """What each stage did, and the pixels that it concerned."""

    details: dict[str, str] = field(default_factory=dict)
    painters: dict[str, list[Callable[[], Bytes]]] = field(default_factory=dict)

    def note(self, name: str, detail: str, paint: Callable[[], Bytes]) -> None:
        self.details[name] = detail
        self.painters.setdefault(name, []).append(paint)

    def remove(self, name: str, detail: str, mask: Bytes, unwanted: Bytes) -> Bytes:
        removed = mask & unwanted
        if not removed.any():
            return mask
        self.note(name, detail, lambda: removed)
        return mask ^ removed

    def drop(
        self, name: str, detail: str, mask: Bytes, outlines: Outlines, which: Mask
    ) -> Outlines:
        if not which.any():
            return outlines
        self.note(name, detail, lambda: outlines.only(which).painted(mask))
        return outlines.only(~which)

    def steps(self) -> list[Step]:
        return [Step(*named) for named in self.details.items()]

    def layers(self) -> tuple[Layer, ...]:
        def layer(name: str, painters: list[Callable[[], Bytes]]) -> Layer:
            return Layer(name, lambda: np.bitwise_or.reduce([paint() for paint in painters]))

        return tuple(layer(*named) for named in self.painters.items())
