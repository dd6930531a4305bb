import numpy as np
import pytest

from writerid_gui import api
from writerid_gui.workflows import series
from writerid_gui.workflows.enrolment.demo import examples


def test_pages_are_grouped_by_writer_and_one_may_stand_alone(samples_by):
    pile = [
        samples_by(1)[0],
        samples_by(2)[0],
        samples_by(3)[0],
        *samples_by(1)[1:],
        samples_by(3)[1],
    ]
    found = api.group(None, pile)
    assert found.groups == (1, None, 2, 1, 1, 2)
    assert all(found.groups[link.page] == found.groups[link.other] for link in found.links)
    assert found.log10_lrs[0, 3] == api.compare(None, pile[0], [pile[3]]).log10_lr
    assert np.isnan(found.log10_lrs.diagonal()).all()


def test_a_pile_may_be_all_one_writer_or_all_different(samples_by):
    assert set(api.group(None, samples_by(5), matrix=False).groups) == {1}
    strangers = (samples_by(writer)[0] for writer in range(1, 18))
    assert set(api.group(None, strangers, matrix=False).groups) == {None}
    assert api.group(None, samples_by(5)[:1]).groups == (None,)


def test_a_group_is_searched_as_one_sample_and_not_against_itself(population, samples, samples_by):
    whole = api.joined([samples["letter"], samples_by(7)[0]])
    result = api.search(population, whole)
    assert whole.letters == pytest.approx(samples["letter"].letters + samples_by(7)[0].letters)
    assert (result.candidates[0].writer, result.stands_out) == ("Writer 07", False)
    assert [one.part for one in result.coinciding] == [1]
    assert [copy.writer for copy in result.enrolled_copies] == ["Writer 07"]


def test_too_large_a_pile_is_refused_before_any_work(samples):
    with pytest.raises(api.WriterIdError, match="At most 10,000 pages"):
        api.group(None, [None] * (series.MOST_PAGES + 1))


def test_a_second_hand_on_a_page_links_it_to_nobody(samples_by):
    (path,) = next(one.paths for one in examples() if one.job == "hands")
    found = api.group(None, [api.prepare(api.read_page(path)), *samples_by(5), *samples_by(18)])
    assert found.mixed == {0}
    assert found.groups == (1, 1, 1, 1, 2, 2, 2)
