"""Whole characters, drawn with a round pen."""

import cv2
import numpy as np
import pytest

from writerid_gui.engine.model import shipped_model
from writerid_gui.ink.orientation import strokes_of
from writerid_gui.ink.outlines import smooth_edges, trace
from writerid_gui.ink.strokes import STEP
from writerid_gui.matching.characters import characters_of
from writerid_gui.matching.nearest_shapes import merits, restored, stored

PLAIN_SEVEN = [[(0, 0), (24, 0), (8, 40)]]
CROSSED_SEVEN = [*PLAIN_SEVEN, [(4, 20), (26, 20)]]
FOUR = [[(4, 0), (0, 24), (26, 24)], [(18, 4), (18, 40)]]
FIVE_WITH_A_LOOSE_BAR = [[(0, 7), (0, 18), (22, 22), (22, 38), (0, 40)], [(2, -2), (22, -2)]]
DOT = [[(0, 40), (1, 40)]]


def written(*characters, size=1):
    mask = np.zeros((140, 90 * len(characters)), np.uint8)
    for place, character in enumerate(characters):
        for stroke in character:
            points = np.rint(np.array(stroke) * size + (20 + 80 * place, 30)).astype(np.int32)
            cv2.polylines(mask, [points], isClosed=False, color=1, thickness=3)
    return strokes_of(smooth_edges(trace(mask), mask, STEP), np.eye(3))


@pytest.fixture
def vocabulary():
    return shipped_model().describer.codebook.vocabularies[-1]


def test_loose_strokes_are_one_character_and_a_dot_is_none(vocabulary):
    assert len(characters_of(written(FOUR, FIVE_WITH_A_LOOSE_BAR, DOT), vocabulary)) == 2
    assert len(characters_of(written(DOT, DOT), vocabulary)) == 0


def test_a_character_finds_its_like_at_any_size_and_beside_any_neighbour(vocabulary):
    known = characters_of(written(FOUR, PLAIN_SEVEN, CROSSED_SEVEN), vocabulary)
    asked = characters_of(written(CROSSED_SEVEN, FOUR, PLAIN_SEVEN, size=1.5), vocabulary)
    assert (asked @ known.T).argmax(axis=1).tolist() == [2, 0, 1]


def test_a_habit_outweighs_a_character_that_the_writer_never_wrote(vocabulary):
    crosses = restored(stored(written(CROSSED_SEVEN, CROSSED_SEVEN)))
    does_not = restored(stored(written(PLAIN_SEVEN, FOUR)))
    questioned = written(CROSSED_SEVEN, FOUR, CROSSED_SEVEN, CROSSED_SEVEN)
    assert merits(questioned, [[does_not], [crosses]], vocabulary).argmax() == 1


def test_writing_with_no_characters_is_still_matched(vocabulary):
    found = merits(written(DOT, DOT), [[written(FOUR)], [written(DOT)]], vocabulary)
    assert found[1] > found[0]
