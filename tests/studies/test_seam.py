"""A kind of examination that the program has never heard of, registered in one line."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pypdfium2
import pytest

from tests.studies.toy import study as toy
from writerid_gui import api, studies
from writerid_gui.casework import items
from writerid_gui.casework.reviewing import standing_reviews
from writerid_gui.casework.topics import asked
from writerid_gui.ink.preparation import Adjustments
from writerid_gui.workflows.cases.casework import register


@pytest.fixture
def bench(monkeypatch, tmp_path, questioned, demo_pages):
    """A saved case with one toy study and nothing else."""
    monkeypatch.setattr(studies, "PACKAGES", (*studies.PACKAGES, "tests.studies.toy"))
    with api.CaseFile.create(tmp_path / "a.widcase", api.new_case(examiner="Examiner A")) as file:
        case = api.add_items(file, file.case, questioned["line"][0])
        case = api.add_suspect(file, case, "Ann", demo_pages["Writer 01"][:1])
        pages = case.items[0].source, case.suspects[0].samples
        gap = toy.gap_between(api.CaseReader(file, None).page, *pages)
        run = toy.ShadeRun(*pages, gap, remark="a private aside")
        bare = api.choose_annex(api.choose_annex(case, "items", False), "record", True)
        file.save(bare.with_studies(run))
        yield SimpleNamespace(file=file, bare=bare, case=file.case, run=run, folder=tmp_path)


def drafted(bench, case, collection=None):
    api.write_draft(collection, bench.file, case, bench.folder / "draft.pdf")
    with pypdfium2.PdfDocument(bench.folder / "draft.pdf") as document:
        return " ".join(" ".join(p.get_textpage().get_text_range() for p in document).split())


def test_it_is_stored_and_outlives_its_item(bench):
    removed = api.remove_pages(bench.case, ["Q1"])
    assert not removed.standing(toy.ShadeRun) and bench.run.source in removed.pages()
    assert removed.back_to(bench.bare).standing(toy.ShadeRun)
    with api.CaseFile.open(bench.file.path) as again:
        assert again.case == bench.case


def test_the_report_and_its_record_cover_it(bench):
    case = api.set_opinion(bench.case, "Q1", "K1", topic="paper", conclusion="Same pad")
    case = api.set_opinion(case, "Q1", "", topic="age", conclusion="Yellowed")
    text, gap = drafted(bench, case), bench.run.gap
    for words in (
        "Is Q1 from the pad of Ann (K1)? Is Q1 old?",
        "Same pad: Q1 is from the pad of Ann (K1).",
        "Q1 has yellowed.",
        "each on paper from these terms: Same pad; Another pad",
        "question before the examiner recorded the conclusion on Q1 (paper) against K1",
        f"The papers are {gap} levels apart.",
        f"Scanners differ by more than {gap} levels.",
        f"Annex A. Shades of paper A plate of {gap} levels.",
        f"Shade of the paper; as scanned {gap} levels apart Reported.",
    ):
        assert words in text
    record = (bench.folder / "draft.record.json").read_text(encoding="utf-8")
    assert json.loads(record)["case"]["shades"][0]["gap"] == gap and "aside" not in record
    found = api.verify_record(bench.folder / "draft.record.json", originals=[bench.file.path])
    assert found.ok and "1 result, recomputed" in found.checked


def test_a_package_declares_only_what_it_has(bench):
    assert [view.name for view in studies.declared("tool", "TOOLS")] == ["signatures", "entries"]
    assert studies.declared("annex", "NOTHING") == []


def test_its_terms_are_its_own(bench):
    with pytest.raises(api.WriterIdError, match="Same pad; Another pad"):
        api.set_opinion(bench.case, "Q1", "K1", topic="paper", conclusion="Probable")
    with pytest.raises(api.WriterIdError, match="the item alone"):
        api.set_opinion(bench.case, "Q1", "K1", topic="age", conclusion="Fresh")


def test_verify_recomputes_it_and_misses_it_once_issued(bench):
    file, out = bench.file, bench.folder / "final.pdf"
    issued = api.issue(None, file, bench.case, out, authorised_by="Head")
    assert api.verify_case(file.path).ok
    file.save(replace(issued, studies={"shades": (replace(bench.run, gap=99.0),)}))
    changed, recomputed = api.verify_case(file.path).problems
    assert "changed or removed" in changed and "the gap is recorded as 99.0" in recomputed


def test_a_withdrawn_one_is_neither_reported_nor_passed_over(bench, monkeypatch):
    monkeypatch.setattr(toy, "VERSION", "shade/2")
    text = drafted(bench, bench.case)
    assert "The papers are" not in text and "Shade of the paper (Q1)" in text
    assert "withdrawn" in api.verify_case(bench.file.path).not_repeated[0]


def test_a_review_covers_it(bench):
    reviewed = api.record_review(bench.case, "Examiner B", True)
    assert standing_reviews(reviewed.with_studies(bench.run))
    assert not standing_reviews(reviewed.with_studies(replace(bench.run, gap=99.0)))
    turned = replace(bench.run.source, adjustments=Adjustments(rotation=3))
    assert not items.read_as(reviewed, "Q1", "turned", turned).standing(toy.ShadeRun)


def test_a_blind_reviewer_gets_its_question_and_not_its_result(bench):
    case = api.set_opinion(bench.case, "Q1", "K1", topic="paper", conclusion="Same pad")
    case = api.set_opinion(case, "Q1", "K1", conclusion="Probable")
    path = bench.folder / "blind.widcase"
    api.export_blind_copy(None, bench.file, case, path)
    with api.CaseFile.open(path) as file:
        copy = api.set_detail(file.case, "examiner", "Examiner B")
        assert not copy.studies and [one.name for one in asked(copy)["Q1"]] == ["", "paper"]
        copy = api.set_opinion(copy, "Q1", "K1", conclusion="Probable")
        file.save(api.set_opinion(copy, "Q1", "K1", topic="paper", conclusion="Another pad"))
    merged = api.merge_blind_copy(case, path)
    assert merged.reviews[0].agrees is False
    assert "Q1 and K1 (paper) Same pad Another pad" in drafted(bench, merged)


def test_an_erasure_finds_its_case_and_bars_its_report(bench, own_collection, samples):
    basis = api.search(own_collection, samples["line"]).basis
    writer = own_collection.writer_named("Writer 13")
    case = bench.bare.with_studies(replace(bench.run, basis=basis, stationer=writer.id))
    register(own_collection, bench.file, case)
    assert [one.path for one in api.erase_writer(own_collection, writer.id).cases] == [
        str(bench.file.path)
    ]
    with pytest.raises(api.WriterIdError, match=r"Q1 cannot be reported.*erased.*Run it again"):
        drafted(bench, case, own_collection)
