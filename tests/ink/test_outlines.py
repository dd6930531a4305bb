import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from writerid_gui.ink.outlines import trace


@given(arrays(np.uint8, (9, 14), elements=st.integers(0, 1), fill=st.nothing()), st.randoms())
def test_painting_gives_the_chosen_marks_whole_and_no_others(mask, draw):
    outlines, labels = trace(mask), cv2.connectedComponents(mask)[1]
    some = outlines.only(np.array([draw.random() < 0.5 for _ in range(outlines.shape_count)], bool))
    wanted = np.isin(labels, labels[tuple(some.pixels.T)])
    np.testing.assert_array_equal(some.painted(mask), wanted)
