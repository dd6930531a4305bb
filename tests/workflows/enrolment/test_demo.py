import shutil

from writerid_gui.engine.samples import prepare
from writerid_gui.scans import read_page
from writerid_gui.workflows.enrolment.demo import open_demo, questioned_pages
from writerid_gui.workflows.search import search


def test_the_demo_is_marked_synthetic_and_reopens_unchanged(demo_folder, tmp_path, demo_collection):
    with open_demo(folder=shutil.copytree(demo_folder, tmp_path / "demo")).collection as reopened:
        assert reopened.synthetic
        assert (reopened.count_writers(), reopened.count_pages()) == (20, 60)
        assert reopened.revision == demo_collection.revision


def test_the_questioned_pages_show_what_they_are_said_to(demo_collection):
    for page in questioned_pages():
        result = search(demo_collection, prepare(read_page(page.path)), journal=False)
        if page.writer:
            assert result.candidates[0].writer == page.writer, page.description
        else:
            assert result.stands_out is False
