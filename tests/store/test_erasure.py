import errno
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.store.making import VERSION, add, every_byte, new_page, original, vector
from writerid_gui.errors import StoreError
from writerid_gui.store.collection import Collection
from writerid_gui.store.erasure import AffectedCase, PageCopy, erase_writer, preview_erasure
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


def test_a_copy_withdrawn_from_under_another_name_goes_too(collection):
    editing.withdraw_pages(collection, [4])
    erasure = erase_writer(collection, 1, [PageCopy(collection.page(1), collection.page(4))])
    assert [page.id for page in erasure.erased_copies] == [4]
    assert not any(trace in every_byte(collection.path) for trace in traces(4))
    assert verify_collection(collection.path).ok


def test_the_same_image_withdrawn_and_enrolled_anew_goes_with_its_present_writer(collection):
    editing.withdraw_pages(collection, [3])
    add(collection, "Writer 03", 3)
    assert [page.id for page in preview_erasure(collection, 2).kept_copies] == [6]
    assert [page.id for page in erase_writer(collection, 3).erased_copies] == [3]
    assert original(3) not in every_byte(collection.path)


def test_a_copy_that_is_searched_under_another_name_stays_and_is_named(collection):
    erasure = erase_writer(collection, 1, [PageCopy(collection.page(1), collection.page(4))])
    assert (erasure.kept_copies, erasure.erased_copies) == ((collection.page(4),), ())


def test_a_read_only_original_is_erased(collection):
    collection.originals.path(collection.page(5).sha256).chmod(0o444)
    assert erase_writer(collection, 3).undeleted == ()
    assert original(5) not in every_byte(collection.path)


@contextmanager
def held(path):
    """As by a viewer on Windows, which the other systems have to imitate."""
    unlink = Path.unlink

    def refusing(self, *options, **named):
        if self == path and sys.platform != "win32":
            raise PermissionError(errno.EACCES, "Permission denied", str(self))
        unlink(self, *options, **named)

    with path.open("rb"), pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "unlink", refusing)
        yield


def test_an_original_that_cannot_be_deleted_is_named_and_harms_nothing_else(collection):
    stuck = collection.originals.path(collection.page(1).sha256)
    with held(stuck):
        assert [path.name for path in erase_writer(collection, 1).undeleted] == [stuck.name]
        assert original(2) not in every_byte(collection.path)
        collection.save_derived("fit-1", {"x": np.ones(1)})
        with Collection.open(collection.path) as again:
            assert again.count_pages() == 3
            assert again.load_derived("fit-1") is not None
        (problem,) = verify_collection(collection.path).problems
        assert stuck.name in problem
    assert verify_collection(collection.path).ok
    assert not stuck.exists()


def test_erasing_needs_no_change_of_size_in_a_mapped_file(collection):
    with next(collection.path.glob("cache/*.vectors")).open("ab") as left_by_a_kill:
        left_by_a_kill.write(vector(99).tobytes())
    _, mapped = collection.descriptors(VERSION)
    assert erase_writer(collection, 3).undeleted == ()
    assert vector(99).tobytes() not in every_byte(collection.path)
    assert not mapped[4].any()
