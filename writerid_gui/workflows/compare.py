"""A suspect's samples against a questioned page, with the collection as the population."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.engine.samples import Sample
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Comparison
from writerid_gui.evidence.verbal_scale import strength
from writerid_gui.evidence.wording import comparison_finding
from writerid_gui.jobs import Job
from writerid_gui.matching.copies import Sketch, is_copy
from writerid_gui.matching.gallery import Gallery, Standard
from writerid_gui.store.collection import Collection
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows import scoring
from writerid_gui.workflows.calibrating import difference, ratio_note
from writerid_gui.workflows.index import Index, open_index


@dataclass(frozen=True, eq=False)
class Pairing:
    index: Index
    scored: scoring.Scored
    suspect: Gallery
    samples: list[Sample]
    """Those of the suspect's that count."""
    enrolled_as: list[int]
    score: float
    warnings: list[str]


def compare(
    collection: Collection,
    questioned: Sample,
    known: Sequence[Sample],
    *,
    found_by_search: bool = False,
    verbal_scale: str | None = None,
    method: str = DEFAULT_METHOD,
    revision: int | None = None,
    journal: bool = True,
    job: Job | None = None,
) -> Comparison:
    """Nothing is enrolled. A suspect who already is enrolled is left out of the population.

    The verbal scale is by default the laboratory's.
    """
    job, verbal_scale = job or Job(), verbal_scale or Laboratory.load().verbal_scale
    pairing = pair(collection, questioned, known, method, revision, job)
    index, scored = pairing.index, pairing.scored
    across = difference(questioned.traits, [sample.traits for sample in pairing.samples])
    calibration = index.calibration(collection, across, job)
    letters = sum(
        s.handwriting.strokes.letters * s.handwriting.preparation.quality for s in pairing.samples
    )
    ratio = scoring.log10_lr(calibration, scored.sample, pairing.score, letters)
    comparison = Comparison(
        questioned=scored.sample.examined,
        known=tuple(sample.examined for sample in known),
        basis=index.population.basis(collection, len(scored.raw)),
        score=round(pairing.score, 4),
        parts=scoring.parts_of(pairing.suspect, scored, np.arange(1), np.array([pairing.score]))[0],
        log10_lr=ratio,
        log10_lr_bounds=calibration.bounds if calibration else None,
        strength=None if ratio is None else strength(ratio, verbal_scale),
        found_by_search=found_by_search,
        finding=comparison_finding(ratio, found_by_search),
        ratio_note=ratio_note(index.evidence, calibration, across),
        warnings=(*questioned.handwriting.preparation.warnings, *pairing.warnings),
        verbal_scale=verbal_scale,
    )
    if journal:
        basis, page = comparison.basis, questioned.page
        collection.log_search(
            "compare",
            page.sha256,
            page.number,
            basis.method_version,
            basis.revision,
            pairing.enrolled_as,
        )
    return comparison


def pair(
    collection: Collection,
    questioned: Sample,
    known: Sequence[Sample],
    method: str,
    revision: int | None,
    job: Job,
) -> Pairing:
    whole = open_index(collection, method, revision, job)
    population = whole.population
    questioned = _facing(whole, questioned, known)
    samples, warnings = _independent(questioned, known)

    def copies_of(sample: Sample) -> list[int]:
        job.step("Comparing")
        return list(scoring.enrolled_copies(collection, whole, scoring.score(whole, sample)))

    own = copies_of(questioned)
    suspects = population.writer_ids[[page for sample in samples for page in copies_of(sample)]]
    if own:
        warnings.append("The questioned page is itself in the collection, and was left out of it.")
    if len(suspects):
        warnings.append(
            "The suspect is in the collection, and was left out of the reference population."
        )
    gone = np.append(
        population.page_ids[own], population.page_ids[np.isin(population.writer_ids, suspects)]
    )
    index = open_index(collection, method, population.revision, job, frozenset(gone.tolist()))

    scored, suspect = scoring.score(index, questioned), scoring.as_outsider(index, samples)
    if index.evidence.chance and index.evidence.chance.stands_out(
        np.array(scored.best), len(scored.raw)
    ):
        warnings.append(
            "A writer in the reference population stands out for this page. Search the "
            "collection: it may be the suspect under another name, or a likelier writer."
        )
    raw = scored.against(suspect)
    standard = Standard.of(np.append(scored.raw, raw), index.gallery.usual_spread)
    scored = replace(scored, standard=standard)
    return Pairing(
        index,
        scored,
        suspect,
        samples,
        sorted(set(suspects.tolist())),
        float(standard(raw)[0]),
        warnings,
    )


def _facing(index: Index, questioned: Sample, known: Sequence[Sample]) -> Sample:
    """The questioned page the right way up, judged by the collection and the suspect together."""
    if not known:
        raise WriterIdError("A comparison needs at least one known sample.")
    return scoring.score_either_way_up(
        index, questioned, scoring.as_outsider(index, list(known))
    ).sample


def _independent(questioned: Sample, known: Sequence[Sample]) -> tuple[list[Sample], list[str]]:
    """The known samples that are no copy of the questioned page, nor of one another."""
    seen, samples, warnings = [Sketch.of(questioned.described())], [], []
    for number, sample in enumerate(known, 1):
        sketch = Sketch.of(sample.described())
        twin = next((place for place, other in enumerate(seen) if is_copy(sketch, other)), None)
        if twin is None:
            seen.append(sketch)
            samples.append(sample)
            warnings += [
                f"Known sample {number}: {w}" for w in sample.handwriting.preparation.warnings
            ]
        else:
            original = "an earlier sample" if twin else "the questioned page"
            warnings.append(f"Known sample {number} is a copy of {original}, and was left out.")
    if not samples:
        raise WriterIdError(
            "The known writing is a copy of the questioned page, so it is no evidence."
        )
    return samples, warnings
