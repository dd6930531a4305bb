import numpy as np
from PIL import Image

from writerid_gui import api
from writerid_gui.store import unsolved
from writerid_gui.workflows.unsolved import file_unsolved


def test_an_unsolved_letter_is_matched_by_a_search_and_by_enrolling_its_writer(
    own_collection, demo_pages, questioned
):
    collection, (letter, writer) = own_collection, questioned["letter"]
    api.erase_writer(collection, collection.writer_named(writer).id)
    filing = file_unsolved(collection, [letter, questioned["stranger"][0], "absent.png"], "17")
    assert (len(filing.page_ids), len(filing.skipped)) == (2, 1)

    sample = api.prepare(api.read_page(demo_pages[writer][0]))
    result = api.search(collection, sample)
    assert [match.label for match in result.unsolved] == [f"{letter.name} (case 17)"]
    assert (result.basis.writers, result.basis.pages) == (19, 57)

    outcome = api.enrol(collection, [api.Entry(page, writer) for page in demo_pages[writer]])
    assert [(one.writer, one.match.page_id) for one in outcome.leads] == [(writer, 61)]
    unsolved.close(collection, [61])
    assert api.search(collection, sample).unsolved == ()


def test_a_page_in_two_hands_is_enrolled_and_reported(own_collection, demo_pages, tmp_path):
    parts = [
        np.asarray(Image.open(demo_pages[f"Writer {n}"][0]).convert("L")) for n in ("07", "12")
    ]
    width = min(part.shape[1] for part in parts)
    Image.fromarray(np.vstack([part[:, :width] for part in parts])).save(tmp_path / "both.png")
    outcome = api.enrol(own_collection, [api.Entry(tmp_path / "both.png", "A")])
    assert [page.id for page in outcome.mixed] == outcome.page_ids == [61]
