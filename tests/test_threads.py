import os
import subprocess
import sys

import pytest

COUNT_THREADS = """
import {}, scipy.linalg, threadpoolctl
print({{library["num_threads"] for library in threadpoolctl.threadpool_info()}})
"""


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows' OpenBLAS fails among threads")
@pytest.mark.parametrize("imports", ["numpy, writerid_gui", "writerid_gui, numpy"])
def test_blas_starts_no_threads_of_its_own_on_windows(imports):
    command = [sys.executable, "-c", COUNT_THREADS.format(imports)]
    said = subprocess.check_output(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "2"})
    assert said.strip() == b"{1}"
