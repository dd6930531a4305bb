import pytest

from writerid_gui import api
from writerid_gui.engine.unsolved import written_by
from writerid_gui.workflows.index import refresh
from writerid_gui.workflows.unsolved import unsolved_reference


@pytest.fixture(params=["population", "own_collection"])
def collection(request, questioned):
    collection = request.getfixturevalue(request.param)
    api.file_unsolved(collection, [questioned[name][0] for name in ("stranger", "letter")], "17")
    return collection


@pytest.mark.parametrize("method", ["strokes", "ml-lpq"])
def test_a_search_names_the_documents_in_its_hand(collection, samples_by, method):
    api.withdraw_pages(collection, [collection.pages(7)[0].id])
    result = api.search(collection, samples_by(7)[0], method=method)
    (match,) = result.unsolved
    assert "synthetic-letter.png" in match.label and match.label in result.finding
    assert result.basis.writers == 20


def test_a_document_is_no_match_for_itself(collection, samples):
    assert not api.search(collection, samples["stranger"]).unsolved


def test_only_its_writer_may_have_written_a_document(collection):
    job = api.Job()
    unsolved = unsolved_reference(collection, collection.revision, job)
    found = written_by(refresh(collection), range(1, 21), unsolved, job)
    assert [(writer, "letter" in match.label) for writer, match in found] == [(7, True)]
