"""Time and memory of large collections.

    python -m tests.benchmarks.scale 1000 10000 100000     generated descriptors, three a writer
    python -m tests.benchmarks.scale --enrol 3000          real enrolment, following its memory

Each stage runs in a new process, so that its time and peak memory are its own. Linux or macOS.
100,000 pages need about 14 GB in the temporary folder.
"""

import argparse
import multiprocessing
import resource
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import msgspec
import numpy as np
from PIL import Image

from writerid_gui import api
from writerid_gui.engine.methods import Extras, extract, warm_up
from writerid_gui.engine.samples import thumbnail
from writerid_gui.features import packing
from writerid_gui.features.descriptor import SHAPE_LENGTH
from writerid_gui.features.quarters import QUARTERS
from writerid_gui.resources import RESOURCES
from writerid_gui.store.files import sha256
from writerid_gui.store.known import NewPage
from writerid_gui.workflows.index import refresh

KNOWN = sorted((RESOURCES / "demo" / "known").glob("*/*.png"))
LETTER = RESOURCES / "demo" / "questioned" / "synthetic-letter.png"
BATCH = 600


def peak_mb():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def seconds(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def fill(folder, pages):
    """Each writer is a real descriptor plus noise, and each quarter of a page is that plus more."""
    sample = api.prepare(api.read_page(KNOWN[0]))
    real, picture, original = extract(sample), thumbnail(sample), KNOWN[0].read_bytes()
    (mean,) = packing.unpack(real.vector[None], np.arange(1))
    rng, extras = np.random.default_rng(0), msgspec.msgpack.decode(real.details, type=Extras)
    noise = mean.std() * rng.standard_normal(1 << 24, np.float32)  # drawing is slower than cutting

    def near(vector, spread):
        start = rng.integers(len(noise) - len(mean))
        return vector + spread * noise[start : start + len(mean)]

    with api.Collection.create(folder) as collection:
        for start in range(0, pages, BATCH):
            numbers, features = range(start, min(start + BATCH, pages)), []
            file = original, sha256(original), 1
            ids = collection.add_pages(
                [
                    NewPage(
                        f"Writer {n // 3}",
                        *file,
                        f"{n}.png",
                        str(n),
                        picture,
                        details=api.PageDetails(str(n)),
                    )
                    for n in numbers
                ]
            )
            for page_id, number in zip(ids, numbers, strict=True):
                if number % 3 == 0:
                    writer = near(mean, 2)
                quarters = [near(writer, 8) for _ in range(QUARTERS)]
                packed = b"".join(packing.pack(one[:SHAPE_LENGTH]).tobytes() for one in quarters)
                details = msgspec.msgpack.encode(msgspec.structs.replace(extras, quarters=packed))
                features.append((page_id, packing.pack(sum(quarters), 200), details))
            collection.put_many_features(real.version, features)
    return {}


def fit(folder, _):
    warm_up()
    with api.Collection.open(folder) as collection:
        return {"first fit s": seconds(refresh, collection), "its peak MB": peak_mb()}


def use(folder, _):
    warm_up()
    sample = api.prepare(api.read_page(LETTER))
    extract(sample)  # describing the page is not part of ranking
    started = time.perf_counter()
    with api.Collection.open(folder) as collection:
        refresh(collection)
        figures = {"open s": time.perf_counter() - started}
        ranks = [seconds(api.search, collection, sample) for _ in range(9)]
        figures["rank ms"] = 1000 * statistics.median(ranks)
        adds = [seconds(api.enrol, collection, [api.Entry(page, "New")]) for page in KNOWN[3:6]]
        figures["add a page s"] = statistics.median(adds)
        last_rows = {"offset": collection.count_pages() - 200, "limit": 200}
        figures["last 200 rows ms"] = 1000 * seconds(collection.pages, **last_rows)
        return figures | {"peak MB": peak_mb()}


def validate(folder, _):
    warm_up()
    with api.Collection.open(folder) as collection:
        return {"validate s": seconds(api.validate, collection), "its peak MB": peak_mb()}


def make_scans(folder, pages):
    """The demo's pages, each cut to another width so that none is a duplicate."""
    folder.mkdir()
    for number in range(pages):
        with Image.open(KNOWN[number % len(KNOWN)]) as page:
            cut = page.crop((0, 0, page.width - number // len(KNOWN), page.height))
            cut.save(folder / f"{number // 3}-{number}.png", dpi=(300, 300), compress_level=1)
    return {}


def enrol(scans, pages):
    figures = {}

    def follow(doing, done, _):
        if doing == "Enrolling" and done in (pages // 10, pages // 2, pages):
            figures[f"peak MB at {done}"] = peak_mb()

    warm_up()
    with api.Collection.create(scans.with_name("collection")) as collection:
        took = seconds(
            api.enrol, collection, api.plan_enrolment([scans]).entries, job=api.Job(follow)
        )
        assert collection.count_pages() == pages
    return figures | {"with the fit": peak_mb(), "ms a page": 1000 * took / pages}


def run(stages, pages):
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as scratch:
        for stage in stages:
            with ProcessPoolExecutor(1, context) as process:
                figures = process.submit(stage, Path(scratch, "data"), pages).result()
            if figures:
                shown = (
                    f"{name} {value:,.{2 * name.endswith(' s')}f}"
                    for name, value in figures.items()
                )
                print(f"{pages:,} pages:", ", ".join(shown), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("pages", type=int, nargs="+")
    parser.add_argument("--enrol", action="store_true")
    arguments = parser.parse_args()
    for size in arguments.pages:
        run((make_scans, enrol) if arguments.enrol else (fill, fit, use, validate), size)
