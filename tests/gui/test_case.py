"""Keeping a case, and reporting on it."""

import shutil
from dataclasses import replace

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from tests.gui.driver import wait_until
from writerid_gui.errors import StoreError
from writerid_gui.notes.reading import COARSE, LITTLE_WRITING
from writerid_gui.notes.warnings import OF_KNOWN
from writerid_gui.store.user import Laboratory
from writerid_gui.workflows.custody.editing import rename_writer

HOSTILE = "<b>R&D</b> <img src=x> #let =1+1 [*]"


def test_a_case_is_autosaved_and_reopens_as_it_was_left(working, launch, questioned):
    working.drop(questioned["stranger"][0])
    working.press("Ctrl+PgUp")
    for keys in ("Down", "Down", "Right", "S", "2", "+", "+"):
        working.press(keys)
    view = working.pair.questioned
    left_at = working.exam.subject.name, working.exam.page_key, view.centre, view.scale
    file = working.model.file
    wait_until(lambda: file.case == working.model.snapshot(), 10)
    working.close()

    again = launch()
    assert again.window.start.cases.list.item(0).text() == "synthetic-letter.png"
    again.click_row(again.window.start.cases.list, 0)
    view = again.pair.questioned
    assert (again.exam.subject.name, again.exam.page_key, view.centre, view.scale) == left_at
    assert (again.exam.item.id, again.exam.mode) == ("Q1", "why")
    assert again.exam.item.chosen_writer_ids == (again.exam.subject.candidate.writer_id,)
    assert len(again.model.case.searches) == 2


def test_saving_moves_the_case_and_it_opens_without_its_collection(working, folder, tmp_path):
    autosaved = working.model.file.path
    working.press("Ctrl+S")
    working.pick(tmp_path / "kept")
    assert not autosaved.exists()
    working.menu("start")
    moved = shutil.move(folder, tmp_path / "elsewhere")

    working.drop(tmp_path / "kept.widcase")
    assert "collection was not found" in working.notice
    assert working.pair.known.sheet, "the page of the writer who stands out is not carried"
    working.press("Down")
    assert working.pair.known.sheet is None
    working.click("Find its collection")
    working.pick(moved)
    assert len(working.exam.subjects) == 10 and working.pair.known.sheet


def test_a_failed_opening_leaves_the_work_as_it_was(working, tmp_path):
    case = working.model.case
    (tmp_path / "bad.widcase").write_bytes(b"not a case" * 100)
    for path in (tmp_path / "bad.widcase", tmp_path / "nowhere"):
        working.open(path)
        assert path.name in working.notice and working.model.case == case


def test_a_case_that_cannot_be_saved_is_not_closed_unasked(working, monkeypatch):
    def full(case):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(working.model.file, "save", full)
    working.press("S")
    assert not working.window.close()
    assert "The disk is full." in working.words(working.dialog())
    working.click("Cancel", working.dialog())
    monkeypatch.delattr(working.model.file, "save")
    file = working.model.file
    working.close()
    assert file.case.items[0].chosen_writer_ids


def test_opinion_review_issue_amend_and_verify(working, tmp_path, pdf_text):
    Image.new("RGB", (200, 80), "navy").save(tmp_path / "logo.png")
    working.menu("laboratory")
    working.click("Choose", working.dialog())
    working.pick(tmp_path / "logo.png")
    working.type(working.field("Verbal scale", dialog := working.dialog()), "weak")
    assert not dialog.go.isEnabled() and "not a step" in working.words(dialog)
    working.answer({"Name": "Document Laboratory", "Paper": "Letter", "Verbal scale": "5 some"})
    assert Laboratory.load().verbal_scale == "5 some"
    assert Laboratory.load().logo and Laboratory.load().paper == "Letter"

    working.click("Make a suspect")
    working.click("Conclude")
    working.choose(working.field("Conclusion"), "Probable")
    working.type(working.field("Reasons"), "Same loops")
    working.press("Tab")
    working.menu("report")
    typed = {"Case number": "27/114", "Examiner": "Examiner A"}
    for name, text in (typed | {"Received": "2026-03-04"}).items():
        working.type(working.field(name), text)
    working.menu("review")
    working.type(working.field("Reviewer"), "Examiner B")
    working.choose(working.field("Verdict"), "Agrees")
    working.click("Record the review")
    case = working.model.case
    assert case.opinion("Q1", "K1").conclusion == "Probable" and case.reviews[0].agrees
    assert case.received.isoformat() == "2026-03-04"
    assert [(c.old, c.new) for c in case.log if c.what == "Case number"] == [("", "27/114")]

    working.menu("report")
    working.click("Issue the report")
    working.answer()
    working.pick(tmp_path / "issued.pdf")
    text = pdf_text(tmp_path / "issued.pdf")
    assert all(words in text for words in (*typed.values(), "Same loops", "Document Laboratory"))
    working.click("Save a copy")
    working.pick(tmp_path / "copy.pdf")
    assert (tmp_path / "copy.pdf").read_bytes() == (tmp_path / "issued.pdf").read_bytes()

    working.menu("undo")
    working.click("Issue an amendment")
    assert not working.dialog().go.isEnabled()
    working.answer({"Reason for the amendment": "A date was wrong"})
    working.pick(tmp_path / "amended.pdf")
    assert [report.amendment for report in working.model.file.case.reports] == [0, 1]
    working.menu("verify_case")
    assert "The case is intact" in working.words(working.dialog())


