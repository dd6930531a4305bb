import shutil

import pytest
from PIL import Image

from writerid_gui.errors import CancelledError
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody.integrity import verify_collection
from writerid_gui.workflows.enrolment.enrol import enrol
from writerid_gui.workflows.enrolment.entries import Entry


@pytest.fixture
def collection(tmp_path):
    with Collection.create(tmp_path / "collection") as made:
        yield made


def test_every_page_is_enrolled_or_named_with_its_reason(collection, demo_pages, tmp_path):
    first, second, third = demo_pages["Writer 01"]
    with Image.open(first) as one, Image.open(second) as two:
        blank = Image.new("L", one.size, 255)
        one.save(tmp_path / "a.tif", save_all=True, append_images=[blank, two], dpi=(300, 300))
        one.convert("RGB").save(tmp_path / "b.bmp")
    (tmp_path / "c.png").write_bytes(third.read_bytes()[:999])
    files = {"a.tif": "007", "b.bmp": "008", "c.png": "009", second: "007", third: " "}

    outcome = enrol(collection, [Entry(tmp_path / file, writer) for file, writer in files.items()])

    assert [(p.writer, p.number) for p in collection.pages()] == [("007", 1), ("007", 3)]
    assert (outcome.page_ids, outcome.already_enrolled) == ([1, 2], 1)
    skipped = {one.path.name: one for one in outcome.skipped}
    assert skipped["a.tif"].page == 2
    assert "already enrolled under 007" in skipped["b.bmp"].reason
    assert "truncated" in skipped["c.png"].reason
    assert "No writer" in skipped[third.name].reason
    assert collection.original(collection.page(1).sha256) == (tmp_path / "a.tif").read_bytes()
    assert collection.thumbnail(1).startswith(b"\xff\xd8")


def test_a_rescan_under_another_writer_is_reported_each_time(collection, demo_pages, rescan):
    first, second, _ = demo_pages["Writer 01"]
    assert not enrol(collection, [Entry(first, "A"), Entry(second, "B")]).twins
    entries = [Entry(rescan(first), "C"), Entry(rescan(second), "B")]
    for _ in range(2):
        (twins,) = enrol(collection, entries).twins
        assert (twins.page.writer, twins.other.writer, twins.other.label) == ("C", "A", first.name)


def test_a_cancelled_enrolment_keeps_its_pages_and_resumes(collection, demo_pages):
    entries = [Entry(path, name) for name, paths in demo_pages.items() for path in paths][:9]
    job = Job(lambda doing, done, total: (doing, done) == ("Enrolling", 3) and job.cancel())
    with pytest.raises(CancelledError):
        enrol(collection, entries, job=job)
    kept = collection.count_pages()
    assert 3 <= kept < 9

    outcome = enrol(collection, entries)

    assert (len(outcome.page_ids), outcome.already_enrolled, outcome.skipped) == (
        9 - kept,
        kept,
        [],
    )
    assert [page.file_name for page in collection.pages()] == [e.path.name for e in entries]
    assert verify_collection(collection.path).ok


def test_enrolling_again_mends_a_lost_original(collection, demo_pages):
    entries = [Entry(demo_pages["Writer 01"][0], "Writer 01")]
    enrol(collection, entries)
    shutil.rmtree(collection.path / "originals")
    assert enrol(collection, entries).already_enrolled == 1
    assert verify_collection(collection.path).ok
