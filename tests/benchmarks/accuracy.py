"""Accuracy on real handwriting, beyond the plain trials.

    python -m tests.benchmarks.accuracy STUDY TRIAL.csv

A trial file has the columns file, writer and role (known or questioned).
"""

import argparse
import csv
import tempfile
import zlib
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from tests.benchmarks.conditions import CONDITIONS
from writerid_gui import api
from writerid_gui.evidence.ratios import cllr
from writerid_gui.features.packing import pack, unpack
from writerid_gui.ink.preparation import Adjustments, Region
from writerid_gui.jobs import in_parallel
from writerid_gui.matching.gallery import InMemory, KnownVectors
from writerid_gui.matching.whitened import WhitenedMatcher
from writerid_gui.scans import Page


def read_trial(path):
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    return [
        [(path.parent / row["file"], row["writer"]) for row in rows if row["role"] == role]
        for role in ("known", "questioned")
    ]


@contextmanager
def enrolled(known):
    with tempfile.TemporaryDirectory() as folder, api.Collection.create(Path(folder, "c")) as made:
        api.enrol(made, [api.Entry(path, writer) for path, writer in known])
        yield made


def changed(path, condition):
    rng = np.random.default_rng(zlib.crc32(path.name.encode()))
    return np.ascontiguousarray(condition(np.array(Image.open(path).convert("L")), rng))


def clean_sample(path):
    return api.prepare(api.read_page(path))


def figures(collection, questioned, sample_of=clean_sample, method="strokes"):
    """Percentages, and Cllr. A refused page counts as a miss."""

    def searched(path):
        try:
            return api.search(collection, sample_of(path), top=10**6, method=method, journal=False)
        except api.WriterIdError:
            return None

    names = {writer.name for writer in collection.writers() if writer.pages}
    results = list(in_parallel(searched, [path for path, _ in questioned]))
    writers = [writer for _, writer in questioned]
    ranks = np.array(
        [
            next((c.rank for c in (result.candidates if result else ()) if c.writer == writer), 1e9)
            for result, writer in zip(results, writers, strict=True)
        ]
    )
    named = np.array([bool(result and result.stands_out) for result in results])
    present = np.isin(writers, list(names))
    found = {
        "top1": ranks[present] == 1,
        "top10": ranks[present] <= 10,
        "wrong_name": (named & (ranks > 1))[present],
        "missed": ~(named & (ranks == 1))[present],
        "false_alarm": named[~present],
        "refused": np.array([result is None for result in results]),
        "called_a_copy": np.array([bool(result and result.enrolled_copies) for result in results]),
    }
    ratios = [
        (candidate.log10_lr or 0, candidate.writer == writer)
        for result, writer in zip(results, writers, strict=True)
        for candidate in (result.candidates if result else ())
    ]
    rates = {name: 100 * cases.mean() for name, cases in found.items() if len(cases)}
    return rates | ({"cllr": cllr(*map(np.array, zip(*ratios, strict=True)))} if ratios else {})


def show(label, found):
    print(f"{label:24}", *(f"{name} {value:.3g} " for name, value in found.items()), flush=True)


def conditions(known, questioned):
    """Each of this project's own conditions, on the questioned pages."""
    with enrolled(known) as collection:
        for name, condition in CONDITIONS.items():
            show(
                name,
                figures(
                    collection, questioned, lambda p, c=condition: api.prepare(Page(changed(p, c)))
                ),
            )


def degraded_known(known, questioned):
    """Every known page under a condition drawn at random; the questioned pages clean."""
    kinds = np.random.default_rng(0).choice(list(CONDITIONS), len(known))
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.tif") for number in range(len(known))]
        for file, (path, _), kind in zip(files, known, kinds, strict=True):
            Image.fromarray(changed(path, CONDITIONS[kind])).save(file)
        with enrolled(
            [(file, writer) for file, (_, writer) in zip(files, known, strict=True)]
        ) as collection:
            show("degraded known pages", figures(collection, questioned))


def amounts(known, questioned):
    """A region about so many letters of one line, analysed with no sight of the rest."""

    def cropped(path, letters):
        whole = clean_sample(path)
        place = zlib.crc32(path.name.encode()) / 2**32
        box = whole.handwriting.box_on_page(whole.handwriting.strokes.excerpt(letters, place).spine)
        return api.prepare(whole.page, Adjustments((Region.from_box(box),)))

    with enrolled(known) as collection:
        for letters in (5, 10, 20, 40):
            show(
                f"{letters} letters",
                figures(collection, questioned, lambda p, n=letters: cropped(p, n)),
            )


