"""Why one writer scores as they do: the pages, the heat map, the letterforms and the blocks."""

from collections.abc import Sequence

import numpy as np

from writerid_gui.arrays import Box
from writerid_gui.casework.case import PinnedPair
from writerid_gui.explain.explanation import Block
from writerid_gui.ink.preparation import Region
from writerid_gui.report.blocks import (
    ColourKey,
    Column,
    Content,
    Digest,
    Facts,
    Figure,
    Grid,
    Heading,
    Histograms,
    Picture,
    Table,
    Text,
    Together,
    label,
    note,
    own_words,
)
from writerid_gui.report.colours import heat_colours
from writerid_gui.report.exhibits import Detail, Sheet
from writerid_gui.report.phrases import file_and_page, number
from writerid_gui.report.pictures import TEXT_WIDTH, Mark, View, heat_map, picture, pictures_across

BLOCK_LEVELS = 3
_LETTER_PAIRS = 8


def detail(item_id: str, questioned: Sheet, detail: Detail) -> Content:
    return [
        _pages(item_id, questioned, detail),
        _letterforms(item_id, questioned, detail),
        _heat(item_id, questioned, detail),
        _blocks(item_id, detail.explanation.blocks),
    ]


def pinned_pairs(
    item_id: str, questioned: Sheet, pinned: Sequence[tuple[PinnedPair, Sheet]]
) -> Content:
    if not pinned:
        return []
    rows: list[list[Content]] = []
    for pair, known in pinned:
        origin = "Drawn by the examiner" if pair.drawn_by_examiner else "Proposed by the software"
        source = note(f"{origin}. From {file_and_page(pair.known)}.")
        cuts = _cuts(questioned, pair.questioned_box, known, pair.known_box)
        rows.append([*cuts, [Text(pair.writer, "strong"), own_words(pair.note), source]])
    columns = [Column(item_id, 1), Column("Known", 1), Column("Writer and note", 3)]
    return [Heading(f"Letterforms of {item_id} chosen by the examiner", 2), Table(columns, rows)]


def _units(one: Sheet, other: Sheet) -> tuple[list[float], bool]:
    """The pixels on each page that are shown equally long, and whether that is true scale."""
    pair = one.handwriting.preparation, other.handwriting.preparation
    dpis = [preparation.dpi for preparation in pair if preparation.dpi]
    return (dpis, True) if len(dpis) == 2 else ([p.letter_size for p in pair], False)


def _pages(item_id: str, questioned: Sheet, detail: Detail) -> Content:
    sheets, pairs = (questioned, detail.known), detail.explanation.pairs[:_LETTER_PAIRS]
    units, true_scale = _units(*sheets)
    views = [View.of_writing(sheet.handwriting) for sheet in sheets]
    sizes = np.array([(view.height, view.width) for view in views]) / np.c_[units]
    across = pictures_across(*views)
    span = sizes.max()  # what fills a picture's place
    boxes = [pair.questioned for pair in pairs], [pair.known for pair in pairs]
    names = f"Questioned: item {item_id}", f"Known: {detail.writer}"
    cells: list[Content] = []
    for sheet, view, (_, width), own, name in zip(sheets, views, sizes, boxes, names, strict=True):
        marks = [Mark(Region.from_box(box).corners, str(n)) for n, box in enumerate(own, 1)]
        share = float(width / span)
        image = picture(sheet.page, view, name, share=share, across=across, marks=marks)
        cells.append(Figure(image, name))
    twentieths = max(round(20 * TEXT_WIDTH / across / (25.4 * span)), 1)
    scale = (
        f"Both are at about {twentieths / 20:.0%} of their true size."
        if true_scale
        else "A true scale is not known for both, so their small letters are shown equally large."
    )
    source = detail.known.source
    facts = Facts(
        [
            ("Known page shown", file_and_page(source)),
            ("SHA-256", Digest(source.sha256)),
            ("Scale", scale),
        ]
    )
    return Together([label("The two pages"), Grid(cells, [1] * across), facts])


def _cuts(questioned: Sheet, box: Box, known: Sheet, known_box: Box) -> list[Picture]:
    """Both in frames of one shape and at one scale."""
    sheets = questioned, known
    units, _ = _units(*sheets)
    views = [
        View.of_box(own, sheet.handwriting.preparation.rotation)
        for sheet, own in zip(sheets, (box, known_box), strict=True)
    ]
    height, width = (np.array([(v.height, v.width) for v in views]) / np.c_[units]).max(axis=0)
    width = max(width, height)
    return [
        picture(
            sheet.page, view.resized(height * unit, width * unit), "A letterform", max_height=20
        )
        for sheet, view, unit in zip(sheets, views, units, strict=True)
    ]


def _letterforms(item_id: str, questioned: Sheet, detail: Detail) -> Content:
    pairs = detail.explanation.pairs[:_LETTER_PAIRS]
    if not pairs:
        return [label("Letterforms"), note("No alike letterforms were found on these pages.")]
    cuts = [_cuts(questioned, pair.questioned, detail.known, pair.known) for pair in pairs]
    blank = [""] * (_LETTER_PAIRS - len(pairs))
    cells: list[Content] = ["", *(note(str(n + 1)) for n in range(len(pairs))), *blank]
    for side, name in enumerate((item_id, "Known")):
        cells += [note(name), *(pair[side] for pair in cuts), *blank]
    caption = note(
        "Cut from the originals at the numbered places. The software chose them for being alike, "
        "and some alike shapes can be found between any two writers."
    )
    chart = Grid(cells, (None, *[1] * _LETTER_PAIRS), gap=1.5)
    return Together([label("Letterforms"), chart, caption])


def _heat(item_id: str, questioned: Sheet, detail: Detail) -> Content:
    image = picture(
        questioned.page,
        View.of_writing(questioned.handwriting),
        f"The strokes of {item_id}, coloured by their share of the score",
        max_height=85,
        pixels=heat_map(detail.explanation.heat.image, questioned.handwriting),
    )
    colours = heat_colours(np.linspace(-1, 1, 9)).tolist()
    caption = note(
        f"The score of {number(detail.explanation.score)}, which draws on all of this writer’s "
        f"known pages, shared out over the strokes of {item_id}."
    )
    key = ColourKey("Against this writer (orange)", colours, "For this writer (blue)")
    return Together([label("Heat map"), image, key, caption])


def _blocks(item_id: str, blocks: Sequence[Block]) -> Content:
    caption = note(
        f"The writing is cut into 1, 4 and 9 blocks. Each chart counts a block’s 256 texture "
        f"codes (LPQ) on a square-root scale, upwards for {item_id} and downwards for the known "
        "page. Distance runs from 0 (the same) to 1. Points are the part of the score that comes "
        "from the questioned writing in that block; a small remainder belongs to no stroke. Blocks "
        "depend on the layout of a page as well as on the hand."
    )
    charts = Grid([_histograms(block) for block in blocks], (1,) * 5, gap=2.5)
    return Together([label("Block histograms"), charts, caption])


def _histograms(block: Block) -> Histograms:
    heights = np.sqrt(np.array([block.questioned_histogram, block.known_histogram], float))
    upper, lower = (heights / (heights.max() or 1)).round(3).tolist()
    distance = f"distance {block.distance:.2f}" if heights.any(axis=1).all() else "an empty block"
    caption = f"{distance}\n{number(block.contribution, '+.2f')} points"
    return Histograms(block.level, block.row, block.column, caption, upper, lower)
