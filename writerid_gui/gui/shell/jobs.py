"""Background work. Requests are numbered, and in each lane a newer one cancels the older."""

import itertools
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from writerid_gui.errors import CancelledError, WriterIdError
from writerid_gui.jobs import Job

Result = TypeVar("Result")
WARM_UP = "warm up"
"""The one lane that belongs to no collection."""
_log = logging.getLogger(__name__)


@dataclass
class Request:
    lane: str
    job: Job
    done: Callable[[Any], object] | None
    failed: Callable[[Exception], object] | None
    doing: str
    """What the status bar says; empty for work that the examiner need not know of."""
    progress: tuple[int, int] = (0, 0)


def describe(error: BaseException) -> str:
    if isinstance(error, WriterIdError | OSError):
        return str(error)
    return f"Something unexpected went wrong ({type(error).__name__}: {error})."


class Jobs(QObject):
    """`work` runs in a thread and must touch no Qt object; the callbacks run in the window's."""

    changed = Signal()
    failed = Signal(str)
    _progressed = Signal(int, str, int, int)
    _finished = Signal(int, object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._numbers = itertools.count(1)
        self._requests: dict[int, Request] = {}
        self._readers = ThreadPoolExecutor(8, "window-job")
        self._writer = ThreadPoolExecutor(1, "window-write")
        self._closer = ThreadPoolExecutor(1, "window-close")
        self._futures: list[Future[None]] = []
        self._closed = False
        self._progressed.connect(self._note_progress, Qt.ConnectionType.QueuedConnection)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        lane: str,
        work: Callable[[Job], Result],
        done: Callable[[Result], object] | None = None,
        *,
        doing: str = "",
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Supersede the lane's request. `failed` also hears when the examiner cancels."""
        self.drop(lane)
        self._submit(self._readers, lane, work, done, failed, doing)

    def write(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        *,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Short changes to what is stored: they run in order, and finish even on closing."""
        self._submit(self._writer, "", lambda job: work(), done, failed, "")

    def write_and_wait(self, work: Callable[[], object]) -> BaseException | None:
        """For the last save before closing. Returns what went wrong."""
        return self._writer.submit(work).exception()

    def drop(self, *lanes: str) -> None:
        """Stop these lanes' requests and forget them; no callback follows."""
        dropped = [number for number, one in self._requests.items() if one.lane in lanes]
        for number in dropped:
            self._requests.pop(number).job.cancel()
        if dropped:
            self.changed.emit()

    def drop_all(self) -> None:
        self.drop(*{request.lane for request in self._requests.values()} - {"", WARM_UP})

    def retire(self, close: Callable[[], object]) -> None:
        """Call `close` in a worker once all the work that might still use the thing has ended."""
        self._closer.submit(_after, list(self._futures), close)

    def cancel(self) -> None:
        """Stop what the status bar shows. Work that is already complete is still delivered."""
        if request := self.shown:
            request.job.cancel()
            request.doing = "Stopping"
            self.changed.emit()

    @property
    def shown(self) -> Request | None:
        return next((each for each in reversed(self._requests.values()) if each.doing), None)

    @property
    def idle(self) -> bool:
        return not self._requests

    def running(self, lane: str) -> bool:
        return any(request.lane == lane for request in self._requests.values())

    def close(self) -> None:
        self._closed = True
        for request in self._requests.values():
            request.job.cancel()
        self._requests.clear()
        for pool in (self._readers, self._writer, self._closer):
            pool.shutdown()

    def _submit(
        self,
        pool: ThreadPoolExecutor,
        lane: str,
        work: Callable[[Job], object],
        done: Callable[[Any], object] | None,
        failed: Callable[[Exception], object] | None,
        doing: str,
    ) -> None:
        if self._closed:
            return
        number = next(self._numbers)
        job = Job(partial(self._progressed.emit, number) if doing else None)
        self._requests[number] = Request(lane, job, done, failed, doing)
        self._futures = [future for future in self._futures if not future.done()]
        self._futures.append(pool.submit(self._run, number, work, job, bool(lane)))
        self.changed.emit()

    def _run(self, number: int, work: Callable[[Job], object], job: Job, optional: bool) -> None:
        try:
            if optional and job.cancelled:
                raise CancelledError("Cancelled.")
            self._finished.emit(number, [work(job)], None)
        except Exception as error:
            if not isinstance(error, WriterIdError | OSError):
                _log.exception("A background job failed")
            self._finished.emit(number, None, error)

    @Slot(int, str, int, int)
    def _note_progress(self, number: int, doing: str, done: int, total: int) -> None:
        request = self._requests.get(number)
        if request and not request.job.cancelled:
            request.doing, request.progress = doing, (done, total)
            self.changed.emit()

    @Slot(int, object, object)
    def _deliver(self, number: int, result: list[object], error: Exception | None) -> None:
        request = self._requests.pop(number, None)
        if request is None:
            return
        if error is None:
            if request.done:
                request.done(result[0])
        elif request.failed:
            request.failed(error)
        elif not isinstance(error, CancelledError):
            self.failed.emit(describe(error))
        self.changed.emit()


def _after(futures: list[Future[None]], then: Callable[[], object]) -> None:
    wait(futures)
    then()
