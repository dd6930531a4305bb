"""The matching methods by name, and what is cached of a page for each."""

import zlib
from dataclasses import dataclass
from functools import cache
from threading import Lock

import cv2
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import WriterIdError
from writerid_gui.features.descriptor import describe, shipped_model
from writerid_gui.features.packing import is_compiled
from writerid_gui.jobs import Job
from writerid_gui.matching.copies import Sketch
from writerid_gui.matching.lpq_method import LpqMethod
from writerid_gui.matching.method import Method
from writerid_gui.matching.stroke_method import StrokeMethod
from writerid_gui.scans import Page

DEFAULT_METHOD = "strokes"
METHODS = {
    "strokes": "Stroke shapes fused with multi-window LPQ, adapted to the collection",
    "ml-lpq": "The paper's multi-level local phase quantisation",
}
EXCERPT_LETTERS = (4, 60)

_warming = Lock()


@dataclass(frozen=True, eq=False)
class Features:
    version: str
    vector: Bytes
    details: bytes
    """The row of a short excerpt, for calibration, and then the page's sketch."""


def method_named(name: str) -> Method:
    kind, _, settings = name.partition(":")
    if kind == "ml-lpq":
        return LpqMethod.from_settings(settings)
    if name == "strokes":
        return StrokeMethod()
    raise WriterIdError(f"There is no method {name!r}. The methods are {' and '.join(METHODS)}.")


def method_version(method: str) -> str:
    return method_named(method).version


def extract(sample: Sample, method: str = DEFAULT_METHOD) -> Features:
    chosen, strokes = method_named(method), sample.handwriting.strokes
    # The ink itself seeds the excerpt, so that it is the same whenever it is rebuilt.
    length, place = np.random.default_rng(zlib.crc32(b"%d" % len(strokes.spine))).random(2)
    least, most = EXCERPT_LETTERS
    excerpt = strokes.excerpt(least * (most / least) ** length, place)
    short = chosen.row(excerpt, lambda: describe(excerpt, shipped_model()))
    details = short.tobytes() + Sketch.of(sample.described()).to_bytes()
    return Features(chosen.version, chosen.row(strokes, sample.described), details)


def warm_up(job: Job | None = None) -> None:
    """Load the compiled kernels now. After an install they must be compiled: `job` says so."""
    with _warming:
        if job and not is_compiled():
            job.step("Preparing writerid for this computer (once only, about half a minute)")
        _run_every_kernel()


@cache
def _run_every_kernel() -> None:
    pixels = np.full((260, 900), 255, np.uint8)
    cv2.putText(pixels, "nunununununununun", (20, 60), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (0,), 2)
    along = np.arange(900)
    loops = 20 + along * 0.9 + 14 * np.cos(along / 5), 150 + (14 + along % 7) * np.sin(along / 5)
    cv2.polylines(pixels, [np.column_stack(loops).astype(np.int32)], False, (0,), 3)
    pixels[220:222] = 0
    pixels.flags.writeable = False
    sample, method = prepare(Page(pixels)), StrokeMethod()
    rows, first = extract(sample).vector[None], np.arange(1)
    method.products(rows, first, method.vectors(rows, first)[0])
