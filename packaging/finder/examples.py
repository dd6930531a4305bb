"""Draw synthetic documents, and measure their pieces as the product does.

python packaging/finder/examples.py CSAFE_PAGES FONTS OUT [--documents N] [--seed N]
"""

import argparse
import pickle
from pathlib import Path

import cv2
import numpy as np
from drawing import spread
from scenes import Sources, document

from writerid_gui.ink import shapes
from writerid_gui.ink.finder import survey
from writerid_gui.ink.network import KINDS
from writerid_gui.ink.outlines import trace
from writerid_gui.ink.paper import find_marks
from writerid_gui.ink.ruling import without_ruling
from writerid_gui.ink.tones import grey_of

MOST_PIECES = 6000


def example(rng, pixels, kinds):
    marks = find_marks(grey_of(pixels))
    mask, _ = without_ruling(marks.mask, marks.darkness)
    outlines = trace(mask)
    outlines = outlines.only(~shapes.dust(outlines))
    size = shapes.rough_size(outlines) * spread(rng, 0.75, 1.35)
    surveyed = survey(pixels, marks, mask, outlines, size)
    if surveyed is None or len(surveyed.pieces.lengths) > MOST_PIECES:
        return None
    pieces, edges = surveyed.pieces, surveyed.edges
    places = np.clip(np.rint(edges.middles(2 * edges.step)), 0, np.array(kinds.shape) - 1)
    found = kinds[tuple(places.astype(int).T)]
    counts = np.add.reduceat(np.eye(len(KINDS))[found], pieces.starts[:-1])
    return {
        "measures": pieces.measures.astype(np.float16),
        "inks": np.ascontiguousarray(pieces.inks),
        "groups": {name: group.astype(np.int16) for name, group in pieces.groups.items()},
        "counts": counts.astype(np.uint8),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("pages", "fonts", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--documents", type=int, default=12_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    rng = np.random.default_rng(arguments.seed)
    sources = Sources.gather(rng, sorted(arguments.pages.glob("*.png")), arguments.fonts)
    drawn = (example(rng, *document(rng, sources)) for _ in range(arguments.documents))
    with arguments.out.open("wb") as out:
        pickle.dump([one for one in drawn if one], out)


if __name__ == "__main__":
    main()
