import os
import subprocess
import sys

KERNEL = """
import numpy as np
from writerid_gui.compiled import is_cached, kernel

@kernel
def total(values):
    return values.copy()[{}:].sum()

print(is_cached(total), total(np.arange(4)), sum(total.stats.cache_hits.values()))
"""


def test_a_kernel_is_cached_only_while_its_source_and_its_cache_are_whole(tmp_path):
    def run(first):
        if not (source := tmp_path / "kernels.py").exists() or first == 2:
            source.write_text(KERNEL.format(first))
        own_cache = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, source], env=own_cache).split()

    assert run(1) == [b"False", b"6", b"0"]
    assert run(1) == [b"True", b"6", b"1"]
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(bytes(index.stat().st_size))
    assert run(1) == [b"False", b"6", b"0"]
    assert run(2) == [b"False", b"5", b"0"]


READ_ONLY = """
import errno, os, tempfile

def refuse(*_, **__):
    raise OSError(errno.EROFS, "Read-only file system")

os.makedirs = os.replace = tempfile.TemporaryFile = refuse
"""


def test_a_read_only_install_runs_with_no_writable_home(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNEL.format(1))
    nothing_chosen = {name: value for name, value in os.environ.items() if "NUMBA" not in name}

    def run(setting):
        command = [sys.executable, "-c", f"{setting}\nimport kernels"]
        paths = {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
        return subprocess.check_output(command, env=nothing_chosen | paths).split()

    assert run(READ_ONLY) == [b"False", b"6", b"0"]
    assert run("") == [b"False", b"6", b"0"]
    assert run(READ_ONLY) == [b"True", b"6", b"1"]


def test_loading_the_kernels_does_not_import_scipy():
    program = (
        "import sys; from writerid_gui.engine.methods import warm_up; warm_up(); "
        "print('scipy.linalg' in sys.modules)"
    )
    subprocess.check_call([sys.executable, "-c", program])  # compiling does import it
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"False"
