"""One page of a file becomes what a collection stores of it."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.engine.hands import several_hands
from writerid_gui.engine.methods import Features, extract
from writerid_gui.engine.samples import prepare, thumbnail
from writerid_gui.errors import WriterIdError
from writerid_gui.scans import Page, Scan
from writerid_gui.store.files import sha256
from writerid_gui.store.known import NewPage
from writerid_gui.workflows.enrolment.entries import Entry, Skipped


@dataclass(frozen=True)
class PageTask:
    entry: Entry
    scan: Scan
    number: int
    of_several: bool

    def skipped(self, reason: str) -> Skipped:
        return Skipped(self.entry.path, reason, self.number if self.of_several else None)


@dataclass(frozen=True)
class Analysed:
    task: PageTask
    page: NewPage
    features: Features
    has_several_hands: bool


def analyse(task: PageTask) -> Analysed | Skipped:
    """The page with its features, ready to store, or else why it is skipped."""
    entry, scan = task.entry, task.scan
    try:
        page = scan.page(task.number)
        sample = prepare(page, entry.adjustments, entry.details.traits)
        features = extract(sample)
    except WriterIdError as error:
        return task.skipped(str(error))
    new = NewPage(
        writer=entry.writer,
        original=scan.data,
        sha256=scan.sha256,
        number=task.number,
        file_name=entry.path.name,
        fingerprint=_fingerprint(page),
        thumbnail=thumbnail(sample),
        adjustments=entry.adjustments,
        details=entry.details,
    )
    return Analysed(task, new, features, bool(several_hands(sample)))


def _fingerprint(page: Page) -> str:
    """Alike for any lossless copy, grey or colour. Every fourth row is enough to tell."""
    rows = page.pixels[::4] if page.pixels.ndim == 2 else page.pixels[::4, :, 1]
    return sha256(np.ascontiguousarray(rows).data)
