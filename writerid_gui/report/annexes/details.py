"""Pictures of why one writer scores as they do: pages, heat map, letterforms and blocks."""

from collections.abc import Sequence

import numpy as np

from writerid_gui.arrays import Box
from writerid_gui.engine.samples import Sample
from writerid_gui.explain.explanation import Explanation, GridBlock, LetterPair
from writerid_gui.ink.preparation import Region
from writerid_gui.matching.copies import CoincidingPlace
from writerid_gui.report.blocks import (
    ColourKey,
    Content,
    Figure,
    Grid,
    Heading,
    Histograms,
    Picture,
    Together,
    note,
)
from writerid_gui.report.colours import heat_colours
from writerid_gui.report.pictures import (
    TEXT_WIDTH,
    Framing,
    PictureMark,
    heat_map,
    picture,
    pictures_across,
)
from writerid_gui.report.wording import number
from writerid_gui.scans.page import MM_PER_INCH

KEY = (
    "Each item is shown beside one known page, though its result rests on all of that writer’s "
    "pages. The questioned strokes are coloured by their share of the score. The letterforms are "
    "cut from the originals at the numbered places. The software chose them for being alike, and "
    "some alike shapes can be found between any two writers, so they are no evidence by themselves."
)
BLOCKS_KEY = (
    "The writing is cut into 1, 4 and 9 blocks. Each chart counts a block’s 256 texture codes "
    "(LPQ) on a square-root scale, upwards for the questioned page and downwards for the known "
    "one. Distance runs from 0 (the same) to 1. Points are the part of the score that comes from "
    "the questioned writing in that block. Blocks depend on a page’s layout as well as on the hand."
)
_LETTER_PAIRS, _CUT_PLACES = 6, 3
_LEAST_ROW_ASPECT = 9
_NUMBERED_BOX = "#1b1f24"  # neither of the heat map's colours


def side_by_side(
    title: Sequence[Content],
    names: tuple[str, str],
    questioned: Sample,
    known: Sample,
    explanation: Explanation | str,
) -> Content:
    """Both pages and their letterforms. A string for the explanation says why there is none."""
    if isinstance(explanation, str):
        why = note(f"The score cannot be traced to the strokes. {explanation}")
        return Together([*title, _pages(names, questioned, known, ()), why])
    colours = heat_colours(np.linspace(-1, 1, 9)).tolist()
    key = ColourKey("Against this writer (orange)", colours, "For this writer (blue)")
    pairs = explanation.pairs[:_LETTER_PAIRS]
    letterforms = _letterforms(names[0], questioned, known, pairs)
    return Together(
        [*title, _pages(names, questioned, known, pairs, explanation), key, letterforms]
    )


def paired_places(
    names: tuple[str, str], questioned: Sample, known: Sample, places: Sequence[CoincidingPlace]
) -> Content:
    """Both pages with every place boxed, and the first few cut out."""
    first = _letterforms(names[0], questioned, known, places[:_CUT_PLACES])
    return [_pages(names, questioned, known, places), first]


def blocks(title: Heading, blocks: Sequence[GridBlock]) -> Content:
    """A grid of the blocks' histograms under that title."""
    return Together([title, Grid([_histograms(block) for block in blocks], (1,) * 5, gap=2.5)])


def cuts(questioned: Sample, box: Box, known: Sample, known_box: Box) -> list[Picture]:
    """A picture of each box, in frames of one shape and at one scale."""
    samples = questioned, known
    units, _ = _units(*samples)
    views = [
        Framing.of_box(own, sample.handwriting.preparation.rotation)
        for sample, own in zip(samples, (box, known_box), strict=True)
    ]
    height, width = (np.array([(v.height, v.width) for v in views]) / np.c_[units]).max(axis=0)
    width = max(width, height)
    return [
        picture(one.page, view.resized(height * unit, width * unit), "A letterform", max_height=20)
        for one, view, unit in zip(samples, views, units, strict=True)
    ]


def _units(one: Sample, other: Sample) -> tuple[list[float], bool]:
    """The pixels on each page that are shown equally long, and whether that is true scale."""
    pair = one.handwriting.preparation, other.handwriting.preparation
    dpis = [preparation.dpi for preparation in pair if preparation.dpi]
    return (dpis, True) if len(dpis) == 2 else ([p.letter_size for p in pair], False)


def _pages(
    names: tuple[str, str],
    questioned: Sample,
    known: Sample,
    pairs: Sequence[LetterPair | CoincidingPlace],
    explanation: Explanation | None = None,
) -> Content:
    samples = questioned, known
    units, true_scale = _units(*samples)
    views = [Framing.of_writing(sample.handwriting) for sample in samples]
    sizes = np.array([(view.height, view.width) for view in views]) / np.c_[units]
    across = pictures_across(*views)
    span = sizes.max()  # what fills a picture's place
    boxes = [pair.questioned for pair in pairs], [pair.known for pair in pairs]
    heat = heat_map(explanation.heat.image, questioned.handwriting) if explanation else None
    twentieths = max(round(20 * TEXT_WIDTH / across / (MM_PER_INCH * span)), 1)
    scale = f"both at about {twentieths / 20:.0%} of true size"
    captions = (
        f"Questioned: {names[0]}",
        f"Known: {names[1]}; {scale if true_scale else 'matched by letter size'}",
    )
    cells: list[Content] = []
    for side, sample in enumerate(samples):
        marks = [
            PictureMark(
                Region.from_box(b).corners,
                str(n) if n <= _LETTER_PAIRS else "",
                colour=_NUMBERED_BOX,
            )
            for n, b in enumerate(boxes[side], 1)
        ]
        image = picture(
            sample.page,
            views[side],
            captions[side],
            share=float(sizes[side, 1] / span),
            across=across,
            marks=marks,
            pixels=None if side else heat,
        )
        cells.append(Figure(image, captions[side]))
    return Grid(cells, [1] * across)


def _letterforms(
    item_id: str, questioned: Sample, known: Sample, pairs: Sequence[LetterPair | CoincidingPlace]
) -> Content:
    if not pairs:
        return note("No words or letters were found in common on these pages.")
    both = [cuts(questioned, pair.questioned, known, pair.known) for pair in pairs]
    cells: list[Content] = ["", *(note(str(n + 1)) for n in range(len(pairs))), ""]
    for side, name in enumerate((item_id, "Known")):
        cells += [note(name), *(pair[side] for pair in both), ""]
    # Columns as wide as their pictures give every cut one height.
    widths = [pair[0].aspect for pair in both]
    spare = max(_LEAST_ROW_ASPECT - sum(widths), 0.01)
    return Grid(cells, (None, *widths, spare), gap=1.5)


def _histograms(block: GridBlock) -> Histograms:
    heights = np.sqrt(np.array([block.questioned_histogram, block.known_histogram], float))
    upper, lower = (heights / (heights.max() or 1)).round(3).tolist()
    distance = f"distance {block.distance:.2f}" if heights.any(axis=1).all() else "an empty block"
    caption = f"{distance}\n{number(block.contribution, '+.2f')} points"
    return Histograms(block.level, block.row, block.column, caption, upper, lower)
