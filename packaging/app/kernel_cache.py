"""Where the app keeps its compiled kernels."""

from numba.core.caching import UserProvidedCacheLocator


class SharedByBothPrograms(UserProvidedCacheLocator):
    def get_source_stamp(self) -> str:
        """numba would use the running program. Each build has a folder of its own instead."""
        return ""
