from datetime import date

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from writerid_gui.casework.dates import period_of
from writerid_gui.casework.dictation import SHEETFUL, dictation
from writerid_gui.casework.transcripts import characters_of, words_of
from writerid_gui.errors import WriterIdError

NOTE = "Leave £4,500 at Quay Street by 9 May. Tell nobody, or you'll be sorry!"


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        ("2019-03-04", "2019-03-04", "2019-03-04"),
        ("20190304", "2019-03-04", "2019-03-04"),
        ("4th March 2019", "2019-03-04", "2019-03-04"),
        ("Sept 4, 2019", "2019-09-04", "2019-09-04"),
        ("25/03/2019", "2019-03-25", "2019-03-25"),
        ("04.03.2019", "2019-03-04", "2019-04-03"),
        ("2020-02", "2020-02-01", "2020-02-29"),
        ("March to May 2019", "2019-03-01", "2019-05-31"),
        ("4. März 2019", "2019-01-01", "2019-12-31"),
        ("c. ٢٠١٥", "2015-01-01", "2015-12-31"),
        ("2015–17", "2015-01-01", "2017-12-31"),
        ("May 2015 to June 2017", "2015-01-01", "2017-12-31"),
        ("the 1990s", "1990-01-01", "1999-12-31"),
    ],
)
def test_a_typed_date_is_the_period_that_surely_holds_it(typed, first, last):
    period = period_of(typed)
    assert (period.first, period.last) == (date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize("typed", ["", "unknown", "3/4/19", "before 2010", "12345"])
def test_no_date_is_guessed(typed):
    assert period_of(typed) is None


@given(st.text("0123456789-/. smay²", max_size=14))
def test_any_typing_is_a_period_or_none(typed):
    assert (period := period_of(typed)) is None or period.first <= period.last


def test_words_keep_their_spelling_and_lose_their_punctuation():
    assert words_of("“Don't,” he said: £4,500 (A&E). 你好。") == (
        "Don't",
        "he",
        "said",
        "£4,500",
        "A&E",
        "你",
        "好",
    )


def test_a_round_has_the_text_its_telling_words_and_its_characters():
    passage, listed, again, *_, last = dictation(NOTE)
    assert passage.text == again.text == last.text == NOTE
    telling = {"Leave", "£4,500", "Quay", "Street", "May", "Tell"}
    assert set(listed.text.split()) == telling | set("0459LMQST")
    assert [one.manner for one in (passage, again, last)] == ["usual", "fast", "other hand"]
    first, second, *_ = dictation(f"PAY UP OR ELSE\n{NOTE}")
    assert first.in_capitals and second.text == NOTE and not second.in_capitals


@given(
    st.lists(st.text("abcQZ49éש字.,\n", min_size=1, max_size=9), min_size=1, max_size=400),
    st.integers(1, 4),
)
def test_every_form_is_dictated_as_often_as_was_asked(words, repeats):
    assume(characters_of(text := " ".join(words)))
    sheets = [one for one in dictation(text, repeats) if one.manner != "other hand"]
    dictated = [word for one in sheets for word in words_of(one.text)]
    assert all(dictated.count(word) >= repeats for word in set(words_of(text)))
    assert all(len(one.text) <= SHEETFUL for one in sheets)


def test_a_long_text_is_dictated_in_part_and_the_rest_as_its_words():
    text = " ".join(f"word{'abcdefghijklmnopqrst'[n % 20]}{'uvwxyz'[n % 6]}." for n in range(2000))
    sheets = dictation(text, 2)
    assert len(sheets) < 14
    assert {word for one in sheets for word in words_of(one.text)} == set(words_of(text))


@pytest.mark.parametrize(
    ("text", "repeats", "cause"),
    [(" … ", 3, "Type in"), (NOTE, 0, "repeats"), (" ".join(map(str, range(4000))), 5, "sheets")],
    ids=["no words", "no repeats", "too long"],
)
def test_what_cannot_be_dictated_is_refused(text, repeats, cause):
    with pytest.raises(WriterIdError, match=cause):
        dictation(text, repeats)
