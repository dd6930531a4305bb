"""The writing that is set beside a questioned page: suspects', candidates' and other items."""

import random
from dataclasses import dataclass, replace

from writerid_gui.casework.case import Case
from writerid_gui.casework.history import SearchRun
from writerid_gui.casework.pages import CasePage, Item
from writerid_gui.casework.table import Cell, row_of
from writerid_gui.evidence.findings import Candidate, Comparison
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.cases.obstacles import overtaken

PageKey = int | CasePage
"""An enrolled page's id, or a page of the case."""


@dataclass(frozen=True)
class Subject:
    key: str
    name: str
    pages: tuple[PageKey, ...]
    candidate: Candidate | None = None
    cell: Cell | None = None
    """A suspect's place in the case's table."""
    lapse: str = ""
    """In two words, why a candidate's finding no longer holds."""

    @property
    def is_item(self) -> bool:
        return self.candidate is None and self.cell is None

    @property
    def comparison(self) -> Comparison | None:
        return self.cell.run.result if self.cell and self.cell.run else None

    def place_of(self, page: CasePage) -> int | None:
        """Among their pages, however it is adjusted."""
        for place, key in enumerate(self.pages):
            if key == page.page_id if isinstance(key, int) else key.is_page(page):
                return place
        return None

    def page_id(self, place: int) -> str:
        """K1.2 for a suspect's exemplar, or an item's id; empty for a candidate's page."""
        if self.is_item:
            return self.key
        exemplars = self.cell.suspect.exemplars if self.cell else ()
        return exemplars[place].id if place < len(exemplars) else ""


def candidates(case: Case, run: SearchRun, collection: Collection | None) -> tuple[Subject, ...]:
    """In a line-up they are shuffled and lettered, until the examiner has recorded a view."""
    named, listed = case.named_writers(run), []
    out_of_date, revision = overtaken(collection, run.result), run.result.basis.revision
    for place, one in enumerate(run.result.candidates):
        carried = run.first_pages[place : place + 1] if one.writer_id in named else ()
        pages = one.page_ids if collection else carried
        name, lapse = one.writer, "Out of date" if out_of_date else ""
        if out_of_date and collection and collection.corrected_since(revision, [one.writer_id]):
            # The recorded name may no longer be that of the writing shown beside it.
            name, lapse = f"Candidate {one.rank}", "Corrected since"
        listed.append(Subject(str(one.writer_id), name, pages, one, lapse=lapse))
    item = case.item(run.item_id)
    if not (item.line_up and item.in_line_up):
        return tuple(listed)
    seed = item.line_up.seed
    listed.sort(key=lambda one: random.Random(f"{seed} {one.key}").random())
    return tuple(replace(one, name=f"Hand {chr(ord('A') + n)}") for n, one in enumerate(listed))


def suspects(case: Case, item: Item) -> tuple[Subject, ...]:
    cells = row_of(case, item).cells
    return tuple(Subject(c.suspect.id, c.suspect.label, c.suspect.samples, None, c) for c in cells)


def other_items(case: Case, item: Item) -> tuple[Subject, ...]:
    others = (one for one in case.items if one.id != item.id)
    return tuple(Subject(one.id, one.id, (one.source,)) for one in others)


def nearby(
    listed: tuple[Subject, ...], subject: Subject, index: int
) -> list[tuple[Subject, PageKey]]:
    """The subject's page at `index`, then the pages that are the fewest key presses away."""
    here, count = listed.index(subject), len(subject.pages)
    # Examiners go down the list more often than up it, or through a writer's pages.
    steps = [
        (min((place - index) % count, (index - place) % count) * 1.5, subject, page)
        for place, page in enumerate(subject.pages)
    ]
    steps += [
        (abs(place - here - 0.1), other, other.pages[0])
        for place, other in enumerate(listed)
        if place != here and other.pages
    ]
    return [(who, page) for _, who, page in sorted(steps, key=lambda step: step[0])]
