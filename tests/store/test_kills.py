from tests.store.kills import kill_repeatedly


def test_a_kill_loses_nothing_that_was_acknowledged(tmp_path):
    assert kill_repeatedly(tmp_path, times=4).total() == 4
