"""The decorator for hot loops."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, InTreeCacheLocator
from numba.core.runtime import rtsys

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class BesideTheCode(InTreeCacheLocator):  # type: ignore[misc]
    """With no folder to write to, numba would not start. What the install holds still serves."""

    def ensure_cache_path(self) -> None:
        pass


class _AnyFolder(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (*CompileResultCacheImpl._locator_classes, BesideTheCode)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    _impl_class = _AnyFolder

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first import its whole compiler, which cached code does not need."""
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except (EOFError, pickle.UnpicklingError):  # cut short or zeroed, as by a power cut
            with suppress(OSError):
                self.flush()
        except OSError:  # it is not ours to read, or, on Windows, another program is saving it
            pass
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """On a read-only or full disk, the kernel is compiled again in the next run."""
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            self._save_overload(signature, compiled)

    def is_fresh(self) -> bool:
        """An index that was made from other source, or by another numba, reads as empty."""
        try:
            return bool(self._cache_file._load_index())
        except (EOFError, pickle.UnpicklingError, OSError):
            return False


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile once per install. Kernels release the GIL, so a thread pool uses every core.

    Avoid array methods such as `max` and `sum` in one: loading it would then import SciPy.
    """
    compiled = numba.njit(nogil=True, fastmath=True, error_model="numpy")(function)
    if not numba.config.DISABLE_JIT:
        compiled._cache = _KernelCache(function)
    return cast(Callable[Arguments, Result], compiled)


def is_cached(compiled: Any) -> bool:
    """Whether a kernel can be called without waiting for the compiler."""
    return bool(compiled._cache.is_fresh())
