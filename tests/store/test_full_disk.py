"""A cap on file size makes the system refuse writes part-way, as a full disk does."""

import errno
import os
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest

from tests.store.making import add, new_page
from writerid_gui.casework.case import Case
from writerid_gui.errors import StoreError
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.files import sha256
from writerid_gui.workflows.custody.integrity import verify_collection

LARGE = bytes(300_000)


@contextmanager
def room_for(size):
    resource = pytest.importorskip("resource", reason="Windows cannot cap a file's size")
    former = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, former[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, former)


@pytest.mark.parametrize("size", [100, 10_000, 100_000, 200_000])
@pytest.mark.parametrize(
    "large",
    [{"thumbnail": LARGE}, {"original": LARGE, "sha256": sha256(LARGE)}],
    ids=["row", "file"],
)
def test_enrolment_fails_whole_and_can_be_repeated(collection, size, large):
    pages = [new_page("Writer 04", 6), new_page("Writer 05", 7, **large)]
    with pytest.raises(StoreError), room_for(size):
        collection.add_pages(pages)
    assert verify_collection(collection.path).ok
    assert (collection.count_pages(), collection.count_writers()) == (5, 3)
    assert not list(collection.path.rglob("*.partial"))
    assert collection.add_pages(pages) == [6, 7]


def test_the_message_says_so(collection, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StoreError, match="disk is full"):
        add(collection, "Writer 04", 6)


def test_a_fit_that_cannot_be_saved_is_kept_in_memory(collection):
    with room_for(100_000):
        collection.save_derived("fit-1", {"x": np.ones(99_999)})
    assert collection.load_derived("fit-1")["x"].sum() == 99_999
    with Collection.open(collection.path) as other:
        assert other.load_derived("fit-1") is None


def test_a_case_keeps_its_last_saved_state(tmp_path):
    with CaseFile.create(tmp_path / "a.widcase", Case(notes="kept")) as case_file:
        longer = replace(case_file.case, notes="x" * 300_000)
        for saving in (case_file.save, lambda case: case_file.save_as(tmp_path / "b", case)):
            with pytest.raises(StoreError, match="disk is full"), room_for(100_000):
                saving(longer)
        with CaseFile.open(case_file.path) as other:
            assert other.case.notes == "kept"
        case_file.save(longer)
    assert list(tmp_path.iterdir()) == [case_file.path]
