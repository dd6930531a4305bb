"""One method version gives one result.

After a deliberate change, raise FEATURES_VERSION or EVIDENCE_VERSION, and then run this test with
WRITERID_REPIN=1. It refuses to pin new figures to an old version.
"""

import os
from pathlib import Path

from writerid_gui import api
from writerid_gui.engine.methods import METHODS, method_version
from writerid_gui.engine.repeat import differences
from writerid_gui.matching import whitened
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


def pinned():
    return from_json(GOLDEN.read_bytes(), Results, GOLDEN.name)


def drift(now):
    return [
        difference
        for recorded, again in zip(*([*a, *b] for a, b in (pinned(), now)), strict=False)
        if recorded.basis.method_version == again.basis.method_version
        for difference in differences(recorded, again)
    ]


def test_the_method_gives_its_pinned_results(population, samples, samples_by):
    now = results(population, samples, samples_by)
    assert not drift(now), "results have changed under one method version"
    if os.environ.get("WRITERID_REPIN"):
        GOLDEN.write_bytes(to_json(now) + b"\n")
    assert {one.basis.method_version for one in pinned()[0]} == set(map(method_version, METHODS))


def test_a_changed_ridge_would_be_noticed(population, samples, samples_by, monkeypatch):
    whitened.background()  # cached now, so that the change ends with this test
    monkeypatch.setattr(whitened, "RIDGE", 0.3)
    monkeypatch.setattr(api.Collection, "load_derived", lambda *_: None)
    assert drift(results(population, samples, samples_by))
