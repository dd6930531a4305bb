import tempfile
from dataclasses import replace
from functools import partial

import pytest

from tests.report.reading import page_texts, text_of
from writerid_gui import api
from writerid_gui.casework import describing, reviewing
from writerid_gui.casework.pages import LineUp, LineUpView, PinnedPair
from writerid_gui.casework.series import PairRatio
from writerid_gui.errors import CancelledError, StoreError, WriterIdError
from writerid_gui.ink.preparation import Adjustments, Region
from writerid_gui.jobs import Job
from writerid_gui.notes import NotedError
from writerid_gui.notes.reading import DOUBTFUL_MARKS, SYMBOL_CODED
from writerid_gui.notes.validation import TOO_FEW_FOR_RATES
from writerid_gui.notes.warnings import KNOWN_DISAGREE, SAME_WORDS
from writerid_gui.scans import Page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.erasure import erase_writer
from writerid_gui.store.files import sha256
from writerid_gui.store.record import Record, record_path
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.cases import casework, material, reports, studies
from writerid_gui.workflows.cases.reader import CaseReader
from writerid_gui.workflows.cases.table import gaps_in
from writerid_gui.workflows.enrolment.enrol import enrol
from writerid_gui.workflows.enrolment.planning import plan_enrolment
from writerid_gui.workflows.validate import validate


class Desk:
    """A saved case, and the steps that an examiner takes in it."""

    def __init__(self, collection, folder):
        self.collection, self.out = collection, folder / "report.pdf"
        self.case = casework.new_case(collection, number="24/7", examiner="Examiner A")
        self.file = CaseFile.create(folder / "a.widcase", self.case)

    def add(self, path):
        self.case = casework.add_items(self.file, self.case, path)
        return self

    def edit(self, **changes):
        self.case = self.case.with_item(replace(self.case.items[-1], **changes))

    def search(self):
        run = casework.run_search(self.collection, self.file, self.case.items[-1])
        self.case = self.case.with_run(run)
        return run.result

    def draft(self, **options):
        reports.write_draft(self.collection, self.file, self.case, self.out, **options)
        return page_texts(self.out)

    def issue(self, authorised_by="Examiner B", **options):
        self.case = reports.issue(
            self.collection, self.file, self.case, self.out, authorised_by=authorised_by, **options
        )
        return page_texts(self.out)


@pytest.fixture
def desk_at(tmp_path):
    desks = []
    yield lambda collection: desks.append(Desk(collection, tmp_path)) or desks[-1]
    for desk in desks:
        desk.file.close()


@pytest.fixture
def desk(desk_at, demo_collection, questioned):
    return desk_at(demo_collection).add(questioned["letter"][0])


def test_lossy_compression_reaches_the_result_and_the_report(
    desk_at, demo_collection, questioned, monkeypatch
):
    monkeypatch.setattr("writerid_gui.scans.raster.Page", partial(Page, is_symbol_coded=True))
    monkeypatch.setattr("writerid_gui.scans.reading._isolated", None)
    desk = desk_at(demo_collection).add(questioned["letter"][0])
    result = desk.search()
    assert SYMBOL_CODED() in result.warnings and result.questioned.preparation.quality < 0.5
    assert "lossy JBIG2" in " ".join(desk.draft()[:2])


def test_a_clear_match(desk, tmp_path, monkeypatch):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", None)
    result = desk.search()
    pages = desk.draft()
    text, record = " ".join(pages), Record.load(record_path(desk.out))

    for words in ("24/7", "Examiner A", "Writer 07 stands out", "not an identification"):
        assert words in pages[0]
    for page in pages:
        assert all(mark in page for mark in ("DRAFT", "SYNTHETIC", record.report_id))
    assert [one.rank for one in result.candidates if one.writer in text] == [1]
    for words in ("Candidate 10", "Q1 beside Writer 07", "For this writer", "built-in reference"):
        assert words in text
    assert "Block histograms" not in text and "Record of the examination" not in text
    assert result.questioned.sha256 in text
    assert result.basis.method_version in text
    assert "verbal scale" not in text
    assert record.pdf_sha256 == sha256(desk.out.read_bytes())
    recorded = record.case.searches[0].result
    assert [one.writer for one in recorded.candidates] == ["Writer 07", *[""] * 9]
    assert [one.score for one in recorded.candidates] == [one.score for one in result.candidates]
    assert not list(temporary.iterdir())


def test_the_same_case_gives_the_same_bytes(desk):
    desk.search()
    desk.draft()
    first = desk.out.read_bytes()
    desk.draft()
    assert desk.out.read_bytes() == first


