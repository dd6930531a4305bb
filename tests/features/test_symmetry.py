from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from writerid_gui.features.descriptor import CELLS, pooled_shapes
from writerid_gui.features.symmetry import MIRRORS, PARTS, by_symmetry, by_word
from writerid_gui.features.vlad import pool
from writerid_gui.ink.strokes import Posture, mirrored

SIGNS_OF_PARTS = dict(
    zip(MIRRORS[1:], [(1, -1, 1, -1), (1, 1, -1, -1), (1, -1, -1, 1)], strict=True)
)


def test_the_parts_are_sums_and_differences_of_a_words_four_images():
    sums, signs = np.array([1, 2, 4, 8], "f4").reshape(1, 4, 1), np.ones((1, PARTS, 1), "f4")
    assert by_symmetry(sums, signs).ravel().tolist() == [7.5, -2.5, -4.5, 1.5]


def test_the_sums_come_back_from_their_parts():
    draw = np.random.default_rng(0)
    sums, signs = draw.normal(size=(2, 12, 5)), draw.choice([-1.0, 1], (2, PARTS, 5))
    np.testing.assert_allclose(by_word(by_symmetry(sums, signs), signs), sums, atol=1e-6)


@pytest.mark.parametrize("mirror", SIGNS_OF_PARTS)
def test_mirroring_every_shape_only_changes_the_signs_of_parts(samples, mirror):
    strokes, codebook = (
        samples["line"].handwriting.strokes,
        samples["line"].model.describer.codebook,
    )
    at = strokes.spread(500)

    def parts(*mirror):
        sums = [
            pool(mirrored(strokes.neighbourhoods(at, cell), *mirror), words, 0 * at, 1).sums
            for cell, words in zip(CELLS, codebook.vocabularies, strict=True)
        ]
        return by_symmetry(np.array(sums), codebook.signs)

    expected = parts(False, False) * np.array(SIGNS_OF_PARTS[mirror])[:, None]
    assert np.linalg.norm(parts(*mirror) - expected) < 0.02 * np.linalg.norm(expected)


@pytest.mark.parametrize("mirror", SIGNS_OF_PARTS)
def test_so_does_mirroring_a_page(samples, mirror):
    """But for the points at which its shapes happen to be taken."""
    letter = samples["letter"]
    strokes, (sideways, upside_down) = letter.handwriting.strokes, mirror
    flip = np.array([-1 if upside_down else 1, -1 if sideways else 1], np.float32)
    posture = Posture(strokes.posture.slant * float(flip.prod()), strokes.posture.stretch)
    seen = replace(
        strokes, spine=strokes.spine * flip, normals=strokes.normals * flip, posture=posture
    )
    both = (pooled_shapes(one, letter.model.describer.codebook) for one in (strokes, seen))
    mine, theirs = (one.vectors(one.by_quarter.sum(axis=0)).reshape(PARTS, -1) for one in both)
    assert (PARTS * np.vecdot(mine, theirs) * SIGNS_OF_PARTS[mirror]).min() > 0.7


def test_the_nearest_words_are_those_that_plain_distances_give(samples):
    line = samples["line"]
    vocabularies = line.model.describer.codebook.vocabularies
    for pooled, vocabulary in zip(line.described().shapes.pooled, vocabularies, strict=True):
        distances = cdist(pooled.shapes, vocabulary.words)
        found = np.take_along_axis(distances, pooled.nearest, axis=1)
        np.testing.assert_allclose(found, np.sort(distances)[:, :3], atol=1e-3)


def test_a_turned_page_has_the_shapes_that_pooling_it_again_would_give(samples):
    letter = samples["letter"]
    turned, codebook = letter.upside_down(), letter.model.describer.codebook
    derived, again = turned.described().shapes, pooled_shapes(turned.handwriting.strokes, codebook)
    quarters = (one.vectors(one.by_quarter) for one in (derived, again))
    assert np.vecdot(*quarters).min() > 0.7
    for pooled, vocabulary in zip(derived.pooled, codebook.vocabularies, strict=True):
        assert (pooled.nearest == vocabulary.nearest(pooled.shapes)).mean() > 0.99
