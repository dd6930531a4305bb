from datetime import datetime

import openpyxl
import pytest
from PIL import Image

from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.store.known import PageDetails
from writerid_gui.workflows.enrolment.planning import first_of_each_writer, plan_enrolment


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"x")


def writers(plan):
    return {entry.path.name: entry.writer for entry in plan.entries}


def labelled(folder, text, encoding="utf-8", paths=()):
    make(folder, "pages/a.png", "pages/b, c.png")
    (folder / "labels.csv").write_bytes(text.encode(encoding))
    return plan_enrolment(paths, folder / "labels.csv")


@pytest.mark.parametrize(
    ("name", "writer"),
    [
        ("0001-1-cropped.tif", "0001"),
        ("007_2.png", "007"),
        ("007.png", "007"),
        ("w0001_s01_pLND_r01.png", "w0001"),
        ("Writer 07_1.png", "Writer 07"),
        ("writer_07.png", "writer_07"),
        ("writer_07_1.png", "writer_07"),
        ("first-second_p2.png", "first-second"),
        ("first_second.png", "first_second"),
        ("first (2).png", "first"),
        ("IMG_0042.jpg", "Smith"),
    ],
)
def test_a_writer_from_a_file_name(tmp_path, name, writer):
    make(tmp_path / "Smith", name)
    assert writers(plan_enrolment([tmp_path / "Smith"])) == {name: writer}


def test_writers_from_sub_folders_without_the_clutter(tmp_path):
    make(tmp_path, "007/diary/1_1.png", "Β/2_1.png", "Β/Thumbs.db", "Β/._2_1.png", ".DS_Store")
    make(tmp_path, "__MACOSX/x.png", "notes.txt", "old/collection.sqlite", "old/originals/ab/ab")
    Image.new("L", (1, 1)).save(tmp_path / "Β" / "a scan.txt", "PNG")
    plan = plan_enrolment([tmp_path])
    assert (writers(plan), plan.skipped) == (
        {"1_1.png": "007", "2_1.png": "Β", "a scan.txt": "Β"},
        (),
    )
    assert writers(plan_enrolment([tmp_path / "007"], guess="names")) == {"1_1.png": "1"}


def test_folders_of_like_named_files_are_not_made_one_writer(tmp_path):
    make(tmp_path, "A/letter_1.png", "B/letter_1.png")
    plan = plan_enrolment([tmp_path / "A", tmp_path / "B", tmp_path / "C"])
    assert [entry.writer for entry in plan.entries] == ["A", "B"]
    assert [one.path.name for one in plan.skipped] == ["C"]


def test_each_writers_first_pages(tmp_path):
    make(tmp_path, "1-10.tif", "1-2.tif", "1-1.tif", "2-7.tif")
    kept = first_of_each_writer(plan_enrolment([tmp_path]).entries, 2)
    assert [entry.path.name for entry in kept] == ["1-1.tif", "1-2.tif", "2-7.tif"]


@pytest.mark.parametrize(
    "text",
    [
        'file,writer\npages/a.png,007\n"pages/b, c.png",Søren\n',
        "\ufeffFile;Writer;\r\npages\\a.png;007;\r\n;;\r\npages\\b, c.png; Søren ;\r\n",
        "sep=;\nKnown pages, 2020\n\nwriter;file\n007;pages/a.png\nSøren;pages/b, c.png",
        "note\tfile\twriter\rx\tpages/a.png\t007\r\tpages/b, c.png\tSøren\r",
    ],
)
def test_labels_as_spreadsheets_save_them(tmp_path, text):
    plan = labelled(tmp_path, text)
    assert (writers(plan), plan.skipped) == ({"a.png": "007", "b, c.png": "Søren"}, ())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_labels_saved_as_unicode_text(tmp_path, encoding):
    plan = labelled(tmp_path, "\ufefffile\twriter\r\npages/a.png\tSøren\r\n", encoding)
    assert (writers(plan), plan.skipped) == ({"a.png": "Søren"}, ())


def test_an_accent_is_found_in_either_spelling(tmp_path):
    make(tmp_path, "e\u0301.png")
    (entry,) = labelled(tmp_path, "file,writer\n\xe9.png,e\u0301").entries
    assert entry.path.is_file() and entry.writer == "\xe9"