def test_a_stranger_names_nobody_anywhere(desk_at, demo_collection, questioned):
    desk = desk_at(demo_collection).add(questioned["stranger"][0])
    desk.search()
    desk.case = describing.choose_annex(desk.case, "record", True)
    pages = desk.draft()
    assert "Nobody stands out" in pages[0]
    assert not any(f"Writer {n:02}" in " ".join(pages) for n in range(1, 21))
    assert "Q1 beside" not in " ".join(pages)
    record = record_path(desk.out)
    assert "Writer " not in record.read_text() and "writer-" not in record.read_text().lower()
    assert api.verify_record(record).ok


def test_a_name_keeps_its_caution_when_a_later_search_finds_nobody(desk, questioned):
    desk.search()
    desk.add(questioned["stranger"][0]).search()
    assert "searched. This is a lead, not an identification. Search with Q2" in desk.draft()[0]


def test_a_collection_too_small_to_measure(desk_at, demo_pages, questioned, tmp_path):
    with Collection.create(tmp_path / "three") as collection:
        for writer in ("Writer 01", "Writer 02", "Writer 03"):
            enrol(collection, plan_enrolment(demo_pages[writer][:1], writer=writer).entries)
        desk = desk_at(collection).add(questioned["line"][0])
        desk.search()
        pages = desk.draft()
    assert "no error rate has been measured" in pages[0] and "came first" not in " ".join(pages)


def test_error_rates_are_given_only_for_the_items_that_they_apply_to(
    desk_at, population, questioned
):
    desk = desk_at(population).add(questioned["letter"][0])
    assert desk.search().represented
    desk.add(questioned["letter"][0])
    few_words = Adjustments((Region.from_box((0, 0, 190, 700)),))
    desk.edit(source=replace(desk.case.items[1].source, adjustments=few_words))
    result = desk.search()
    text = " ".join(desk.draft())
    assert "For Q1 only: In 60 tests" in text and f"Q2: {result.representation}" in text
    assert "These rates apply to Q1, and to no other item" in text and "ROC" in text


def test_every_search_is_listed_and_an_unsearched_item_says_so(desk, questioned):
    desk.search()
    region = Region.from_box((0, 0, 200, 500), include=False)
    desk.edit(source=replace(desk.case.items[0].source, adjustments=Adjustments((region,))))
    desk.search()
    desk.case = describing.choose_annex(desk.case, "record", True)
    pages = desk.add(questioned["line"][0]).draft()
    text = " ".join(pages)
    assert "no result for Q2" in pages[0] and "1 earlier result" in pages[0]
    assert (text.count("Search; "), text.count("Reported.")) == (2, 1)
    assert "1 region excluded" in text


def test_a_comparison_with_the_examiners_own_work(desk):
    first = desk.search().candidates[0]
    desk.case = casework.enrolled_suspect(desk.collection, desk.case, first.writer_id)
    suspect = desk.case.suspects[0]
    run = casework.run_comparison(desk.collection, desk.file, desk.case.items[0], suspect)
    desk.case = describing.set_opinion(
        desk.case.with_run(run), "Q1", "K1", conclusion="Probably did not", reasons="#notes <here>"
    )
    box = (100, 100, 220, 300)
    desk.edit(
        pairs=(PinnedPair(first.writer, suspect.samples[0], box, box, "An open *bowl*", True),),
    )
    desk.case = reviewing.record_review(desk.case, "Examiner B", False, "Too short.")
    pages = desk.draft()
    text = " ".join(pages)
    assert "Writer 07 (K1) probably did not write Q1" in pages[0]
    for words in (
        "two propositions",
        "found by searching with Q1",
        "An open *bowl*",
        "#notes <here>",
    ):
        assert words in text
    assert "does not agree" in text
    assert f"Q1 beside Writer 07 (K1) The software’s finding: {run.result.strength} (LR" in text
    assert text.count("The software lifts the handwriting") == 1
    assert all(sample.sha256 in text for sample in suspect.samples)


