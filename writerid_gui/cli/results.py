"""Searches, comparisons and failures, as JSON and in words."""

import json
from collections.abc import Sequence
from typing import Any

from writerid_gui.cli.messages import complain, place, say, say_json
from writerid_gui.cli.reading import Failure
from writerid_gui.evidence.findings import BUILT_IN, Basis, Candidate, Comparison, SearchResult
from writerid_gui.evidence.wording import amount_text, chance_text, ratio_text
from writerid_gui.phrases import counted
from writerid_gui.store.documents import to_json


def plain(value: object) -> Any:
    """Dataclasses as dictionaries, with null for any number that JSON cannot hold."""
    return json.loads(to_json(value))


def say_result_json(file: str, result: SearchResult | Comparison) -> None:
    fields = plain(result)
    questioned = fields.pop("questioned")
    preparation = questioned.pop("preparation")
    del preparation["warnings"], preparation["excerpt"]  # the result's warnings include these
    say_json({"file": file, "page": questioned["page"], **fields, **questioned, **preparation})


def say_failure(failure: Failure, as_json: bool) -> None:
    complain(f"{place(failure.file, failure.cited)}: {failure.error}")
    if as_json:
        page = {"page": failure.cited} if failure.cited else {}
        say_json({"file": failure.file, **page, "error": failure.error})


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

    say_table(
        (
            ">Rank",
            "Writer",
            ">Score",
            ">Known pages",
            ">Likelihood ratio",
            "Unrelated writers as high",
        ),
        (
            (
                c.rank,
                c.writer,
                f"{c.score:.2f}",
                len(c.page_ids),
                _ratio(c),
                _chance(c.expected_by_chance),
            )
            for c in candidates
        ),
    )
    say()


def say_comparison(title: str, result: Comparison) -> None:
    _say_opening(title, result)
    say(f"Samples: {counted(len(result.known), 'page')}")
    say(f"Score: {result.score:.2f}")
    if result.log10_lr is not None:
        say(f"Likelihood ratio: {ratio_text(result.log10_lr, result.log10_lr_bounds)}")
    if result.strength:
        say(f"Strength: {result.strength}")
    say(result.ratio_note)
    say()


def _say_opening(title: str, result: SearchResult | Comparison) -> None:
    say(f"{title}: {amount_text(result.questioned.preparation.letters)}")
    say(basis_text(result.basis))
    say()
    say(result.finding)
    say(result.representation)
    if isinstance(result, SearchResult):
        if result.false_alarm_rate is not None:
            rate = f"{100 * result.false_alarm_rate:g}%"
            say(f"For an absent writer, somebody stands out in at most about {rate} of searches.")
        for writer in dict.fromkeys(copy.writer for copy in result.enrolled_copies):
            say(f"This page is itself enrolled, under {writer}. That copy was left out.")
    for warning in result.warnings:
        say(f"Warning: {warning}")
    say()


def _ratio(candidate: Candidate) -> str:
    ratio = candidate.log10_lr
    return "none" if ratio is None else ratio_text(ratio, candidate.log10_lr_bounds)


def _chance(expected: float | None) -> str:
    return "not known" if expected is None else chance_text(expected)
