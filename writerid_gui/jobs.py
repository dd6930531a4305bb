"""Progress and cancellation for long work, and the pool that spreads it over the cores."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import TypeVar

from threadpoolctl import threadpool_limits

from writerid_gui.errors import CancelledError

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 32
_limiting = Lock()


@dataclass(frozen=True)
class Job:
    """Passed to a workflow to follow it, and to stop it from another thread."""

    on_progress: Callable[[str, int, int], None] | None = None
    """Called with what is being done, how many are done, and of how many (0 if unknown)."""
    _stop: Event = field(default_factory=Event, init=False, repr=False)

    def cancel(self) -> None:
        self._stop.set()

    @property
    def cancelled(self) -> bool:
        return self._stop.is_set()

    def step(self, doing: str, done: int = 0, total: int = 0) -> None:
        """Report progress, or raise CancelledError."""
        if self.cancelled:
            raise CancelledError("Cancelled.")
        if self.on_progress:
            self.on_progress(doing, done, total)

    @contextmanager
    def holding(self, lock: Lock, doing: str) -> Iterator[None]:
        """Waits for whoever is `doing` the same already, unless this is cancelled first."""
        while not lock.acquire(timeout=0.05):
            self.step(doing)
        try:
            yield
        finally:
            lock.release()


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    """In order, so many at a time."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Results in order, with only a few items in memory at a time."""
    workers = min(cores(), MOST_WORKERS)
    pending: deque[Future[Result]] = deque()
    with _one_thread_a_task():
        pool = ThreadPoolExecutor(workers)
        try:
            for item in items:
                pending.append(pool.submit(work, item))
                if len(pending) > 2 * workers:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _one_thread_a_task() -> Iterator[None]:
    """BLAS's own threads would multiply with the pool's. Its limit is process-wide, so only the
    first of several pools at once sets it.
    """
    if not _limiting.acquire(blocking=False):
        yield
        return
    try:
        with threadpool_limits(1, "blas"):
            yield
    finally:
        _limiting.release()
