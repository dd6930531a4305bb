"""Fit the shipped calibration: twelve weights and their bounds.

    python packaging/reference/calibrate.py FOLDER

FOLDER holds the public sets that docs/figures.md names. Each group is a kind of writer or blemish,
and its strangers are one another. The table gives, for each, the rates under weights that were
fitted without its family.
"""

import csv
import sys
import zlib
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
from blemishes import BLEMISHES
from PIL import Image

from writerid_gui import api
from writerid_gui.engine.calibrating import trial_pages
from writerid_gui.engine.methods import method_named
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.weighing import BEYOND_LOOK_ALIKES
from writerid_gui.evidence import trials
from writerid_gui.evidence.look_alikes import ShippedCalibration, inputs
from writerid_gui.evidence.ratios import Calibration, elub, logistic
from writerid_gui.ink.preparation import MENDING
from writerid_gui.jobs import in_parallel
from writerid_gui.matching.likeness import built_in_population, likeness, placed
from writerid_gui.matching.whitened import background
from writerid_gui.resources import RESOURCES

MOST_WRITERS, BLEMISHED_WRITERS = 50, 24
EXCERPTS = (14, 25, 45)
RIDGE = 2e-5
STROKES = method_named("strokes")


@dataclass(frozen=True)
class Group:
    family: str
    known: dict
    """Each writer's samples."""
    questioned: dict
    weight: float = 1
    hard: bool = False
    """Its true writers are unlike themselves, so it teaches only when not to reject."""


def sample_of(path, blemish=None, noticed=True):
    page = api.read_page(path)
    if blemish:
        grey, rng = (
            np.array(Image.open(path).convert("L")),
            np.random.default_rng(zlib.crc32(path.name.encode())),
        )
        page = api.Page(BLEMISHES[blemish](grey, rng))
    try:
        sample = api.prepare(page, api.Adjustments(rotation=0, undone=() if noticed else MENDING))
    except api.NoHandwritingError:
        return None
    if noticed:
        return sample
    flawless = replace(sample.handwriting.preparation, quality=1.0)
    return replace(sample, handwriting=replace(sample.handwriting, preparation=flawless))


def read(table, role, most=MOST_WRITERS, blemish=None, noticed=True):
    """{writer: samples}, for the first writers who have questioned pages."""
    with table.open(newline="") as file:
        rows = list(csv.DictReader(file))
    writers = list(dict.fromkeys(row["writer"] for row in rows if row["role"] == "questioned"))[
        :most
    ]
    rows = [row for row in rows if row["writer"] in writers and row["role"] == role]
    found = defaultdict(list)
    samples = in_parallel(lambda row: sample_of(table.parent / row["file"], blemish, noticed), rows)
    for row, sample in zip(rows, samples, strict=True):
        if sample:
            found[row["writer"]].append(sample)
    return found


def shortened(writers, letters):
    def excerpt(sample, place):
        strokes = sample.handwriting.strokes.excerpt(letters, place * 0.618 % 1)
        return replace(sample, handwriting=replace(sample.handwriting, strokes=strokes))

    return {w: [excerpt(some[0], place)] for place, (w, some) in enumerate(writers.items())}


def groups_in(root):
    def both(table, **options):
        return [read(root / table, role, **options) for role in ("known", "questioned")]

    def nth(writers, place):
        return {writer: [some[place]] for writer, some in writers.items()}

    known, questioned = both("latin-greek/trial.csv")
    groups = {
        "english": Group("latin-greek", nth(known, 0), nth(questioned, 0)),
        "greek": Group("latin-greek", nth(known, 1), nth(questioned, 1)),
        "greek against english": Group("latin-greek", nth(known, 0), nth(questioned, 1), 1.5, True),
        "wills": Group("wills", *both("wills/trial.csv"), hard=True),
        **{n: Group(n, *both(f"{n}/trial.csv")) for n in ("iam", "ruled", "cvl-six")},
        **{n: Group("arabic", *both(f"{n}/trial.csv")) for n in ("arabic", "arabic-lines")},
    }
    for name, letters in ((n, k) for n in ("english", "greek", "iam", "arabic") for k in EXCERPTS):
        whole = groups[name]
        short = shortened(whole.questioned, letters)
        groups[f"{name}, {letters} letters"] = replace(whole, questioned=short, weight=0.2)
    for name in BLEMISHES:
        blemished = partial(
            both, "latin-greek/one-known-page.csv", most=BLEMISHED_WRITERS, blemish=name
        )
        pages = blemished()
        groups[name] = Group(name, *pages, weight=0.4)
        groups[f"{name} against clean"] = Group(name, groups["english"].known, pages[1], 0.15, True)
        # Neither mended nor measured, it stands in for every shared trait that nobody foresaw.
        groups[f"{name}, unnoticed"] = Group(name, *blemished(noticed=False))
    return groups


