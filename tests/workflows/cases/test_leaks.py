"""A report and its record name only those whom the case is about. Each secret is marked."""

import re
import shutil

import pytest

from tests.report.reading import page_texts
from writerid_gui import api
from writerid_gui.casework.describing import disclose
from writerid_gui.store.record import Record


@pytest.fixture
def worked(tmp_path, demo_pages, questioned):
    folder = tmp_path / "SECRETfolder"
    folder.mkdir()

    def scan(source, name):
        return shutil.copy(source, folder / name)

    names = {7: "Stands Out", 9: "SECRETofRemovedItem", 2: "SECRETbystander", 5: "SECRETother"}
    with api.Collection.create(folder / "SECRETcollection", synthetic=True) as collection:
        entries = [
            api.Entry(scan(demo_pages[f"Writer {number:02}"][0], f"{name}.png"), name)
            for number, name in names.items()
        ]
        api.enrol(collection, entries)
        unsolved = scan(demo_pages["Writer 07"][2], "SECRETunsolved.png")
        api.file_unsolved(collection, [unsolved], "SECRETcase")
        case = api.new_case(collection, number="9", examiner="Examiner A")
        with api.CaseFile.create(folder / "9.widcase", case) as file:
            case = api.add_items(file, case, scan(questioned["letter"][0], "letter.png"))
            case = api.add_items(file, case, scan(demo_pages["Writer 09"][1], "SECRETitem.png"))
            kept = scan(demo_pages["Writer 03"][0], "kept.png")
            case = api.add_suspect(file, case, "SECRETformerName", [kept])
            case = api.set_detail(case, "notes", "SECRETbench")
            case = api.set_opinion(case, "Q1", "K1", conclusion="Probable", reasons="SECRETdraft")
            case = api.record_review(case, "SECRETlapsed", True, "SECRETremark")
            case = api.fill_table(collection, file, case)
            assert "SECRETofRemovedItem stands out" in case.current_search("Q2").result.finding
            assert "SECRETcase" in case.current_search("Q1").result.finding
            case = api.rename_suspect(api.remove_pages(case, ["Q2"]), "K1", "Witness A")
            case = api.set_opinion(case, "Q1", "K1", reasons="The loops.\nAnd the “g”.")
            (tmp_path / "out").mkdir()
            yield collection, file, case, tmp_path / "out" / "9.pdf"


def secrets_in(text):
    return set(re.findall(r"SECRET\w*", text))


def test_no_secret_leaves_and_the_record_still_verifies(worked, tmp_path, user_home):
    collection, file, _, out = worked
    api.issue(*worked, authorised_by="Examiner B")
    record = out.with_suffix(".record.json")
    text = " ".join(page_texts(out))
    assert not secrets_in(text) and not secrets_in(record.read_text(encoding="utf-8"))
    assert "stands out in no. 5" in text
    case = Record.load(record).case
    assert (case.suspects[0].label, case.items[0].source.file_name) == ("Witness A", "letter.png")
    assert case.opinions[0].reasons == "The loops.\nAnd the “g”."
    assert case.current_search("Q1").result.finding.startswith("Stands Out stands out")

    for found in api.verify_record(record), api.verify_case(file.path):
        assert (found.problems, found.not_repeated) == ([], [])
        assert "4 results, recomputed" in found.checked

    # On another computer, with only what was sent: the reported pages and the collection.
    shutil.rmtree(user_home / "places")
    assert api.verify_record(record).not_repeated
    shutil.copytree(collection.path, out.parent / "writers")
    for number, name in enumerate(("letter.png", "kept.png")):
        shutil.copy(tmp_path / "SECRETfolder" / name, out.parent / f"renamed-{number}.png")
    found = api.verify_record(record)
    assert (found.problems, found.not_repeated) == ([], [])
    assert "2 results, recomputed" in found.checked


def test_asked_to_name_everybody_it_names_the_unsolved_case_too(worked):
    collection, file, case, out = worked
    api.write_draft(collection, file, disclose(case, "full_top_ten", True), out)
    printed = secrets_in(" ".join(page_texts(out)))
    assert {"SECRETcase", "SECRETunsolved", "SECRETbystander"} <= printed
    assert secrets_in(out.with_suffix(".record.json").read_text(encoding="utf-8")) == printed
