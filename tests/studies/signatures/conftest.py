import pytest

from writerid_gui.scans import read_page
from writerid_gui.studies.signatures.known import known_signatures
from writerid_gui.studies.signatures.lifting import find_signatures
from writerid_gui.workflows.enrolment.demo import examples


@pytest.fixture(scope="session")
def example():
    return next(one for one in examples() if one.job == "signatures")


@pytest.fixture(scope="session")
def pages(example):
    """The demo's documents: a simulation, a genuine signature and a paste of a specimen."""
    return dict(zip(("simulated", "genuine", "pasted"), map(read_page, example.paths), strict=True))


@pytest.fixture(scope="session")
def sheet(example):
    return read_page(example.known_paths[0])


@pytest.fixture(scope="session")
def specimens(sheet):
    return find_signatures(sheet)


@pytest.fixture(scope="session")
def known(specimens):
    return known_signatures({"K": specimens})