def pairs_of(group):
    """Every questioned sample's likeness to every writer, and whether that is its own."""
    references = [Reference.of_samples(samples, STROKES) for samples in group.known.values()]
    known = placed([one.profile(one.page_ids) for one in references], background())
    asked = [(writer, one) for writer, some in group.questioned.items() for one in some[:2]]
    profiles = placed([sample.profile() for _, sample in asked], background())
    likenesses = [
        likeness(mine, theirs, built_in_population()) for mine in profiles for theirs in known
    ]
    return {
        "support": np.array([inputs(one.rho_everywhere, one) for one in likenesses]),
        "against": np.array([inputs(one.rho, one) for one in likenesses]),
        "likenesses": likenesses,
        "same": np.array([writer == other for writer, _ in asked for other in group.known]),
    }


def fitted(groups, pairs, side, left_out=None):
    names = [
        name
        for name, group in groups.items()
        if group.family != left_out and not (group.hard and side == "support")
    ]
    same = np.concatenate([pairs[name]["same"] for name in names])
    weights = np.concatenate(
        [
            groups[name].weight / np.where(own := pairs[name]["same"], own.sum(), (~own).sum())
            for name in names
        ]
    )
    balance = weights / np.where(same, weights[same].sum(), weights[~same].sum()) / 2
    return logistic(np.vstack([pairs[name][side] for name in names]), same, balance, RIDGE)


def held_out_ratios(groups, pairs):
    """Prints each group's rates in percent. Gives the ratios of all but the hard groups."""
    families = {group.family for group in groups.values()}
    weights = {
        f: [fitted(groups, pairs, side, f) for side in ("support", "against")] for f in families
    }
    print(f"{'':30}alarm  misleading  excluded | supported  stands out  rejected")
    kept = []
    for name, group in groups.items():
        held_out = ShippedCalibration(*weights[group.family], (-9, 9), 0, None)
        ratios = np.array(list(map(held_out.log10_lr, pairs[name]["likenesses"])))
        own, others = ratios[pairs[name]["same"]], ratios[~pairs[name]["same"]]
        rates = (others >= BEYOND_LOOK_ALIKES, others >= 2, others <= -1)
        rates += (own >= 1, own >= BEYOND_LOOK_ALIKES, own <= -1)
        print(f"{name:26}", *(f"{100 * hits.mean():9.1f}" for hits in rates))
        if not group.hard:
            kept.append((ratios, pairs[name]["same"]))
    return map(np.concatenate, zip(*kept, strict=True))


def of_scores(groups):
    """The calibration of scores, as some sets give it when they are collections together."""
    writers = [
        group.known[writer] + group.questioned.get(writer, [])[:1]
        for group in (groups[name] for name in ("english", "iam", "ruled", "cvl-six"))
        for writer in group.known
    ]
    ids = np.repeat(np.arange(len(writers)), list(map(len, writers)))
    reference = Reference.of_samples([one for some in writers for one in some], STROKES, ids)
    pages = trial_pages(reference, reference.page_ids)
    same, strangers = (
        trial(pages, lambda: None)
        for trial in (trials.leave_documents_out, trials.leave_writers_out)
    )
    return Calibration.fit(same, strangers)


def main(root):
    groups = groups_in(root)
    pairs = {name: pairs_of(group) for name, group in groups.items()}
    bounds = elub(*held_out_ratios(groups, pairs))
    support, against = (
        tuple(fitted(groups, pairs, side).round(3).tolist()) for side in ("support", "against")
    )
    plain = (groups[n] for n in ("english", "iam", "ruled", "cvl-six", "arabic", "arabic-lines"))
    writers = sum(len(group.known) for group in plain)
    shipped = ShippedCalibration(support, against, bounds, writers, of_scores(groups))
    text = msgspec.json.format(msgspec.json.encode(shipped)) + b"\n"
    (RESOURCES / "model/calibration.json").write_bytes(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
