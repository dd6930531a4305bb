"""Writer identification for forensic document examiners. The public API is `api`."""

import os
import sys

__version__ = "0.3.0"

if sys.platform == "win32":
    from threadpoolctl import threadpool_limits

    # There, OpenBLAS's own threads crash, hang or miscalculate when two of ours call it at once.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the copies that are yet to load
    threadpool_limits(1, "blas")
