"""A whole search against the open peer's SIFT, on one core, and the gain from all cores.

python -m tests.benchmarks.speed TRIAL.csv [--cores]
"""

import argparse
import os
import time
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from threadpoolctl import threadpool_limits

from tests.benchmarks.accuracy import enrolled, read_trial
from writerid_gui import api
from writerid_gui.jobs import in_parallel


def sift(path):
    finder = cv2.SIFT_create(contrastThreshold=0.01, edgeThreshold=40, enable_precise_upscale=True)
    finder.detectAndCompute(np.asarray(Image.open(path).convert("L")), None)


def timed(clock, work, *arguments):
    started = clock()
    work(*arguments)
    return clock() - started


@contextmanager
def one_core():
    """Linux only. Threads started meanwhile inherit the limit."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        with threadpool_limits(1):
            yield
    finally:
        os.sched_setaffinity(0, allowed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", type=Path)
    parser.add_argument("--cores", action="store_true", help="also time the gain from all cores")
    arguments = parser.parse_args()
    known, questioned = read_trial(arguments.trial)
    paths = [path for path, _ in questioned]
    cv2.setNumThreads(1)
    with enrolled(known) as collection:

        def search(path):
            api.search(collection, api.prepare(api.read_page(path)))

        def enrol():
            with enrolled(known):
                pass

        search(paths[0])
        with threadpool_limits(1):
            some = paths[:: len(paths) // 16]
            pairs = [[timed(time.process_time, work, p) for work in (search, sift)] for p in some]
        ours, theirs = 1000 * np.mean(pairs, axis=0)
        print(f"A search: {ours:.0f} ms of CPU; SIFT {theirs:.0f} ms; {theirs / ours:.1f} times")
        if not arguments.cores:
            return

        batches = {"Batch search": lambda: list(in_parallel(search, paths)), "Enrolment": enrol}
        for (name, work), pages in zip(batches.items(), (paths, known), strict=True):
            together = np.median([timed(time.perf_counter, work) for _ in range(3)])
            with one_core():
                alone = np.median([timed(time.perf_counter, work) for _ in range(3)])
            each = 1000 * together / len(pages)
            print(f"{name}: {each:.0f} ms a page; {alone / together:.2f} times one core")


if __name__ == "__main__":
    main()
