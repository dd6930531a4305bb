"""Makes things in workers when they are first wanted, and keeps them while they are."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer

from writerid_gui.errors import CancelledError
from writerid_gui.gui.shell.jobs import Jobs, describe
from writerid_gui.jobs import Job

Value = TypeVar("Value")

_CANCELLED = "Cancelled before it finished."
_ALWAYS_KEPT = 3
"""The first few that are wanted, whatever the budget."""


class Loader(Generic[Value]):
    """A key names its value wholly, so asking again costs nothing. What fails is not retried."""

    def __init__(
        self,
        jobs: Jobs,
        name: str,
        arrived: Callable[[], object],
        *,
        doing: str = "",
        then: Callable[[Value], object] | None = None,
        at_once: int = 1,
        spare: int = 0,
        budget: tuple[int, Callable[[Value], int]] | None = None,
    ) -> None:
        """`arrived` follows every value and failure, and `then` is first given each value.

        `spare` values are kept though no longer wanted. `budget` is the bytes that may be held,
        and how to count a value's.
        """
        self._jobs, self._name, self._arrived = jobs, name, arrived
        self._doing, self._then, self._at_once = doing, then, at_once
        self._spare, self._budget = spare, budget
        self._wanted: Mapping[Hashable, Callable[[Job], Value]] = {}
        self._in_view: dict[Hashable, Callable[[Job], Value]] = {}
        self._held: OrderedDict[Hashable, Value] = OrderedDict()
        self._problems: dict[Hashable, str] = {}
        self._loading: set[Hashable] = set()

    @property
    def working(self) -> bool:
        return bool(self._loading)

    @property
    def first_problem(self) -> str:
        return next(filter(None, map(self.problem, self._wanted)), "")

    def get(self, key: Hashable) -> Value | None:
        return self._held.get(key)

    def problem(self, key: Hashable) -> str:
        """Why there is no such value; empty if nothing has gone wrong."""
        return self._problems.get(key, "")

    def want(self, wanted: Mapping[Hashable, Callable[[Job], Value]]) -> None:
        """These and no others, the most urgent first. The first never waits for the rest."""
        self._wanted = wanted
        self._problems = {key: why for key, why in self._problems.items() if key in wanted}
        urgent = list(wanted)[: max(_ALWAYS_KEPT, self._at_once)]
        for key in self._loading.difference(urgent):
            if key not in wanted or len(self._loading) > self._at_once:
                self._stop(key)
        self._go_on()

    def fetch(self, key: Hashable, work: Callable[[Job], Value]) -> Value | None:
        """The value, or None until it is made. For painting: what is scrolled past is skipped."""
        if key in self._held:
            self._held.move_to_end(key)
        elif key not in self._problems:
            if not self._in_view:
                QTimer.singleShot(0, self._jobs, self._take_those_in_view)
            self._in_view[key] = work
        return self.get(key)

    def retry(self) -> None:
        """What failed is tried again when it is next asked for."""
        self._problems.clear()

    def forget(self) -> None:
        self._wanted, self._in_view = {}, {}
        self._held.clear()
        self._problems.clear()
        for key in list(self._loading):
            self._stop(key)

    def _take_those_in_view(self) -> None:
        self._wanted, self._in_view = self._in_view, {}
        if not self._loading:
            self._go_on()

    def _go_on(self) -> None:
        kept = self._affordable()
        unwanted = [key for key in self._held if key not in kept]
        for key in unwanted[: max(len(unwanted) - self._spare, 0)]:
            del self._held[key]
        for place, key in enumerate(kept):
            known = key in self._held or key in self._problems or key in self._loading
            if not known and (place == 0 or len(self._loading) < self._at_once):
                self._loading.add(key)
                self._jobs.start(
                    self._lane(key),
                    self._wanted[key],
                    partial(self._made, key),
                    doing=self._doing,
                    failed=partial(self._failed, key),
                )

    def _affordable(self) -> dict[Hashable, None]:
        """The wanted keys, in order, as far as the budget goes."""
        if self._budget is None:
            return dict.fromkeys(self._wanted)
        (room, size), kept = self._budget, dict[Hashable, None]()
        for key in self._wanted:
            if room < 0 and len(kept) >= _ALWAYS_KEPT:
                break
            kept[key] = None
            room -= size(self._held[key]) if key in self._held else 0
        return kept

    def _lane(self, key: Hashable) -> str:
        return f"{self._name} {key!r}"

    def _stop(self, key: Hashable) -> None:
        self._loading.discard(key)
        self._jobs.drop(self._lane(key))

    def _made(self, key: Hashable, value: Value) -> None:
        self._loading.discard(key)
        self._held[key] = value
        if self._then:
            self._then(value)
        self._arrived()
        self._go_on()

    def _failed(self, key: Hashable, error: Exception) -> None:
        self._loading.discard(key)
        if isinstance(error, CancelledError):  # the examiner means all of it
            self._problems |= dict.fromkeys(self._wanted.keys() - self._held.keys(), _CANCELLED)
            for other in list(self._loading):
                self._stop(other)
        else:
            self._problems[key] = describe(error)
        self._arrived()
        self._go_on()
