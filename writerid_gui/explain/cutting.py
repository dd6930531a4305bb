"""Cut a word or letter out of its original, level and without its neighbours."""

from dataclasses import dataclass

import cv2
import numpy as np

from writerid_gui.arrays import Box, Bytes, Floats, Point

MARGIN = 0.45
"""Of paper kept around the strokes, in letter sizes. It holds hairlines that were not traced."""
OUTLINE_PITCH = 1 / 12
"""In letter sizes."""


@dataclass(frozen=True)
class Form:
    """Where a piece of writing lies, in the pixels of its original."""

    box: Box
    outline: tuple[Point, ...]
    """Encloses its own strokes, and passes between them and their neighbours."""
    middle: Point
    """A point half way up its small letters."""
    turn: float
    """Degrees anticlockwise that make it level."""
    letter_size: float


@dataclass(frozen=True, eq=False)
class Cut:
    pixels: Bytes
    from_page: Floats
    """(2, 3): from the original's (row, column, 1) to this picture's (row, column)."""
    above: float
    """Rows above the middle of the small letters."""

    def placed(self, point: Point) -> Point:
        row, column = self.from_page @ (*point, 1)
        return float(row), float(column)

    def on_page(self, point: Point) -> Point:
        row, column = np.linalg.solve(self.from_page[:, :2], point - self.from_page[:, 2])
        return float(row), float(column)


def outline_around(own: Floats, others: Floats, letter_size: float) -> tuple[Point, ...]:
    """The paper near the `own` points that is nearer to them than to any of the `others`."""
    pitch, margin = OUTLINE_PITCH * letter_size, MARGIN * letter_size
    origin = own.min(axis=0) - margin - pitch
    shape = tuple(((own.max(axis=0) + margin - origin) / pitch + 2).astype(int))

    def distances(points: Floats) -> Floats:
        cells = np.rint((points - origin) / pitch).astype(int)
        paper = np.ones(shape, np.uint8)
        paper[tuple(cells[((cells >= 0) & (cells < shape)).all(axis=1)].T)] = 0
        return np.asarray(cv2.distanceTransform(paper, cv2.DIST_L2, 5))

    to_own, to_others = distances(own), distances(others)
    near = np.zeros(shape, np.uint8)
    cv2.fillConvexPoly(
        near, cv2.convexHull(cv2.findNonZero((to_own <= margin / pitch).view(np.uint8))), 1
    )
    near &= to_own <= to_others
    parts = cv2.findContours(near, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    rings = [np.asarray(cv2.approxPolyDP(part, 0.8, True))[:, 0, ::-1] for part in parts]
    # Separate parts are strung together on a thread of no width.
    strung = np.vstack([(*ring, ring[0], rings[0][0]) for ring in rings]) * pitch + origin
    return tuple((row, column) for row, column in np.round(strung.astype(float), 1).tolist())


def cut_out(pixels: Bytes, form: Form, *, clean: bool = True) -> Cut:
    """The form at the original's resolution. With `clean`, all beyond its outline is paper."""
    angle = np.radians(form.turn)
    turning = np.array([(np.cos(angle), -np.sin(angle)), (np.sin(angle), np.cos(angle))])
    outline = np.array(form.outline) @ turning.T
    origin = np.floor(outline.min(axis=0))
    rows, columns = (outline.max(axis=0) - origin).astype(int) + 2
    from_page = np.c_[turning, -origin]
    level = warped(pixels, from_page, (rows, columns))
    if clean:
        inside = np.zeros((rows, columns), np.uint8)
        cv2.fillPoly(inside, [np.rint(outline - origin).astype(np.int32)[:, ::-1].copy()], 255)
        kept = cv2.GaussianBlur(cv2.medianBlur(inside, 3), (0, 0), 0.8) / np.float32(255)
        kept = kept[..., None] if level.ndim == 3 else kept
        level = np.rint(kept * level + (1 - kept) * _paper(level)).astype(np.uint8)
    return Cut(level, from_page, float(from_page[0] @ (*form.middle, 1)))


def warped(pixels: Bytes, from_page: Floats, shape: tuple[int, int]) -> Bytes:
    """Part of a page under an affine map of (row, column). Beyond the page is its paper."""
    corners = np.array([(0, 0), (0, shape[1]), shape, (shape[0], 0)]) - from_page[:, 2]
    reached = np.linalg.solve(from_page[:, :2], corners.T).T
    # Cropped first, since OpenCV cannot warp the very largest scans.
    start = np.clip(reached.min(axis=0) - 3, 0, np.array(pixels.shape[:2]) - 1).astype(int)
    stop = np.maximum(reached.max(axis=0).astype(int) + 4, start + 1)
    near = pixels[start[0] : stop[0], start[1] : stop[1]]
    moved = np.c_[from_page[:, :2], from_page @ (*start, 1)]
    if (zoom := np.sqrt(abs(np.linalg.det(moved[:, :2])))) < 0.8:
        near = np.asarray(cv2.GaussianBlur(near, (0, 0), 0.45 / zoom))
    as_xy, paper = moved[::-1][:, [1, 0, 2]], np.atleast_1d(_paper(near)).tolist()
    size = int(shape[1]), int(shape[0])
    return np.asarray(cv2.warpAffine(near, as_xy, size, flags=cv2.INTER_CUBIC, borderValue=paper))


def _paper(pixels: Bytes) -> Floats:
    return np.asarray(np.quantile(pixels[::3, ::3], 0.65, axis=(0, 1)))
