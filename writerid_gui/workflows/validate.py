"""Measure a collection's error rates on its own pages, each kept out of the fit that scores it."""

import hashlib
from dataclasses import replace

import msgspec
import numpy as np

from writerid_gui import __version__
from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.methods import DEFAULT_METHOD, method_named
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence import chance, checks, metrics, trials
from writerid_gui.evidence.chance import Chance
from writerid_gui.evidence.trials import Material, Trials
from writerid_gui.evidence.validation import DoubtfulPage, DoubtfulPair, Interval, Validation
from writerid_gui.jobs import Job
from writerid_gui.matching.sampling import MOST_FITTED, whole_writers
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.population import Population

PROTOCOLS = ("leave-one-out", "one-known-page")
MOST_PAGES, MOST_OF_A_WRITER = 2000, 50
VALIDATING = "Validating"


def validate(
    collection: Collection,
    *,
    method: str = DEFAULT_METHOD,
    protocol: str = "leave-one-out",
    seed: int = 0,
    revision: int | None = None,
    job: Job | None = None,
) -> Validation:
    """`seed` picks each writer's known page in the one-known-page protocol."""
    if protocol not in PROTOCOLS:
        raise WriterIdError(
            f"There is no protocol {protocol!r}. They are {' and '.join(PROTOCOLS)}."
        )
    if seed < 0:
        raise WriterIdError(f"The seed must be 0 or more, not {seed}.")
    chosen, job = method_named(method), job or Job()
    revision = collection.revision if revision is None else revision
    facts = repr((__version__, chosen.name, chosen.version, protocol, seed, revision))
    key = f"validation-{hashlib.sha256(facts.encode()).hexdigest()[:24]}"
    if saved := collection.load_derived(key):
        return msgspec.json.decode(saved["json"].tobytes(), type=Validation)
    population = Population.load(collection, chosen, revision, frozenset(), job)
    validation = _measure(collection, population, protocol, seed, job)
    collection.save_derived(key, {"json": np.frombuffer(msgspec.json.encode(validation), np.uint8)})
    return validation


def _measure(
    collection: Collection, population: Population, protocol: str, seed: int, job: Job
) -> Validation:
    def tick() -> None:
        job.step(VALIDATING)

    tick()
    pages = whole_writers(population.writer_ids, MOST_PAGES, MOST_OF_A_WRITER, favour_several=True)
    material = population.material(collection, pages, MOST_FITTED)
    writers = len(material.grouping.ids)
    if writers < 2 or material.grouping.counts.max() < 2:
        raise WriterIdError(
            "Error rates need at least two writers, and at least one writer with two pages. For "
            "useful figures, enrol two separate documents from each of 15 or more writers."
        )
    one_document = len(np.unique(material.documents)) == writers
    if one_document:
        material = replace(material, documents=np.arange(material.pages))

    known = (
        trials.one_known_page(material.writer_ids, seed) if protocol == "one-known-page" else None
    )
    if known is None:
        same = trials.leave_documents_out(material, tick)
    else:
        # The rest of the known page's document is no independent sample.
        asked = ~np.isin(material.documents, material.documents[known])
        same = trials.split(material, asked, known, tick)
    whole = same.only(same.query < material.pages)
    asked_pages = whole.only(~np.isnan(whole.own_scores))
    strangers = None
    if writers >= chance.FEWEST_WRITERS:
        strangers = trials.leave_writers_out(material, tick, True, True if known is None else known)
    strange_pages = strangers and strangers.only(strangers.query < material.pages)
    model = strange_pages and Chance.fit(strange_pages.scores)
    names = collection.writer_names(material.grouping.ids, population.revision)

    own, others = asked_pages.own_scores, np.where(asked_pages.own, np.nan, asked_pages.scores)
    ranks = (others >= own[:, None]).sum(axis=1)
    found = metrics.retrieval(
        asked_pages.page_scores, asked_pages.writer[:, None] == material.grouping.writer_of
    )
    errors = metrics.error_curve(own, different := others[~np.isnan(others)])
    return Validation(
        basis=population.basis(collection, len(np.unique(population.writer_ids))),
        protocol=protocol,
        queries=len(own),
        soft=found.soft,
        hard=found.hard,
        retrieval=found.retrieval,
        map=float(found.average_precisions.mean()),
        writer_ranks=metrics.percent((ranks[:, None] <= np.arange(metrics.TOP)).mean(axis=0)),
        errors=errors,
        distributions=metrics.distributions(own, different),
        intervals=_intervals(asked_pages, ranks, found.average_precisions, errors.eer_threshold),
        open_set=checks.open_set(asked_pages, strange_pages) if strange_pages else None,
        ratios=None
        if one_document or not strangers
        else checks.ratio_check(same, strangers, material.pages),
        doubtful_pages=tuple(
            DoubtfulPage(
                page.id,
                page.file_name,
                names[material.grouping.writer_of[query]],
                names[other],
                round(mine, 2),
                round(theirs, 2),
            )
            for query, other, mine, theirs in (
                checks.mislabelled(asked_pages, model) if model else ()
            )
            for page in [collection.page(int(population.page_ids[pages[query]]))]
        ),
        doubtful_pairs=tuple(
            DoubtfulPair(names[one], names[other], round(score, 2))
            for one, other, score in (checks.enrolled_twice(whole, model) if model else ())
        ),
        notes=(
            *_counting_notes(material, asked_pages, len(population.page_ids), known is not None),
            *_sitting_notes(collection, population.page_ids[pages], material, one_document),
        ),
    )


