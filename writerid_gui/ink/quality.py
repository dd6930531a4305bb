"""How much of the strokes' detail a page has kept, what is wrong, and what to ask for."""

import numpy as np

from writerid_gui.ink.cleaning import Cleaned
from writerid_gui.ink.repeats import count_repeats
from writerid_gui.ink.shapes import broadest_width
from writerid_gui.notes import Note, applying, reading

SHORT_TEXT = 25
"""Below this many letters, accuracy falls (docs/figures.md)."""
COARSE_LETTER = 11.0
"""In pixels. Smaller letters have lost their finer shape."""
WHOLE_LETTER = 1.25 * COARSE_LETTER
STEEPNESS = 3
"""The power at which quality falls with smaller letters, or with a broader pen."""
CLOGGING_PEN = 0.31
"""In letter sizes, as are the next two. A broader pen begins to fill loops."""
VERY_THICK_PEN = 1.2 * CLOGGING_PEN
HALVING_BLUR = 0.22
HALVING_GAPS = 3.0
"""To a hundred pen widths of stroke. A fault of this size halves the quality."""
FADED = 0.45
SUBSTITUTED = 0.45
"""Where a mark may not be the one that was written, the page is poor however sharp it looks."""
FEWEST_REPEATS = 2
WORTH_A_LOOK = 3
"""Letters' worth of doubtful marks."""


def assess(
    cleaned: Cleaned,
    letters: float,
    letter_size: float,
    pixel: float,
    faded: bool,
    symbol_coded: bool,
) -> tuple[float, tuple[Note, ...]]:
    """The quality from 0 to 1, and the warnings. Lengths are in the original's pixels, of which
    one of `cleaned` spans `pixel`.
    """
    faults = cleaned.faults
    blur, nib = faults.blur * pixel, broadest_width(cleaned.letters.rough_edges) * pixel
    true_size = letter_size / faults.coarseness
    repeats = count_repeats(cleaned)
    quality = np.prod(
        [
            min(1.0, true_size / WHOLE_LETTER) ** STEEPNESS,
            min(1.0, CLOGGING_PEN * letter_size / nib) ** STEEPNESS,
            1 / (1 + blur / letter_size / HALVING_BLUR),
            1 / (1 + faults.gaps / HALVING_GAPS),
            FADED if faded else 1.0,
            SUBSTITUTED if symbol_coded or repeats >= FEWEST_REPEATS else 1.0,
        ]
    )
    warnings = {
        reading.LITTLE_WRITING(letters=round(letters)): letters < SHORT_TEXT,
        reading.DOUBTFUL_MARKS(letters=round(cleaned.doubtful)): cleaned.doubtful >= WORTH_A_LOOK,
        reading.UNLIKE_HANDWRITING(): cleaned.overruled,
        reading.COARSE(): true_size < COARSE_LETTER,
        reading.SHAKEN(pixels=round(blur)): faults.shaken,
        reading.OUT_OF_FOCUS(): blur and not faults.shaken,
        reading.THICK_STROKES(): nib > VERY_THICK_PEN * letter_size,
        reading.BROKEN_STROKES(): faults.gaps > 0,
        reading.FADED_INK(): faded,
        reading.SYMBOL_CODED(): symbol_coded,
        reading.REPEATED_MARKS(marks=repeats): repeats >= FEWEST_REPEATS and not symbol_coded,
    }
    return float(quality), tuple(applying(warnings))
