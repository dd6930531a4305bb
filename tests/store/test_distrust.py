"""Somebody else's collection or case runs no code and causes no write outside itself."""

import shutil
import sqlite3
import sys
from contextlib import closing

import numpy as np
import pytest

from tests.store.making import add, every_byte
from writerid_gui.casework.case import Case
from writerid_gui.errors import StoreError
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.erasure import erase_writer

links = pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege")


@links
@pytest.mark.parametrize(
    "pattern",
    [
        "collection.sqlite",
        "originals",
        "originals/*",
        "cache",
        "cache/derived",
        "cache/*.sqlite",
        "cache/*.vectors",
    ],
)
def test_a_link_is_never_written_through(collection, tmp_path, pattern):
    collection.save_derived("fit-1", {"x": np.ones(1)})
    collection.close()
    outside = tmp_path / "outside"
    outside.mkdir()
    for path in list(collection.path.glob(pattern)):
        path.symlink_to(shutil.move(path, outside / path.name))
    before = every_byte(outside)
    with pytest.raises(StoreError, match="is a link"), Collection.open(collection.path) as opened:
        add(opened, "Writer 04", 6)
        erase_writer(opened, 1)
    assert every_byte(outside) == before


@pytest.mark.parametrize(
    "sql",
    [
        "CREATE TRIGGER t AFTER INSERT ON {0} BEGIN DELETE FROM {0}; END",
        "ALTER TABLE {0} RENAME TO hidden; CREATE VIEW {0} AS SELECT * FROM hidden",
    ],
)
def test_foreign_triggers_and_views_are_refused(collection, tmp_path, sql):
    case = tmp_path / "a.widcase"
    CaseFile.create(case, Case()).close()
    for file, table in ((collection.path / "collection.sqlite", "about"), (case, "content")):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(sql.format(table))
    for opening in (lambda: Collection.open(collection.path), lambda: CaseFile.open(case)):
        with pytest.raises(StoreError, match="tables are not writerid's"):
            opening()


def test_a_rollback_journal_that_names_another_file_is_refused(collection):
    collection.close()
    magic = bytes.fromhex("d9d505f920a163d7")
    (collection.path / "collection.sqlite-journal").write_bytes(magic + bytes(999) + magic)
    with pytest.raises(StoreError, match="not written by writerid"):
        Collection.open(collection.path)


def test_pickled_arrays_are_not_loaded(collection):
    collection.save_derived("fit-1", {"x": np.ones(1)})
    np.savez(next(collection.path.glob("cache/derived/*.npz")), x=np.array([{}], object))
    assert collection.load_derived("fit-1") is None


def test_a_hash_cannot_name_a_path(collection):
    with pytest.raises(StoreError, match="not a SHA-256"):
        collection.original("../collection.sqlite")
