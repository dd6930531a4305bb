"""Match a text shape by shape, where pooling has left its first candidates close together.

For each local shape of the questioned text, take its likeness to the nearest shape of each
candidate, and share one vote among the candidates by a softmax of those. A candidate's merit is
their mean vote: it rewards shapes that this writer alone has (naive Bayes nearest neighbour;
Boiman, Shechtman and Irani, 2008). The writing keeps its slant and width here, since they tell
much where little else does.
"""

import zlib
from collections.abc import Sequence

import msgspec
import numpy as np

from writerid_gui.arrays import Floats
from writerid_gui.features.descriptor import CELLS, DIMENSIONS, Codebook
from writerid_gui.ink.strokes import Strokes, corner

QUESTIONED_SHAPES = 200
SIZES = (0.85, 1.0, 1.18)
"""The size of a word or two is hard to judge, so each candidate is tried at all of these."""
SHARPNESS = 10
"""Of the softmax, on cosines."""
KEPT_LETTERS = 220
_FINENESS = 4
"""Places are stored to this fraction of a pixel."""


def shapes_of(strokes: Strokes, most: int, codebook: Codebook) -> Floats:
    """Up to `most` local shapes of unit length, each seen at both cell sizes."""
    at, vocabularies = strokes.spread(most), codebook.vocabularies
    seen = (
        one.project(strokes.neighbourhoods(at, cell))
        for cell, one in zip(CELLS, vocabularies, strict=True)
    )
    shapes = np.empty((len(at), len(CELLS), DIMENSIONS), np.float32)
    for size, one in enumerate(seen):
        lengths = np.sqrt(len(CELLS) * np.vecdot(one, one)) + 1e-9
        np.divide(one, lengths[:, None], out=shapes[:, size])
    return shapes.reshape(len(at), -1)


def merits(questioned: Strokes, candidates: Sequence[Floats], codebook: Codebook) -> Floats:
    """For each candidate's shapes, in standard deviations among these candidates."""
    sized = [shapes_of(questioned.scaled(size), QUESTIONED_SHAPES, codebook) for size in SIZES]
    mine = np.vstack(sized)
    nearest = np.array([np.dot(mine, theirs.T).max(axis=1) for theirs in candidates])
    # More shapes to choose from bring any of them nearer.
    choice = np.log([len(theirs) for theirs in candidates])
    choice -= choice.mean()
    nearest = (
        nearest - (choice * (choice @ nearest.mean(axis=1)) / (choice @ choice + 0.5))[:, None]
    )
    votes = np.exp(SHARPNESS * nearest)
    by_size = np.split(
        votes / votes.sum(axis=0), np.cumsum([len(one) for one in sized])[:-1], axis=1
    )
    return _standardised(np.max([one.mean(axis=1) for one in by_size], axis=0))


def _standardised(values: Floats) -> Floats:
    return np.asarray((values - values.mean(axis=0)) / (values.std(axis=0) + 1e-6))


def stored(strokes: Strokes) -> bytes:
    """Every other point of a paragraph's worth, which is all that `shapes_of` needs."""
    kept = slice(None, int(len(strokes.spine) * KEPT_LETTERS / strokes.letters), 2)
    spine, normals = strokes.spine[kept], strokes.normals[kept]
    places = np.rint((spine - corner(spine)) * _FINENESS).astype(np.int64)
    turns = np.rint(np.arctan2(*normals.T) * 128 / np.pi).astype(np.int64)
    steps = np.diff(np.vstack([*places.T, turns]), prepend=0).astype("<u2")
    return msgspec.msgpack.encode((2 * strokes.step, zlib.compress(steps.tobytes(), 1)))


def restored(data: bytes) -> Strokes:
    step, packed = msgspec.msgpack.decode(data, type=tuple[float, bytes])
    steps = np.frombuffer(zlib.decompressobj().decompress(packed, 10**7), "<u2").reshape(3, -1)
    rows, columns, turns = steps.cumsum(axis=1, dtype=np.uint16).astype(np.float32)
    turns *= np.pi / 128
    normals = np.column_stack([np.sin(turns), np.cos(turns)])
    return Strokes(np.column_stack([rows, columns]) / np.float32(_FINENESS), normals, step)
