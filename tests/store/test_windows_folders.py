"""Folders as Windows keeps them. Each test also holds on the other systems, or is skipped."""

import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.store.making import VERSION, add, original
from writerid_gui.casework.case import Case
from writerid_gui.errors import StoreError
from writerid_gui.paths import reachable
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.erasure import erase_writer
from writerid_gui.store.files import inside
from writerid_gui.workflows.custody.integrity import verify_collection

windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")


@windows
def test_a_case_in_a_folder_marked_like_documents_can_be_changed(tmp_path):
    CaseFile.create(tmp_path / "a.widcase", Case()).close()
    tmp_path.chmod(stat.S_IREAD)
    with CaseFile.open(tmp_path / "a.widcase") as case_file:
        assert not case_file.read_only


def test_a_file_marked_read_only_is_honoured(tmp_path):
    CaseFile.create(tmp_path / "a.widcase", Case()).close()
    (tmp_path / "a.widcase").chmod(stat.S_IREAD)
    with CaseFile.open(tmp_path / "a.widcase") as case_file:
        assert case_file.read_only


def test_a_folder_with_only_the_systems_files_is_empty(tmp_path):
    for name in ("desktop.ini", "Thumbs.db", ".DS_Store"):
        (tmp_path / name).write_text("x")
    Collection.create(tmp_path).close()
    assert Collection.exists(tmp_path)


def test_a_redirected_folder_is_not_taken_for_a_link(tmp_path, monkeypatch):
    """The Microsoft Store's Python resolves what it creates in AppData to a private copy."""
    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(Path, "resolve", lambda path: tmp_path / "LocalCache" / path.name)
    assert inside(tmp_path, "cache") == tmp_path / "cache"


def test_a_junction_is_a_link_and_a_onedrive_folder_is_not(tmp_path, monkeypatch):
    tags = {"junction": 0xA0000003, "onedrive": 0x9000001A}

    def lstat(path):
        return SimpleNamespace(st_mode=stat.S_IFDIR, st_reparse_tag=tags.get(path.name, 0))

    monkeypatch.setattr(Path, "lstat", lstat)
    assert inside(tmp_path, "onedrive") == tmp_path / "onedrive"
    with pytest.raises(StoreError, match="is a link"):
        inside(tmp_path, "junction")


def test_a_collection_and_a_case_whose_paths_are_nearly_too_long(tmp_path):
    folder = tmp_path / ("ü" * 20 + "x" * (225 - len(str(tmp_path))))
    with Collection.create(folder) as collection:
        add(collection, "A", 1)
        add(collection, "B", 2)
        erase_writer(collection, 1)
        assert collection.original(collection.page(2).sha256) == original(2)
        assert 2 in collection.descriptors(VERSION)[0]
    assert verify_collection(folder).ok
    CaseFile.create(folder / "a.widcase", Case(number="17")).close()
    with CaseFile.open(folder / "a.widcase") as case_file:
        assert (case_file.case.number, case_file.read_only) == ("17", False)


@windows
def test_long_paths_get_the_extended_spelling():
    deep = "x" * 200
    assert str(reachable(Path(f"C:/a/../{deep}"))) == rf"\\?\C:\{deep}"
    assert str(reachable(Path(f"//server/share/{deep}"))) == rf"\\?\UNC\server\share\{deep}"
    assert reachable(Path("C:/short")) == Path("C:/short")
