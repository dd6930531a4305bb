"""Search a collection, and record that in its journal."""

from writerid_gui.engine import search as engine
from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.engine.samples import Sample
from writerid_gui.evidence.findings import SearchResult
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.index import open_index
from writerid_gui.workflows.unsolved import unsolved_reference


def search(
    collection: Collection,
    sample: Sample,
    *,
    top: int = 10,
    method: str = DEFAULT_METHOD,
    revision: int | None = None,
    journal: bool = True,
    job: Job | None = None,
) -> SearchResult:
    """The `top` likeliest writers. With a `revision`, as the collection then stood.

    A page that coincides with an enrolled one, as a copy or a tracing does, supports nobody.
    """
    job = job or Job()
    revision = collection.revision if revision is None else revision
    result = engine.search(open_index(collection, method, revision, job), sample, top, job)
    if unsolved := unsolved_reference(collection, revision, job):
        index = open_index(collection, DEFAULT_METHOD, revision, job)
        result = engine.with_unsolved(result, index, sample, unsolved)
    if journal:
        basis, page = result.basis, sample.page
        lists = result.candidates, *(hand.candidates for hand in result.hands)
        shown = dict.fromkeys(candidate.writer_id for listed in lists for candidate in listed)
        collection.log_search(
            "search", page.sha256, page.number, basis.method_version, basis.revision, shown
        )
    return result
