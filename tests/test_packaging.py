import ast
import random
import re
import runpy
import subprocess
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_every_package_reaches_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "writerid_gui").rglob("*.py")}
    found = {".".join(folder.parts) for folder in folders} | {"writerid_resources"}
    assert set(project["tool"]["setuptools"]["packages"]) == found


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")
@pytest.mark.parametrize("user", [0, 1000])
def test_missing_libraries_are_installed_by_root_and_named_to_others(user, monkeypatch, capsys):
    system = runpy.run_path(str(ROOT / "packaging" / "system.py"))
    system["QT_LIBRARIES"].clear()
    system["QT_LIBRARIES"]["libabsent.so.0"] = ("libabsent0", "absent")
    commands = []
    monkeypatch.setattr("os.geteuid", lambda: user)
    monkeypatch.setattr("shutil.which", lambda name: name == "apt-get")
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(" ".join(command)))

    assert system["provide_qt_libraries"]() == (user == 0)
    line = "apt-get install -y --no-install-recommends libabsent0"
    assert commands == (["apt-get update", line] if user == 0 else [])
    assert (f"sudo {line}" in capsys.readouterr().err) == (user != 0)


def test_each_of_typsts_components_has_a_licence_that_we_ship_and_may_use():
    notices = runpy.run_path(str(ROOT / "packaging" / "app" / "notices.py"))
    shipped = {path.stem for path in (ROOT / "packaging" / "app" / "licences").iterdir()}
    usable = {name for name in shipped if "GPL" not in name} | {"Apache-2.0"}
    components = list(notices["components"](distribution("typst")))
    assert len(components) > 100
    for component in components:
        for needed in notices["licence_of"](component).split(" AND "):
            assert usable & set(re.findall(r"[\w.-]+", needed)), component["name"]


def test_the_app_keeps_all_that_we_import_from_scipy_and_scikit_image():
    script = ROOT / "packaging" / "app" / "reached.py"
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_an_import_that_the_app_leaves_out_is_named():
    code = "import reached; reached.left_out.install(); reached.run('from scipy.fft import dct')"
    folder = ROOT / "packaging" / "app"
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert "cannot run `from scipy.fft import dct`" in done.stderr


def test_no_kernel_needs_the_linear_algebra_that_the_app_leaves_out():
    trees = [ast.parse(file.read_bytes()) for file in (ROOT / "writerid_gui").rglob("*.py")]
    kernels = [
        node
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef) and "kernel" in map(ast.unparse, node.decorator_list)
    ]
    assert kernels
    for kernel in kernels:
        assert not re.search(r"MatMult\(|attr='(v?dot|linalg|cov|corrcoef)'", ast.dump(kernel))


@pytest.mark.skipif(sys.platform != "linux", reason="only the Linux app packs its libraries")
def test_a_packed_library_expands_to_the_same_bytes(tmp_path):
    packed = runpy.run_path(str(ROOT / "packaging" / "app" / "packed.py"))
    data = random.Random(0).randbytes(packed["PIECE"] + 5) + bytes(packed["PIECE"])
    (tmp_path / "library.so").write_bytes(data)
    packed["pack"](tmp_path / "library.so")
    (file,) = tmp_path.iterdir()
    assert file.stat().st_size < 0.6 * len(data)
    assert Path(packed["expanded"](tmp_path, "library.so")).read_bytes() == data