def test_hostile_looking_names_stay_text(opened, questioned, tmp_path, pdf_text):
    path, writer = questioned["letter"]
    collection = opened.bench.session.collection
    rename_writer(collection, collection.writer_named(writer).id, HOSTILE)
    opened.drop(shutil.copy(path, tmp_path / "R&D &amp; co.png"))
    assert f"{HOSTILE} stands out" in opened.words() and "R&D &amp; co.png" in opened.words()
    tips = opened.viewer.sidebar.list.item(0).toolTip(), opened.pair.panes[1].title.toolTip()
    assert all(HOSTILE in QTextDocumentFragment.fromHtml(tip).toPlainText() for tip in tips)

    opened.press("Ctrl+5")
    opened.type(opened.field("Case number"), HOSTILE)
    opened.press("Ctrl+P")
    opened.pick(tmp_path / "draft.pdf")
    assert HOSTILE in pdf_text(tmp_path / "draft.pdf")
    opened.click("Examine")
    opened.click("Basis and limits")
    for label in opened.window.findChildren(QLabel):
        assert not label.text() or label.textFormat() == Qt.TextFormat.PlainText


def test_a_search_is_out_of_date_once_its_writer_is_corrected(working):
    session, first = working.bench.session, working.exam.subject.candidate
    rename_writer(session.collection, first.writer_id, "Ann")
    session.recount()
    working.settle()
    assert "Out of date" in working.words() and "stands out" not in working.words()
    corrected, other = working.exam.subjects[:2]
    assert first.writer not in working.words()
    assert (corrected.name, corrected.lapse) == ("Candidate 1", "Corrected since")
    assert (other.name, other.lapse) == (other.candidate.writer, "Out of date")
    cells = working.tab("opinions").table.cells
    assert cells.words[0][1].title == "Out of date"
    working.click("Fill the table")
    assert cells.words[0][1].title == "Ann stands out"


def test_a_result_from_another_version_of_the_method_says_so(working):
    (run,) = working.model.case.searches
    older = replace(run.result, basis=replace(run.result.basis, method_version="older"))
    working.model.record(working.model.case.with_run(replace(run, result=older)))
    assert "withdrawn method" in working.words()
    working.click("Search again")
    assert working.exam.result == run.result and "withdrawn" not in working.words()


def test_no_date_is_invented(working):
    working.tab("report")
    assert (working.model.case.received, working.model.case.examined) == (None, None)
    assert "the date received" in working.words()


def test_a_date_that_cannot_be_read_is_not_dropped_in_silence(working):
    working.tab("report")
    working.type(working.field("Received"), "2/1/2026")
    working.press("Return")
    assert working.model.case.received is None
    assert "“2/1/2026” was not recorded" in working.notice


def test_exemplars_from_one_folder_are_offered_its_name_once(working, demo_pages, tmp_path):
    (tmp_path / "Ann Lee").mkdir()
    for writer in ("Writer 01", "Writer 02"):
        working.menu("add_suspect")
        working.pick(shutil.copy(demo_pages[writer][0], tmp_path / "Ann Lee" / f"{writer}.png"))
        working.answer()
    assert [one.label for one in working.model.case.suspects] == ["Ann Lee", "Suspect 2"]


def test_warnings_about_exemplars_share_a_line_and_are_listed_in_full(working):
    working.menu("candidate_to_suspect")
    run = working.exam.subject.cell.run
    little, coarse = LITTLE_WRITING(letters=9), COARSE()
    result = replace(
        run.result, warnings=(little, *(OF_KNOWN(number=n, note=coarse) for n in (1, 2)))
    )
    working.model.record(working.model.case.with_run(replace(run, result=result)))
    strip = working.viewer.finding
    assert "one piece of evidence" in strip.text.text()
    assert strip.warnings.text().splitlines() == [
        f"⚠ {little}",
        "⚠ 2 warnings about K1.1 and K1.2: see Basis and limits.",
    ]
    working.click("Basis and limits")
    assert all(f"K1.{n}: {coarse}" in working.words(working.dialog()) for n in (1, 2))
