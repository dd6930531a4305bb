"""Adding known pages to a collection."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import attrgetter
from pathlib import Path

from writerid_gui.engine.methods import compile_kernels
from writerid_gui.errors import CancelledError, StoreError, WriterIdError
from writerid_gui.jobs import Job, in_parallel
from writerid_gui.scans import Scan
from writerid_gui.store.collection import Collection
from writerid_gui.store.known import KnownPage, NewPage, writer_name
from writerid_gui.workflows.enrolment.analysis import Analysed, PageTask, analyse
from writerid_gui.workflows.enrolment.crowded_names import withdraw_crowded
from writerid_gui.workflows.enrolment.doubts import doubt
from writerid_gui.workflows.enrolment.entries import Entry, Skipped
from writerid_gui.workflows.enrolment.twins import Twins, find_twins, stray_pages
from writerid_gui.workflows.index import refresh
from writerid_gui.workflows.unsolved import Lead, leads_for

# A commit waits for the disk several times, so pages share one. A kill loses at most this much.
_BATCH_PAGES = 16
_BATCH_BYTES = 50_000_000


@dataclass
class Enrolment:
    page_ids: list[int] = field(default_factory=list)
    """The pages that were added."""
    already_enrolled: int = 0
    """Pages that were there under the same writer, as when an enrolment is repeated."""
    skipped: list[Skipped] = field(default_factory=list)
    twins: list[Twins] = field(default_factory=list)
    """Enrolled pages of these files that show the same writing as another writer's page."""
    strays: list[KnownPage] = field(default_factory=list)
    """Enrolled pages of these files that are plainly in another hand than their writer's others."""
    mixed: list[KnownPage] = field(default_factory=list)
    """Added pages that seem to hold more than one hand."""
    leads: list[Lead] = field(default_factory=list)
    """Unsolved documents that the writers of these files may have written."""


def enrol(collection: Collection, entries: Sequence[Entry], *, job: Job | None = None) -> Enrolment:
    """A bad file is skipped with its reason. If this is interrupted, repeat it to resume."""
    if collection.read_only:
        raise StoreError("The collection is read-only, so nothing can be enrolled.")
    job = job or Job()
    compile_kernels(job)
    run = _Run(collection, job, total=len(entries))
    run.store_all(in_parallel(analyse, run.tasks(entries)))
    index = refresh(collection, job) if collection.count_pages() else None
    if index and (causes := withdraw_crowded(collection, index.reference, list(run.sources), job)):
        run.take_back(causes)
        index = refresh(collection, job) if collection.count_pages() else None
    if index:
        reference = index.reference
        page_ids = run.outcome.page_ids + run.seen_before
        run.outcome.twins = find_twins(collection, reference, page_ids, job)
        run.outcome.strays = stray_pages(collection, reference, page_ids, job)
        doubt(collection, (page.id for page in run.outcome.strays))
        run.outcome.leads = leads_for(collection, index, page_ids, job)
    run.outcome.already_enrolled += len(run.seen_before)
    run.outcome.skipped.sort(key=attrgetter("path"))
    return run.outcome


class _Run:
    """Reads files on the caller's thread, and stores pages on another, so the pool never waits."""

    def __init__(self, collection: Collection, job: Job, total: int) -> None:
        self.collection, self.job = collection, job
        self.outcome = Enrolment()
        self.done, self.total = 0, total
        self.seen_before: list[int] = []  # apart from the outcome, which the storer changes
        self.sources: dict[int, Skipped] = {}  # where each page came from, should it be taken back

    def tasks(self, entries: Iterable[Entry]) -> Iterator[PageTask]:
        read = lru_cache(1)(self._read)  # labels may give each page of a large file its own row
        for entry in entries:
            try:
                writer, scan = writer_name(entry.writer), read(entry.path)
                numbers = [entry.page] if entry.page else range(1, scan.count_pages() + 1)
            except WriterIdError as error:
                self.outcome.skipped.append(Skipped(entry.path, str(error), entry.page))
                self._advance()
                continue
            self.total += len(numbers) - 1
            enrolled = {
                page.number: page.id
                for page in self.collection.pages_of_file(scan.sha256)
                if (page.writer, page.adjustments, page.withdrawn)
                == (writer, entry.adjustments, False)
            }
            for number in numbers:
                task = PageTask(entry, scan, number, len(numbers) > 1 or bool(entry.page))
                if number in enrolled:
                    self.seen_before.append(enrolled[number])
                    self.sources[enrolled[number]] = task.skipped("")
                    self._advance()
                else:
                    yield task

    def store_all(self, results: Iterable[Analysed | Skipped]) -> None:
        self.job.step("Enrolling", 0, self.total)
        with ThreadPoolExecutor(1) as storer:
            storing: Future[None] = storer.submit(lambda: None)
            for batch in self._batches(results):
                storing.result()
                storing = storer.submit(self._store, batch)
            storing.result()
        self.job.step("Enrolling", self.done, self.total)

    def take_back(self, causes: dict[int, str]) -> None:
        """These pages count as skipped after all."""
        outcome = self.outcome
        outcome.skipped += [replace(self.sources[one], reason=why) for one, why in causes.items()]
        outcome.page_ids = [one for one in outcome.page_ids if one not in causes]
        outcome.mixed = [page for page in outcome.mixed if page.id not in causes]
        self.seen_before = [one for one in self.seen_before if one not in causes]

    def _read(self, path: Path) -> Scan:
        scan = Scan(path)
        self.collection.mend_original(scan.sha256, scan.data)
        return scan

    def _batches(self, results: Iterable[Analysed | Skipped]) -> Iterator[list[Analysed]]:
        batch: list[Analysed] = []
        with suppress(CancelledError):  # what is finished is stored first
            for result in results:
                if isinstance(result, Skipped):
                    self.outcome.skipped.append(result)
                else:
                    batch.append(result)
                sizes = {one.page.sha256: len(one.page.original) for one in batch}
                if len(batch) == _BATCH_PAGES or sum(sizes.values()) > _BATCH_BYTES:
                    yield batch
                    batch = []
                self._advance()
        if batch:
            yield batch

    def _store(self, batch: list[Analysed]) -> None:
        added = []
        outcomes = self.collection.add_pages([one.page for one in batch])
        for one, outcome in zip(batch, outcomes, strict=True):
            if isinstance(outcome, int):
                added.append((outcome, one.features.vector, one.features.details))
                self.sources[outcome] = one.task.skipped("")
                if one.has_several_hands:
                    self.outcome.mixed.append(self.collection.page(outcome))
            elif reason := _conflict(one.page, outcome):
                self.outcome.skipped.append(one.task.skipped(reason))
            else:
                self.outcome.already_enrolled += 1
        self.outcome.page_ids += [page_id for page_id, *_ in added]
        self.collection.put_many_features(batch[0].features.version, added)

    def _advance(self) -> None:
        self.done += 1
        self.job.step("Enrolling", self.done, self.total)


def _conflict(page: NewPage, twin: KnownPage) -> str | None:
    where = f"as {twin.label}"
    if twin.writer != writer_name(page.writer):
        return (
            f"The same image is already enrolled under {twin.writer} ({where}), so it was not "
            f"added to {page.writer}. Check who wrote it."
        )
    if twin.withdrawn:
        return f"It was enrolled before ({where}) and then withdrawn. Restore that page instead."
    if twin.adjustments != page.adjustments:
        return f"It is already enrolled with other adjustments ({where}). Withdraw that page first."
    return None
