"""Colours that the report and the window share. They stay apart for colour-blind readers."""

import numpy as np

from writerid_gui.arrays import Bytes, Floats

FOR = (0, 114, 178)
"""Blue: strokes that speak for a writer."""
AGAINST = (213, 94, 0)
"""Orange: strokes that speak against."""
KEPT = (0, 135, 95)
"""Green: the ink that is analysed."""
NEUTRAL = (190, 190, 190)
_HANDS = ("#0072b2", "#d55e00", "#00875f", "#b0538f", "#8a6d00", "#4b4b4b")


def hand_colour(hand: int) -> str:
    """The colour in which that hand's words are shown."""
    return _HANDS[hand % len(_HANDS)]


def heat_colours(heat: Floats) -> Bytes:
    """Values from -1 (against) to 1 (for), of any shape, as RGB along a new last axis."""
    ramp = np.linspace(-1, 1, 255)
    channels = [np.interp(ramp, (-1, 0, 1), c) for c in zip(AGAINST, NEUTRAL, FOR, strict=True)]
    table = np.stack(channels, axis=-1).round().astype(np.uint8)
    steps = np.rint(heat.clip(-1, 1) * 127 + 127).astype(np.uint8)
    return np.asarray(table[steps], np.uint8)
