import numpy as np
import pytest

from writerid_gui.evidence.hand_count import count_if_many
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody.editing import withdraw_pages
from writerid_gui.workflows.enrolment.enrol import enrol
from writerid_gui.workflows.enrolment.entries import Entry
from writerid_gui.workflows.enrolment.planning import plan_enrolment


@pytest.fixture
def collection(tmp_path):
    with Collection.create(tmp_path / "collection") as made:
        yield made


@pytest.mark.parametrize(
    ("hands", "apart", "count"),
    [
        ("abcde", -2, 5),
        ("aabbccdd", -2, 4),
        ("aabbcc", -2, 0),
        ("aaaaabcd", -2, 0),
        ("abcde", -0.2, 5),
        ("abcde", 0.1, 0),
        ("abcde", np.nan, 0),
    ],
)
def test_hands_are_counted_only_where_the_ink_tells_them_apart(hands, apart, count):
    hands = np.array(list(hands))
    assert count_if_many(np.where(hands[:, None] == hands, 2.0, apart)) == count


def test_a_name_over_many_hands_is_stopped_until_it_is_put_right(collection, demo_pages):
    own, *others = list(demo_pages.values())[:8]
    entries = [Entry(page, "Ann") for page in own]
    entries += [Entry(pages[0], "okänd") for pages in others]

    outcome = enrol(collection, entries)

    assert [page.writer for page in collection.pages()] == ["Ann"] * 3
    assert (outcome.page_ids, outcome.strays) == ([1, 2, 3], [])
    assert [one.path for one in outcome.skipped] == [pages[0] for pages in others]
    assert all("“okänd” seem to be in at least" in one.reason for one in outcome.skipped)
    assert len(enrol(collection, [Entry(others[0][0], "Bob")]).page_ids) == 1


def test_an_examiner_may_insist_that_they_are_one_persons(collection, demo_pages):
    entries = [Entry(pages[0], "A forger") for pages in list(demo_pages.values())[:7]]
    assert len(enrol(collection, entries).skipped) == 7
    withdraw_pages(collection, range(1, 8), withdrawn=False)
    assert enrol(collection, entries).already_enrolled == collection.count_pages() == 7


def test_real_writers_pass_and_their_mixture_does_not(collection, shared):
    labels = shared / "handwriting" / "latin-greek" / "labels.csv"
    entries = plan_enrolment(labels=labels).entries
    mixture = [Entry(entry.path, "tuntematon") for entry in entries[12:36:4]]
    outcome = enrol(collection, [*entries[:12], *mixture])
    assert [one.path for one in outcome.skipped] == [entry.path for entry in mixture]
