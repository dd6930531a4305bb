"""writerid compare"""

from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from writerid_gui.cli import reading
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.results import say_comparison, say_result_json
from writerid_gui.engine.methods import DEFAULT_METHOD, compile_kernels
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import BUILT_IN
from writerid_gui.notes import Note
from writerid_gui.notes.warnings import MISFILED_KNOWN, UNCHECKED_KNOWN
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.compare import check_samples, compare


def run(arguments: Namespace) -> int:
    prepared, batch = reading.preparer(arguments), reading.Batch(arguments.json)
    known_traits = reading.traits(arguments.known_script, arguments.known_style)
    with opened(arguments.collection) as collection, shown_job() as job:
        compile_kernels(job)
        read = batch.results(
            lambda wanted: prepare(wanted.page(), traits=known_traits),
            reading.one_persons(arguments.known, MISFILED_KNOWN.advice),
        )
        if not (known := [sample for _, sample in read]):
            raise WriterIdError("None of the suspect's samples can be used.")
        doubts = _doubts(known)
        for wanted, questioned in batch.results(prepared, [arguments.questioned], arguments.page):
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
                say_comparison(wanted.title, result)
    return batch.status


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
