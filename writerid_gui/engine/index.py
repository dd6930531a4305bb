"""A reference made ready to search."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from writerid_gui import __version__
from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.methods import DEFAULT_METHOD, method_named
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.weighing import NO_ROWS, Claim, Questioned, Weigher
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import BUILT_IN, Basis
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import Gallery, Grouping
from writerid_gui.matching.kinds import kind_gaps
from writerid_gui.matching.likeness import Population
from writerid_gui.matching.rows import PageRows
from writerid_gui.matching.sampling import FEWEST_WRITERS, shuffled
from writerid_gui.matching.whitened import WhitenedGallery
from writerid_gui.notes import Note, basis

USUAL_PAGES = 60
"""Of the fitted pages, these show what kind of writing a collection holds."""
FEWEST_ALIKE = 0.15
"""The share of them that must be like a page, for the collection's error rates to apply to it."""
SHORTER, POORER = 0.35, 0.6
"""A page is not like one that has this many times its letters, or its quality."""


@dataclass(frozen=True, eq=False)
class Index:
    reference: Reference
    gallery: Gallery
    """The method's."""
    strokes: WhitenedGallery
    """The default method's, which is `gallery` itself unless another method was chosen."""

    @classmethod
    def of(cls, reference: Reference, strokes: WhitenedGallery) -> "Index":
        gallery: Gallery = strokes
        if reference.method.name != DEFAULT_METHOD:
            known = reference.known(reference.rows)
            gallery = reference.method.matcher.gallery(known, strokes.fitted_pages)
        return cls(reference, gallery, strokes)

    def reduced_to(self, rest: Reference, job: Job) -> "Index":
        """The index of all but a few of its pages, far sooner than by fitting anew."""
        gone = np.flatnonzero(~np.isin(self.reference.page_ids, rest.page_ids))
        return Index.of(rest, self.strokes.without(gone, rest.known(rest.strokes), job))

    @cached_property
    def is_population(self) -> bool:
        """Whether it has enough real writers to show what strangers share."""
        writers = np.unique(self.reference.writer_ids[self.strokes.fitted_pages])
        return len(writers) >= FEWEST_WRITERS and not self.reference.synthetic

    @cached_property
    def population(self) -> Population:
        model = self.reference.method.model
        if not self.is_population:
            return model.population
        return Population(self.strokes.whitening, model.background, model.kinds)

    @cached_property
    def weigher(self) -> Weigher:
        """Of its own pages."""
        return self.weigher_of(self.reference)

    def weigher_of(self, known: Reference) -> Weigher:
        return Weigher(known.profiled, self.population, known.method.model.calibration)

    def rows_of(self, pages: Integers) -> Integers:
        """The rows of the population's fit that are these pages."""
        return self.strokes.fitted_rows(pages) if self.is_population else NO_ROWS

    def pages_near(self, known: Reference) -> Integers:
        """The fitted pages that may be in the same hand as all of `known`'s."""
        fit = replace(self.population, whitening=self.strokes.whitening)
        (regressed,) = fit.regressed([known.profiled.profile(np.arange(len(known.page_ids)))])
        return self.strokes.fitted_pages[regressed.near_rows - fit.first_page]

    def claims(self, writers: Integers, page_scores: Floats) -> list[Claim]:
        """That each of these enrolled writers wrote a page that has these scores."""
        return [
            self.claim(own[np.argsort(-page_scores[own], kind="stable")])
            for own in pages_by_writer(self.gallery.grouping, writers)
        ]

    def claim(self, pages: Integers) -> Claim:
        """That the writer of these pages, the most alike first, wrote the questioned one."""
        return Claim(pages, self.rows_of(pages), self.reference.recorded_traits(pages))

    def representation(self, questioned: Questioned) -> Note:
        """Whether the collection holds writing like this, so that its error rates apply."""
        if not self.is_population:
            return basis.NO_OWN_RATES(fewest=FEWEST_WRITERS)
        if questioned.in_several_hands:
            return basis.RATES_FOR_ONE_HAND()
        (kinds, letters, quality), profile = self._usual_pages, questioned.regressed.profile
        alike = kind_gaps(questioned.regressed.kind, profile.letters, kinds, letters) < 0.25
        alike &= profile.quality > POORER * quality
        if alike.mean() < FEWEST_ALIKE:
            return basis.NOT_REPRESENTED()
        if (alike & (profile.letters > SHORTER * letters)).mean() < FEWEST_ALIKE:
            return basis.RATES_FOR_WHOLE_PAGES()
        return basis.REPRESENTED()

    @cached_property
    def _usual_pages(self) -> Sequence[Floats]:
        fitted, rows = self.strokes.fitted_pages, self.reference.strokes
        # Shuffled, since collections often alternate two kinds of page.
        some = fitted[shuffled(len(fitted))[:USUAL_PAGES]]
        letters = rows.letters(some)
        kinds = self.population.kinds.places(self.reference.profiled.shapes(some), letters)
        return kinds, letters, rows.quality(some)

    def ratio_note(self) -> Note:
        """What the ratios rest on."""
        return basis.CALIBRATION(writers=self.reference.method.model.calibration.writers)

    def basis(self) -> Basis:
        reference, method = self.reference, self.reference.method
        writers = len(self.strokes.grouping.ids)
        own = basis.OWN_POPULATION(writers=writers)
        return Basis(
            software=__version__,
            method=method.name,
            method_version=method.version,
            collection_id=reference.id,
            revision=reference.revision,
            writers=writers,
            pages=len(reference.page_ids),
            synthetic=reference.synthetic,
            population=own if self.is_population else basis.BUILT_IN_POPULATION(),
        )


def pages_by_writer(grouping: Grouping, writers: Integers) -> list[Integers]:
    """The places of each of these writers' pages."""
    pages, starts = grouping.pages_of(writers)
    return np.split(pages, starts[1:]) if len(writers) else []


@cache
def built_in_index(method_name: str) -> Index:
    """The shipped background holds these writers' principal axes, so they are not fitted again."""
    method = method_named(method_name)
    model = method.model
    strokes = PageRows.of(model.describer, model.built_in_rows("strokes"))
    rows, pages = strokes, np.arange(len(strokes.rows))
    if method.describer == method_named("ml-lpq").describer:
        rows = PageRows.of(method.describer, model.built_in_rows("ml_lpq"))
    elif method.name != DEFAULT_METHOD:
        raise WriterIdError("The built-in reference has ml-lpq's default window and levels only.")
    reference = Reference(method, pages, pages, rows, strokes, None, id=BUILT_IN)
    unfitted = model.matcher.gallery(reference.known(strokes), pages[:0])
    gallery = unfitted if rows is strokes else method.matcher.gallery(reference.known(rows), pages)
    return Index(reference, gallery, unfitted)
