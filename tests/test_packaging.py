import ast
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


def test_the_app_leaves_out_nothing_that_our_imports_need():
    recipe = (ROOT / "packaging" / "app" / "writerid.spec").read_text(encoding="utf-8")
    unused = ast.literal_eval(re.search(r"(?ms)^UNUSED_MODULES = (\[.*?^\])", recipe)[1])
    imports = {
        ast.unparse(node)
        for file in (ROOT / "writerid_gui").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    ours = (*sys.stdlib_module_names, "writerid_gui", "writerid_resources")
    libraries = sorted(line for line in imports if re.split("[ .]", line)[1] not in ours)
    program = [f"import sys; sys.modules.update(dict.fromkeys({unused}))", *libraries]
    subprocess.run([sys.executable, "-c", "\n".join(program)], check=True)


@pytest.mark.parametrize(
    ("built_for", "version", "cause"),
    [
        ("linux-x86_64", "2.34", ""),
        ("linux-x86_64", "2.9", "glibc 2.34 or later, and this is 2.9"),
        ("linux-aarch64", "2.36", "glibc 2.39 or later"),
        ("linux-x86_64", "", "musl"),
        ("linux-riscv64", "2.40", "no wheels for linux-riscv64"),
        ("macosx-11.0-arm64", "14.0", ""),
        ("macosx-10.9-universal2", "13.6.1", "macOS 14.0 or later"),
        ("win-amd64", "10.0.26100", ""),
        ("win-amd64", "10.0.14393", "Windows 10.0.17763 or later"),
        ("win-arm64", "10.0.26100", "Python for x86-64"),
    ],
)
def test_a_system_without_wheels_is_told_why(built_for, version, cause, monkeypatch):
    system = runpy.run_path(str(ROOT / "packaging" / "system.py"))
    monkeypatch.setattr("sysconfig.get_platform", lambda: built_for)
    monkeypatch.setattr("platform.libc_ver", lambda: (version and "glibc", version))
    monkeypatch.setattr("platform.mac_ver", lambda: (version,))
    monkeypatch.setattr("platform.win32_ver", lambda: ("10", version))
    found = system["why_no_wheels"]()
    assert cause in found and bool(found) == bool(cause)


def test_the_start_script_builds_no_library_and_can_pin_every_one(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    start, calls = runpy.run_path(str(ROOT / "packaging" / "start.py")), []
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: None)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: calls.append(command) or 1)
    pins = start["lower_bounds"]()
    with pytest.raises(SystemExit, match="no wheel for Python"):
        start["install"]("test", tmp_path, pins)
    assert {"--only-binary=:all:", *pins} < set(calls[0])
    assert all(re.fullmatch(r"[\w-]+==[\w.]+", pin) for pin in pins)
