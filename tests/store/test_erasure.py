from dataclasses import replace

import numpy as np
import pytest

from tests.store.making import VERSION, add, every_byte, new_page, original, vector
from writerid_gui.errors import StoreError
from writerid_gui.store.collection import Collection
from writerid_gui.store.erasure import AffectedCase, erase_writer, preview_erasure
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.history import describe
from writerid_gui.workflows.custody.integrity import verify_collection


def traces(*numbers):
    for number in numbers:
        yield from (original(number), vector(number).tobytes(), f"file-{number}.png".encode())
        yield from (f"<{kind} {number}>".encode() for kind in ("thumbnail", "details"))


def test_not_a_byte_of_the_writer_is_left(collection):
    editing.rename_writer(collection, 1, "Later name")
    editing.merge_writers(collection, [3], into=1)
    editing.describe_pages(collection, [1], document="Private diary")
    editing.withdraw_pages(collection, [2])
    collection.save_derived("fit-1", {"mean": np.frombuffer(b"<the fit>", np.uint8)})
    collection.log_search("search", "ab" * 32, 1, VERSION, collection.revision, [1, 2])
    secrets = [b"Writer 01", b"Writer 03", b"Later name", b"Private diary", b"<the fit>"]
    secrets += traces(1, 2, 5)
    assert all(secret in every_byte(collection.path) for secret in secrets)

    assert erase_writer(collection, 1).pages == 3

    left = every_byte(collection.path)
    assert [secret for secret in secrets if secret in left] == []
    assert all(trace in left for trace in traces(3, 4))
    assert verify_collection(collection.path).ok
    erased, searched = (describe(collection, e) for e in collection.journal.entries(limit=2))
    assert erased == "Erased a writer for good, with 3 pages"
    assert searched.endswith("listed (erased), Writer 02")


def test_ids_are_not_used_again(collection):
    erase_writer(collection, 3)
    assert add(collection, "Writer 03", 5) == [6]
    assert collection.page(6).writer_id == 4


def test_affected_cases_are_listed(collection):
    collection.note_case("a", "2020/1", "a.widcase", [3])
    collection.note_case("b", "2020/2", "b.widcase", [2])
    editing.merge_writers(collection, [3], into=1)
    preview = preview_erasure(collection, 1)
    assert preview.cases == (AffectedCase("2020/1", "a.widcase"),)
    assert erase_writer(collection, 1) == preview


def test_a_file_that_holds_another_writers_page_stays_and_is_named(collection):
    collection.add_pages([replace(new_page("Writer 02", 5, fingerprint="the back"), number=2)])
    (shared,) = erase_writer(collection, 3).shared_files
    assert (shared.writer, collection.original(shared.sha256)) == ("Writer 02", original(5))


def test_an_interrupted_erasure_is_finished_on_opening(collection, monkeypatch):
    monkeypatch.setattr(collection, "finish_erasure", lambda: None)
    erase_writer(collection, 3)
    assert original(5) in every_byte(collection.path)
    Collection.open(collection.path).close()
    assert not any(trace in every_byte(collection.path) for trace in traces(5))


def test_nothing_brings_the_writer_back(collection):
    edit = editing.reassign_pages(collection, [5], "Writer 01")
    erase_writer(collection, 1)
    collection.put_features(5, VERSION, vector(5), b"")  # as a search that was under way would
    assert vector(5).tobytes() not in every_byte(collection.path)
    with pytest.raises(StoreError, match="no longer in the collection"):
        editing.undo(collection, edit)