def test_every_missing_ratio_has_its_reason_once_and_no_advice_on_the_window(desk, questioned):
    why, warning = KNOWN_DISAGREE(), DOUBTFUL_MARKS(letters=9)
    writer_id = desk.add(questioned["stranger"][0]).search().candidates[0].writer_id
    case = casework.enrolled_suspect(desk.collection, desk.case, writer_id)
    run = casework.run_comparison(desk.collection, desk.file, case.items[0], case.suspects[0])
    warnings = why, warning
    result = replace(run.result, log10_lr=None, strength=None, withheld=why, warnings=warnings)
    series = studies.group_items(CaseReader(desk.file, desk.collection), case, Job())
    series = replace(series, pairs=(PairRatio("Q1", "Q2", None, withheld=SAME_WORDS()),))
    desk.case = case.with_run(replace(run, result=result)).with_studies(series)
    body, annexes = " ".join(desk.draft()).split("Annexes: ")
    assert body.count(why) == 1 and warning.statement in body and "Prepare" not in body
    assert f"Q1 with Q2: {SAME_WORDS()}" in annexes and f"either way. {why}" in annexes


def test_a_comparison_keeps_the_verbal_scale_that_it_was_made_with(desk):
    Laboratory(verbal_scale="3 decided").save()
    writer_id = desk.search().candidates[0].writer_id
    case = casework.enrolled_suspect(desk.collection, desk.case, writer_id)
    desk.case = case.with_run(
        casework.run_comparison(desk.collection, desk.file, case.items[0], case.suspects[0])
    )
    desk.file.save(desk.case)
    Laboratory().save()
    text = " ".join(desk.draft())
    assert "Decided support for the same writer" in text and "from 3, decided." in text
    assert api.verify_case(desk.file.path).ok


def test_a_line_up_is_not_given_away(desk):
    desk.case = replace(desk.case, line_up=True)
    desk.edit(line_up=LineUp(1))
    desk.search()
    with pytest.raises(WriterIdError, match="line-up"):
        desk.draft()
    desk.edit(line_up=LineUp(1, LineUpView(None)))
    assert "picked nobody" in " ".join(desk.draft())


