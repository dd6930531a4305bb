"""No command line alters an input, a stored file or an issued report."""

import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from writerid_gui.cli.arguments import parsers
from writerid_gui.cli.path_arguments import outputs_of

ISSUE = ["--issue", "--examiner", "Examiner A"]
# Each command that has an output, with the files that it reads.
COMMANDS = {
    "search": ["writers", "scan.pdf", "letter.png"],
    "evaluate": ["writers"],
    "list": ["writers"],
    "journal": ["writers"],
    "report": ["writers", "scan.pdf"],
    "table": ["a.widcase", "--suspect", "scan.pdf"],
    "review": ["a.widcase"],
    "demo": ["--no-window"],
}
NEVER = ["a.widcase", "issued.pdf", "issued.record.json", "writers/collection.sqlite"]
NEVER += ["a.widcase-journal", "writers/cache/features.sqlite", "renamed case.pdf", "moved.pdf"]


@pytest.fixture
def desk(writerid, writers, letter, tmp_path):
    with Image.open(letter) as page:
        page.convert("L").save(tmp_path / "scan.pdf", resolution=300)
    ran = writerid(
        "report", writers, letter, "-o", "issued.pdf", "--save-case", "a.widcase", *ISSUE
    )
    assert ran.status == 0, ran.err
    shutil.copy("a.widcase", "renamed case.pdf")
    shutil.copy("issued.pdf", "moved.pdf")
    Path("notes.csv").write_text("file,writer\n")
    Path("folder").mkdir()
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def spellings(name):
    return [name, f"./{name}", f"folder/../{name}", str(Path(name).absolute())]


def test_no_command_line_alters_its_inputs_or_what_is_stored(writerid, desk):
    original = next(Path("writers/originals").glob("*/*")).as_posix()
    # Commands that are not listed above are given a collection or a file for each argument.
    lines = []
    for name, parser in parsers()[1].items():
        places = [one for one in parser._actions if not one.option_strings]
        guessed = ["writers" if one.dest == "collection" else "scan.pdf" for one in places]
        for action in parser._actions:
            if action.dest in outputs_of(parser):
                lines.append(([name, *COMMANDS.get(name, guessed)], action.option_strings[-1]))
    before = contents(desk)

    @settings(max_examples=300, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(lines), st.booleans(), st.data())
    def refused(line, overwrite, data):
        words, option = line
        inputs = [word for word in words if Path(word).is_file()]
        others = [] if overwrite else ["scan.pdf", "letter.png", "notes.csv"]
        target = data.draw(st.sampled_from([*inputs, *NEVER, original, "folder", *others]))
        output = [option, data.draw(st.sampled_from(spellings(target)))]
        place = data.draw(st.sampled_from([1, len(words)]))
        ran = writerid(*words[:place], *output, *words[place:], *["--overwrite"] * overwrite)
        assert ran.status != 0 and "Traceback" not in ran.err
        assert [path for path in before if path.stat().st_size != len(before[path])] == []

    refused()
    assert contents(desk) == before


def test_every_option_that_names_a_file_to_write_is_guarded():
    for name, parser in parsers()[1].items():
        for action in parser._actions:
            if {"--csv", "--pdf", "--png", "--output"} & set(action.option_strings):
                assert action.dest in outputs_of(parser), (name, action.dest)


def test_a_link_to_an_input_is_that_input(writerid, writers, letter):
    Path("alias.csv").hardlink_to(letter)
    ran = writerid("search", writers, letter, "--csv", "alias.csv", "--overwrite")
    assert ran.status == 1 and "inputs" in ran.err


def test_our_own_export_is_replaced_until_somebody_edits_it(writerid, writers):
    out = Path("out.csv")
    out.touch()
    assert [writerid(one, writers, "--csv", out).status for one in ("list", "journal")] == [0, 0]
    out.write_bytes(edited := out.read_bytes() + b"checked by hand\r\n")
    assert "--overwrite" in writerid("list", writers, "--csv", out).err
    assert out.read_bytes() == edited
    assert writerid("list", writers, "--csv", out, "--overwrite").status == 0
    assert b"Writer 01" in out.read_bytes()


def test_a_draft_from_another_computer_is_replaced(writerid, writers, letter, user_home):
    assert writerid("report", writers, letter, "-o", "draft.pdf").status == 0
    shutil.rmtree(user_home / "exports", ignore_errors=True)
    assert writerid("report", writers, letter, "-o", "draft.pdf").status == 0


def test_a_draft_does_not_replace_the_record_of_an_issued_report(writerid, desk):
    Path("issued.pdf").unlink()
    before = Path("issued.record.json").read_bytes()
    ran = writerid("report", "writers", "letter.png", "-o", "issued.pdf", "--overwrite")
    assert ran.status == 1 and Path("issued.record.json").read_bytes() == before
    assert not Path("issued.pdf").exists()
