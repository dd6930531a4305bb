"""What shells, pipes and locales do to a command, on Windows above all."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.store.making import add
from writerid_gui.scans import limits, reading
from writerid_gui.store.collection import Collection

NAMES = ["Ωμέγα", "Иванов"]


@pytest.fixture
def named(tmp_path):
    with Collection.create(tmp_path / "named") as collection:
        for number, name in enumerate([*NAMES, "a\u202egnp.b"]):
            add(collection, name, number)
    return collection.path


def started(*words, **variables):
    return subprocess.Popen(
        [sys.executable, "-m", "writerid_gui", *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | variables,
    )


def test_wildcards_are_expanded_where_the_shell_has_not(writerid, writers, letter, tmp_path):
    (tmp_path / "[new]").mkdir()
    for number in (10, 2):
        shutil.copy(letter, tmp_path / "[new]" / f"q{number}.png")
    ran = writerid("search", writers, "[new]/*.png", "--json")
    assert [line["file"][6:] for line in ran.lines] == ["q2.png", "q10.png"]
    assert "matches 2 files" in writerid("compare", writers, "[new]/q*", letter).err
    assert "does not exist" in writerid("search", writers, "*.tif").err
    assert "no writer named *" in writerid("list", writers, "*").err


def test_redirected_output_is_utf8_in_any_locale(named):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    out, _ = started("list", named, **plain).communicate()
    assert all(name in out.decode() for name in NAMES)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has names that are mere bytes")
def test_folder_names_survive_an_ascii_locale_and_stay_apart(tmp_path):
    for name in (NAMES[0].encode(), b"M\xfcller", b"M\xf6ller"):
        (tmp_path / os.fsdecode(name)).mkdir()
        (tmp_path / os.fsdecode(name) / "1.png").touch()
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    out, err = started("enrol", "c", tmp_path, "--dry-run", **plain).communicate()
    assert f"{NAMES[0]}: " in out.decode()
    assert b"3 writers" in err


@pytest.mark.parametrize("words", [["list"], ["journal"], ["list", "--help"]])
def test_a_closed_pipe_ends_the_command_quietly(named, words):
    with started(*words, named) as command:
        command.stdout.close()
        assert command.stderr.read() == b""


def test_direction_overrides_do_not_reach_the_terminal(writerid, named):
    for words in (["list", named], ["journal", named], ["list", named, "x", "\u202ey"]):
        ran = writerid(*words)
        assert "?" in ran.out + ran.err
        assert "\u202e" not in ran.out + ran.err


@pytest.mark.parametrize("words", [["search", "writers"], ["report", "-o", "r.pdf", "writers"]])
def test_one_file_has_the_time_limit_too(writerid, writers, letter, monkeypatch, words):
    monkeypatch.setattr(reading, "_isolated", None)
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    assert "Decoding was stopped" in writerid(*words, letter).err