def test_issuing_and_amending(desk, tmp_path):
    desk.search()
    with pytest.raises(WriterIdError, match="authorises"):
        desk.issue(" ")
    assert "DRAFT" not in " ".join(desk.issue())
    first, record = desk.out.read_bytes(), Record.load(record_path(desk.out))
    with pytest.raises(WriterIdError, match="reason"):
        desk.issue()
    with pytest.raises(StoreError, match="issued report"):
        desk.issue(reason="Over the first.")
    desk.out = tmp_path / "amended.pdf"
    desk.case = describing.choose_annex(desk.case, "record", True)
    pages = desk.issue(reason="The customer was misnamed.")
    assert f"replaces report {record.report_id}" in pages[0]
    assert "The customer was misnamed." in pages[0]
    assert all(f"{record.report_id}-A1" in page for page in pages)
    assert sha256(first) in " ".join(pages)
    reports.export_issued(desk.file, 0, tmp_path / "again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == first


def test_a_failed_issue_leaves_no_report_and_uses_no_number(desk, tmp_path):
    desk.search()
    desk.out = tmp_path / "absent" / "report.pdf"
    with pytest.raises(StoreError):
        desk.issue()
    desk.out = tmp_path / "report.pdf"
    with CaseFile.open(desk.file.path) as elsewhere:
        elsewhere.save(replace(elsewhere.case, notes="Changed"))
    with pytest.raises(StoreError, match="another program"):
        desk.issue()
    assert not desk.file.case.reports
    assert not desk.out.exists()


def test_a_cancelled_report_writes_nothing(desk):
    job = Job()
    job.cancel()
    with pytest.raises(CancelledError):
        desk.draft(job=job)
    assert not desk.out.exists()


def test_evidence_is_never_overwritten(desk, questioned):
    original = questioned["letter"][0].read_bytes()
    desk.out.write_bytes(original)
    with pytest.raises(WriterIdError, match="originals"):
        desk.draft()
    assert desk.out.read_bytes() == original
    desk.out = desk.file.path
    with pytest.raises(WriterIdError, match=r"\.pdf"):
        desk.draft()


def test_a_report_outlives_growth_but_not_an_erasure(desk_at, own_collection, questioned):
    desk = desk_at(own_collection).add(questioned["letter"][0])
    last = desk.search().candidates[-1]
    before = desk.draft()
    enrol(own_collection, plan_enrolment([questioned["stranger"][0]], writer="Writer 21").entries)
    assert desk.draft() == before
    erase_writer(own_collection, last.writer_id)
    with pytest.raises(WriterIdError, match="erased"):
        desk.draft()


CORRECTIONS = {
    "rename": lambda collection, first: api.rename_writer(collection, first.writer_id, "Ann"),
    "reassign": lambda collection, first: api.reassign_pages(collection, first.page_ids, "Ann"),
    "withdraw": lambda collection, first: api.withdraw_pages(collection, first.page_ids),
}


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_a_name_that_the_collection_has_corrected_is_not_reported(
    desk_at, own_collection, questioned, correction
):
    desk = desk_at(own_collection).add(questioned["letter"][0])
    first = desk.search().candidates[0]
    api.undo(own_collection, CORRECTIONS[correction](own_collection, first))
    assert not gaps_in(own_collection, desk.case)
    CORRECTIONS[correction](own_collection, first)
    with pytest.raises(WriterIdError, match="Fill the table"):
        desk.draft()
    desk.case = api.fill_table(own_collection, desk.file, desk.case)
    assert first.writer not in " ".join(desk.draft())


def test_an_exemplar_that_the_collection_has_reassigned_is_not_reported(
    desk_at, own_collection, questioned
):
    desk = desk_at(own_collection).add(questioned["letter"][0])
    writer = own_collection.writer_named("Writer 03")
    desk.case = casework.enrolled_suspect(own_collection, desk.case, writer.id)
    api.reassign_pages(own_collection, [own_collection.pages(writer.id)[1].id], "Ann")
    with pytest.raises(WriterIdError, match=r"K1\.2 cannot be reported as by Writer 03.*under Ann"):
        desk.draft()
    desk.case = api.remove_pages(desk.case, ["K1.2"])
    assert "Known writing of Writer 03" in desk.draft()[0]


def test_the_validation_report(demo_collection, tmp_path):
    validation = validate(demo_collection)
    reports.write_validation(validation, tmp_path / "validation.pdf")
    text = text_of(tmp_path / "validation.pdf")
    assert f"The true writer comes first {validation.writer_ranks[0]:.1f}%" in text
    for words in (
        "SYNTHETIC",
        "ROC",
        "Retrieval",
        "Labels to check",
        validation.basis.collection_id,
    ):
        assert words in text


@pytest.mark.parametrize("step", ["freezing", "writing"])
def test_an_interrupted_issue_leaves_no_report_that_the_case_does_not_know(desk, monkeypatch, step):
    def killed(*arguments, **options):
        raise KeyboardInterrupt

    desk.search()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(
            *{"freezing": (CaseFile, "issue"), "writing": (reports, "write_output")}[step], killed
        )
        desk.issue()
    assert [path.name for path in desk.out.parent.iterdir()] == ["a.widcase"]
    with CaseFile.open(desk.file.path) as again:
        assert len(again.case.reports) == (step == "writing")


def test_an_agreement_is_not_printed_under_a_changed_conclusion(desk, demo_pages):
    case = casework.add_suspect(desk.file, desk.case, "Ann", demo_pages["Writer 07"][:1])
    case = describing.set_opinion(case, "Q1", "K1", conclusion="Strong probability")
    desk.case = reviewing.record_review(case, "Examiner B", True)
    text = " ".join(desk.draft())
    assert "agrees" in text and "K1.1" in text and "Not examined" not in text
    desk.case = describing.set_opinion(desk.case, "Q1", "K1", conclusion="Elimination")
    text = " ".join(desk.draft())
    assert "agrees" not in text and "Examiner B" not in text and "lapsed" in text


def test_bench_notes_are_printed_only_on_request(desk):
    desk.case = describing.set_detail(desk.case, "notes", "The nephew confessed.")
    desk.case = describing.choose_annex(desk.case, "record", True)
    assert "nephew" not in " ".join(desk.draft()) + record_path(desk.out).read_text(
        encoding="utf-8"
    )
    desk.case = describing.disclose(desk.case, "bench_notes", True)
    assert "The nephew confessed." in desk.draft()[-1]


def test_a_case_is_reported_where_its_collection_is_absent(desk):
    first = desk.search().candidates[0]
    desk.collection = None
    text = " ".join(desk.draft())
    assert f"Q1 beside {first.writer}" in text and "not at hand" in text


def test_the_reader_is_told_nothing_that_is_meant_for_the_examiner(
    desk_at, population, questioned, monkeypatch
):
    desk = desk_at(population).add(questioned["letter"][0])
    desk.search()
    text = " ".join(desk.draft())
    assert "Tippett" in text and "Hard top-N" not in text

    def too_small(*_, **__):
        raise NotedError(TOO_FEW_FOR_RATES())

    monkeypatch.setattr(material, "validate", too_small)
    text = " ".join(desk.draft())
    assert "Error rates need at least two" in text and TOO_FEW_FOR_RATES.advice not in text
