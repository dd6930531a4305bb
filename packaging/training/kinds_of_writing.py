"""The real writing that the calibration is fitted on, in groups whose writers share a trait.

A group's strangers are one another, so each has in common with the questioned page whatever the
group does: a script, a text, a pen or a poor copy.
"""

import zlib
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from blemishes import BLEMISHES, disguised
from data_sets import family_of, kept, pages_by_writer

from writerid_gui import api
from writerid_gui.engine.model import shipped_model
from writerid_gui.engine.weighing import may_be_a_name
from writerid_gui.ink.pose import ROUGH_TO_STANDARD, judge_pose, shipped_pose_model
from writerid_gui.ink.preparation import MENDING
from writerid_gui.jobs import in_parallel

MOST_WRITERS, BLEMISHED_WRITERS, UNNOTICED_WRITERS = 60, 24, 16
MOST_KNOWN, MOST_QUESTIONED = 4, 2
EXCERPTS = (7, 14, 28, 55)
"""In letters."""
SETS = (
    *("iam", "ruled", "cvl-six", "wills", "arabic", "arabic-lines"),
    *("one-word", "capitals", "numerals", "chinese"),
)
UNLIKE_SIDES = {
    "capitals against small": "capitals/against-small.csv",
    "phone against paper": "chinese/phone.csv",
}
A_PARAGRAPH = 650
"""The rows of a page that are changed."""


@dataclass(frozen=True)
class Described:
    """What weighing needs of a sample."""

    row: np.ndarray
    quarters: np.ndarray
    is_a_name: bool
    excerpts: tuple["Described", ...] = ()


Writers = dict[str, list[Described]]


@dataclass(frozen=True)
class Group:
    family: str
    known: Writers
    questioned: Writers
    weight: float = 1


def groups_in(data: Path, work: Path) -> dict[str, Group]:
    read = partial(_read, work / f"described-{shipped_model().ink_version}")
    paragraphs = pages_by_writer(data / "latin-greek/labels.csv")

    def nth(place, most=None):
        return {writer: [sorted(pages)[place]] for writer, pages in list(paragraphs.items())[:most]}

    english, greek = (
        [read(f"paragraph-{place}", nth(place), with_excerpts=place % 2) for place in places]
        for places in ((0, 1), (2, 3))
    )
    groups = {
        "english": Group("latin-greek", *english),
        "greek": Group("latin-greek", *greek),
        "greek against english": Group("latin-greek", english[0], greek[1], 0.5),
        "english against greek": Group("latin-greek", greek[0], english[1], 0.5),
    }
    for name in SETS:
        known, questioned = _sides(data / name / "trial.csv")
        sides = read(f"{name}-known", known), read(name, questioned, name in ("iam", "arabic"))
        groups[name] = Group(family_of(name), *sides)
    for name in ("english", "greek", "iam", "arabic"):
        for place, letters in enumerate(EXCERPTS):
            whole = groups[name].questioned.items()
            short = {writer: [one.excerpts[place] for one in some] for writer, some in whole}
            groups[f"{name}, {letters} letters"] = replace(
                groups[name], questioned=short, weight=0.2
            )

    for name, table in UNLIKE_SIDES.items():
        known, questioned = _sides(data / table)
        sides = read(f"{name}-known", known), read(name, questioned)
        groups[name] = Group(family_of(table), *sides, 0.5)

    # The changed pages are of two families, so that no fit is without some.
    iam = [_firsts(side, BLEMISHED_WRITERS) for side in _sides(data / "iam/trial.csv")]
    groups["disguised"] = Group(
        "iam", groups["iam"].known, read("iam-disguised", iam[1], change=disguised), 0.5
    )
    for name, blemish in BLEMISHES.items():
        sides = [read(f"iam-{name}-{n}", files, change=blemish) for n, files in enumerate(iam)]
        groups[f"{name}, iam"] = Group("iam", *sides, 0.15)
        groups[f"{name} against clean"] = Group("iam", groups["iam"].known, sides[1], 0.15)
        sides = [read(f"{name}-{n}", nth(n, BLEMISHED_WRITERS), change=blemish) for n in (0, 1)]
        groups[name] = Group("latin-greek", *sides, 0.15)
        # Neither mended nor measured, it stands in for every shared trait that nobody foresaw.
        unnoticed = partial(read, change=blemish, noticed=False)
        sides = [unnoticed(f"{name}-{n}-unnoticed", nth(n, UNNOTICED_WRITERS)) for n in (2, 3)]
        groups[f"{name}, unnoticed"] = Group("latin-greek", *sides, 0.15)
    return groups


def _sides(table):
    known, questioned = (pages_by_writer(table, role) for role in ("known", "questioned"))
    writers = [writer for writer in questioned if writer in known][:MOST_WRITERS]
    return (
        {writer: known[writer][:MOST_KNOWN] for writer in writers},
        {writer: questioned[writer][:MOST_QUESTIONED] for writer in writers},
    )


def _firsts(files, most):
    return {writer: some[:1] for writer, some in list(files.items())[:most]}


def _read(folder, name, files, with_excerpts=False, change=None, noticed=True):
    def made():
        writers, listed = zip(
            *((w, file) for w, some in files.items() for file in some), strict=True
        )
        of_file = partial(_of_file, with_excerpts=with_excerpts, change=change, noticed=noticed)
        found = {}
        for writer, one in zip(writers, in_parallel(of_file, listed), strict=True):
            if one:
                found.setdefault(writer, []).append(one)
        return found

    return kept(folder / f"{name}.pickle", made)


def _of_file(file, with_excerpts, change, noticed):
    page, rng = api.read_page(file), np.random.default_rng(zlib.crc32(file.name.encode()))
    if change:
        grey = page.pixels if page.pixels.ndim == 2 else cv2.extractChannel(page.pixels, 1)
        page = api.Page(change(grey[: None if len(grey) < 1.5 * A_PARAGRAPH else A_PARAGRAPH], rng))
    try:
        sample = api.prepare(page, api.Adjustments(rotation=0, undone=() if noticed else MENDING))
    except api.NoHandwritingError:
        return None
    if not noticed:
        flawless = replace(sample.handwriting.preparation, quality=1.0)
        sample = replace(sample, handwriting=replace(sample.handwriting, preparation=flawless))
    excerpts = [_excerpt(sample, letters, rng) for letters in EXCERPTS if with_excerpts]
    return replace(_described(sample), excerpts=tuple(map(_described, excerpts)))


def _excerpt(sample, letters, rng):
    """Its size and posture are judged afresh, as those of a short note would be."""
    strokes = sample.handwriting.strokes.excerpt(letters, rng.random())
    pose = judge_pose(strokes, ROUGH_TO_STANDARD, shipped_pose_model())
    strokes = replace(strokes.scaled(pose.scale), posture=pose.posture)
    return replace(sample, handwriting=replace(sample.handwriting, strokes=strokes))


def _described(sample):
    return Described(sample.row(sample.model.describer), sample.quarters(), may_be_a_name(sample))
