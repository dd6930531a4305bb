import random
import re
import zipfile
from datetime import datetime

import openpyxl
import pytest
from PIL import Image

from tests.workflows.enrolment.plans import make, writers
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.findings import Traits
from writerid_gui.store.known import PageDetails
from writerid_gui.workflows.enrolment.number_formats import formatted
from writerid_gui.workflows.enrolment.planning import plan_enrolment


def labelled(folder, text, encoding="utf-8", paths=()):
    make(folder, "pages/a.png", "pages/b, c.png")
    (folder / "labels.csv").write_bytes(text.encode(encoding))
    return plan_enrolment(paths, folder / "labels.csv")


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
        ("pages/a.png,1.23457E+11", "last digits"),
        ("pages/a.png,A,#NV", "the error #NV"),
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
        ("file,writer\n", "utf-16-le", "UTF-16 with no mark"),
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


WESTERN = [
    *("José García", "Søren", "Núñez", "O’Brien", "Müller", "Zoë", "Åsa", "François"),
    *("Björk", "João", "Àngel", "Strauß", "Éloïse", "Íñigo", "Þóra", "Sæther"),
    *("Cœur", "Šimon", "Niccolò", "Jyväs", "RENÉ", "MUÑOZ", "Mª Luz", "Ólafur"),
    *("Noël",),
]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_short_lists_of_western_names(tmp_path, encoding):
    chance = random.Random(0)
    lists = [[name] for name in WESTERN] + [chance.sample(WESTERN, 3) for _ in range(50)]
    for names in lists:
        rows = "".join(f"pages/a.png;{name}\r\n" for name in names)
        plan = labelled(tmp_path, f"file;writer\r\n{rows}", encoding)
        assert [entry.writer for entry in plan.entries] == names
        assert (f"giving {names[0]}" in "".join(plan.notes)) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иванов", "windows-1251"), ("Dvořák", "cp1250"), ("表", "shift_jis"), ("Zoë", "utf-16-le")],
)
def test_another_encoding_can_be_named(tmp_path, name, encoding):
    make(tmp_path, "a.png")
    (labels := tmp_path / "labels.csv").write_text(f"file,writer\na.png,{name}\n", encoding)
    plan = plan_enrolment(labels=labels, encoding=encoding)
    assert (writers(plan), plan.notes) == ({"a.png": name}, ())
    for wrong, cause in (("Russian", "not an encoding"), ("utf-8", "not utf-8 text")):
        with pytest.raises(WriterIdError, match=cause):
            plan_enrolment(labels=labels, encoding=wrong)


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
    assert plan.skipped[0].reason == "Line 6 of labels.xlsx: The writer is the error #N/A."
    book.copy_worksheet(sheet)
    book.save(labels)
    with pytest.raises(WriterIdError, match="several sheets"):
        plan_enrolment(labels=labels)
    labels.write_bytes(labels.read_bytes()[:999])
    with pytest.raises(WriterIdError, match="damaged"):
        plan_enrolment(labels=labels)


@pytest.mark.parametrize(
    "name",
    [
        *("#N/A", "#REF!", "#NV", "#N/D", "#Н/Д", "#¡VALOR!", "#DIV/0!"),
        *("#NENÍ_K_DISPOZICI", "Err:502", "####", "nan", "None", "NA", "<NA>", "NULL"),
        *("n/a", "Anon", "anon.", "Unknown", "Unknown writer", "(writer unknown)"),
        *("Unbekannt", "FALSE", "?", "-", "(blank)", "0"),
    ],
)
def test_a_placeholder_is_no_writer(tmp_path, name):
    plan = labelled(tmp_path, f"file,writer\npages/a.png,{name}\npages/a.png,17\n")
    assert writers(plan) == {"a.png": "17"}
    assert "names nobody" in plan.skipped[0].reason


def test_names_that_only_look_like_placeholders(tmp_path):
    names = ["Nan", "Na", "Null", "Blank", "#7", "#A12", "#A", "Unknown 2", "Anon B", "0", "1", "★"]
    plan = labelled(tmp_path, "file,writer\n" + "".join(f"pages/a.png,{n}\n" for n in names))
    assert [entry.writer for entry in plan.entries] == names


def test_what_cannot_be_seen_makes_no_second_writer(tmp_path):
    names = ["Ann Lee", "Ann Lee_x000D_", "Ann\xa0Lee", "\u202aAnn  Lee\u200b", "Ann_x000d_\nLee"]
    plan = labelled(tmp_path, "file,writer\n" + "".join(f'pages/a.png,"{n}"\n' for n in names))
    assert [entry.writer for entry in plan.entries] == ["Ann Lee"] * 5
    plan = planned(workbook(tmp_path, *(["a.png", name] for name in names)), tmp_path)
    assert [entry.writer for entry in plan.entries] == ["Ann Lee"] * 5


def scans(folder, **pages):
    for name, count in pages.items():
        more = [Image.new("L", (9, 9))] * (count - 1)
        Image.new("L", (9, 9)).save(folder / f"{name}.tif", save_all=True, append_images=more)


