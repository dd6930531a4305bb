"""Pages made ready for matching, and pictures cut from them."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

import cv2
import numpy as np
from PIL import Image, ImageOps

from writerid_gui.arrays import Box, Bytes
from writerid_gui.evidence.findings import Examined, Traits
from writerid_gui.features.describers import Describer, StrokeDescriber
from writerid_gui.features.descriptor import Description, describe, shipped_model
from writerid_gui.features.packing import pack, unpack
from writerid_gui.features.quarters import MIXED_HALVES, REGIONS
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.normalise import normalise
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.matching.copies import Sketch
from writerid_gui.matching.likeness import Profile
from writerid_gui.scans import Page

Value = TypeVar("Value")

THUMBNAIL = (480, 160)
_UNADJUSTED, _UNRECORDED = Adjustments(), Traits()


@dataclass(frozen=True, eq=False)
class Sample:
    page: Page
    handwriting: Handwriting
    traits: Traits
    _kept: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def examined(self) -> Examined:
        return Examined(
            self.page.sha256, self.page.number, self.traits, self.handwriting.preparation
        )

    @property
    def letters(self) -> float:
        return self.handwriting.strokes.letters

    @property
    def quality(self) -> float:
        return self.handwriting.preparation.quality

    def described(self) -> Description:
        return self.once("described", lambda: describe(self.handwriting.strokes, shipped_model()))

    def row(self, describer: Describer) -> Bytes:
        strokes = self.handwriting.strokes
        return self.once(describer, lambda: describer.row(strokes, self.described, self.quality))

    def halves(self) -> Bytes:
        """The rows of two halves of the writing."""
        return self.once("halves", lambda: self._rows_of(MIXED_HALVES))

    def profile(self) -> Profile:
        """Through the stored form, so that a page weighs the same questioned as enrolled."""

        def of_parts() -> Bytes:
            return np.vstack([self.row(StrokeDescriber()), self.halves(), self._rows_of(REGIONS)])

        rows = self.once("profile", of_parts)
        return Profile(unpack(rows, np.arange(len(rows))), self.letters, self.quality)

    def sketch(self) -> Sketch:
        return self.once("sketch", lambda: Sketch.of(self.described()))

    def upside_down(self) -> "Sample":
        return self.once(
            "turned", lambda: replace(self, handwriting=self.handwriting.upside_down())
        )

    def as_in(self, examined: Examined) -> "Sample":
        """The same way up as a result took it."""
        apart = (examined.preparation.rotation - self.handwriting.preparation.rotation) % 360
        return self.upside_down() if 90 < apart < 270 else self

    def once(self, key: object, compute: Callable[[], Value]) -> Value:
        # Not cached_property: before Python 3.12 it holds one lock for all instances.
        if key not in self._kept:
            self._kept[key] = compute()
        return cast(Value, self._kept[key])

    def _rows_of(self, parts: Iterable[Sequence[int]]) -> Bytes:
        return np.array([pack(self.described().vector_of(quarters)) for quarters in parts])


def prepare(
    page: Page, adjustments: Adjustments = _UNADJUSTED, traits: Traits = _UNRECORDED
) -> Sample:
    """Raises NoHandwritingError for a page that is blank or holds only print."""
    return Sample(page, normalise(page, adjustments), traits)


def cut(page: Page, box: Box, rotation: float) -> Bytes:
    """That box of the original, turned anticlockwise about its middle."""
    top, left, bottom, right = box
    size = np.array([right - left, bottom - top])
    if round(rotation / 90) % 2:
        size = size[::-1]
    middle = ((left + right - 1) / 2, (top + bottom - 1) / 2)
    turning = np.asarray(cv2.getRotationMatrix2D(middle, rotation, 1))
    turning[:, 2] += (size - 1) / 2 - middle
    # Cropped first, since OpenCV cannot warp the very largest scans.
    reach = int(size.max())
    row, column = max(top - reach, 0), max(left - reach, 0)
    near = page.pixels[row : bottom + reach, column : right + reach]
    turning[:, 2] += turning[:, :2] @ (column, row)
    paper = np.median(near[::16, ::16].reshape(-1, near[0, 0].size), axis=0)
    return np.asarray(cv2.warpAffine(near, turning, size.tolist(), borderValue=paper.tolist()))


def thumbnail(sample: Sample) -> bytes:
    """A JPEG of a few legible words."""
    preparation = sample.handwriting.preparation
    words = cut(sample.page, preparation.excerpt, preparation.rotation)
    paper = Image.fromarray(
        np.median(words[::16, ::16], axis=(0, 1), keepdims=True).astype(np.uint8)
    )
    picture = ImageOps.pad(Image.fromarray(words), THUMBNAIL, color=paper.getpixel((0, 0)))  # type: ignore[arg-type]
    out = io.BytesIO()
    picture.save(out, "JPEG", quality=80)
    return out.getvalue()
