"""What a reference's own pages say about the meaning of a score."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

import numpy as np

from writerid_gui.arrays import Floats, Integers, Mask
from writerid_gui.engine.reference import Reference
from writerid_gui.evidence import chance, ratios, trials
from writerid_gui.evidence.chance import Chance
from writerid_gui.evidence.comparable import Difference, same_spelling
from writerid_gui.evidence.ratios import Calibration
from writerid_gui.evidence.representation import Familiarity
from writerid_gui.evidence.trials import TrialPages, Trials
from writerid_gui.features.packing import glance
from writerid_gui.jobs import Job
from writerid_gui.matching.copies import LIKENESS
from writerid_gui.matching.gallery import Grouping
from writerid_gui.matching.likeness import Population, placed
from writerid_gui.matching.rows import PageRows
from writerid_gui.matching.sampling import MOST_FITTED, fit_sample
from writerid_gui.matching.whitened import WhitenedGallery

CALIBRATING = "Calibrating on the collection"
FAMILIARITY_PAGES = 80


@dataclass(frozen=True)
class OwnCalibration:
    """Of a reference with enough real writers to be a population."""

    chance: Chance
    familiarity: Familiarity
    ratios: Calibration | None
    """None where too few writers have two documents."""


@dataclass(frozen=True, eq=False)
class OwnTrials:
    """All that a calibration is fitted to. Writers are columns of the scores."""

    writer_ids: Integers
    strangers: Trials
    of_whole_pages: Mask
    """For each of the strangers' rows: it is no excerpt."""
    same: Trials
    repeated: Mask
    """For each writer: they have a second document."""
    unfamiliarities: Floats
    unfamiliar_writer_ids: Integers

    def calibration(self, without: Integers | tuple[()] = ()) -> OwnCalibration:
        """From no score of, or against, the writers with these ids."""
        kept = ~np.isin(self.writer_ids, without)

        def of_kept(scored: Trials) -> Trials:
            scored = replace(scored, scores=np.where(kept, scored.scores, np.nan))
            return scored.only(kept[scored.writer])

        strangers, calibration = of_kept(self.strangers), None
        if self.repeated[kept].sum() >= ratios.FEWEST_WRITERS:
            calibration = Calibration.fit(of_kept(self.same), strangers)
        return OwnCalibration(
            Chance.fit(strangers.scores[self.of_whole_pages[kept[self.strangers.writer]]]),
            Familiarity.fit(self.unfamiliarities[~np.isin(self.unfamiliar_writer_ids, without)]),
            calibration,
        )

    def to_arrays(self) -> dict[str, Any]:
        arrays = dict(vars(self))
        for kind in ("strangers", "same"):
            arrays |= {f"{kind}.{name}": part for name, part in vars(arrays.pop(kind)).items()}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "OwnTrials":
        parts = {name: part for name, part in arrays.items() if "." not in name}
        for kind in ("strangers", "same"):
            parts[kind] = Trials(*(arrays[f"{kind}.{one.name}"] for one in fields(Trials)))
        return cls(**parts)


def is_population(reference: Reference) -> bool:
    writers = np.unique(reference.writer_ids[fit_sample(reference.writer_ids)])
    return len(writers) >= chance.FEWEST_WRITERS and not reference.synthetic


def own_trials(reference: Reference, strokes: WhitenedGallery, job: Job) -> OwnTrials:
    """Of a reference that is a population."""
    tick = partial(job.step, CALIBRATING)
    tick()
    pages = trial_pages(reference, strokes.fitted_pages)
    strangers = trials.leave_writers_out(pages, tick)
    _, first = np.unique(pages.documents, return_index=True)
    repeated = np.unique(pages.writer_ids[first], return_counts=True)[1] > 1
    same = strangers.only(np.zeros(len(strangers.query), np.bool_))
    if repeated.sum() >= ratios.FEWEST_WRITERS:
        same = trials.leave_documents_out(pages, tick)
    strangers, same = (replace(t, page_scores=t.page_scores[:, :0]) for t in (strangers, same))
    return OwnTrials(
        *(pages.grouping.ids, strangers, strangers.query < pages.pages, same, repeated),
        *_unfamiliarities(reference, strokes),
    )


