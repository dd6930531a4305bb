"""A reference made ready to search: fitted and calibrated."""

from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from writerid_gui import __version__
from writerid_gui.arrays import Integers
from writerid_gui.engine.calibrating import OwnCalibration, OwnTrials, calibrate_across
from writerid_gui.engine.methods import DEFAULT_METHOD, method_named
from writerid_gui.engine.reference import Reference
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.comparable import Difference, Kinds
from writerid_gui.evidence.findings import BUILT_IN, Basis
from writerid_gui.evidence.ratios import Calibration
from writerid_gui.features.describers import StrokeDescriber
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import Gallery
from writerid_gui.matching.likeness import Placed, Population, Profile, built_in_population, placed
from writerid_gui.matching.rows import PageRows
from writerid_gui.matching.sampling import GOLDEN_RATIO, fit_sample
from writerid_gui.matching.whitened import WhitenedGallery, WhitenedMatcher, background
from writerid_gui.notes.basis import BUILT_IN_POPULATION, OWN_POPULATION
from writerid_gui.resources import learned

FEWEST_LEFT, LEFT_FOR_EACH_FORGOTTEN = 30, 7
KIND_PAGES = 200
OF_ITS_KIND = (0.06, 0.2)
"""A kind is rare to the extent that so few of the pages are of it."""


@dataclass(frozen=True, eq=False)
class Index:
    reference: Reference
    gallery: Gallery
    """The method's."""
    strokes: WhitenedGallery
    """The default method's, which is `gallery` itself unless another method was chosen."""
    own: OwnCalibration | None
    """None where the built-in reference stands in as the population."""
    _across: dict[Difference, Calibration | None] = field(default_factory=dict)

    @classmethod
    def of(
        cls, reference: Reference, strokes: WhitenedGallery, own: OwnCalibration | None
    ) -> "Index":
        gallery: Gallery = strokes
        if reference.method.name != DEFAULT_METHOD:
            known = reference.known(reference.rows)
            gallery = reference.method.matcher.gallery(known, strokes.fitted_pages)
        return cls(reference, gallery, strokes, own)

    def reduced_to(self, rest: Reference, trials: OwnTrials | None, job: Job) -> "Index":
        """The index of all but a few of its pages, far sooner than by fitting anew. The `trials`
        are this one's, and are needed only if `writers_to_forget` names anybody.
        """
        gone = np.flatnonzero(~np.isin(self.reference.page_ids, rest.page_ids))
        strokes = self.strokes.without(gone, rest.known(rest.strokes), job)
        own = trials.calibration(writers_to_forget(self.reference, rest)) if trials else self.own
        return Index.of(rest, strokes, own)

    def placed(self, profiles: list[Profile]) -> list[Placed]:
        return placed(profiles, self.strokes.whitening if self.own else background())

    def population(self, without: Integers) -> Population:
        """What is taken to be common to writers when evidence is weighed, less these pages."""
        if self.own is None:
            return built_in_population()
        return Population.of(self.strokes.whitening, self.strokes.fitted_rows(without))

    @cached_property
    def usual_kinds(self) -> Kinds:
        """Of a spread of the pages."""
        pages = len(self.reference.page_ids)
        # Shuffled, since collections often alternate two kinds of page.
        some = np.argsort(np.arange(pages) * GOLDEN_RATIO % 1)[:KIND_PAGES]
        return Kinds.of(self.reference.strokes, some)

    @cached_property
    def usual_letters(self) -> float:
        return float(np.median(self.reference.strokes.letters(self.strokes.fitted_pages)))

    def rarity(self, kinds: Kinds) -> float:
        """From 0 to 1: how plainly the reference lacks one page's script or style."""
        alike = 1 - self.usual_kinds.apart_from(kinds).max(axis=1).mean()
        return float(np.interp(alike, OF_ITS_KIND, (1, 0)))

    def calibration_across(self, across: Difference, job: Job) -> Calibration | None:
        if across not in self._across:
            self._across[across] = (
                calibrate_across(self.reference, across, job) if self.own else None
            )
        return self._across[across]

    def basis(self) -> Basis:
        reference, method = self.reference, self.reference.method
        writers = len(self.strokes.grouping.ids)
        return Basis(
            software=__version__,
            method=method.name,
            method_version=method.version,
            collection_id=reference.id,
            revision=reference.revision,
            writers=writers,
            pages=len(reference.page_ids),
            synthetic=reference.synthetic,
            population=OWN_POPULATION(writers=writers) if self.own else BUILT_IN_POPULATION(),
        )


def writers_to_forget(whole: Reference, rest: Reference) -> Integers:
    """The ids of those with a page that shaped the whole's fit, and that the rest lacks."""
    fitted = fit_sample(whole.writer_ids)
    return np.unique(whole.writer_ids[fitted[~np.isin(whole.page_ids[fitted], rest.page_ids)]])


def is_reducible(whole: Reference, rest: Reference) -> bool:
    """Whether enough of the whole's calibration is left without those writers."""
    forgotten = len(writers_to_forget(whole, rest))
    left = len(np.unique(whole.writer_ids[fit_sample(whole.writer_ids)])) - forgotten
    return not forgotten or left >= max(FEWEST_LEFT, LEFT_FOR_EACH_FORGOTTEN * forgotten)


@cache
def built_in_index(method_name: str) -> Index:
    """The shipped background is these writers' principal axes, so they are not fitted again."""
    method, arrays = method_named(method_name), learned("built-in")
    strokes = PageRows.of(StrokeDescriber(), np.asarray(arrays["strokes"], np.uint8))
    rows, pages = strokes, np.arange(len(strokes.rows))
    if method.describer == method_named("ml-lpq").describer:
        rows = PageRows.of(method.describer, np.asarray(arrays["ml_lpq"], np.uint8))
    elif method.name != DEFAULT_METHOD:
        raise WriterIdError("The built-in reference has ml-lpq's default window and levels only.")
    reference = Reference(method, pages, pages, rows, strokes, None, id=BUILT_IN)
    unfitted = WhitenedMatcher().gallery(reference.known(strokes), pages[:0])
    gallery = unfitted if rows is strokes else method.matcher.gallery(reference.known(rows), pages)
    return Index(reference, gallery, unfitted, None)
