"""Jobs that are asked for again and again, and started only when the question changes."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from writerid_gui.errors import CancelledError
from writerid_gui.gui.shell.jobs import Jobs, describe
from writerid_gui.jobs import Job

Result = TypeVar("Result")


class Needs:
    def __init__(self, jobs: Jobs, on_problem: Callable[[], object]) -> None:
        self._jobs, self._on_problem = jobs, on_problem
        self._asked: dict[str, Hashable] = {}
        self.problems: dict[str, str] = {}

    @property
    def working(self) -> bool:
        return bool(self._asked.keys() - self.problems.keys())

    def ask(
        self,
        lane: str,
        question: Hashable,
        work: Callable[[Job], Result],
        done: Callable[[Result], object],
        doing: str,
    ) -> None:
        """Start the work, unless this very question is under way or has failed."""
        if self._asked.get(lane) != question:
            self.forget(lane)
            self._asked[lane] = question
            self._jobs.start(lane, work, done, doing=doing, failed=partial(self._failed, lane))

    def forget(self, *lanes: str) -> None:
        for lane in lanes:
            self.problems.pop(lane, None)
            if self._asked.pop(lane, None):
                self._jobs.drop(lane)

    def _failed(self, lane: str, error: Exception) -> None:
        cancelled = isinstance(error, CancelledError)
        self.problems[lane] = "Cancelled before it finished." if cancelled else describe(error)
        self._on_problem()
