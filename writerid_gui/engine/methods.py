"""The matching methods by name, and what is cached of a page for each."""

import zlib
from dataclasses import dataclass
from functools import cache
from threading import Lock

import msgspec
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import WriterIdError
from writerid_gui.features.describers import Describer, LpqDescriber, StrokeDescriber
from writerid_gui.features.descriptor import describe, shipped_model
from writerid_gui.features.packing import is_compiled
from writerid_gui.ink.practice import practice_page
from writerid_gui.jobs import Job
from writerid_gui.matching.copies import coincidence
from writerid_gui.matching.gallery import Matcher
from writerid_gui.matching.nearest import AGREEMENTS, Measure, NearestMatcher
from writerid_gui.matching.nearest_shapes import stored
from writerid_gui.matching.whitened import WhitenedMatcher, background
from writerid_gui.resources import digest

EVIDENCE_VERSION = 4
"""Raise it with any change that alters a score, a ratio or who stands out. The golden test fails
until you do, and earlier results are then shown as made by a withdrawn method.
"""
DEFAULT_METHOD = "strokes"
METHODS = {
    "strokes": "Stroke shapes fused with multi-window LPQ, adapted to the collection",
    "ml-lpq": "The paper's multi-level local phase quantisation",
}
LPQ_SETTINGS: dict[str, tuple[int | str, ...]] = {
    "window": (11, *range(3, 11, 2), *range(13, 42, 2)),
    "levels": (3, 1, 2, 4, 5, 6),
    "distance": ("whitened", *AGREEMENTS),
    "weights": ("falling", "equal"),
}
"""The choices for each, its default first."""
FALLING = 0.02
"""Each ML-LPQ level counts this much of the one above: finer blocks mostly record layout."""
EXCERPT_LETTERS = (4, 60)

_warming = Lock()


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    """With any settings."""
    describer: Describer
    matcher: Matcher

    @property
    def version(self) -> str:
        """Of everything between a page and its result: ink, descriptor, scoring and calibration."""
        shipped = digest("model/*.npz", "model/*.json")
        return f"{self.describer.version}-e{EVIDENCE_VERSION}-{shipped}"


class Extras(msgspec.Struct, frozen=True, array_like=True):
    """What is cached beside a page's row. Only the default method has more than the first."""

    excerpt: bytes
    """The row of a short excerpt, for calibration."""
    halves: bytes = b""
    sketch: bytes = b""
    outline: bytes = b""


@dataclass(frozen=True, eq=False)
class Features:
    version: str
    vector: Bytes
    details: bytes
    """Its `Extras`, encoded."""


def method_named(name: str) -> Method:
    kind, _, settings = name.partition(":")
    if kind == "ml-lpq":
        return _lpq_method(settings)
    if name == "strokes":
        return Method(name, StrokeDescriber(), WhitenedMatcher())
    raise WriterIdError(f"There is no method {name!r}. The methods are {' and '.join(METHODS)}.")


def _lpq_method(text: str) -> Method:
    """From settings such as "window=25,levels=3"."""
    defaults = {key: str(choices[0]) for key, choices in LPQ_SETTINGS.items()}
    chosen = dict(defaults)
    for setting in filter(None, text.replace(" ", "").split(",")):
        key, _, chosen[key] = setting.partition("=")
        if key not in defaults:
            raise WriterIdError(f"ml-lpq has no setting {key!r}; it has {', '.join(defaults)}.")
        if chosen[key] not in (allowed := [str(one) for one in sorted(LPQ_SETTINGS[key])]):
            raise WriterIdError(f"ml-lpq's {key} must be one of {', '.join(allowed)}.")
    changed = ",".join(f"{key}={chosen[key]}" for key in defaults if chosen[key] != defaults[key])
    levels = np.arange(1.0, int(chosen["levels"]) + 1)
    # Equal: every histogram counts alike, as when the paper joins them end to end.
    weights = levels**2 if chosen["weights"] == "equal" else FALLING**levels
    return Method(
        f"ml-lpq:{changed}".rstrip(":"),
        LpqDescriber(int(chosen["window"]), len(levels)),
        NearestMatcher(Measure(chosen["distance"], weights / weights.sum())),
    )


def method_version(method: str) -> str:
    return method_named(method).version


def extract(sample: Sample, method: str = DEFAULT_METHOD) -> Features:
    describer = method_named(method).describer
    extras = Extras(excerpt_row(sample, describer).tobytes())
    if method == DEFAULT_METHOD:
        halves, sketch = sample.halves().tobytes(), sample.sketch().to_bytes()
        extras = Extras(extras.excerpt, halves, sketch, stored(sample.handwriting.strokes))
    return Features(describer.version, sample.row(describer), msgspec.msgpack.encode(extras))


def excerpt_row(sample: Sample, describer: Describer) -> Bytes:
    # Seeded by the pixels, which no processor rounds differently.
    seed = zlib.crc32(np.ascontiguousarray(sample.page.pixels[::16, ::4]).data)
    length, place = np.random.default_rng(seed).random(2)
    least, most = EXCERPT_LETTERS
    excerpt = sample.handwriting.strokes.excerpt(least * (most / least) ** length, place)
    return describer.row(excerpt, lambda: describe(excerpt, shipped_model()), sample.quality)


def compile_kernels(job: Job) -> None:
    """After an install they must be compiled, and `job` says so. Later each loads when needed."""
    if not is_compiled():
        warm_up(job)


def warm_up(job: Job | None = None) -> None:
    """Load every kernel now, so that the first search waits for none."""
    with _warming:
        if job and not is_compiled():
            job.step("Preparing writerid for this computer (once only, about half a minute)")
        _run_every_kernel()


@cache
def _run_every_kernel() -> None:
    sample, describer = prepare(*practice_page()), StrokeDescriber()
    coincidence(sample.sketch(), sample.sketch())
    rows, first = extract(sample).vector[None], np.arange(1)
    describer.products(rows, first, background().remainder(describer.vectors(rows, first))[0])