def _intervals(
    asked: Trials, ranks: Integers, precisions: Floats, threshold: float
) -> dict[str, Interval]:
    """The EER's is of the mean of the two error rates at its threshold."""
    weights = metrics.resampling_weights(asked.writer)
    accepted = ((asked.scores >= threshold) & ~asked.own).sum(axis=1) / np.maximum(
        (~np.isnan(asked.scores)).sum(axis=1) - 1, 1
    )
    errors = 50 * (accepted + (asked.own_scores < threshold))
    per_query = {"top1": 100.0 * (ranks == 0), "map": precisions, "eer": errors}
    writers = len(np.unique(asked.writer))
    return {name: metrics.interval(weights @ values, writers) for name, values in per_query.items()}


def _counting_notes(
    material: Material, asked: Trials, all_pages: int, one_known: bool
) -> list[str]:
    writers, questioned = len(material.grouping.ids), len(np.unique(asked.writer))
    against = "one page of each writer, drawn at random" if one_known else "all the other pages"
    notes = [
        f"Each of {len(asked.query):,} pages was searched against {against}. No page had any "
        "part in the fit that scored it."
    ]
    if questioned < writers:
        notes.append(
            f"{writers - questioned:,} of the {writers:,} writers have only one document. They "
            "serve as other writers, and are never the one sought."
        )
    notes.append("Hard top-N counts only the pages whose writer has N other pages to find.")
    if material.pages < all_pages:
        notes.append(
            f"The figures rest on a fixed sample of {material.pages:,} of the {all_pages:,} pages, "
            f"from {writers:,} writers. Among more writers, the true one ranks first less often."
        )
    return notes


def _sitting_notes(
    collection: Collection, page_ids: Integers, material: Material, one_document: bool
) -> list[str]:
    if one_document:
        return [
            "Each writer's pages are parts of one document, so these rates rest on one sitting "
            "and are too hopeful for casework."
        ]
    dated = {
        (writer, collection.page(page).date)
        for writer, page in zip(material.writer_ids.tolist(), page_ids.tolist(), strict=True)
    }
    dates = np.unique([writer for writer, date in dated if date], return_counts=True)[1]
    several, repeated = int((dates > 1).sum()), int((material.grouping.counts > 1).sum())
    if not several:
        return [
            "No writer has pages recorded on two different dates, so these rates may rest on one "
            "sitting. Writing from different days differs more."
        ]
    return [
        f"{several:,} of the {repeated:,} writers with several pages have them from "
        "different dates; the others' may be from one sitting."
    ]
