"""Lay a score's parts over the original pages: the heat map, the block grid and the codes."""

from functools import cached_property

import cv2
import numpy as np

from writerid_gui.arrays import Bytes, Floats, Mask
from writerid_gui.explain.explanation import CodeImage, GridBlock, Heat, Outline
from writerid_gui.features.lpq import block_histograms, blocks
from writerid_gui.features.texture import MARGIN, ZOOM, Canvas, redraw
from writerid_gui.ink.handwriting import Handwriting, mapped

LONGEST_SIDE = 1800


def heat(handwriting: Handwriting, places: Floats, weights: Floats, score: float) -> Heat:
    """The score spread over the page, from its `weights` at `places`."""
    points = handwriting.on_page(places)
    shape, zoom = _overlay_shape(handwriting)
    # Smoothed over a third of a letter, on a grid no finer than that needs.
    pitch = handwriting.preparation.letter_size / 6
    grid = tuple(int(side / pitch) + 1 for side in handwriting.page_shape)

    def spread(at: Floats, amounts: Floats | None) -> Floats:
        cells = np.clip(at * grid / handwriting.page_shape, 0, np.array(grid) - 1).astype(np.int64)
        sums = np.bincount(cells @ (grid[1], 1), amounts, grid[0] * grid[1]).reshape(grid)
        return np.asarray(cv2.GaussianBlur(sums.astype(np.float32), (0, 0), 2))

    ink = spread(handwriting.points, None)
    density = spread(points, weights) / (ink + 0.05 * ink.max())
    strong = float(np.percentile(np.abs(density[ink > 0.1 * ink.max()]), 97))
    image = np.asarray(cv2.resize(np.clip(density / max(strong, 1e-12), -1, 1), shape[::-1]))
    inked = handwriting.analysed.mask.view(np.uint8) * np.uint8(255)
    image *= cv2.resize(inked, shape[::-1], interpolation=cv2.INTER_AREA if zoom < 1 else 0) > 0
    return Heat(points, weights, score - float(weights.sum()), image)


class Coded:
    """A page's LPQ codes, as its blocks and its overlay need them."""

    def __init__(self, handwriting: Handwriting, window: int, levels: int) -> None:
        self.handwriting = handwriting
        self.canvas: Canvas = redraw(handwriting.strokes)
        self.codes: Bytes = self.canvas.codes(window)
        self.histograms = block_histograms(self.codes, levels)
        self.blocks = list(blocks(self.codes.shape, levels))

    def outlines(self, area: tuple[slice, slice]) -> tuple[Outline, ...]:
        cell = self.canvas.in_frame(np.array([(s.start, s.stop) for s in area]).T)
        outlines = []
        for extent, to_main in self._bodies:
            top, left = np.maximum(cell[0], extent[0])
            bottom, right = np.minimum(cell[1], extent[1])
            if top < bottom and left < right:
                corners = np.array([(top, left), (top, right), (bottom, right), (bottom, left)])
                on_page = mapped(corners, self.handwriting.to_page @ to_main)
                outlines.append(tuple((float(row), float(column)) for row, column in on_page))
        return tuple(outlines)

    @cached_property
    def _bodies(self) -> list[tuple[Floats, Floats]]:
        """Each body of writing's first and last corner in the frame, and its way back."""
        spine, margin = self.handwriting.strokes.spine, MARGIN / ZOOM
        return [
            (np.array([spine[held].min(axis=0) - margin, spine[held].max(axis=0) + margin]), back)
            for held, back in self._bands(spine[:, 0])
            if held.any()
        ]

    def _bands(self, rows: Floats) -> list[tuple[Mask, Floats]]:
        """Writing that was levelled apart lies in a band of its own, and goes back to its place."""
        bands = [(block.holds(rows), block.to_main) for block in self.handwriting.blocks]
        main = ~np.any([np.zeros(len(rows), bool), *(held for held, _ in bands)], axis=0)
        return [(main, np.eye(3)), *bands]

    def image(self) -> CodeImage:
        shape, zoom = _overlay_shape(self.handwriting)
        top, left = self.canvas.origin
        to_frame = np.array([(1 / ZOOM, 0, top), (0, 1 / ZOOM, left), (0, 0, 1)])
        to_overlay = np.diag([zoom, zoom, 1]) @ self.handwriting.to_page

        def placed(rows: Mask, to_main: Floats) -> Bytes:
            as_xy = (to_overlay @ to_main @ to_frame)[[1, 0, 2]][:, [1, 0, 2]]
            codes = self.codes * rows[:, None]
            return np.asarray(
                cv2.warpPerspective(codes, as_xy, shape[::-1], flags=cv2.INTER_NEAREST)
            )

        rows = np.arange(len(self.codes)) / ZOOM + top
        return CodeImage(np.maximum.reduce([placed(*band) for band in self._bands(rows)]))


def compared_blocks(
    questioned: Coded, known: Coded, places: Floats, weights: Floats
) -> tuple[GridBlock, ...]:
    """Each block of the grid, with its two histograms and its share of the score."""
    shape = questioned.codes.shape
    pixels = np.clip((places - questioned.canvas.origin) * ZOOM, 0, np.array(shape) - 1)
    flat = np.rint(pixels).astype(np.int64) @ (shape[1], 1)
    contributions = np.bincount(flat, weights, shape[0] * shape[1]).reshape(shape)
    agreement = np.sqrt(questioned.histograms * known.histograms).sum(axis=1)
    return tuple(
        GridBlock(
            level=level,
            row=row,
            column=column,
            questioned_outlines=questioned.outlines(area),
            known_outlines=known.outlines(known.blocks[index][3]),
            questioned_histogram=questioned.histograms[index],
            known_histogram=known.histograms[index],
            distance=float(np.sqrt(max(1 - agreement[index], 0))),
            contribution=float(contributions[area].sum()),
        )
        for index, (level, row, column, area) in enumerate(questioned.blocks)
    )


def _overlay_shape(handwriting: Handwriting) -> tuple[tuple[int, int], float]:
    rows, columns = handwriting.page_shape
    zoom = min(1.0, LONGEST_SIDE / max(rows, columns))
    return (max(1, round(rows * zoom)), max(1, round(columns * zoom))), zoom
