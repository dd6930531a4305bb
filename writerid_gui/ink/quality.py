"""How much of the strokes' detail a page has kept, what is wrong, and what to ask for."""

import numpy as np

from writerid_gui.ink.cleaning import Cleaned
from writerid_gui.ink.preparation import DOUBTFUL
from writerid_gui.ink.shapes import broadest_width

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
WORTH_A_LOOK = 3
"""Letters' worth of doubtful marks."""


def assess(
    cleaned: Cleaned, letters: float, letter_size: float, pixel: float, faded: bool
) -> tuple[float, tuple[str, ...]]:
    """The quality from 0 to 1, and the warnings. Lengths are in the original's pixels, of which
    one of `cleaned` spans `pixel`.
    """
    faults = cleaned.faults
    blur, nib = faults.blur * pixel, broadest_width(cleaned.letters.rough_edges) * pixel
    true_size = letter_size / faults.coarseness
    quality = np.prod(
        [
            min(1.0, true_size / WHOLE_LETTER) ** STEEPNESS,
            min(1.0, CLOGGING_PEN * letter_size / nib) ** STEEPNESS,
            1 / (1 + blur / letter_size / HALVING_BLUR),
            1 / (1 + faults.gaps / HALVING_GAPS),
            FADED if faded else 1.0,
        ]
    )
    warnings = {
        f"There is little writing (about {letters:.0f} letters). With less than a line, the true "
        "writer is often not ranked first.": letters < SHORT_TEXT,
        f"About {cleaned.doubtful:.0f} letters' worth of marks that may be handwriting were left "
        f"out. Look at “{DOUBTFUL}” in Prepare, and put them back if they are the "
        "writer's.": cleaned.doubtful >= WORTH_A_LOOK,
        "The image is coarse for this writing. Rescan at 300 dpi if you can.": true_size
        < COARSE_LETTER,
        f"The camera shook by about {blur:.0f} pixels, which hides fine detail. Ask for a scan, or "
        "for a photograph taken on a stand in good light.": faults.shaken,
        "The writing is out of focus, or its ink has spread, which hides fine detail. Ask for a "
        "scan of the original.": bool(blur) and not faults.shaken,
        "The strokes are very thick for the size of the letters, which hides their shape. Ask for "
        "known writing in a like pen.": nib > VERY_THICK_PEN * letter_size,
        "The strokes are often broken, by a skipping pen or a light copy. Ask for a grey or colour "
        "scan of the original, or for known writing in a like pen.": faults.gaps > 0,
        "The ink has faded so that little but the downstrokes can be read. Ask for a finer scan "
        "of the original, or for known writing in a like pen.": faded,
    }
    return float(quality), tuple(warning for warning, applies in warnings.items() if applies)