def subsets(known, questioned, size, pages_each, strangers):
    """Means over collections of `size` writers, disjoint where there are enough."""
    rng, names = np.random.default_rng(0), sorted({writer for _, writer in known})
    rounds = [rng.permutation(names) for _ in range(1 if size < len(names) // 2 else 3)]
    groups = [
        set(order[i : i + size]) for order in rounds for i in range(0, len(names) - size + 1, size)
    ]
    samples = dict(
        zip(
            [p for p, _ in questioned],
            in_parallel(clean_sample, [p for p, _ in questioned]),
            strict=True,
        )
    )
    runs = []
    for group in groups:
        pages = [
            page
            for name in sorted(group)
            for page in [k for k in known if k[1] == name][:pages_each]
        ]
        asked = [page for page in questioned if strangers or page[1] in group]
        if asked:
            with enrolled(pages) as collection:
                runs.append(figures(collection, asked, samples.get))
    shared = [name for name in runs[0] if all(name in run for run in runs)]
    show(
        f"{len(runs)} of {size} writers",
        {name: np.mean([run[name] for run in runs]) for name in shared},
    )


def five_writers(known, questioned):
    """Collections of five writers with one page each."""
    subsets(known, questioned, 5, 1, strangers=False)


def open_set(known, questioned):
    """Part of the writers enrolled, so that the others' pages are strangers'."""
    for size in (15, len({writer for _, writer in known}) // 2):
        subsets(known, questioned, size, None, strangers=True)


def many_pages(known, questioned):
    """One writer has every page, the rest one each: how often is that writer first for others?"""
    pages = {}
    for path, writer in known + questioned:
        pages.setdefault(writer, []).append(path)
    names = sorted(pages, key=lambda name: -len(pages[name]))
    few = [(pages[name][0], name) for name in names[2:11]]
    strangers = list(in_parallel(clean_sample, [pages[name][0] for name in names[11:]]))
    for count in (1, len(pages[names[0]])):
        with enrolled(few + [(path, names[0]) for path in pages[names[0]][:count]]) as collection:
            firsts = [api.search(collection, s, top=1).candidates[0].writer for s in strangers]
        show(f"{count} pages, 10 writers", {"first": 100 * firsts.count(names[0]) / len(firsts)})


def copies(known, questioned):
    """Known pages searched again, changed; `called_a_copy` should be 100."""

    def crop(page, rng):
        return page[: len(page) * 2 // 3, page.shape[1] // 3 :]

    with enrolled(known) as collection:
        for condition in (
            crop,
            *(CONDITIONS[name] for name in ("pencil", "on_a_desk", "sideways")),
        ):
            show(
                condition.__name__,
                figures(
                    collection, known[::2], lambda p, c=condition: api.prepare(Page(changed(p, c)))
                ),
            )


def lpq_settings(known, questioned):
    """The paper's method under other settings than its defaults."""
    changes = (
        "",
        "weights=equal",
        "levels=1",
        "window=7",
        "window=19",
        "distance=cosine",
        "distance=cosine,weights=equal",
        "distance=chi-square",
        "distance=manhattan",
    )
    with enrolled(known) as collection:
        for change in changes:
            show(change or "defaults", figures(collection, questioned, method=f"ml-lpq:{change}"))


def compression(known, questioned):
    """Descriptors as they are stored, in four bits a number, against the same in full."""
    full = np.array(
        list(in_parallel(lambda page: clean_sample(page[0]).described().vector, known + questioned))
    )
    stored = unpack(np.array([pack(vector, 0) for vector in full]), np.arange(len(full)))
    _, writers = np.unique([writer for _, writer in known + questioned], return_inverse=True)
    count = len(known)
    for name, vectors in (("32 bits", full), ("4 bits", stored)):
        pages = KnownVectors(InMemory(vectors[:count]), np.full(count, 100.0).take, writers[:count])
        gallery = WhitenedMatcher().gallery(pages, np.arange(count))
        first = gallery.grouping.ids[gallery.scores(vectors[count:]).writers.argmax(axis=1)]
        show(name, {"top1": 100 * np.mean(first == writers[count:])})


STUDIES = {
    study.__name__.replace("_", "-"): study
    for study in (
        conditions,
        degraded_known,
        amounts,
        five_writers,
        open_set,
        many_pages,
        copies,
        lpq_settings,
        compression,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("trial", type=Path)
    parser.add_argument("--every", type=int, default=1, help="use every Nth questioned page")
    arguments = parser.parse_args()
    known_pages, questioned_pages = read_trial(arguments.trial)
    STUDIES[arguments.study](known_pages, questioned_pages[:: arguments.every])