def calibrate_across(reference: Reference, across: Difference, job: Job) -> Calibration | None:
    """From the writers who have pages of both kinds; None if they are too few."""
    fitted = fit_sample(reference.writer_ids)
    questioned, known = np.ones((2, len(fitted)), np.bool_)
    for trait, mine, theirs in across:
        values = np.array([same_spelling(getattr(t, trait)) for t in reference.traits_of(fitted)])
        questioned &= values == mine
        known &= np.isin(values, list(theirs))
    writers = reference.writer_ids[fitted]
    if len(np.intersect1d(writers[questioned], writers[known])) < ratios.FEWEST_WRITERS:
        return None
    pages = trial_pages(reference, fitted)
    same = trials.split(pages, questioned, known, lambda: job.step(CALIBRATING))
    strangers = trials.leave_writers_out(pages, lambda: job.step(CALIBRATING), questioned, known)
    return Calibration.fit(same, strangers)


def trial_pages(reference: Reference, pages: Integers) -> TrialPages:
    """These pages, with excerpts of up to MOST_FITTED of them."""
    cut = np.arange(len(pages))[:: -(-len(pages) // MOST_FITTED)]
    whole = reference.rows.rows[reference.rows.row_of[pages]]
    rows = np.vstack([whole, *map(reference.excerpt, pages[cut])])
    together, every = PageRows.of(reference.rows.describer, rows), np.arange(len(rows))
    return TrialPages(
        *reference.method.matcher.condensed(together.take(every)),
        letters=together.letters(every),
        quality=together.quality(every),
        source=np.concatenate([np.arange(len(pages)), cut]),
        writer_ids=reference.writer_ids[pages],
        documents=_documents(reference, pages),
    )


def _documents(reference: Reference, pages: Integers) -> Integers:
    """A number for each page's document. A rescan or a crop joins the one that it shows."""
    writers = reference.writer_ids[pages]
    numbers: dict[tuple[int, str], int] = {}
    named = zip(writers.tolist(), map(same_spelling, map(reference.document, pages)), strict=True)
    documents = np.array([numbers.setdefault(name, len(numbers)) for name in named])
    vectors = glance(reference.strokes.rows, reference.strokes.row_of[pages])
    for place, page in enumerate(pages):
        earlier = np.flatnonzero(
            (writers[:place] == writers[place]) & (documents[:place] != documents[place])
        )
        likeness = vectors[earlier] @ vectors[place]
        likeliest = earlier[np.argsort(-likeness)][: (likeness > LIKENESS).sum()]
        if len(likeliest):
            copies = reference.copies(reference.sketch(page), pages[likeliest])
            documents[np.isin(documents, documents[np.isin(pages, copies)])] = documents[place]
    return documents


def _unfamiliarities(reference: Reference, strokes: WhitenedGallery) -> tuple[Floats, Integers]:
    """Of some of the reference's own pages, each with its writer out of the fit; and whose."""
    fitted = strokes.fitted_pages
    grouping = Grouping(reference.writer_ids[fitted])
    pages = fitted[grouping.order]
    pages = pages[np.unique(np.linspace(0, len(pages) - 1, FAMILIARITY_PAGES).astype(np.int64))]
    profiles = placed([reference.profile(page[None]) for page in pages], strokes.whitening)
    writers_pages = (
        np.flatnonzero(reference.writer_ids == one) for one in reference.writer_ids[pages]
    )
    fits = (Population.of(strokes.whitening, strokes.fitted_rows(own)) for own in writers_pages)
    found = [one.unfamiliarity(fit) for one, fit in zip(profiles, fits, strict=True)]
    return np.array(found), reference.writer_ids[pages]
