"""Format 2 stored sentences. Each becomes a note that says just what it said."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


def with_coded_notes(case: Json) -> Json:
    """The case's JSON with each sentence as a note."""
    for result in _results(case):
        _code(result, "finding", "ratio_note", "warnings", "withheld", "representation", "strength")
        _code(result["basis"], "population")
        for examined in (result["questioned"], *result.get("known", ())):
            _code(examined["preparation"], "warnings")
            for step in examined["preparation"]["steps"]:
                _code(step, "detail")
        for hand in result.get("hands", ()):
            _code(hand, "finding")
        for searched in (result, *result.get("hands", ())):
            for candidate in searched.get("candidates", ()):
                _code(candidate, "withheld")
    for series in case.get("series", ()):
        _code(series, "note")
        _code(series["basis"], "population")
        for pair in (*series["links"], *series["pairs"]):
            _code(pair, "withheld")
    for run in case.get("hands", ()):
        _code(run, "finding")
    return case


def _results(case: Json) -> Iterator[Json]:
    for runs in ("searches", "comparisons", "passages"):
        yield from (run["result"] for run in case.get(runs, ()))
    yield from (run["search"] or run["comparison"] for run in case.get("group_runs", ()))


def _code(owner: Json, *keys: str) -> None:
    for key in keys:
        if isinstance(said := owner.get(key), list):
            owner[key] = list(map(_as_recorded, said))
        elif said is not None:
            owner[key] = _as_recorded(said)


def _as_recorded(words: str) -> Json:
    if not words:
        return {"code": "none", "values": {}}
    return {"code": "as_recorded", "values": {"words": words}}
