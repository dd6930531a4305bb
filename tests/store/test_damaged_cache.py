"""A damaged cache never gives a wrong row. What is damaged looks missing, and is rebuilt."""

import os
import shutil

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.store.making import VERSION, new_page, vector
from writerid_gui.engine.samples import prepare
from writerid_gui.errors import StoreError
from writerid_gui.scans import read_page
from writerid_gui.store.collection import Collection
from writerid_gui.store.features import NO_PAGE
from writerid_gui.workflows.search import search


def overwrite(path, start, stop, byte=0):
    """In place and with the file's times kept, so that only its content can tell."""
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(int(start * before.st_size))
        file.write(bytes([byte]) * (int(stop * before.st_size) - file.tell()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def offered(collection):
    pairs = zip(*collection.descriptors(VERSION), strict=True)
    return {int(page): row.tobytes() for page, row in pairs if page != NO_PAGE}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["*.vectors", "*.labels"]),
    st.lists(st.floats(0, 1), min_size=2, max_size=2).map(sorted),
    st.sampled_from([0, 1, 255]),
)
def test_only_whole_rows_are_offered_and_the_rest_can_be_put_back(collection, files, span, byte):
    right = {number: vector(number).tobytes() for number in range(1, 6)}
    overwrite(next(collection.path.glob(f"cache/{files}")), *span, byte)
    with Collection.open(collection.path) as again:
        whole = offered(again)
        assert whole.items() <= right.items()
        again.put_many_features(VERSION, [(n, vector(n), b"") for n in right.keys() - whole])
        assert offered(again) == right


@pytest.mark.parametrize(
    ("files", "read_only"),
    [("*.vectors", False), ("*.vectors", True), ("features.sqlite", False), ("derived/*", False)],
)
def test_a_search_after_an_interrupted_copy_is_unchanged(
    demo_folder, demo_collection, questioned, tmp_path, files, read_only
):
    sample = prepare(read_page(questioned["letter"][0]))
    copy = shutil.copytree(demo_folder, tmp_path / "copy")
    for path in copy.glob(f"cache/{files}"):
        overwrite(path, 0.5, 1)
    with Collection.open(copy, read_only=read_only) as collection:
        found, right = (search(one, sample).candidates for one in (collection, demo_collection))
    assert [one.writer for one in found] == [one.writer for one in right]
    assert [one.score for one in found] == pytest.approx([one.score for one in right], abs=0.01)


def test_details_that_are_damaged_in_one_place_are_never_used(tmp_path):
    with Collection.create(tmp_path / "large") as collection:
        ids = collection.add_pages([new_page("A", number) for number in range(100)])
        rows = [(one, vector(one), f"<details {one}>".encode()) for one in ids]
        collection.put_many_features(VERSION, rows)
    database = collection.path / "cache" / "features.sqlite"
    database.write_bytes(database.read_bytes().replace(b"<details 99>", b"<details 00>"))
    with Collection.open(collection.path) as again, pytest.raises(StoreError, match="be rebuilt"):
        again.feature_details(99, VERSION)
    with Collection.open(collection.path) as again:
        assert offered(again) == {}


def test_closing_lets_go_of_the_vectors(own_collection, questioned, tmp_path):
    search(own_collection, prepare(read_page(questioned["letter"][0])))
    own_collection.close()
    assert not own_collection.features._maps
    own_collection.path.rename(tmp_path / "moved")


def test_rows_of_any_width_are_checked(collection):
    collection.put_features(1, "narrow", np.array([1, 2, 3], np.uint8), b"")
    assert list(collection.descriptors("narrow")[0]) == [1]
