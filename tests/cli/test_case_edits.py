"""Exhibits, opinions and held-back scores from the command line."""

import json

import pypdfium2
import pytest

from writerid_gui import api
from writerid_gui.casework import describing


@pytest.fixture
def held(writerid, demo_pages):
    """Two pages by K1 and one by somebody else, in a laboratory that examines first."""
    assert "Examine first: on" in writerid("laboratory", "--examine-first").out
    *pages, known = demo_pages["Writer 07"]
    pages.append(demo_pages["Writer 12"][0])
    return writerid("table", "built-in", *pages, "--suspect", known, "--save-case", "a.widcase")


def findings(writerid):
    return [cell["finding"] for cell in writerid("table", "a.widcase", "--json").lines[0]["cells"]]


def test_a_search_waits_for_the_view_too(held, tmp_path, own_collection):
    with api.CaseFile.open(tmp_path / "a.widcase") as file:
        item = file.case.items[0]
        with pytest.raises(api.WriterIdError, match="until you record your view of Q1"):
            api.run_search(own_collection, file, item)
        unsaved = describing.set_opinion(file.case, "Q1", "K1", conclusion="No conclusion")
        assert api.run_search(own_collection, file, item, case=unsaved).result.candidates


def test_no_output_has_a_score_until_there_is_a_view(writerid, held, tmp_path):
    assert held.status == 0 and "until you record your view of Q1 against K1" in held.out
    writerid("case", "a.widcase", "Q1-Q3", "--one-exhibit", "--exhibit", "AB/1", "--date", "1998")
    assert "Q1 and Q2; Q3" in writerid("case", "a.widcase", "Q3", "--split").out
    assert findings(writerid) == ["Held back"] * 3
    assert writerid("report", "a.widcase", "-o", "a.pdf", "--annexes", "all").status == 0
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as document:
        text = "".join(page.get_textpage().get_text_range() for page in document)
    assert "dated 1998" in text and "LR" not in text and "support" not in text
    assert not json.loads((tmp_path / "a.record.json").read_bytes())["case"]["comparisons"]
    with api.CaseFile.open(tmp_path / "a.widcase") as file, pytest.raises(api.WriterIdError):
        api.run_comparison(None, file, file.case.items[0], file.case.suspects[0])

    said = writerid("opinion", "a.widcase", "q1-2", "k1", "--conclusion", "probable")
    assert said.out.endswith("(K1) probably wrote Q1 and Q2.\n")
    assert [one == "Held back" for one in findings(writerid)] == [False, False, True]
    writerid("case", "a.widcase", "--no-examine-first")
    assert "Held back" not in findings(writerid)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("opinion a.widcase Q1-Q9 K1 --conclusion Probable", "no item Q9"),
        ("opinion a.widcase Q1 K7 --conclusion Probable", "no suspect K7"),
        ("opinion a.widcase Q1 --conclusion Probable", "Say whom"),
        ("opinion a.widcase Q1 K1 --conclusion Sure", "not in this case's scale"),
        ("opinion a.widcase Q1 K1 --topic ink --reasons Blue", "no topic 'ink'"),
        ("case a.widcase --date 1998", "at least one item"),
        ("case a.widcase Q1 --date 1998 --split", "begins its exhibit"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(writerid, held, tmp_path, words, cause):
    before = (tmp_path / "a.widcase").read_bytes()
    ran = writerid(*words.split())
    assert ran.status == 1 and cause in ran.err
    assert (tmp_path / "a.widcase").read_bytes() == before
