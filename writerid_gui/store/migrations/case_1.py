"""Format 1 had bare samples, one opinion on each item, and one review of no set state."""

import re
from typing import Any

Json = dict[str, Any]


def to_format_2(case: Json) -> Json:
    """The case's JSON in format 2."""
    for run in case["searches"]:
        for candidate in run["result"]["candidates"]:
            candidate["stands_out"] = bool(run["result"]["stands_out"]) and candidate["rank"] == 1
    for suspect in (*case["suspects"], *(run["suspect"] for run in case["comparisons"])):
        pages = enumerate(suspect.pop("samples"), 1)
        suspect["exemplars"] = [{"id": f"{suspect['id']}.{n}", "page": page} for n, page in pages]
    for suspect in case["suspects"]:
        page_ids = {exemplar["page"]["page_id"] for exemplar in suspect["exemplars"]}
        suspect |= _as_found([hit for hit in _hits(case) if page_ids & {*hit[1]["page_ids"]}])
    case["used_ids"] = _used_ids(case)
    case["opinions"] = [opinion for item in case["items"] for opinion in _opinions(case, item)]
    review = case.pop("review")
    case["reviews"] = [review | {"state": "", "user": ""}] if review else []
    return case


def _hits(case: Json) -> list[tuple[str, Json]]:
    """Every candidate that was ever listed, with the item that was searched."""
    return [
        (run["item_id"], one) for run in case["searches"] for one in run["result"]["candidates"]
    ]


def _as_found(hits: list[tuple[str, Json]]) -> Json:
    """Format 1 did not say which search led to a suspect: it is taken to be their best."""
    if not hits:
        return {}
    item_id, best = max(hits, key=lambda hit: hit[1]["score"])
    found_with = dict.fromkeys([item_id, *(item for item, one in hits if one["stands_out"])])
    return {"writer_id": best["writer_id"], "found_with": list(found_with)}


def _used_ids(case: Json) -> list[str]:
    runs = *case["searches"], *case["comparisons"]
    suspects = *case["suspects"], *(run["suspect"] for run in case["comparisons"])
    logged = (re.match(r"Added (?:item|samples) (\w+):", change["what"]) for change in case["log"])
    ids = [
        *(one["id"] for one in (*case["items"], *suspects)),
        *(exemplar["id"] for suspect in suspects for exemplar in suspect["exemplars"]),
        *(run["item_id"] for run in runs),
        *(match[1] for match in logged if match),
    ]
    return list(dict.fromkeys(ids))


def _opinions(case: Json, item: Json) -> list[Json]:
    old = item.pop("opinion")
    if not any(old.values()):
        return []
    return [
        {
            "item_id": item["id"],
            "subject_id": old["subject"] and _suspect_id(case, old["subject"]),
            "conclusion": (old["conclusion"] or "").capitalize(),
            "reasons": old["notes"],
        }
    ]


def _suspect_id(case: Json, name: str) -> str:
    """An opinion could name a mere candidate, who now becomes a suspect without exemplars."""
    for suspect in case["suspects"]:
        if suspect["label"] == name:
            return str(suspect["id"])
    numbers = (int(one[1:]) for one in case["used_ids"] if re.fullmatch(r"K\d+", one))
    new_id = f"K{max(numbers, default=0) + 1}"
    found = _as_found([hit for hit in _hits(case) if hit[1]["writer"] == name])
    case["suspects"].append({"id": new_id, "label": name, "found_by_search": bool(found)} | found)
    case["used_ids"].append(new_id)
    return new_id
