"""A note is data that reads as sentences."""

import copy
import json
import pickle

import pytest

from writerid_gui.cli.results import plain
from writerid_gui.engine.repeat import note_differences
from writerid_gui.errors import StoreError
from writerid_gui.evidence.wording import passage_finding
from writerid_gui.notes import NO_NOTE, Note, NoteKind, findings, reading, together, warnings
from writerid_gui.store.documents import from_json, to_json

NESTED = warnings.OF_KNOWN(
    number=2, note=together(reading.DOUBTFUL_MARKS(letters=7), reading.COARSE())
)


def test_advice_stays_out_of_a_report_and_a_request_goes_in():
    assert NESTED.startswith("Known sample 2: About 7 letters' worth") and "Suitability" in NESTED
    assert "Suitability" not in NESTED.for_report and "Rescan" in NESTED.for_report
    assert NESTED.statement.endswith("The image is coarse for this writing.")
    assert "Ask for" not in passage_finding(None, None, warnings.SAME_WORDS())


def test_codes_and_values_are_stored_and_no_words():
    stored = to_json(NESTED)
    assert b"Known sample" not in stored and json.loads(stored)["code"] == "of_known"
    for again in (
        from_json(stored, Note, ""),
        copy.deepcopy(NESTED),
        pickle.loads(pickle.dumps(NESTED)),
    ):
        assert again == NESTED and again.coded() == NESTED.coded()


@pytest.mark.parametrize(
    "stored", ['"words"', '{"code": "?", "values": {}}', '{"code": "shaken", "values": {}}']
)
def test_a_note_that_cannot_be_worded_is_damage(stored):
    with pytest.raises(StoreError, match="damaged"):
        from_json(stored, Note, "The case")


def test_a_name_among_the_values_stays_text():
    assert findings.STANDS_OUT(writer="{searched}", searched=3).startswith("{searched} stands out")


def test_json_for_programs_has_the_sentence_with_its_code_beside_it():
    shaken = reading.SHAKEN(pixels=4)
    assert plain({"warnings": (shaken,), "withheld": NO_NOTE}) == {
        "warnings": [str(shaken)],
        "warnings_coded": [{"code": "shaken", "values": {"pixels": 4}}],
        "withheld": "",
    }


def test_notes_differ_by_their_values_even_where_their_words_do_not():
    one, other = (findings.COMPARISON(times=n, capped=False, same_writer=True) for n in (120, 121))
    assert one == other and note_differences("it", one, other)
    assert not note_differences("it", one, one)


def test_a_code_has_one_meaning():
    with pytest.raises(ValueError, match="shaken"):
        NoteKind("shaken", "Something else.")
