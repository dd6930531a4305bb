import pytest

from tests.altered_pages import backhand, one_word


def test_compare_shows_its_working_and_a_change_of_slant(writerid, letter, demo_pages, tmp_path):
    words = "compare", "built-in", backhand(letter, tmp_path / "b.png"), *demo_pages["Writer 07"]
    text, (found,) = writerid(*words).out, writerid(*words, "--json").lines
    assert text.count("further back than the exemplars, as a disguise might") == 1
    assert found["observations_coded"][0]["code"] == "leans"
    *terms, total, bound, ratio = rows = found["working"]["rows"]
    assert {row["name"]: row["log10"] for row in terms} == found["working"]["terms"]
    assert sum(row["log10"] for row in terms) == pytest.approx(total["log10"])
    assert total["log10"] + bound["log10"] == pytest.approx(ratio["log10"]) == found["log10_lr"]
    for row in rows:
        (line,) = (one for one in text.splitlines() if one.startswith(f"{row['what']}  "))
        assert row["value"] in line and row["effect"] in line


def test_a_search_gives_each_candidates_working(writerid, writers, letter, tmp_path):
    page = backhand(letter, tmp_path / "b.png")
    (found,) = writerid("search", writers, page, "--json").lines
    ratios = [one["working"]["rows"][-1]["log10"] for one in found["candidates"]]
    assert ratios == [one["log10_lr"] for one in found["candidates"]]
    assert writerid("search", writers, page).out.count("Beside Writer 07: The writing leans") == 1


def test_known_pages_that_could_not_be_checked_are_named(writerid, letter, demo_pages, tmp_path):
    (folder := tmp_path / "Ann").mkdir()
    known = [one_word(demo_pages[f"Writer 0{n}"][0], folder / f"{n}.png") for n in (2, 4)]
    said = "Known pages 1 and 2 of 2 could not be checked against the rest"
    assert said in writerid("compare", "built-in", letter, *known).out
    assert "could not be checked" not in writerid("compare", "built-in", letter, known[0]).out

    suspects = "--suspect", folder, "--suspect", demo_pages["Writer 07"][0]
    (table,) = writerid("table", "built-in", letter, *suspects, "--json").lines
    assert table["unchecked_exemplars"] == {"K1.1": "2.png", "K1.2": "4.png"}
    cell = table["cells"][1]
    assert cell["working"]["rows"][-1]["log10"] == cell["log10_lr"] > 0
