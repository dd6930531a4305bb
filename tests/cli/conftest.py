import json
import shutil
from dataclasses import dataclass

import pytest

from writerid_gui.cli import main
from writerid_gui.scans import reading
from writerid_gui.scans.isolation import IsolatedDecoder


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="session")
def isolated_decoder():
    return IsolatedDecoder()


@pytest.fixture
def writerid(capsys, tmp_path, monkeypatch, isolated_decoder):
    """Runs a command in this process, in `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        reading, "_isolated", isolated_decoder
    )  # so that later tests do not inherit it

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as refusal:
            status = refusal.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def writers(demo_folder, tmp_path):
    """A copy of the demo collection."""
    return shutil.copytree(demo_folder, tmp_path / "writers")


@pytest.fixture
def letter(questioned, tmp_path):
    """By Writer 07."""
    return shutil.copy(questioned["letter"][0], tmp_path / "letter.png")