def test_optional_columns(tmp_path):
    header = "file,writer,page,document,date,script,style,acquisition\n"
    (entry,) = labelled(
        tmp_path, header + "pages/a.png,A,2.0,diary,1/2/03,greek,Print,requested"
    ).entries
    assert entry.page == 2
    assert entry.details == PageDetails("diary", "1/2/03", Traits("Greek", "print"), "requested")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("pages/absent.png,A", "does not exist"),
        ("pages/a.png,", "No writer"),
        (",A", "No file"),
        ("pages/a.png,#N/A", "names nobody"),
        ("pages/a.png,#REF!", "names nobody"),
        ("pages/a.png,Unknown", "names nobody"),
        ("pages/a.png,A,first", "number from 1"),
        ("pages/a.png,A,1,more", "more cells"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_go_on(tmp_path, row, cause):
    plan = labelled(tmp_path, f"file,writer,page\n{row}\npages/a.png,B\n")
    assert writers(plan) == {"a.png": "B"}
    assert plan.skipped[0].reason.startswith("Line 2 of labels.csv")
    assert cause in plan.skipped[0].reason


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("pages/a.png,A", "utf-8", "header row"),
        ("file,writer,writer\n", "utf-8", "two columns"),
        ('file,writer\npages/a.png,"A\npages/b.png,B\n', "utf-8", "not a CSV"),
        ("file,Writer ID,Writer name\n", "utf-8", "Writer ID and Writer name"),
    ],
)
def test_labels_that_cannot_be_read(tmp_path, text, encoding, cause):
    with pytest.raises(WriterIdError, match=cause):
        labelled(tmp_path, text, encoding)


def test_a_given_file_that_the_labels_omit_is_named(tmp_path):
    plan = labelled(tmp_path, "file,writer\npages/a.png,A", paths=[tmp_path / "pages"])
    assert [one.path.name for one in plan.skipped] == ["b, c.png"]


@pytest.mark.parametrize(
    "header",
    ["Filename,Author", "File name,Writer ID", "image_path,writer_name", "Scan,Subject No."],
)
def test_headings_as_people_type_them(tmp_path, header):
    plan = labelled(tmp_path, f"{header}\npages/a.png,007\n")
    assert (writers(plan), plan.notes) == ({"a.png": "007"}, ())


def test_columns_that_are_not_read_are_named(tmp_path):
    plan = labelled(tmp_path, "file,writer,Author,Scirpt,,\npages/a.png,A,B,Greek,x,\n")
    assert writers(plan) == {"a.png": "A"}
    assert "“Author”, “Scirpt”, column 5, which has no heading." in plan.notes[0]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Søren", "José Núñez", "O’Brien", "Müller", "Zoë", "Åsa")),
        ("Иванов", "cp1251"),
        ("Παπαδόπουλος", "cp1253"),
    ],
)
def test_excels_plain_csv(tmp_path, name, encoding):
    plan = labelled(tmp_path, f"file;writer\r\npages/a.png;{name}\r\n", encoding)
    assert writers(plan) == {"a.png": name}
    assert f"giving {name}" in plan.notes[0]


def test_one_accent_at_the_end_of_a_long_file(tmp_path):
    plan = labelled(tmp_path, "file,writer\n" + (" " * 999 + "\n") * 300 + "pages/a.png,é")
    assert (writers(plan), plan.notes) == ({"a.png": "é"}, ())


def test_punctuation_makes_no_second_writer_or_script(tmp_path):
    make(tmp_path, "pages/a.png", "pages/b.png")
    plan = labelled(
        tmp_path, "file,writer,script\npages/a.png,O’Neil,latin.\npages/b.png,O'Neil,Ｌatin"
    )
    assert [(e.writer, e.details.traits.script) for e in plan.entries] == [("O’Neil", "Latin")] * 2


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    make(tmp_path, "a.png", "b.png", "c.png")
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Pages")
    for row in (["Known pages"], [], ["File name", "Writer", "Page", "Date"]):
        sheet.append(row)
    for row in (["a.png", 7, 2.0, datetime(2020, 1, 2)], ["b.png", "Søren"], ["c.png", "#N/A"]):
        sheet.append(row)
    sheet["B4"].number_format = "000"
    book.save(labels := tmp_path / "labels.xlsx")
    plan = plan_enrolment(labels=labels)
    found = [(one.writer, one.page, one.details.date) for one in plan.entries]
    assert found == [("007", 2, "2020-01-02"), ("Søren", None, "")]
    assert plan.skipped[0].reason == "Line 6 of labels.xlsx: No writer is named."
    book.copy_worksheet(sheet)
    book.save(labels)
    with pytest.raises(WriterIdError, match="several sheets"):
        plan_enrolment(labels=labels)
    labels.write_bytes(labels.read_bytes()[:999])
    with pytest.raises(WriterIdError, match="damaged"):
        plan_enrolment(labels=labels)
