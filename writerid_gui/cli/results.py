"""Searches, comparisons and failures, as JSON and in words."""

import json
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from writerid_gui.cli.messages import say, say_json
from writerid_gui.evidence.calibration import Working
from writerid_gui.evidence.findings import BUILT_IN, Basis, Candidate, Comparison, SearchResult
from writerid_gui.evidence.wording import amount_text, chance_text, observed_text, ratio_text
from writerid_gui.evidence.working import HEADINGS, working_rows
from writerid_gui.notes import Note
from writerid_gui.phrases import counted
from writerid_gui.store.documents import to_json, to_worded_json


def plain(value: object) -> Any:
    """Dataclasses as dictionaries, with null for any number that JSON cannot hold.

    A note is its words, and its code and values stand beside them under `KEY_coded`. A
    working also has its `rows`.
    """
    if isinstance(value, Working):
        rows = [row._asdict() for row in working_rows(value)]
        return json.loads(to_json(value)) | {"rows": rows}
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, dict):
        coded = {
            f"{key}_coded": json.loads(to_json(part))
            for key, part in value.items()
            if _holds_notes(part)
        }
        return {key: plain(part) for key, part in value.items()} | coded
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return json.loads(to_worded_json(value))


def _holds_notes(value: object) -> bool:
    parts = value if isinstance(value, tuple) else (value,)
    return any(isinstance(part, Note) and part for part in parts)


def say_result_json(file: str, result: SearchResult | Comparison) -> None:
    found = plain(result)
    questioned = found.pop("questioned")
    preparation = questioned.pop("preparation")
    del preparation["excerpt"]
    # The result's warnings include the preparation's, and so take their place.
    say_json({"file": file, "page": questioned["page"], **preparation, **found, **questioned})


def basis_text(basis: Basis) -> str:
    if basis.collection_id == BUILT_IN:
        return f"Judged against {basis.population}. Method: {basis.method}."
    size = f"{counted(basis.writers, 'writer')}, {counted(basis.pages, 'page')}"
    kind = "SYNTHETIC collection" if basis.synthetic else "Collection"
    return f"{kind}: {size}, revision {basis.revision}. Method: {basis.method}."


def say_search(title: str, result: SearchResult) -> None:
    _say_opening(title, result)
    for number, hand in enumerate(result.hands, 1):
        say(f"Hand {number}: {amount_text(hand.letters)}")
        _say_candidates(hand.candidates)
    if result.hands:
        say("The whole page")
    _say_candidates(result.candidates)


def _say_candidates(candidates: Sequence[Candidate]) -> None:
    from writerid_gui.cli.tables import say_table

    columns: dict[str, list[object]] = {
        ">Rank": [one.rank for one in candidates],
        "Writer": [one.writer for one in candidates],
        ">Score": [f"{one.score:z.2f}" for one in candidates],
        ">Known pages": [len(one.page_ids) for one in candidates],
        "Unrelated writers as high": [_chance(one) for one in candidates],
        "Finding": [_standing(one) for one in candidates],
    }
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    say_table(list(filled), zip(*filled.values(), strict=True))
    for one in candidates:
        if one.observations and (one.stands_out or one.rank == 1):
            say(f"Beside {one.writer}: {observed_text(one.observations)}")
    say()


def _say_working(working: Working) -> None:
    from writerid_gui.cli.tables import say_table

    first, *others = HEADINGS
    say_table([first, *(f">{one}" for one in others)], (row.cells for row in working_rows(working)))
    say()


def say_comparison(title: str, result: Comparison) -> None:
    amount = amount_text(result.questioned.preparation.letters)
    say(f"{title}: {amount}, against {counted(len(result.known), 'known page')}")
    say()
    if result.log10_lr is not None:
        say(f"{result.strength} (LR {ratio_text(result.log10_lr, result.log10_lr_bounds)})")
    say(result.finding)
    if result.observations:
        say(observed_text(result.observations))
    _say_warnings(result)
    if result.working:
        _say_working(result.working)
    say(f"Score: {result.score:z.2f}")
    say(basis_text(result.basis))
    say(result.representation)
    say(result.ratio_note)
    say()


def _say_opening(title: str, result: SearchResult) -> None:
    say(f"{title}: {amount_text(result.questioned.preparation.letters)}")
    say(basis_text(result.basis))
    say()
    say(result.finding)
    say(result.representation)
    if result.false_alarm_rate is not None:
        rate = f"{100 * result.false_alarm_rate:g}%"
        say(f"For an absent writer, expect somebody to stand out in up to {rate} of searches.")
    _say_warnings(result)


def _say_warnings(result: SearchResult | Comparison) -> None:
    for warning in result.warnings:
        say(f"Warning: {warning}")
    say()


def _standing(candidate: Candidate) -> str:
    """As in the report, only they get a ratio: the best of many strangers often has one above 1."""
    if not candidate.stands_out:
        return ""
    if candidate.log10_lr is None:
        return "stands out"
    return f"stands out (LR {ratio_text(candidate.log10_lr, candidate.log10_lr_bounds)})"


def _chance(candidate: Candidate) -> str:
    expected = candidate.expected_by_chance
    return "" if expected is None else chance_text(expected)
