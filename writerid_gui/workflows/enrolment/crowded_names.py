"""A name whose pages are in many hands. Searched as one writer, it would match anybody."""

from collections.abc import Sequence

import numpy as np

from writerid_gui.engine.consistency import ratios_among
from writerid_gui.engine.profiles import spread
from writerid_gui.engine.reference import Reference
from writerid_gui.evidence.hand_count import MANY_HANDS, count_if_many
from writerid_gui.jobs import Job
from writerid_gui.matching.gallery import Grouping
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody.editing import withdraw_pages

MOST_COMPARED = 12


def withdraw_crowded(
    collection: Collection, reference: Reference, page_ids: Sequence[int], job: Job
) -> dict[int, str]:
    """The cause for each of these pages that was withdrawn, because its name covers many hands.

    A page that an examiner has restored is left as it is.
    """
    asked = np.isin(reference.page_ids, list(set(page_ids) - collection.ever_withdrawn()))
    grouping = Grouping(reference.writer_ids)
    writers = np.unique(grouping.writer_of[asked])
    causes = {}
    for done, writer in enumerate(writers := writers[grouping.counts[writers] >= MANY_HANDS]):
        job.step("Checking that each name is one person's", done, len(writers))
        pages = grouping.pages_of(writer[None])[0]
        if hands := count_if_many(ratios_among(reference, spread(pages, MOST_COMPARED))):
            for page_id in reference.page_ids[pages[asked[pages]]].tolist():
                causes[page_id] = (
                    f"The pages under “{collection.page(page_id).writer}” seem to be in at least "
                    f"{hands} different hands, so this one (id {page_id}) was withdrawn. Enrol "
                    "each under its own writer, or restore them if they are one person's."
                )
    if causes:
        withdraw_pages(collection, causes)
    return causes
