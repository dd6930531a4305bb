"""The ways of showing a page that part its inks, and its images in other light."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Mask, Point
from writerid_gui.casework.pages import CasePage
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.ink.trail import resized
from writerid_gui.scans.page import Page
from writerid_gui.studies.entries import separating
from writerid_gui.studies.entries.observing import is_in_colour
from writerid_gui.studies.entries.registering import laid_on

Light = Literal["infrared", "ultraviolet"]
LIGHTS: tuple[Light, ...] = ("infrared", "ultraviolet")
COLOUR_VIEWS = {
    "stretch": "Decorrelation stretch",
    "deconvolved": "Colour deconvolution",
    "red": "Red channel",
    "green": "Green channel",
    "blue": "Blue channel",
    "a": "Green to red (L*a*b* a)",
    "b": "Blue to yellow (L*a*b* b)",
}
LONGEST_SIDE = 3600
"""A finer scan is reduced to this many pixels before its colours are worked on."""


@dataclass(frozen=True)
class LightLayer:
    """Another image of the same page."""

    page: CasePage
    light: Light
    homography: tuple[float, ...]
    """Row by row, from its (x, y) to the page's."""
    by_marks: bool = True
    """Whether it was registered by what both show, or taken on the examiner's word as aligned."""

    @property
    def title(self) -> str:
        return f"{self.light.capitalize()} image {self.page.file_name}"

    def on(self, page: Page, image: Page) -> tuple[Bytes, Mask]:
        """Its `image` in the page's own pixels, and where it covers the page."""
        return laid_on(page.pixels.shape, image.pixels, np.reshape(self.homography, (3, 3)))


@dataclass(frozen=True)
class InkView:
    kind: str
    """One of COLOUR_VIEWS."""
    picks: tuple[Point, ...] = ()
    """For deconvolution: a place on the ink that is kept, and one on the ink that is removed."""

    @property
    def title(self) -> str:
        return COLOUR_VIEWS[self.kind]

    def of(self, sample: Sample) -> Bytes:
        """The picture, which covers the page exactly but may have fewer pixels."""
        pixels, handwriting = sample.page.pixels, sample.handwriting
        if not is_in_colour(pixels):
            raise WriterIdError("This page has no colour. Scan the original in colour.")
        if (zoom := min(LONGEST_SIDE / max(pixels.shape), 1)) < 1:
            pixels = np.asarray(
                cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            )
        letter_size = zoom * handwriting.preparation.letter_size
        if self.kind == "stretch":
            writing = resized(handwriting.analysed.mask.view(np.uint8), pixels.shape[:2]) > 0
            return separating.decorrelation_stretch(pixels, writing, letter_size)
        if self.kind == "deconvolved":
            kept, removed = ((zoom * row, zoom * column) for row, column in self.picks)
            return separating.deconvolved(pixels, kept, removed, letter_size)
        return separating.channel(pixels, self.kind)
