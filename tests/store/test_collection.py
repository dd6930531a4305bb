import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from tests.store.making import VERSION, add, every_byte, new_page, original, vector
from writerid_gui.errors import StoreError
from writerid_gui.evidence.findings import Traits
from writerid_gui.ink.preparation import Adjustments, Region
from writerid_gui.store.collection import Collection
from writerid_gui.store.journal import user_journal
from writerid_gui.store.known import PageDetails, Writer
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.integrity import verify_collection


def test_a_moved_folder_is_the_same_collection(collection, tmp_path):
    collection.close()
    with Collection.open(collection.path.rename(tmp_path / "moved")) as moved:
        assert moved.id == collection.id
        assert moved.original(moved.page(3).sha256) == original(3)
        ids, matrix = moved.descriptors(VERSION)
        assert matrix[ids == 3].tobytes() == vector(3).tobytes()
        assert not matrix.flags.writeable
        assert moved.feature_details(3, VERSION) == b"<details 3>"
        assert moved.descriptors("another version")[0].size == 0


def test_listing_filters_and_pages(collection):
    add(collection, "Ωμέγα [1]*", 6)
    add(collection, "007", 7)
    assert [w.name for w in collection.writers(offset=0, limit=2)] == ["007", "Writer 01"]
    assert (
        collection.writers("ωΜΈ") == collection.writers("[1]*") == [Writer(4, "Ωμέγα [1]*", 1, 0)]
    )
    assert collection.count_writers("writer") == 3
    assert [page.id for page in collection.pages(text="WRITER", offset=1, limit=3)] == [2, 3, 4]
    assert collection.count_pages(text="file-7") == 1
    assert collection.count_pages(text="'; DROP TABLE pages; --") == 0


def test_details_have_one_spelling(collection):
    details = PageDetails(" diary ", "c. 1998", Traits("latin", "Cursive"), "Collected")
    (page_id,) = collection.add_pages([new_page("Writer  01 ", 9, details=details)])
    assert collection.page(page_id).writer_id == 1
    assert collection.page_records() == {page_id: ("diary", Traits("Latin", "cursive"))}
    with pytest.raises(StoreError, match="cursive, print, capitals"):
        editing.describe_pages(collection, [1], style="italic")


def test_an_image_is_never_enrolled_twice(collection):
    revision = collection.revision
    (twin,) = collection.add_pages([new_page("Writer 09", 99, fingerprint="image 1")])
    assert (twin.id, twin.writer) == (1, "Writer 01")
    assert collection.revision == revision
    assert original(99) not in every_byte(collection.path)


def test_two_hands_on_one_sheet_are_two_regions(collection):
    halves = [Adjustments((Region.from_box(box),)) for box in ((0, 0, 5, 9), (5, 0, 9, 9))]
    pages = [new_page(f"Writer 0{n}", 9, adjustments=half) for n, half in enumerate(halves, 1)]
    assert collection.add_pages(pages) == [6, 7]


def test_a_withdrawn_image_can_be_enrolled_anew_but_not_then_restored(collection):
    editing.withdraw_pages(collection, [1])
    assert add(collection, "Writer 02", 1) == [6]
    with pytest.raises(StoreError, match="enrolled under Writer 02"):
        editing.withdraw_pages(collection, [1], withdrawn=False)


def test_an_undo_leaves_later_changes_to_other_details(collection):
    edit = editing.reassign_pages(collection, [1], "Writer 02")
    editing.describe_pages(collection, [1], document="diary")
    editing.undo(collection, edit)
    assert (collection.page(1).writer, collection.page(1).document) == ("Writer 01", "diary")


def test_creating_never_takes_over_a_folder(collection, tmp_path):
    with pytest.raises(StoreError, match="already a collection"):
        Collection.create(collection.path)
    with pytest.raises(StoreError, match="holds other files"):
        Collection.create(tmp_path, exist_ok=True)
    with pytest.raises(StoreError, match="no collection"):
        Collection.open(tmp_path / "absent")
    assert not (tmp_path / "absent").exists()


