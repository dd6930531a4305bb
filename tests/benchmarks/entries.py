"""How often words pasted in another blue pen are pointed out, and how often clean pages are.

python -m tests.benchmarks.entries DATA

The constants were chosen on the CVL writers with even numbers. Those with odd numbers are scored.
"""

import io
import sys
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from writerid_gui.engine.samples import prepare
from writerid_gui.scans import read_page
from writerid_gui.studies.entries.dividing import rows
from writerid_gui.studies.entries.observing import observe

PASTES = 40
SHORTEST_WORD = 3
"""In letters."""


@cache
def sample_of(path):
    return prepare(read_page(path))


def is_blue(sample):
    pixels = sample.page.pixels[::3, ::3]
    red, _, blue = np.median(pixels[pixels[..., 1] < 170], axis=0)
    return blue > red + 15


def run_of_words(sample, count, rng, near=None):
    """The box of that many neighbouring words: anywhere, or starting `near` a column."""
    letter = len(sample.handwriting.points) / sample.letters
    runs = [
        line.words[start : start + count]
        for line in sample.handwriting.lines
        for start in range(len(line.words) - count + 1)
    ]
    runs = [
        run for run in runs if sum(len(w.indices) for w in run) >= SHORTEST_WORD * count * letter
    ]
    if near is not None:
        runs = sorted(runs, key=lambda run: abs(run[0].box[1] - near))[:3]
    boxes = np.array([word.box for word in runs[rng.integers(len(runs))]])
    return *(boxes[:, :2].min(axis=0) - 3).clip(0), *(boxes[:, 2:].max(axis=0) + 3)


def pasted(page, donor, count, rng):
    """The page as a JPEG with the donor's words in place of some of its own, and their box.

    They keep their column, so that the scanner's own tint does not give them away.
    """
    top, left, bottom, right = run_of_words(donor, count, rng)
    patch, pixels = donor.page.pixels[top:bottom, left:right], page.page.pixels.copy()
    place = run_of_words(page, count, rng, near=left)
    paper = np.median(pixels[::8, ::8], axis=(0, 1))
    pixels[place[0] : place[2], place[1] : place[3]] = paper
    row = max((place[0] + place[2] - len(patch)) // 2, 0)
    under = pixels[row : row + patch.shape[0], place[1] : place[1] + patch.shape[1]]
    shade = patch / np.median(donor.page.pixels[::8, ::8], axis=(0, 1))
    under[:] = (shade[: under.shape[0], : under.shape[1]] * paper).clip(0, 255)
    return as_jpeg(pixels), (row, place[1], row + under.shape[0], place[1] + under.shape[1])


def as_jpeg(pixels):
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "JPEG", quality=90)
    return data.getvalue()


def pointed_out(data):
    """The middles of the boxes that are said to differ in ink or pen, and whether any hand is."""
    sample = prepare(read_page(data))
    found = observe(sample, rows(sample.handwriting)).observations
    boxes = [box for one in found if one.aspect != "hand" for box in one.boxes]
    middles = np.reshape(boxes, (-1, 2, 2)).mean(axis=1)
    return middles, any(one.aspect == "hand" for one in found)


def main(data):
    pages = [p for p in sorted((data / "cvl" / "pages").iterdir()) if int(p.name[:4]) % 2]
    clean = [pointed_out(as_jpeg(sample_of(path).page.pixels)) for path in pages]
    flagged = [path.name for path, (at, hand) in zip(pages, clean, strict=True) if len(at) or hand]
    print(f"clean pages pointed out: {len(flagged)} of {len(pages)}", *flagged)
    blue, rng = [path for path in pages if is_blue(sample_of(path))], np.random.default_rng(0)
    others = [(a, b) for a in blue for b in blue if a.name[:4] != b.name[:4]]
    same = [(a, b) for a in blue for b in blue if a.name[:4] == b.name[:4] and a != b]
    for name, pairs, count in (
        ("another blue pen, one word", others, 1),
        ("another blue pen, three words", others, 3),
        ("the writer's own pen, three words", same, 3),
    ):
        hits = astray = 0
        for place in rng.choice(len(pairs), PASTES, replace=False):
            jpeg, box = pasted(*map(sample_of, pairs[place]), count, rng)
            middles, _ = pointed_out(jpeg)
            inside = ((middles >= box[:2]) & (middles <= box[2:])).all(axis=1)
            hits, astray = hits + inside.any(), astray + (~inside).any()
        print(f"{name}: {hits} of {PASTES} pointed out; other words too on {astray}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
