"""How often enrolment stops a name that covers several real writers, and one that does not.

WRITERID_SHARED=... python -m tests.benchmarks.many_hands
"""

import os
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from writerid_gui.engine.consistency import ratios_among
from writerid_gui.engine.profiles import spread
from writerid_gui.evidence.hand_count import count_if_many
from writerid_gui.jobs import Job
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.enrolment.crowded_names import MOST_COMPARED
from writerid_gui.workflows.enrolment.enrol import enrol
from writerid_gui.workflows.enrolment.entries import Entry
from writerid_gui.workflows.enrolment.planning import plan_enrolment
from writerid_gui.workflows.index import refresh

WRITERS = {"washington": 1, "cvl-six": 27, "latin-greek": 30, "arabic": 15, "wills": 53}
MIXES = ((5, 1), (8, 1), (5, 2), (8, 3))
"""Writers under one name, and the most pages by each."""
DRAWS = 20


def files_by_writer(folder, most):
    if not (folder / "labels.csv").exists():
        return [sorted((folder / "pages").iterdir())]
    files = defaultdict(list)
    for entry in plan_enrolment(labels=folder / "labels.csv").entries:
        files[entry.writer].append(entry.path)
    return list(files.values())[:most]


def trials(folder, most):
    """The ratios among each name's pages: first for real writers, then for mixtures of them."""
    writers, chance = files_by_writer(folder, most), np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as scratch, Collection.create(Path(scratch, "c")) as known:
        # A name for each page, so that none is stopped here.
        enrol(known, [Entry(file, file.name) for files in writers for file in files])
        reference = refresh(known, Job()).reference
        row_of = {known.page(int(one)).writer: row for row, one in enumerate(reference.page_ids)}
        rows = [[row_of[file.name] for file in files if file.name in row_of] for files in writers]

        def among(pages):
            return ratios_among(reference, spread(np.array(pages), MOST_COMPARED))

        yield "one writer", [among(pages) for pages in rows if len(pages) >= 4]
        rows = [pages for pages in rows if pages]
        for count, each in MIXES if len(rows) > 1 else ():
            drawn = (chance.choice(len(rows), count, replace=False) for _ in range(DRAWS))
            mixed = (
                [p for w in some for p in chance.permutation(rows[w])[:each]] for some in drawn
            )
            yield f"{count} writers, up to {each} each", list(map(among, mixed))


if __name__ == "__main__":
    for name, most in WRITERS.items():
        for kind, names in trials(Path(os.environ["WRITERID_SHARED"], "handwriting", name), most):
            stopped = sum(bool(count_if_many(ratios)) for ratios in names)
            print(f"{name}, {kind}: {stopped} of {len(names)} stopped", flush=True)