def test_a_column_kept_for_another_purpose_costs_no_row(tmp_path):
    scans(tmp_path, one=1, two=2, shared=2)
    plan = labelled(
        tmp_path,
        "File #,file,writer,Doc ID,Doc name,Page No,Writing style\n"
        "1,one.tif,A,D1,Diary,14,mixed\n2,two.tif,A,D1,Diary,2,Print\n"
        "3,shared.tif,B,D2,Form,1,\n4,shared.tif,C,D3,Form,2,\n",
    )
    found = [(e.page, e.details.document, e.details.traits.style) for e in plan.entries]
    assert found == [(None, "D1", ""), (None, "D1", "print"), (1, "D2", ""), (2, "D3", "")]
    unread, pages, style = plan.notes
    assert "“File #”, “Doc name”" in unread and "“Page No”" in pages and "'mixed'" in style


def test_page_numbers_that_fit_the_files_are_read(tmp_path):
    scans(tmp_path, one=1, two=2)
    plan = labelled(tmp_path, "file,writer,Page No\none.tif,A,1\ntwo.tif,B,2\ntwo.tif,C,#N/A\n")
    assert ([entry.page for entry in plan.entries], len(plan.skipped)) == ([1, 2], 1)


def workbook(folder, *rows):
    make(folder, "a.png")
    book = openpyxl.Workbook()
    for row in (["file", "writer", "page", "document", "date"], *rows):
        book.active.append(row)
    return book.active


def planned(sheet, folder, results=None):
    """`results` gives formulas the values that a spreadsheet program would have stored."""
    sheet.parent.save(folder / "typed.xlsx")
    with (
        zipfile.ZipFile(folder / "typed.xlsx") as typed,
        zipfile.ZipFile(folder / "labels.xlsx", "w") as saved,
    ):
        for part in typed.namelist():
            text = typed.read(part).decode()
            for formula, (kind, value) in (results or {}).items():
                computed = f' t="{kind}"><f>{formula}</f><v>{value}</v>'
                text = re.sub(f"><f>{formula}</f><v ?(/|></v)>", computed, text)
            saved.writestr(part, text)
    return plan_enrolment(labels=folder / "labels.xlsx")


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (7, '"A-"000', "A-007"),
        (7, r"\B\-000", "B-007"),
        (7, '[Red]"a;b"0_);(0)', "a;b7"),
        (7, '"W"General', "W7"),
        (7, '0"/24"', "7/24"),
        (7.0, "General", "7"),
        (7, "@", "7"),
        (1.1, "0.0", "1.1"),
        (1.1, "0.00", "1.10"),
        (1.12, "0.0", "1.12"),
        (1.5, "0", "1.5"),
        (0.1 + 0.2, "General", "0.3"),
        (0, "000", "000"),
        (-7, "000", "-007"),
        (-7, '"A"0;"B"0', "B7"),
        (1234567, "00-00", "12345-67"),
        (1234, "#,##0", "1,234"),
        (123456789012, "0.00E+00", "123456789012"),
        ("7", '"A-"@', "A-7"),
        ("Ann", '"A-"000', "Ann"),
        (7, '[<9]"A"0;"B"0', None),
    ],
)
def test_number_formats(value, code, shown):
    assert formatted(value, code) == shown


def test_writers_told_apart_by_their_format_alone(tmp_path):
    sheet = workbook(tmp_path, *(["a.png", number] for number in (7, 7, 1.1, 1.1)))
    for line, code in enumerate(('"A-"000', '"B-"000', "0.0", "0.00"), 2):
        sheet.cell(line, 2).number_format = code
    names = [entry.writer for entry in planned(sheet, tmp_path).entries]
    assert names == ["A-007", "B-007", "1.1", "1.10"]


def test_a_merged_cell_holds_for_all_its_rows(tmp_path):
    sheet = workbook(tmp_path, ["a.png", "A", 1, "Diary"], ["a.png", None, 2], ["a.png", "B", 3])
    sheet.merge_cells("B2:B3")
    sheet.merge_cells("D2:E9")
    plan = planned(sheet, tmp_path)
    found = [(one.writer, one.details.document, one.details.date) for one in plan.entries]
    assert (found, plan.skipped) == ([(name, "Diary", "") for name in "AAB"], ())


def test_a_formula_with_no_answer_never_means_every_page(tmp_path):
    rows = [("A", "#N/A"), ("B", "=Z1"), ("=Z2", 1), ("1", "=Z3"), ("D", "=Z4", None, "#REF!")]
    sheet = workbook(tmp_path, *(["a.png", *row] for row in rows))
    plan = planned(sheet, tmp_path, {"Z2": ("n", 0), "Z3": ("str", ""), "Z4": ("n", 2)})
    assert [(one.writer, one.page) for one in plan.entries] == [("1", None), ("D", 2)]
    for one, cause in zip(plan.skipped, ("#N/A", "never computed", "formula's 0"), strict=True):
        assert cause in one.reason
    assert "date was left blank for line 6" in plan.notes[0]


def test_what_is_hidden_is_not_enrolled(tmp_path):
    sheet = workbook(tmp_path, ["a.png", "A"], ["a.png", "B"])
    sheet.parent.copy_worksheet(sheet).sheet_state = "hidden"
    sheet.row_dimensions[2].hidden = True
    sheet["XFD1048576"].number_format = "0"
    plan = planned(sheet, tmp_path)
    assert writers(plan) == {"a.png": "B"}
    assert "Line 2 of labels.xlsx: The row is hidden" in plan.skipped[0].reason
