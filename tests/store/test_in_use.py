"""What may happen to a case or a collection while it is open."""

import errno
import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from tests.store.making import add
from writerid_gui import api
from writerid_gui.scans.reading import looks_like_scan
from writerid_gui.store.outputs import check_output

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it moves no file that is open")

_TAKE_LOCK = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"
READERS = {
    "asked if it is a case": api.CaseFile.is_case,
    "asked if it is a scan": looks_like_scan,
    "read as a scan": api.read_page,
    "read as labels": lambda path: api.plan_enrolment([], labels=path),
    "read as a record": api.verify_record,
    "named as an output": check_output,
    "opened again": lambda path: api.CaseFile.open(path).close(),
}


def is_locked(path):
    ran = subprocess.run([sys.executable, "-S", "-c", _TAKE_LOCK, path], capture_output=True)
    return b"locked" in ran.stderr


@pytest.fixture
def file(tmp_path):
    with api.CaseFile.create(tmp_path / "a.widcase", api.Case()) as file:
        yield file


@pytest.mark.parametrize("way", READERS)
def test_a_save_keeps_its_lock_however_the_file_is_looked_at(file, tmp_path, way):
    other_name = tmp_path / "labels.csv"
    other_name.hardlink_to(file.path)
    with file._database.transaction():
        with suppress(api.WriterIdError):
            READERS[way](other_name)
        assert is_locked(file.path)
    assert not is_locked(file.path) and api.CaseFile.is_case(other_name)


def test_a_moved_collection_leaves_nothing_where_it_was(tmp_path):
    with api.Collection.create(tmp_path / "old") as collection:
        add(collection, "Ann", 1)
        collection.path.rename(tmp_path / "new")
        with pytest.raises(api.StoreError, match="moved"):
            add(collection, "Bob", 2)
    assert not (tmp_path / "old").exists() and api.verify_collection(tmp_path / "new").ok


@pytest.mark.parametrize("name", ["a.widcase", "b.widcase"])
def test_a_moved_case_says_so_and_can_be_saved_anew(file, tmp_path, name):
    digest, changed = file.add_original(b"a scan"), replace(file.case, number="2")
    file.path.rename(tmp_path / "moved.widcase")
    with pytest.raises(api.StoreError, match="moved, renamed") as refusal:
        file.save(changed)
    assert "read-only" not in str(refusal.value)
    file.save_as(tmp_path / name, changed)
    with api.CaseFile.open(tmp_path / name) as again:
        assert again.case == changed and again.original(digest) == b"a scan"


def test_nothing_is_written_once_a_newer_version_has_converted_it(file):
    with closing(sqlite3.connect(file.path)) as newer:
        newer.execute("PRAGMA user_version = 99")
    with pytest.raises(api.StoreError, match="newer version"):
        file.save(replace(file.case, number="2"))


@pytest.mark.parametrize("code", [errno.EINVAL, errno.ENOTSUP, errno.EIO])
def test_a_share_that_cannot_flush_a_folder_is_no_failure_but_a_bad_disk_is(
    tmp_path, monkeypatch, code
):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)
    if code == errno.EIO:
        with pytest.raises(api.StoreError):
            api.CaseFile.create(tmp_path / "a.widcase", api.Case())
        return
    api.CaseFile.create(tmp_path / "a.widcase", api.Case()).close()
    with api.Collection.create(tmp_path / "writers") as collection:
        assert add(collection, "Ann", 1) == [1]
