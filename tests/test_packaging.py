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
