"""A job that shows its progress on stderr, and that Ctrl+C cancels."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import current_thread, main_thread

from writerid_gui.cli.messages import printable, tell
from writerid_gui.jobs import Job

Follower = Callable[[str, int, int], None]

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def shown_job() -> Iterator[Job]:
    display: AbstractContextManager[Follower] = (
        _bar() if sys.stderr.isatty() else nullcontext(_lines())
    )
    with display as follow, _interruptible(Job(follow)) as job:
        yield job


@contextmanager
def _interruptible(job: Job) -> Iterator[Job]:
    """The first Ctrl+C lets the work stop at its next step; a second does not wait."""
    if current_thread() is not main_thread():
        yield job
        return

    def cancel(*_: object) -> None:
        job.cancel()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    former = signal.signal(signal.SIGINT, cancel)
    try:
        yield job
    finally:
        signal.signal(signal.SIGINT, former)
        job.cancel()  # stops any worker that an error has left running


@contextmanager
def _bar() -> Iterator[Follower]:
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[count]}"),
        progress.TimeElapsedColumn(),
        console=Console(file=sys.stderr, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("Starting", total=None, count="")

        def follow(doing: str, done: int, total: int) -> None:
            count = f"{done:,} of {total:,}" if total else ""
            bar.update(task, description=printable(doing), completed=done, count=count)
            bar.tasks[0].total = total or None  # `update` cannot go back to an unknown total

        yield follow


def _lines() -> Follower:
    """For a log file: each stage once, and again now and then while it lasts."""
    last_told: dict[str, float] = {}

    def follow(doing: str, done: int, total: int) -> None:
        now = time.monotonic()
        if doing not in last_told or now - last_told[doing] > _SECONDS_BETWEEN_LINES:
            last_told[doing] = now
            tell(f"{doing}: {done:,} of {total:,}" if total else doing)

    return follow
