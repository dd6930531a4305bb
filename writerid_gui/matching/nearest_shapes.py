"""Match a text shape by shape, where pooling has left its first candidates close together.

For each local shape and each whole character, take its likeness to the nearest of each
candidate, and share one vote among the candidates by a softmax of those. A candidate's merit is
their mean vote: it rewards shapes that this writer alone has (naive Bayes nearest neighbour;
Boiman, Shechtman and Irani, 2008). The writing keeps its slant and width here, since they tell
much where little else does.
"""

from collections.abc import Sequence

import msgspec
import numpy as np

from writerid_gui.arrays import Floats, unit
from writerid_gui.features.vlad import Vocabulary
from writerid_gui.ink.strokes import NEIGHBOURHOOD, Strokes
from writerid_gui.jobs import in_parallel
from writerid_gui.matching.characters import characters_of
from writerid_gui.matching.packed_strokes import compressed, decompressed

CELLS = (7.0, 12.0)
"""A shape spans about one letter, and about two."""
QUESTIONED_SHAPES, KNOWN_SHAPES = 130, 1500
SIZES = (0.85, 1.0, 1.18)
"""The size of a word or two is hard to judge, so each candidate is tried at all of these."""
SHARPNESS = 20
"""Of the softmax, on cosines."""
CHARACTERS_WEIGHT, PRIOR_CHARACTERS = 3, 12
"""So many even votes are added, lest a word or two count for much."""
KEPT_LETTERS = 150


def merits(
    questioned: Strokes, candidates: Sequence[Sequence[Strokes]], vocabulary: Vocabulary
) -> Floats:
    """For each candidate's pages, in about the units of a score."""

    def described(pages: Sequence[Strokes]) -> tuple[Floats, Floats]:
        each = KNOWN_SHAPES // len(pages)
        return (
            np.vstack([_shapes_of(one, each, vocabulary) for one in pages]),
            np.vstack([characters_of(one, vocabulary) for one in pages]),
        )

    shapes, characters = zip(*in_parallel(described, candidates), strict=True)
    sized = [_shapes_of(questioned.scaled(size), QUESTIONED_SHAPES, vocabulary) for size in SIZES]
    cuts = np.cumsum([len(one) for one in sized])[:-1]
    by_size = np.split(_votes(np.vstack(sized), shapes), cuts, axis=1)
    of_shapes = np.max([votes.mean(axis=1) for votes in by_size], axis=0)

    votes = _votes(characters_of(_a_paragraph(questioned), vocabulary), characters)
    of_characters = (votes.sum(axis=1) + PRIOR_CHARACTERS) / (votes.shape[1] + PRIOR_CHARACTERS)
    standardised = (of_shapes - of_shapes.mean()) / (of_shapes.std() + 1e-6)
    return np.asarray(standardised + CHARACTERS_WEIGHT * np.log(of_characters))


def _shapes_of(strokes: Strokes, most: int, vocabulary: Vocabulary) -> Floats:
    """Up to `most` local shapes of unit length, each seen at both cell sizes."""
    at = strokes.spread(most)
    seen = vocabulary.project(strokes.neighbourhoods(at, *CELLS).reshape(-1, NEIGHBOURHOOD))
    return unit(seen).reshape(len(at), -1) / np.float32(np.sqrt(len(CELLS)))


def _votes(mine: Floats, candidates: Sequence[Floats]) -> Floats:
    """(candidates, shapes), which average 1 over the candidates."""
    nearest = np.array([np.dot(mine, theirs.T).max(axis=1, initial=0) for theirs in candidates])
    # More shapes to choose from bring any of them nearer.
    choice = np.log1p([len(theirs) for theirs in candidates])
    choice -= choice.mean()
    gain = choice @ nearest.sum(axis=1) / max(len(mine), 1) / (choice @ choice + 0.5)
    votes = np.exp(SHARPNESS * (nearest - gain * choice[:, None]))
    return np.asarray(votes / votes.mean(axis=0))


def _a_paragraph(strokes: Strokes) -> Strokes:
    """Every other point of a paragraph's worth, which is all that matching needs."""
    kept = slice(None, int(len(strokes.spine) * KEPT_LETTERS / strokes.letters), 2)
    return Strokes(strokes.spine[kept], strokes.normals[kept], 2 * strokes.step)


def stored(strokes: Strokes) -> bytes:
    """What `merits` needs of a known page, as bytes."""
    kept = _a_paragraph(strokes)
    return msgspec.msgpack.encode((kept.step, compressed(kept)))


def restored(data: bytes) -> Strokes:
    """The strokes that `stored` made these bytes of."""
    step, points = msgspec.msgpack.decode(data, type=tuple[float, bytes])
    return decompressed(points, step)
