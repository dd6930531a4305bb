import sqlite3
from contextlib import closing

import pytest

from writerid_gui.errors import StoreError
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.integrity import verify_collection

TAMPERING = {
    "UPDATE names SET name = 'Writer 09' WHERE writer_id = 2": "name of writer number 2 has been",
    "UPDATE states SET writer_id = 2 WHERE page_id = 1": "details of page number 1 has been",
    "UPDATE states SET until = NULL WHERE page_id = 4": "page number 4 has been altered",
    "UPDATE states SET until = 3 WHERE page_id = 1": "page number 1 has been altered",
    "UPDATE pages SET file_name = x'ff' WHERE id = 3": "record of page number 3 has been altered",
    "UPDATE pages SET sha256 = '../../x' WHERE id = 3": "is not a SHA-256",
    "DELETE FROM pages WHERE id = 5": "record of page number 5, from revision 3, is missing",
    "INSERT INTO names VALUES (9, 1, NULL, '', 'Writer 09')": "writer number 9 was added without",
    "UPDATE thumbnails SET jpeg = x'00' WHERE page_id = 2": "thumbnail of page number 2",
    "UPDATE about SET synthetic = 1": "synthetic mark",
    "UPDATE journal SET user = 'another' WHERE number = 3": "entry 3 has been altered",
    "UPDATE journal SET facts = '[' WHERE number = 3": "entry 3 is damaged",
    "DELETE FROM journal WHERE number IN (2, 3)": "entries 2 to 3 are missing",
    "DELETE FROM journal WHERE kind = 'search'": "entry 6 is missing",
}


def tamper(collection, sql):
    with closing(sqlite3.connect(collection.path / "collection.sqlite")) as connection:
        connection.executescript(sql)


@pytest.fixture
def used(collection):
    editing.withdraw_pages(collection, [4])
    collection.log_search("search", "ab" * 32, 1, "v", collection.revision, [1])
    assert verify_collection(collection.path).ok
    return collection


@pytest.mark.parametrize("sql", TAMPERING)
def test_tampering_is_named(used, sql):
    tamper(used, sql)
    assert TAMPERING[sql] in " ".join(verify_collection(used.path).problems)


def test_later_use_does_not_hide_a_cut_journal(used):
    tamper(used, "DELETE FROM journal WHERE number = 6")
    editing.rename_writer(used, 1, "Writer 09")
    assert verify_collection(used.path).problems == ["Journal entry 6 is missing."]


def test_only_a_noted_hash_reveals_a_thorough_forger(used):
    _, head = used.journal.head()
    assert verify_collection(used.path, head=head).ok
    tamper(used, "DELETE FROM journal WHERE number = 6; UPDATE sqlite_sequence SET seq = 5")
    assert verify_collection(used.path).ok
    assert "no entry with hash" in verify_collection(used.path, head=head).problems[0]


def test_each_altered_or_missing_original_is_named(collection):
    altered, missing = (collection.page(one).sha256 for one in (1, 5))
    collection.originals.path(altered).write_bytes(b"another image")
    collection.originals.path(missing).unlink()
    first, second = sorted(verify_collection(collection.path).problems)
    assert "file-1.png of Writer 01 has been altered" in first
    assert "file-5.png of Writer 03 is missing" in second
    with pytest.raises(StoreError, match="altered"):
        collection.original(altered)


def test_a_damaged_vector_is_named(collection):
    with next((collection.path / "cache").glob("*.vectors")).open("r+b") as vectors:
        vectors.write(b"!")
    (problem,) = verify_collection(collection.path).problems
    assert "features of page number 1" in problem
