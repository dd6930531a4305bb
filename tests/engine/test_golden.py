"""One method version gives one result, to within what `verify` allows for rounding.

So this notices a gross change. Constants are pinned by the tests of their own functions.

A rebuilt model changes the version by itself. After a deliberate change to the code, raise
FEATURES_VERSION or EVIDENCE_VERSION, since new figures are never pinned to an old version. Then:

    WRITERID_REPIN=1 pytest tests/engine/test_golden.py
"""

import json
import os
from pathlib import Path

from writerid_gui import api
from writerid_gui.engine.methods import METHODS, method_version
from writerid_gui.engine.repeat import differences
from writerid_gui.store.documents import from_json, to_json

GOLDEN = Path(__file__).with_name("golden.json")
Results = tuple[list[api.SearchResult], list[api.Comparison]]


def results(collection, samples, samples_by):
    searches = [
        api.search(collection, samples[name], top=3, method=method)
        for name, method in [*((name, "strokes") for name in samples), ("letter", "ml-lpq")]
    ]
    pairs = [("letter", 7), ("letter", 2), ("line", 3), ("photo", 12), ("stranger", 9)]
    comparisons = [
        api.compare(reference, samples[name], samples_by(writer)[:1])
        for name, writer in pairs
        for reference in (None, collection)
    ]
    return searches, comparisons


def is_pinned():
    """Read as plain JSON, since another version's results may be of another shape."""
    searches, _ = json.loads(GOLDEN.read_bytes())
    return {one["basis"]["method_version"] for one in searches} == set(map(method_version, METHODS))


def test_the_method_gives_its_pinned_results(population, samples, samples_by):
    now = results(population, samples, samples_by)
    if os.environ.get("WRITERID_REPIN") and not is_pinned():
        GOLDEN.write_bytes(to_json(now) + b"\n")
    assert is_pinned(), __doc__
    pinned = from_json(GOLDEN.read_bytes(), Results, GOLDEN.name)
    pairs = zip([*pinned[0], *pinned[1]], [*now[0], *now[1]], strict=True)
    assert not [difference for pair in pairs for difference in differences(*pair)], __doc__
