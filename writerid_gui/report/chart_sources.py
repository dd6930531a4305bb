"""The pages that charts, measurements and overlays are taken from."""

from dataclasses import dataclass
from typing import Protocol

from writerid_gui.casework.case import Case
from writerid_gui.casework.chart import Overlay, Spot
from writerid_gui.casework.pages import CasePage
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import NoHandwritingError
from writerid_gui.explain.cutting import Form, cut_out
from writerid_gui.explain.measuring import measure
from writerid_gui.explain.quantities import Measured
from writerid_gui.explain.superimposing import Piece, Superimposed, superimposed
from writerid_gui.ink.handwriting import Handwriting
from writerid_gui.report.chart_layout import Clipping
from writerid_gui.scans import Page


class Reader(Protocol):
    def page(self, page: CasePage) -> Page: ...

    def sample(self, page: CasePage) -> Sample: ...


@dataclass(frozen=True, eq=False)
class Opened:
    page: Page
    handwriting: Handwriting | None
    """None where none was found. The page can still be cut, overlaid and measured by hand."""
    dpi: float | None
    """Only if it is trusted."""
    rotation: float

    def clip(self, form: Form, clean: bool) -> Clipping:
        return Clipping(cut_out(self.page.pixels, form, clean=clean), self.dpi)

    def measured(self) -> Measured | None:
        return (measure(self.handwriting), self.dpi) if self.handwriting else None


def opened(reader: Reader, source: CasePage) -> Opened:
    """The page with its scale and rotation, and its handwriting if it has any."""
    try:
        sample = reader.sample(source)
    except NoHandwritingError:
        set_by_hand = source.adjustments
        return Opened(reader.page(source), None, set_by_hand.dpi, set_by_hand.rotation or 0)
    how = sample.handwriting.preparation
    return Opened(sample.page, sample.handwriting, how.dpi, how.rotation)


def overlaid(case: Case, overlay: Overlay, reader: Reader) -> Superimposed:
    """The overlay's two passages, one fitted over the other."""

    def piece(spot: Spot) -> Piece:
        source = opened(reader, case.labelled_pages()[spot.source])
        return Piece(source.page.pixels, spot.box, source.handwriting)

    return superimposed(piece(overlay.lower), piece(overlay.upper))
