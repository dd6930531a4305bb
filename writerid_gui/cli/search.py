"""writerid search"""

from argparse import Namespace

from writerid_gui.cli import reading
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.results import say_result_json, say_search
from writerid_gui.engine.methods import DEFAULT_METHOD, compile_kernels, method_version
from writerid_gui.evidence.findings import SearchResult
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody.export import candidate_rows, write_csv
from writerid_gui.workflows.search import search


def run(arguments: Namespace) -> int:
    method = arguments.method or DEFAULT_METHOD
    method_version(method)  # a mistyped method is one error, not one for each file
    prepared, batch, kept = reading.preparer(arguments), reading.Batch(arguments.json), []

    def answer(wanted: reading.Wanted) -> SearchResult:
        return search(collection, prepared(wanted), top=arguments.top, method=method, job=job)

    with Collection.open(arguments.collection) as collection, shown_job() as job:
        compile_kernels(job)
        answers = batch.results(answer, arguments.files, arguments.page)
        for done, (wanted, result) in enumerate(answers, 1):
            if arguments.json:
                say_result_json(wanted.file, result)
            else:
                say_search(wanted.title, result)
            if arguments.csv:
                kept.append((wanted.file, result))
            if done > 1:
                job.step("Searching", done, max(done, len(arguments.files)))
    if arguments.csv:
        write_csv(arguments.csv, candidate_rows(kept))
    return batch.status
