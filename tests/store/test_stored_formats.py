"""What format 1 wrote must always open. The files in `format-1/` are never remade."""

import shutil
from pathlib import Path

import pytest

from tests.store.making import original
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.record import Record
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.integrity import verify_collection


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "copy")


def test_the_stored_collection(stored):
    with Collection.open(stored / "collection") as collection:
        assert collection.synthetic
        assert [(w.name, w.pages, w.withdrawn_pages) for w in collection.writers()] == [
            ("007", 1, 1),
            ("Writer 02", 1, 0),
        ]
        assert collection.writer_names([1, 3], revision=3) == ["Writer 01", "(erased)"]
        assert collection.original(collection.page(3).sha256) == original(3)
        editing.merge_writers(collection, [1], into=2)
    assert verify_collection(stored / "collection").ok


def test_the_stored_case_and_its_record(stored):
    with CaseFile.open(stored / "case.widcase") as case_file:
        (item,) = case_file.case.items
        assert case_file.case.opinion("Q1", "K2").conclusion == "Probable"
        assert case_file.original(item.source.sha256) == original(1)
        assert case_file.case.current_search("Q1").result.candidates[0].score == 4.5
        record = Record.from_json(case_file.issued(0)[1])
        assert record.case.comparisons == case_file.case.comparisons
