"""Format 2 did not say who made every study, and took a review's state in another way."""

import hashlib
from typing import Any

import msgspec

Json = dict[str, Any]

_REVIEWED = (
    "id",
    "number",
    "examiner",
    "customer",
    "question",
    "received",
    "examined",
    "collection_id",
    "line_up",
    "suspects",
    "conclusion_scale",
    "opinions",
    "groups",
    "hand_corrections",
    "charting",
    "blind_copy_of",
)


def with_studies(case: Json) -> Json:
    """The JSON with every study signed. It precedes any step that changes what a reviewer saw."""
    states = {review["state"] for review in case["reviews"]} - {""}
    if states and (state := _state(case)) in states:
        case["restated"] = {state: ""}  # filled in once the case has been read
    for kind in ("checks", "series", "group_runs", "hands", "passages"):
        case[kind] = [{"time": None, "user": ""} | study for study in case.get(kind, ())]
    return case


def _state(case: Json) -> str:
    content = {name: case[name] for name in _REVIEWED}
    content["items"] = [item | {"view": {}} for item in case["items"]]
    content["results"] = [
        [
            run["item_id"],
            result["basis"]["method_version"],
            result["finding"],
            result.get("log10_lr"),
        ]
        for item in case["items"]
        for run in _current_runs(case, item)
        for result in [run["result"]]
    ]
    of_groups = [run["search"] or run["comparison"] for run in case["group_runs"]]
    content["studies"] = [
        [run["groups"] for run in case["series"][-1:]],
        [result["finding"] for result in (*of_groups, *(r["result"] for r in case["passages"]))],
        [run["finding"] for run in case["hands"] if len(run["rests_on"]) > 1],
    ]
    return hashlib.sha256(msgspec.json.encode(_plain(content), order="sorted")).hexdigest()


def _current_runs(case: Json, item: Json) -> list[Json]:
    def of_item(runs: list[Json]) -> list[Json]:
        return [r for r in runs if (r["item_id"], r["source"]) == (item["id"], item["source"])]

    def known(suspect: Json) -> object:
        return suspect["id"], [exemplar["page"] for exemplar in suspect["exemplars"]]

    runs, comparisons = of_item(case["searches"])[-1:], of_item(case["comparisons"])
    for suspect in case["suspects"]:
        runs += [run for run in comparisons if known(run["suspect"]) == known(suspect)][-1:]
    return runs


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        parts = {key: _plain(part) for key, part in value.items()}
        return {key: part for key, part in parts.items() if part not in (None, "", [], {})}
    if isinstance(value, list):
        return [_plain(part) for part in value]
    return float(value) if isinstance(value, int) else value
