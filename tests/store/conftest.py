import pytest

from tests.store.making import add
from writerid_gui.store.collection import Collection


@pytest.fixture
def collection(tmp_path):
    """Writer 01 has pages 1 and 2, Writer 02 has 3 and 4, and Writer 03 has 5."""
    with Collection.create(tmp_path / "a collection #1 100%") as made:
        add(made, "Writer 01", 1, 2)
        add(made, "Writer 02", 3, 4)
        add(made, "Writer 03", 5)
        yield made
