"""Every shipped model was built on the others as they now are."""

import shutil

import numpy as np
import pytest

from writerid_gui.engine import manifest
from writerid_gui.engine.manifest import PARTS, record, stale_parts
from writerid_gui.engine.model import Model
from writerid_gui.resources import RESOURCES


@pytest.fixture
def resources(tmp_path):
    """A copy in which nothing is stale."""
    folder = shutil.copytree(RESOURCES, tmp_path / "copy", ignore=shutil.ignore_patterns("demo"))
    for part in PARTS:
        record(folder, part)
    return folder


def test_no_shipped_model_is_stale():
    assert stale_parts(RESOURCES) == [], "rebuild them with: python packaging/training DATA WORK"


def test_every_learned_file_belongs_to_a_part():
    patterns = [pattern for part in PARTS.values() for pattern in part.files]
    listed = {file for pattern in patterns for file in RESOURCES.glob(pattern)}
    assert {*RESOURCES.rglob("*.npz"), *RESOURCES.glob("model/*.json")} <= listed
    assert all(any(RESOURCES.glob(pattern)) for pattern in patterns)


def test_a_changed_file_makes_all_that_was_fitted_on_it_stale_until_rebuilt(resources):
    np.savez(resources / "model/descriptor.npz", words=np.zeros(3))
    assert stale_parts(resources) == ["vocabulary", "reference", "calibration"]
    record(resources, "vocabulary")
    assert stale_parts(resources) == ["reference", "calibration"]


def test_a_change_in_the_evidence_code_makes_the_calibration_stale(resources, monkeypatch):
    monkeypatch.setitem(manifest.CODE_VERSIONS, "evidence", manifest.EVIDENCE_VERSION + 1)
    assert stale_parts(resources) == ["calibration"]


def test_a_new_calibration_is_a_new_method_with_the_same_descriptors(resources):
    with (resources / "model/calibration.json").open("a") as file:
        file.write("\n")
    shipped, changed = Model(RESOURCES), Model(resources)
    assert changed.evidence_version != shipped.evidence_version
    assert changed.ink_version == shipped.ink_version
