"""What of a case leaves with its report: what `may_leave.py` lists, and nothing else."""

import re
from collections.abc import Callable, Iterable, Set
from dataclasses import MISSING, Field, dataclass, fields, is_dataclass, replace
from datetime import date
from functools import cache
from typing import Any, cast

from writerid_gui.casework.case import Case
from writerid_gui.casework.may_leave import OWN_TERMS, listed_fields
from writerid_gui.evidence.findings import Candidate, SearchResult
from writerid_gui.notes import NO_NOTE, Note


def disclosed(case: Case, printed: Iterable[str]) -> Case:
    """The case as its record holds it. `printed` is all the text of the report."""
    report = " | ".join(map(_in_words, printed))

    @cache
    def is_printed(text: str) -> bool:
        return all(_in_words(line) in report for line in text.splitlines() if line.strip())

    named = {writer for run in case.searches for writer in case.named_writers(run)}
    disclosure = _Disclosure(is_printed, None if case.report_choices.full_top_ten else named)
    return cast(Case, disclosure.of(case))


def agrees_with_record(recorded: Any, now: Any, may_be_left_out: bool = False) -> bool:
    """Whether a part of a case is as a record has it, but for what the record leaves out."""
    if isinstance(recorded, Note) and isinstance(now, Note):
        return recorded.agrees_with(now)
    if isinstance(recorded, tuple) and isinstance(now, tuple):
        return len(recorded) == len(now) and all(
            agrees_with_record(*pair, may_be_left_out) for pair in zip(recorded, now, strict=True)
        )
    if isinstance(recorded, dict) and isinstance(now, dict) and recorded.keys() == now.keys():
        return all(agrees_with_record(recorded[key], now[key], may_be_left_out) for key in now)
    if is_dataclass(recorded) and type(recorded) is type(now):
        listed = listed_fields(type(now))
        if_printed = listed.if_printed.split()
        return all(
            agrees_with_record(getattr(recorded, name), getattr(now, name), name in if_printed)
            for name in (*listed.always.split(), *if_printed)
        )
    return bool(recorded == now) or (may_be_left_out and recorded == "")


def with_names(result: SearchResult, name_of: Callable[[Candidate], str]) -> SearchResult:
    """With every candidate, of the page and of each hand, named like that."""

    def renamed(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
        return tuple(replace(one, writer=name_of(one)) for one in candidates)

    hands = tuple(replace(hand, candidates=renamed(hand.candidates)) for hand in result.hands)
    return replace(result, candidates=renamed(result.candidates), hands=hands)


@dataclass(frozen=True)
class _Disclosure:
    is_printed: Callable[[str], bool]
    named_writers: Set[int] | None
    """The candidates who may be named besides those who stand out; None for all."""

    def of(self, value: Any, if_printed: bool = False) -> Any:
        if isinstance(value, Note):
            values = {
                name: self.of(part, (value.code, name) not in OWN_TERMS)
                for name, part in value.values.items()
            }
            return value.kind(**values)
        if isinstance(value, str):
            return "" if if_printed and not self.is_printed(value) else value
        if isinstance(value, tuple | list):
            return tuple(self.of(part, if_printed) for part in value)
        if isinstance(value, dict):
            return {key: self.of(part, if_printed) for key, part in value.items()}
        return self._of_fields(value) if is_dataclass(value) else value

    def _of_fields(self, value: Any) -> Any:
        # A bystander may be called "12" or "May", which the report can print by coincidence.
        if isinstance(value, Candidate) and not self._may_name(value):
            value = replace(value, writer="")
        listed = listed_fields(type(value))
        always, if_printed = listed.always.split(), listed.if_printed.split()
        parts = {}
        for field in fields(value):
            part = getattr(value, field.name)
            if field.name in always or field.name in if_printed:
                parts[field.name] = self.of(part, field.name in if_printed)
            else:
                parts[field.name] = _default(field, part)
        return replace(value, **parts)

    def _may_name(self, candidate: Candidate) -> bool:
        named = self.named_writers
        return named is None or candidate.stands_out or candidate.writer_id in named


def _in_words(text: str) -> str:
    """Its words between single spaces, so that "Ann" is not found in "Annex"."""
    return " ".join(("", *re.findall(r"\w+", text), ""))


def _default(field: Field[Any], value: Any) -> Any:
    return _blank(value) if field.default is MISSING else field.default


def _blank(value: Any) -> Any:
    """A value of the same type that says nothing."""
    if isinstance(value, Note):
        return NO_NOTE
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{f.name: _default(f, getattr(value, f.name)) for f in fields(value)}
        )
    if isinstance(value, tuple):
        return tuple(map(_blank, value))  # a box or a point must keep its length
    return value.min if isinstance(value, date) else type(value)()
