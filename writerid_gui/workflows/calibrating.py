"""What a collection's own pages say about the meaning of a score."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.evidence import chance, ratios, trials
from writerid_gui.evidence.chance import Chance
from writerid_gui.evidence.findings import Traits
from writerid_gui.evidence.ratios import Calibration
from writerid_gui.jobs import Job
from writerid_gui.matching.sampling import MOST_FITTED, fit_sample
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.population import Population, same_spelling

CALIBRATING = "Calibrating on the collection"

Difference = tuple[tuple[str, str, frozenset[str]], ...]
"""For each trait that differs: its name, the questioned value and the known ones."""


@dataclass(frozen=True)
class Evidence:
    chance: Chance | None
    calibration: Calibration | None
    writers_with_two_documents: int


def calibrate(collection: Collection, population: Population, job: Job) -> Evidence:
    job.step(CALIBRATING)
    material = population.material(collection, fit_sample(population.writer_ids), MOST_FITTED)
    _, first = np.unique(material.documents, return_index=True)
    repeated = int((np.unique(material.writer_ids[first], return_counts=True)[1] > 1).sum())
    if len(material.grouping.ids) < chance.FEWEST_WRITERS:
        return Evidence(None, None, repeated)
    strangers = trials.leave_writers_out(material, lambda: job.step(CALIBRATING))
    by_chance = Chance.fit(strangers.scores[strangers.query < material.pages])
    if repeated < ratios.FEWEST_WRITERS:
        return Evidence(by_chance, None, repeated)
    same = trials.leave_documents_out(material, lambda: job.step(CALIBRATING))
    return Evidence(by_chance, Calibration.fit(same, strangers), repeated)


def difference(questioned: Traits, known: list[Traits]) -> Difference:
    """A trait differs only where it is recorded on both sides and no known page shares it."""
    found = []
    for trait in ("script", "style"):
        mine = same_spelling(getattr(questioned, trait))
        theirs = frozenset(same_spelling(getattr(traits, trait)) for traits in known) - {""}
        if mine and theirs and mine not in theirs:
            found.append((trait, mine, theirs))
    return tuple(found)


def calibrate_across(
    collection: Collection, population: Population, across: Difference, job: Job
) -> Calibration | None:
    """From the writers who have pages of both kinds; None if they are too few."""
    pages = fit_sample(population.writer_ids)
    questioned, known = np.ones((2, len(pages)), np.bool_)
    for trait, mine, theirs in across:
        values = np.array([same_spelling(getattr(population.record(p)[1], trait)) for p in pages])
        questioned &= values == mine
        known &= np.isin(values, list(theirs))
    writers = population.writer_ids[pages]
    if len(np.intersect1d(writers[questioned], writers[known])) < ratios.FEWEST_WRITERS:
        return None
    material = population.material(collection, pages, MOST_FITTED)
    same = trials.split(material, questioned, known, lambda: job.step(CALIBRATING))
    strangers = trials.leave_writers_out(material, lambda: job.step(CALIBRATING), questioned, known)
    return Calibration.fit(same, strangers)


def ratio_note(evidence: Evidence, calibration: Calibration | None, across: Difference) -> str:
    if calibration:
        kind = f" across {_named(across)}" if across else ""
        return (
            f"Likelihood ratios are calibrated{kind} on this collection: "
            f"{calibration.same_writer:,} same-writer scores from {calibration.writers} writers, "
            f"and {calibration.different_writer:,} different-writer scores. They allow for the "
            "amount and quality of the writing, and are capped at what those scores can support."
        )
    if across:
        return (
            f"The likelihood ratio is withheld where the recorded {_named(across)} differ. It "
            f"needs at least {ratios.FEWEST_WRITERS} enrolled writers with pages of both kinds."
        )
    return (
        f"No likelihood ratios: they need at least {ratios.FEWEST_WRITERS} writers with pages from "
        f"two or more documents, and this collection has {evidence.writers_with_two_documents}."
    )


def _named(across: Difference) -> str:
    return " and ".join(
        f"{trait}s ({mine} against {', '.join(sorted(theirs))})" for trait, mine, theirs in across
    )
