"""Keeps the wanted thing, and those likely to be wanted next, loaded."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Generic, Protocol, TypeVar

from writerid_gui.gui.shell.jobs import Jobs, describe
from writerid_gui.jobs import Job

_ALWAYS_KEPT = 3


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Value = TypeVar("Value", bound=Sized)


class Prefetcher(Generic[Value]):
    def __init__(self, jobs: Jobs, name: str, budget: int, arrived: Callable[[], object]) -> None:
        self._jobs, self._name, self._budget, self._arrived = jobs, name, budget, arrived
        self._held: dict[Hashable, Value] = {}
        self._loading: set[Hashable] = set()
        self.problems: dict[Hashable, str] = {}

    def get(self, key: Hashable) -> Value | None:
        return self._held.get(key)

    def want(self, wanted: dict[Hashable, Callable[[Job], Value]]) -> None:
        """The first loads at once; the others one at a time, in order, within the budget."""
        kept: list[Hashable] = []
        size = 0
        for key in wanted:
            if size > self._budget and len(kept) >= _ALWAYS_KEPT:
                break
            kept.append(key)
            size += held.nbytes if (held := self.get(key)) else 0
        self._held = {key: self._held[key] for key in kept if key in self._held}
        self.problems = {key: self.problems[key] for key in kept if key in self.problems}
        for key in self._loading - set(kept[:_ALWAYS_KEPT]):
            if key not in kept or len(self._loading) > 1:
                self._loading.remove(key)
                self._jobs.drop(self._lane(key))
        missing = [key for key in kept if key not in self._held and key not in self.problems]
        if (
            missing
            and missing[0] not in self._loading
            and (missing[0] == kept[0] or not self._loading)
        ):
            key = missing[0]
            self._loading.add(key)
            done, failed = partial(self._loaded, key), partial(self._failed, key)
            self._jobs.start(self._lane(key), wanted[key], done, failed=failed)

    def _lane(self, key: Hashable) -> str:
        return f"{self._name} {key!r}"

    def _loaded(self, key: Hashable, value: Value) -> None:
        self._loading.discard(key)
        self._held[key] = value
        self._arrived()

    def _failed(self, key: Hashable, error: Exception) -> None:
        self._loading.discard(key)
        self.problems[key] = describe(error)
        self._arrived()
