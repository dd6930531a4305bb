import json
from dataclasses import replace

import pytest

from tests.report.reading import page_texts
from tests.studies.entries.inked import OTHER_BLUE, infrared, page_with, saved, writing
from writerid_gui import api
from writerid_gui.casework.chart_columns import columns_of
from writerid_gui.casework.reviewing import standing_reviews
from writerid_gui.cli import main
from writerid_gui.store.record import record_path
from writerid_gui.studies.entries import study


@pytest.fixture
def file(tmp_path):
    case = api.new_case(None, number="9", examiner="Examiner A")
    with api.CaseFile.create(tmp_path / "a.widcase", case) as file:
        file.save(api.add_items(file, case, saved(page_with(OTHER_BLUE), tmp_path / "ledger.png")))
        yield file


def test_an_added_entry_reaches_an_issued_report_with_its_plate(file, tmp_path):
    reader, out = api.CaseReader(file, None), tmp_path / "report.pdf"
    case = api.with_passage(file.case, "Q1", api.Region.from_box(writing()[1]))
    image = saved(infrared(), tmp_path / "850nm.png")
    run = api.add_layer(reader, case, "Q1", image, "infrared", "passages")
    case = study.with_view_toggled(case.with_studies(run), run, api.InkView("red"))
    case = api.set_opinion(case, "Q1a", "", topic="entry", conclusion="Added", reasons="Its ink.")
    case = api.issue(None, file, case, out, authorised_by="Examiner B")
    first, *rest = page_texts(out)
    assert "Q1a was added to the document" in first and "rests on no result" not in first
    for words in ("Entries of Q1", "Ink: greener", "Infrared: lighter", "Red channel", "850nm.png"):
        assert words in " ".join(rest)
    assert "does not show when, why or by whom" in " ".join([first, *rest])
    image.unlink()
    assert api.verify_case(file.path).ok and api.verify_record(record_path(out)).ok
    assert replace(run, observed=replace(run.observed, observations=())).differences(reader)


def test_an_entry_becomes_one_passage_and_a_change_retires_the_result(file):
    reader = api.CaseReader(file, None)
    run = api.examine_entries(reader, file.case, "Q1", "rows")
    case, passage = api.with_entry_as_item(file.case.with_studies(run), "Q1", run.entries[2])
    assert api.with_entry_as_item(case, "Q1", run.entries[2]) == (case, passage)
    assert (passage, case.item(passage).description) == ("Q1a", "Row 3")
    case = api.record_review(case, "Examiner B", True)
    case = case.with_studies(api.examine_entries(reader, case, "Q1", "passages"))
    assert study.current_entries(case, "Q1").entries[0].name == "Q1a"
    assert not standing_reviews(case)
    assert study.current_entries(api.remove_pages(case, ["Q1a"]), "Q1") is None


def test_the_command(tmp_path, capsys):
    page, image = saved(page_with(), tmp_path / "a.png"), saved(infrared(), tmp_path / "b.png")
    assert main(["entries", str(page)]) == 0
    assert "No entry was found to differ" in capsys.readouterr().out
    assert main(["entries", str(page), "--by", "rows", "--infrared", str(image), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [found["entries"][one["entry"]]["name"] for one in found["observations"]] == ["Row 3"]
    assert main(["entries", str(page), "--by", "passages"]) != 0
    assert "boxed" in capsys.readouterr().err


def test_digits_are_charted_entry_against_entry_and_against_a_suspect(shared, tmp_path):
    pages = shared / "handwriting" / "numerals"
    known = [line.split(",")[0] for line in (pages / "trial.csv").read_text().splitlines()]
    with api.CaseFile.create(None, api.new_case(None)) as file:
        case = api.add_items(file, file.case, pages / known[3])
        reader = api.CaseReader(file, None)
        row = api.examine_entries(reader, case, "Q1", "rows").entries[0]
        case, _ = api.with_entry_as_item(case, "Q1", row)
        case = api.add_suspect(file, case, "Ann", [pages / known[7]])
        chart = api.character_chart(case, reader)
        api.export_chart(api.with_chart(case, chart), reader, tmp_path / "chart.pdf", chart=1)
    page, entry, suspect = columns_of(case, chart)
    assert [page.id, entry.id, suspect.id] == ["Q1", "Q1a", "K1"]
    assert "".join(one.name.strip("“”") for one in chart.rows) == "0123456789"
    assert sum(all(c.cell(one) for c in (page, entry, suspect)) for one in chart.rows) >= 7
    assert all(i.form.middle[0] > row.box[2] for one in chart.rows for i in page.cell(one))
