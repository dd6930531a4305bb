"""A case as JSON, in which each kind of study is a key of its own."""

from dataclasses import replace
from typing import Any

import msgspec

from writerid_gui.casework.case import Case
from writerid_gui.casework.kinds import kinds
from writerid_gui.casework.reviewing import reviewed_state
from writerid_gui.store.documents import from_json


def laid_out(case: Case) -> dict[str, Any]:
    """What to encode in the case's place."""
    parts = {name: value for name, value in vars(case).items() if name != "studies"}
    return parts | {kind.kind: () for kind in kinds()} | case.studies


def case_from_json(data: bytes, what: str) -> Case:
    """The case that was laid out and encoded in today's format, or migrated to it."""
    parts, studies = from_json(data, dict[str, msgspec.Raw], what), {}
    for kind in kinds():
        stored = bytes(parts.get(kind.kind, b"[]"))
        if some := from_json(stored, tuple[kind, ...], what):  # type: ignore[valid-type]
            studies[kind.kind] = some
    case = replace(from_json(data, Case, what), studies=studies)
    restated = {old: new or reviewed_state(case) for old, new in case.restated.items()}
    return replace(case, restated=restated)
