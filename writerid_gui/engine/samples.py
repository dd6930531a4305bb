"""Pages made ready for matching, and pictures cut from them."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, field, replace
from typing import Any, TypeVar, cast

import cv2
import numpy as np
from PIL import Image, ImageOps

from writerid_gui.arrays import Box, Bytes
from writerid_gui.engine.model import Model, shipped_model
from writerid_gui.errors import NoHandwritingError
from writerid_gui.evidence.findings import Examined, Traits
from writerid_gui.evidence.observations import Manner
from writerid_gui.features.describers import Describer
from writerid_gui.features.descriptor import Description, describe, with_texture
from writerid_gui.features.packing import pack
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.ink.normalise import normalise
from writerid_gui.ink.preparation import Adjustments, Region
from writerid_gui.ink.strokes import LETTER_SIZE, Posture, Strokes, corner
from writerid_gui.matching.sketch import Sketch
from writerid_gui.scans import Page
from writerid_gui.scans.page import MM_PER_INCH

Value = TypeVar("Value")

THUMBNAIL = (480, 160)
_UNADJUSTED, _UNRECORDED = Adjustments(), Traits()


@dataclass(frozen=True, eq=False)
class Sample:
    page: Page
    handwriting: Handwriting
    traits: Traits
    one_hand: bool = False
    """Set where that has been settled already, so that it is not checked."""
    members: tuple["Sample", ...] = ()
    """The pages that it was joined from, if any."""
    model: Model = field(default_factory=shipped_model, repr=False)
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
        strokes, codebook = self.handwriting.strokes, self.model.describer.codebook
        return self.once("described", lambda: describe(strokes, codebook))

    def row(self, describer: Describer) -> Bytes:
        strokes = self.handwriting.strokes
        return self.once(describer, lambda: describer.row(strokes, self.described, self.quality))

    def quarters(self) -> Bytes:
        """The rows of the shapes in each quarter of the writing."""

        def rows() -> Bytes:
            shapes = self.described().shapes
            return np.array(list(map(pack, shapes.vectors(shapes.by_quarter))))

        return self.once("quarters", rows)

    def manner(self) -> Manner:
        preparation, posture = self.handwriting.preparation, self.handwriting.strokes.posture
        size = preparation.letter_size * MM_PER_INCH / preparation.dpi if preparation.dpi else None
        return Manner(posture.slant, posture.stretch, size)

    def sketch(self) -> Sketch:
        return self.once("sketch", lambda: Sketch.of(self.handwriting))

    def upside_down(self) -> "Sample":
        def turned() -> Sample:
            sample = replace(self, handwriting=self.handwriting.upside_down())
            shapes = self.described().shapes.upside_down()
            sample.once("described", lambda: with_texture(sample.handwriting.strokes, shapes))
            return sample

        return self.once("turned", turned)

    def as_in(self, examined: Examined) -> "Sample":
        """The same way up as a result took it."""
        return self.upside_down() if self.is_turned_in(examined) else self

    def is_turned_in(self, examined: Examined) -> bool:
        apart = (examined.preparation.rotation - self.handwriting.preparation.rotation) % 360
        return 90 < apart < 270

    def once(self, key: object, compute: Callable[[], Value]) -> Value:
        # Not cached_property: before Python 3.12 it holds one lock for all instances.
        if key not in self._kept:
            self._kept[key] = compute()
        return cast(Value, self._kept[key])


def prepare(
    page: Page, adjustments: Adjustments = _UNADJUSTED, traits: Traits = _UNRECORDED
) -> Sample:
    """Raises NoHandwritingError for a page that is blank or holds only print."""
    return Sample(page, normalise(page, adjustments), traits)


def part_of(sample: Sample, words: Sequence[int], resized: bool = False) -> Sample:
    """Some of its words, by their places.

    If `resized`, the page is read again for them alone, since they have a size and a pen of their
    own. Otherwise they keep the page's.
    """
    handwriting, every_word = sample.handwriting, sample.handwriting.words
    chosen = [every_word[place] for place in words]
    if resized:
        adjustments = handwriting.preparation.adjustments
        regions = [Region.from_box(word.box) for word in chosen]
        regions += [region for region in adjustments.regions if not region.include]
        turn = None if handwriting.blocks else handwriting.preparation.rotation
        with suppress(NoHandwritingError):
            alone = replace(adjustments, regions=tuple(regions), rotation=turn)
            return replace(prepare(sample.page, alone, sample.traits), one_hand=True)
    strokes = handwriting.strokes.only(np.sort(np.concatenate([word.indices for word in chosen])))
    return _with_strokes(sample, strokes, box=handwriting.box_on_page(strokes.spine))


def joined(samples: Sequence[Sample]) -> Sample:
    """Several pages as one larger sample, to search or compare. It is recorded as the first."""
    spines, marks, top, first_mark = [], [], 0.0, 0
    for strokes in (sample.handwriting.strokes for sample in samples):
        spines.append(strokes.spine - corner(strokes.spine) + np.array((top, 0), np.float32))
        marks.append(strokes.mark_numbers + first_mark)
        top, first_mark = spines[-1][:, 0].max() + 2 * LETTER_SIZE, int(marks[-1].max()) + 1
    normals = np.vstack([sample.handwriting.strokes.normals for sample in samples])
    step = samples[0].handwriting.strokes.step
    postures = [astuple(sample.handwriting.strokes.posture) for sample in samples]
    posture = Posture(*np.average(postures, 0, [sample.letters for sample in samples]).tolist())
    whole = _with_strokes(
        samples[0],
        Strokes(np.vstack(spines), normals, step, np.concatenate(marks), posture),
        quality=min(sample.quality for sample in samples),
    )
    return replace(whole, members=tuple(samples))


def _with_strokes(sample: Sample, strokes: Strokes, **changes: Any) -> Sample:
    """Known to be in one hand, and the right way up."""
    preparation = replace(sample.handwriting.preparation, letters=round(strokes.letters), **changes)
    handwriting = replace(
        sample.handwriting, strokes=strokes, preparation=preparation, surely_upright=True
    )
    return replace(sample, handwriting=handwriting, one_hand=True)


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
