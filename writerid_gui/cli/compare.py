"""writerid compare"""

from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from writerid_gui.cli import reading
from writerid_gui.cli.messages import place
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.reading import Failure, Wanted
from writerid_gui.cli.results import say_comparison, say_failure, say_result_json
from writerid_gui.engine.methods import DEFAULT_METHOD, compile_kernels
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import BUILT_IN, Traits
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.jobs import in_parallel
from writerid_gui.notes import Note
from writerid_gui.notes.warnings import MISFILED_KNOWN, UNCHECKED_KNOWN
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.compare import check_samples, compare


def run(arguments: Namespace) -> int:
    adjustments = reading.adjustments(arguments)
    traits = reading.traits(arguments.script, arguments.style)
    known_traits = reading.traits(arguments.known_script, arguments.known_style)
    status = 0
    with opened(arguments.collection) as collection, shown_job() as job:
        compile_kernels(job)
        known = []
        for sample in in_parallel(
            lambda page: sample_of(page, Adjustments(), known_traits),
            reading.pages_of(_files_of(arguments.known)),
        ):
            if isinstance(sample, Failure):
                say_failure(sample, arguments.json)
                status = 1
            else:
                known.append(sample)
        if not known:
            raise WriterIdError("None of the suspect's samples can be used.")
        doubts = _doubts(known)
        for wanted in reading.pages_of([arguments.questioned], arguments.page):
            questioned = sample_of(wanted, adjustments, traits)
            if isinstance(questioned, Failure):
                say_failure(questioned, arguments.json)
                status = 1
                continue
            result = compare(
                collection,
                questioned,
                known,
                found_by_search=arguments.found_by_search,
                method=arguments.method or DEFAULT_METHOD,
                job=job,
            )
            result = replace(result, warnings=(*doubts, *result.warnings))
            if arguments.json:
                say_result_json(wanted.file, result)
            else:
                say_comparison(place(wanted.file, wanted.cited), result)
    return status


def _files_of(known: list[str]) -> list[str]:
    if not any(Path(one).is_dir() for one in known):
        return known
    if len(known) > 1:
        raise WriterIdError(
            f"Give one suspect's files, or their folder alone. {MISFILED_KNOWN.advice}"
        )
    from writerid_gui.workflows.cases.casework import scans_at  # slow to import

    return list(map(str, scans_at(Path(known[0]))))


def _doubts(known: list[Sample]) -> list[Note]:
    """Of whether these are all one person's."""
    if len(known) < 2:
        return []
    found = check_samples(known)
    return [
        kind(numbers=tuple(place + 1 for place in places), known=len(known))
        for kind, places in ((MISFILED_KNOWN, found.odd), (UNCHECKED_KNOWN, found.unchecked))
        if places
    ]


def opened(name: str | None) -> AbstractContextManager[Collection | None]:
    """None for the built-in reference. A collection with that very name is ./built-in."""
    return nullcontext() if name in (None, BUILT_IN) else Collection.open(str(name))


def sample_of(
    wanted: Wanted | Failure, adjustments: Adjustments, traits: Traits
) -> Sample | Failure:
    if isinstance(wanted, Failure):
        return wanted
    try:
        return prepare(wanted.scan.page(wanted.number), adjustments, traits)
    except WriterIdError as error:
        return Failure(wanted.file, wanted.cited, str(error))
