import threading

from tests.gui.driver import spin, wait_until
from writerid_gui.errors import WriterIdError
from writerid_gui.gui.widgets.loader import Loader


def recording(made, keys):
    return {key: lambda job, key=key: made.append(key) or key.upper() for key in keys}


def until_cancelled(job):
    while True:
        job.step("Held")
        threading.Event().wait(0.01)


def test_what_is_wanted_is_made_once_in_order_and_let_go_when_it_is_not(jobs):
    made, loader = [], Loader(jobs, "letters", lambda: None)
    for keys in ("abc", "abc", "cd"):
        loader.want(recording(made, keys))
        wait_until(lambda: jobs.idle)
    assert made == list("abcd")
    assert [loader.get(key) for key in "acd"] == [None, "C", "D"]


def test_the_most_urgent_does_not_wait_for_one_that_is_under_way(jobs):
    loader = Loader(jobs, "letters", lambda: None)
    loader.want({"slow": until_cancelled})
    loader.want(recording([], "a") | {"slow": until_cancelled})
    assert wait_until(lambda: loader.get("a"), 10) == "A" and loader.working
    loader.forget()
    assert jobs.idle


def test_loading_ahead_stops_at_the_budget(jobs):
    made, loader = [], Loader(jobs, "letters", lambda: None, budget=(35, lambda value: 10))
    loader.want(recording(made, "abcdefg"))
    wait_until(lambda: jobs.idle)
    assert made == list("abcd")


def test_a_failure_is_kept_and_not_repeated_unasked(jobs):
    tries, loader = [], Loader(jobs, "letters", lambda: None)

    def fail(job):
        tries.append(job)
        raise WriterIdError("The page is torn.")

    for _ in range(2):
        loader.want({"a": fail})
        wait_until(lambda: jobs.idle)
    assert (len(tries), loader.problem("a")) == (1, "The page is torn.")
    loader.retry()
    loader.want({"a": fail})
    wait_until(lambda: len(tries) == 2)


def test_cancelling_stops_what_was_to_follow_too(jobs):
    made, loader = [], Loader(jobs, "letters", lambda: None, doing="Reading")
    loader.want({"slow": until_cancelled} | recording(made, "a"))
    jobs.cancel()
    wait_until(lambda: jobs.idle)
    assert not made and "Cancelled" in loader.problem("a")


def test_of_what_was_painted_only_the_latest_is_kept(jobs):
    loader = Loader(jobs, "letters", lambda: None, spare=1)
    for key, work in recording([], "abc").items():
        assert loader.fetch(key, work) is None
        spin()
        wait_until(lambda: jobs.idle)
    assert [loader.get(key) for key in "abc"] == [None, "B", "C"]
