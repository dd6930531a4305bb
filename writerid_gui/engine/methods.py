"""The matching methods by name, and what is cached of a page for each."""

from dataclasses import dataclass
from functools import cache
from threading import Lock

import msgspec
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.engine.model import Model, shipped_model
from writerid_gui.engine.samples import Sample, prepare
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.observations import Manner
from writerid_gui.features.describers import Describer, LpqDescriber
from writerid_gui.features.packing import is_compiled
from writerid_gui.ink.practice import practice_page
from writerid_gui.jobs import Job
from writerid_gui.matching.copies import coincidence
from writerid_gui.matching.gallery import Matcher
from writerid_gui.matching.nearest import AGREEMENTS, Measure, NearestMatcher
from writerid_gui.matching.nearest_shapes import stored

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

_warming = Lock()


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    """With any settings."""
    describer: Describer
    matcher: Matcher
    model: Model

    @property
    def version(self) -> str:
        """Of everything between a page and its result: ink, descriptor, scoring and calibration."""
        return f"{self.describer.version}-{self.model.evidence_version}"


class Extras(msgspec.Struct, frozen=True, array_like=True):
    """What is cached beside a page's row by the default method."""

    quarters: bytes
    sketch: bytes
    outline: bytes
    manner: Manner


@dataclass(frozen=True, eq=False)
class Features:
    version: str
    vector: Bytes
    details: bytes
    """Its `Extras`, encoded; empty for any other method."""


def method_named(name: str) -> Method:
    """The method of that name and settings. Raises if there is none."""
    (kind, _, settings), model = name.partition(":"), shipped_model()
    if kind == "ml-lpq":
        return _lpq_method(settings, model)
    if name == "strokes":
        return Method(name, model.describer, model.matcher, model)
    raise WriterIdError(f"There is no method {name!r}. The methods are {' and '.join(METHODS)}.")


def _lpq_method(text: str, model: Model) -> Method:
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
        LpqDescriber(int(chosen["window"]), len(levels), model.ink_version),
        NearestMatcher(Measure(chosen["distance"], weights / weights.sum())),
        model,
    )


def method_version(method: str) -> str:
    """The version that today's results by this method bear."""
    return method_named(method).version


def extract(sample: Sample, method: str = DEFAULT_METHOD) -> Features:
    """What a collection caches of the sample for that method."""
    describer = method_named(method).describer
    details = b""
    if method == DEFAULT_METHOD:
        outline, sketch = stored(sample.handwriting.strokes), sample.sketch().to_bytes()
        extras = Extras(sample.quarters().tobytes(), sketch, outline, sample.manner())
        details = msgspec.msgpack.encode(extras)
    return Features(describer.version, sample.row(describer), details)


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
    sample = prepare(*practice_page())
    describer, background = sample.model.describer, sample.model.background
    coincidence(sample.sketch(), sample.sketch())
    rows, first = extract(sample).vector[None], np.arange(1)
    describer.products(rows, first, background.remainder(describer.vectors(rows, first))[0])
