import csv
import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from writerid_gui.cli.arguments import parsers
from writerid_gui.store.collection import Collection


def test_json_has_one_line_a_page_and_a_bad_file_spoils_no_other(
    writerid, writers, letter, tmp_path
):
    (tmp_path / "empty.png").touch()
    with Image.open(letter) as page:
        blank = Image.new("L", page.size, 255)
        blank.save("two.tif", save_all=True, append_images=[page], dpi=(300, 300))
    (alone,) = writerid("search", writers, "letter.png", "--json").lines
    ran = writerid("search", writers, "empty.png", "--json", "two.tif", "./letter.png")
    empty, first, second, last = ran.lines
    assert ran.status == 1
    assert empty == {"file": "empty.png", "error": "The file is empty."}
    assert (first["page"], set(first)) == (1, {"file", "page", "error"})
    assert (second["page"], second["candidates"]) == (2, alone["candidates"])
    assert last == alone | {"file": "./letter.png"}
    assert "two.tif, page 1" in ran.err

    candidates = alone["candidates"]
    assert [c["rank"] for c in candidates] == list(range(1, 11))
    assert (candidates[0]["writer"], alone["stands_out"]) == ("Writer 07", True)
    assert candidates == sorted(candidates, key=lambda c: -c["score"])
    assert {"log10_lr", "expected_by_chance"} < set(candidates[0])
    assert alone["letters"] > 50 and alone["steps"] and alone["warnings"] is not None


def test_overrides_are_applied_and_recorded(writerid, writers, letter):
    with Image.open(letter) as page:
        page.rotate(-90, expand=True).save("sideways.png")
    options = "--rotate 90 --dpi 300 --exclude 10,20,30,40 --script latin --style Print --top 2"
    (answer,) = writerid("search", writers, "sideways.png", "--json", *options.split()).lines
    assert [len(answer["candidates"]), answer["candidates"][0]["writer"]] == [2, "Writer 07"]
    assert (answer["rotation"], answer["dpi_source"]) == (90, "examiner")
    assert answer["traits"] == {"script": "Latin", "style": "print"}
    (region,) = answer["adjustments"]["regions"]
    assert (region["corners"][::2], region["include"]) == ([[20, 10], [60, 40]], False)


def test_an_enrolled_page_is_named_as_such(writerid, writers, demo_pages):
    ran = writerid("search", writers, demo_pages["Writer 03"][0])
    assert "Too alike. It lies on 1 known page of Writer 03." in ran.out


def test_names_and_files_stay_text(writerid, writers, letter, tmp_path):
    name = "=[bold red]:smile:[/]"
    writerid("rename", writers, "Writer 07", name)
    ran = writerid("search", writers, letter, "\x1b[2Jabsent.png", "--csv", "out.csv")
    assert ran.out.count(name) >= 2 and "SYNTHETIC" in ran.out
    assert "no error rate has been measured" in ran.out
    assert "\x1b" not in ran.out + ran.err
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["writer"] == f"'{name}"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--top 0", "whole number"),
        ("--region 1,2,3", "X,Y,WIDTH,HEIGHT"),
        ("--dpi nan", "resolution"),
        ("--rotate inf", "invalid degrees"),
        ("--style italic", "cursive, print, capitals"),
        ("--method other", "ml-lpq"),
        ("--page 2", "no page 2"),
    ],
)
def test_a_bad_option_is_explained(writerid, writers, letter, options, cause):
    ran = writerid("search", writers, letter, *options.split())
    assert ran.status and cause in ran.err and not ran.out


def test_a_search_never_creates_a_collection(writerid, letter, tmp_path):
    assert "no collection" in writerid("search", "mistyped", letter).err
    assert not (tmp_path / "mistyped").exists()


def test_a_read_only_collection_is_searched_and_the_user_keeps_the_journal(
    writerid, writers, letter
):
    (writers / "collection.sqlite").chmod(0o444)
    assert writerid("search", writers, letter, "--method", "ml-lpq").status == 0
    assert "Searched" not in writerid("journal", writers).out
    assert "Searched" in writerid("journal", writers, "--mine").out


def test_compare_enrols_nothing(writerid, writers, letter, demo_pages):
    same, other = (
        writerid("compare", writers, letter, *demo_pages[name], "--json").lines[0]
        for name in ("Writer 07", "Writer 08")
    )
    assert same["score"] > other["score"] and len(same["known"]) == 3
    with Collection.open(writers) as collection:
        assert collection.count_pages() == 60
        assert collection.journal.entries(limit=1)[0].kind == "compare"


def test_evaluate_gives_the_papers_table(writerid, writers):
    (figures,) = writerid("evaluate", writers, "--json").lines
    assert len(figures["soft"]) == len(figures["retrieval"]) == 10
    assert figures["soft"][0] == figures["hard"][0] > 90
    assert figures["map"] > 80 > figures["eer"]
    soft, hard, retrieval = map(str.split, writerid("evaluate", writers).out.splitlines()[4:7])
    assert soft == ["Soft", *(f"{rate:.2f}" for rate in figures["soft"])]
    assert (hard[0], hard[5:], retrieval[0]) == ("Hard", ["/"] * 6, "Retrv")


def test_the_program_runs_without_qt_and_leaves_no_temporary_files(writers, letter, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "writerid_gui",
        "search",
        writers,
        letter,
        letter,
        "--json",
    ]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=True,
        env=os.environ | {"TMPDIR": str(scratch)},
    )
    assert [json.loads(line)["page"] for line in done.stdout.splitlines()] == [1, 1]
    assert "PySide6" not in done.stderr and "pypdfium2" not in done.stderr
    assert not list(scratch.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display(writerid, monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "needs a display" in writerid().err
    demo = writerid("demo")
    assert "Writer 07" in demo.out and "SYNTHETIC" in demo.out
    assert (tmp_path / "writerid-demo.pdf").read_bytes().startswith(b"%PDF")


def test_compare_warns_when_it_is_given_two_people_as_one(writerid, letter, demo_pages):
    one, other = demo_pages["Writer 07"][0], demo_pages["Writer 03"][0]
    assert "use writerid table" in writerid("compare", "built-in", letter, one, other).out
    alone = writerid("compare", "built-in", letter, one.parent)
    assert "the same writer" in alone.out and "use writerid table" not in alone.out
    both = writerid("compare", "built-in", letter, one.parent, other.parent)
    assert both.status == 1 and "use writerid table" in both.err


def test_only_a_writer_who_stands_out_is_printed_with_a_ratio(writerid, writers, letter):
    (line,) = (one for one in writerid("search", writers, letter).out.splitlines() if "LR" in one)
    assert "Writer 07" in line


def test_the_help_lists_every_command(writerid):
    listed = {line.split()[0] for line in writerid("--help").out.splitlines() if line[:2] == "  "}
    assert listed >= set(parsers()[1])
