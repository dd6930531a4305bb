"""The decorator for hot loops."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile once per install. Kernels release the GIL, so a thread pool uses every core."""
    compiled = numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy")(function)
    return cast(Callable[Arguments, Result], compiled)


def is_cached(compiled: Any) -> bool:
    """Whether a kernel can be called without waiting for the compiler."""
    stem = f"{compiled.__module__.rpartition('.')[2]}.{compiled.__name__}-"
    return any(Path(compiled.stats.cache_path).glob(f"{stem}*.nbi"))