def test_a_newer_format_is_refused_untouched(collection):
    collection.close()
    with closing(sqlite3.connect(collection.path / "collection.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = every_byte(collection.path)
    with pytest.raises(StoreError, match="newer version"):
        Collection.create(collection.path, exist_ok=True)
    assert every_byte(collection.path) == before


def test_a_read_only_collection_is_used_without_a_write(collection):
    collection.close()
    (collection.path / "collection.sqlite").chmod(0o444)
    before = every_byte(collection.path)
    with Collection.open(collection.path) as locked:
        assert locked.read_only
        locked.put_features(2, VERSION, vector(22), b"new")
        locked.save_derived("fit-1", {"mean": np.ones(2)})
        locked.log_search("search", "ab" * 32, 1, VERSION, locked.revision, [2])
        ids, matrix = locked.descriptors(VERSION)
        assert sorted(ids) == [1, 2, 3, 4, 5]
        assert matrix[ids == 2].tobytes() == vector(22).tobytes()
        assert locked.load_derived("fit-1")["mean"].sum() == 2
        with pytest.raises(StoreError, match="read-only"):
            add(locked, "Writer 04", 6)
    assert every_byte(collection.path) == before
    with user_journal() as journal:
        (entry,) = journal.entries()
    assert (entry.kind, entry.facts.collection_id) == ("search", collection.id)


def test_only_the_newest_derived_results_of_a_kind_are_kept(collection):
    collection.save_derived("calibration-0", {"x": np.zeros(1)})
    for number in range(9):
        collection.save_derived(f"fit-../{number}", {"x": np.full(1, number)})
    assert collection.load_derived("fit-../8")["x"] == 8
    assert sum(collection.load_derived(f"fit-../{n}") is not None for n in range(9)) == 6
    assert collection.load_derived("calibration-0") is not None


@pytest.mark.parametrize("harm", ["deleted", "garbled", "cut"])
def test_a_harmed_cache_is_simply_rebuilt(collection, harm):
    collection.close()
    cache = collection.path / "cache"
    if harm == "deleted":
        shutil.rmtree(cache)
    elif harm == "garbled":
        (cache / "features.sqlite").write_bytes(b"nonsense" * 999)
    else:
        os.truncate(next(cache.glob("*.vectors")), 20)
    with Collection.open(collection.path) as again:
        assert again.descriptors(VERSION)[0].size == 0
        again.put_features(4, VERSION, vector(4), b"")
        assert list(again.descriptors(VERSION)[0]) == [4]
    assert verify_collection(collection.path).ok


def test_a_restored_database_does_not_inherit_the_features_of_later_pages(collection):
    database = collection.path / "collection.sqlite"
    backup = database.read_bytes()
    add(collection, "Writer 04", 6)
    collection.close()
    database.write_bytes(backup)
    with Collection.open(collection.path) as restored:
        assert restored.add_pages([new_page("Writer 05", 7)]) == [6]
        assert 6 not in restored.descriptors(VERSION)[0]


def test_a_read_waits_for_neither_a_long_read_nor_a_long_write(collection):
    with ThreadPoolExecutor(1) as window:
        for slow in (collection.database.snapshot, collection.database.transaction):
            with slow():
                assert window.submit(collection.count_pages).result(timeout=20) == 5


PROGRAM = """
import sys
from tests.store.making import add
from writerid_gui.store.collection import Collection
with Collection.create(sys.argv[1], exist_ok=True) as collection:
    for number in range(*map(int, sys.argv[2:])):
        add(collection, f"Writer {number % 4}", number)
        collection.log_search("search", "", 1, "", collection.revision, [])
"""


def test_two_programs_fill_one_collection(tmp_path, pytestconfig):
    programs = [
        subprocess.Popen(
            [sys.executable, "-c", PROGRAM, tmp_path, *span], cwd=pytestconfig.rootpath
        )
        for span in (("0", "40"), ("59", "19", "-1"))
    ]
    assert [program.wait() for program in programs] == [0, 0]
    assert verify_collection(tmp_path).problems == []
    with Collection.open(tmp_path) as both:
        assert (both.count_pages(), both.count_writers()) == (60, 4)
        for page_id, row in zip(*both.descriptors(VERSION), strict=True):
            number = int(both.page(page_id).file_name[5:-4])
            assert row.tobytes() == vector(number).tobytes()
