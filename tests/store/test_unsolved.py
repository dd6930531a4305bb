import sqlite3
from contextlib import closing

import pytest

from tests.store.making import add, every_byte, new_page, original
from writerid_gui.errors import StoreError
from writerid_gui.store import unsolved
from writerid_gui.store.erasure import erase_writer
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.history import describe
from writerid_gui.workflows.custody.integrity import verify_collection


def known(collection):
    listed = collection.writers(), collection.pages(withdrawn=None), collection.page_records()
    counts = collection.count_writers(), collection.count_pages(withdrawn=None)
    return listed, counts, [ids.tolist() for ids in collection.membership()]


@pytest.fixture
def filed(collection):
    (page_id,) = unsolved.add(collection, [new_page("", 9)], "Case 2020/17")
    return page_id


def test_an_unsolved_page_is_never_known_writing(collection):
    before = known(collection)
    (filed,) = unsolved.add(collection, [new_page("", 9)], "17")
    assert known(collection) == before
    for attempt in (
        lambda: editing.withdraw_pages(collection, [filed], withdrawn=False),
        lambda: editing.reassign_pages(collection, [filed], "Writer 01"),
    ):
        with pytest.raises(StoreError, match="never counts as known"):
            attempt()
    unsolved.close(collection, [filed])
    assert known(collection) == before


def test_each_revision_has_its_own_open_documents(collection, filed):
    then = collection.revision
    unsolved.close(collection, [filed])
    assert [len(collection.unsolved_pages(one)) for one in (then - 1, then, None)] == [0, 1, 0]
    unsolved.close(collection, [filed], closed=False)
    assert collection.unsolved_pages()[0].unsolved_label == "file-9.png (case Case 2020/17)"
    assert verify_collection(collection.path).ok


def test_an_image_is_filed_once_for_each_case_and_can_still_be_enrolled(collection, filed):
    assert unsolved.add(collection, [new_page("", 9)], "Case  2020/17") == [None]
    assert unsolved.add(collection, [new_page("", 9)], "18") == [filed + 1]
    assert add(collection, "Writer 03", 9) == [filed + 2]
    erasure = erase_writer(collection, 3)
    assert [page.id for page in erasure.kept_copies] == [filed, filed + 1]
    assert collection.original(collection.page(filed).sha256) == original(9)


def test_erasing_leaves_nothing_but_a_journal_entry(collection, filed):
    assert unsolved.erase(collection, [filed]) == []
    left = every_byte(collection.path)
    assert not any(trace in left for trace in (original(9), b"2020/17", b"file-9", b"thumbnail 9"))
    assert [describe(collection, entry) for entry in collection.journal.entries(limit=2)] == [
        "Erased 1 page of the unsolved file for good",
        "Added 1 page to the unsolved file",
    ]
    assert verify_collection(collection.path).ok


def test_verify_covers_the_case_number_and_the_original(collection, filed):
    collection.originals.path(collection.page(filed).sha256).unlink()
    with closing(sqlite3.connect(collection.path / "collection.sqlite")) as connection, connection:
        connection.execute("UPDATE states SET document = '18' WHERE page_id = ?", (filed,))
    altered, missing = verify_collection(collection.path).problems
    assert f"page number {filed} has been altered" in altered
    assert "file-9.png of the unsolved file is missing" in missing
