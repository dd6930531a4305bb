import pytest
from PIL import Image

from tests.workflows.enrolment.plans import make, writers
from writerid_gui.workflows.enrolment.planning import first_of_each_writer, plan_enrolment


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


def test_a_folder_of_unknown_writers_is_not_one_writer(tmp_path):
    make(tmp_path, "Smith/1.png", "Unknown/2.png", "Unknown/3.png")
    plan = plan_enrolment([tmp_path])
    assert (writers(plan), len(plan.unnamed)) == ({"1.png": "Smith"}, 2)
