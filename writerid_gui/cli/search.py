"""writerid search"""

from argparse import Namespace

from writerid_gui.cli import reading
from writerid_gui.cli.messages import place
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.reading import Failure, Wanted
from writerid_gui.cli.results import say_failure, say_result_json, say_search
from writerid_gui.engine.methods import DEFAULT_METHOD, compile_kernels, method_version
from writerid_gui.engine.samples import prepare
from writerid_gui.errors import CancelledError, WriterIdError
from writerid_gui.evidence.findings import SearchResult
from writerid_gui.jobs import in_parallel
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody.export import candidate_rows, write_csv
from writerid_gui.workflows.search import search

Answer = tuple[str, int | None, SearchResult]


def run(arguments: Namespace) -> int:
    method = arguments.method or DEFAULT_METHOD
    method_version(method)  # a mistyped method is one error, not one for each file
    adjustments = reading.adjustments(arguments)
    traits = reading.traits(arguments.script, arguments.style)

    def answer(wanted: Wanted | Failure) -> Answer | Failure:
        if isinstance(wanted, Failure):
            return wanted
        try:
            sample = prepare(wanted.scan.page(wanted.number), adjustments, traits)
            result = search(collection, sample, top=arguments.top, method=method, job=job)
        except CancelledError:
            raise
        except WriterIdError as error:
            return Failure(wanted.file, wanted.cited, str(error))
        return wanted.file, wanted.cited, result

    status, kept = 0, []
    with Collection.open(arguments.collection) as collection, shown_job() as job:
        compile_kernels(job)
        pages = reading.pages_of(arguments.files, arguments.page)
        for done, outcome in enumerate(in_parallel(answer, pages), 1):
            if isinstance(outcome, Failure):
                say_failure(outcome, arguments.json)
                status = 1
            else:
                file, cited, result = outcome
                if arguments.json:
                    say_result_json(file, result)
                else:
                    say_search(place(file, cited), result)
                if arguments.csv:
                    kept.append((file, result))
            if done > 1:
                job.step("Searching", done, max(done, len(arguments.files)))
    if arguments.csv:
        write_csv(arguments.csv, candidate_rows(kept))
    return status
