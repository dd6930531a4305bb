"""The manual's commands and Python examples work as they are written, on the demo's pages."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from PIL import Image

from writerid_gui.cli.arguments import parse
from writerid_gui.workflows.enrolment.demo import examples

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("writerid ")]


@pytest.fixture
def desk(tmp_path, demo_pages, questioned, letter):
    """The files that the examples name."""
    (tmp_path / "cvl").mkdir()
    for number, (writer, pages) in enumerate(list(demo_pages.items())[:8], 1):
        shutil.copytree(pages[0].parent, tmp_path / "known" / writer)
        for text, page in enumerate(pages[: 2 * (number < 4)], 1):
            with Image.open(page) as image:
                image.save(tmp_path / "cvl" / f"{number:04}-{text}-cropped.tif", dpi=(300, 300))
    named = dict(zip(("new.png", "new-1.png", "new-2.png"), demo_pages["Writer 20"], strict=True))
    named |= dict(zip(("suspect-1.png", "suspect-2.png"), demo_pages["Writer 19"], strict=False))
    signed = next(one for one in examples() if one.job == "signatures")
    named |= {"will.png": signed.paths[0], "specimens.png": signed.known_paths[0]}
    for name, page in (named | {"photo.jpg": questioned["photo"][0]}).items():
        shutil.copy(page, tmp_path / name)
    (tmp_path / "labels.csv").write_text(blocks("docs/collections.md", "csv")[0])


@pytest.mark.parametrize(
    "pages",
    [
        "search suspects exemplars entries series hands signatures reports",
        "command-line",
        "collections",
    ],
)
def test_the_commands_run(pages, desk, writerid):
    for page in pages.split():
        given = commands(f"docs/{page}.md")
        assert given
        for words in given:
            ran = writerid(*words)
            assert ran.status == 0, (words, ran)


def test_the_python_examples_run(desk, writerid, capsys):
    exec("".join(blocks("docs/python-api.md", "python")), {})
    assert "1 Writer 07" in capsys.readouterr().out


def test_commands_on_every_other_page_are_well_formed():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for words in commands(page):
            parse(words)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def test_every_link_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("resources/*/*.md")):
        for link in re.findall(r"\]\((?!http)([^)\s]+)\)", page.read_text(encoding="utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (page, link)
