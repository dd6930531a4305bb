"""A blind review: the images go out alone, and a colleague's conclusions come back."""

import io
from pathlib import Path

from PIL import Image

from writerid_gui.casework.case import Case
from writerid_gui.casework.reviewing import blind_copy, merge_blind_review
from writerid_gui.errors import WriterIdError
from writerid_gui.jobs import Job
from writerid_gui.scans import Page
from writerid_gui.store.case_file import CaseFile
from writerid_gui.store.collection import Collection
from writerid_gui.store.outputs import check_output
from writerid_gui.workflows.cases.reader import CaseReader


def export_blind_copy(
    collection: Collection | None,
    case_file: CaseFile,
    case: Case,
    out: Path,
    *,
    job: Job | None = None,
) -> None:
    """Writes a case that holds the items and exemplars, and nothing that could sway a reviewer."""
    if not case.items:
        raise WriterIdError("There is nothing to review: add a questioned page first.")
    check_output(out)
    job, reader, pages = job or Job(), CaseReader(case_file, collection), case.labelled_pages()
    with CaseFile.create(None, Case()) as copy:
        images = {}
        for done, (page_id, page) in enumerate(pages.items()):
            job.step("Copying the images", done, len(pages))
            images[page_id] = copy.add_original(_png(reader.page(page)))
        copy.save_as(out, blind_copy(case, images))


def merge_blind_copy(case: Case, path: Path) -> Case:
    """With the conclusions that a reviewer recorded in the copy at `path`."""
    return merge_blind_review(case, read_blind_copy(path))


def read_blind_copy(path: Path) -> Case:
    """The case that the copy holds."""
    with CaseFile.open(path) as copy:
        return copy.case


def _png(page: Page) -> bytes:
    """The pixels alone: the original's other pages and its tags may name people."""
    data = io.BytesIO()
    dpi = page.dpi and (page.dpi, page.dpi)
    Image.fromarray(page.pixels).save(data, "PNG", dpi=dpi, compress_level=3)
    return data.getvalue()
