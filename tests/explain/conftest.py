from functools import cache

import pytest

from writerid_gui.engine.samples import prepare
from writerid_gui.scans import read_page


@pytest.fixture(scope="session")
def read():
    return cache(lambda path: prepare(read_page(path)))


@pytest.fixture(scope="session")
def letter(read, questioned):
    return read(questioned["letter"][0])
