"""The demo: a small collection of synthetic writers, and pages to search it with."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from writerid_gui.engine.samples import Sample, joined, prepare
from writerid_gui.jobs import Job
from writerid_gui.phrases import listed
from writerid_gui.resources import RESOURCES
from writerid_gui.scans import read_page
from writerid_gui.store.collection import Collection
from writerid_gui.store.folders import user_folder
from writerid_gui.workflows.enrolment.enrol import enrol
from writerid_gui.workflows.enrolment.planning import plan_enrolment
from writerid_gui.workflows.search import search
from writerid_gui.workflows.series import group

_SHIPPED = RESOURCES / "demo"
QUESTIONED = _SHIPPED / "questioned"


@dataclass(frozen=True)
class _Page:
    file: str
    description: str
    writer: str | None


@dataclass(frozen=True)
class Example:
    description: str
    job: Literal["search", "series", "hands", "signatures"]
    files: tuple[str, ...]
    writers: tuple[str | None, ...]
    """The true writer of each file, or of each hand. None is somebody who is not enrolled."""
    signer: str = ""
    known: tuple[str, ...] = ()
    """The files of that signer's known signatures."""

    @property
    def known_paths(self) -> tuple[Path, ...]:
        return tuple(QUESTIONED / file for file in self.known)

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(QUESTIONED / file for file in self.files)


@dataclass(frozen=True)
class Demo:
    collection: Collection
    """Open; the caller closes it."""


def examples() -> tuple[Example, ...]:
    """The plain searches, the clear match first, and then the exercises."""
    pages = msgspec.json.decode((_SHIPPED / "questioned.json").read_bytes(), type=list[_Page])
    exercises = msgspec.json.decode((_SHIPPED / "exercises.json").read_bytes(), type=list[Example])
    searches = [Example(page.description, "search", (page.file,), (page.writer,)) for page in pages]
    return (*searches, *exercises)


def open_demo(job: Job | None = None, folder: Path | None = None) -> Demo:
    """Opens the demo collection, by default in the user's folder, enrolling what it lacks."""
    folder = folder or user_folder() / "Synthetic demo"
    entries = plan_enrolment([_SHIPPED / "known"]).entries
    with ExitStack() as on_failure:
        collection = Collection.create(folder, synthetic=True, exist_ok=True)
        on_failure.enter_context(collection)
        page_ids, _ = collection.membership()
        if len(page_ids) < len(entries):
            enrol(collection, entries, job=job)
        on_failure.pop_all()
    return Demo(collection)


def finding_of(example: Example, collection: Collection, job: Job) -> str:
    """What a search says of it. Of a series, each group is searched as one sample."""
    if example.job == "signatures":
        return _of_signatures(example)
    samples = [prepare(read_page(path)) for path in example.paths]

    def searched(sample: Sample) -> str:
        return search(collection, sample, journal=False, job=job).finding

    if example.job != "series":
        return searched(samples[0])
    groups = group(collection, samples, matrix=False, job=job).groups
    said = []
    for number in sorted(set(filter(None, groups))):
        places = [place for place, own in enumerate(groups) if own == number]
        said.append(f"Letters {listed([str(place + 1) for place in places])} are linked.")
        said.append(searched(joined([samples[place] for place in places])))
    return " ".join(said)


def _of_signatures(example: Example) -> str:
    # Slow to import, and the window opens without them.
    from writerid_gui.studies.signatures.known import known_signatures
    from writerid_gui.studies.signatures.lifting import find_signatures
    from writerid_gui.studies.signatures.weighing import weigh_signature

    known = known_signatures({p.name: find_signatures(read_page(p)) for p in example.known_paths})
    results = {p.name: weigh_signature(find_signatures(read_page(p)), known) for p in example.paths}
    return " ".join(f"{name}: {result.headline}." for name, result in results.items())
