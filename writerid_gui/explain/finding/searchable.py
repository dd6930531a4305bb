"""A page made ready for finding, and the runs of its frames that are words and letters."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Box, Bytes, Floats, Integers, Mask, Point, unit
from writerid_gui.explain.cutting import Form, outline_around
from writerid_gui.explain.finding import network
from writerid_gui.explain.finding.retracing import traced
from writerid_gui.explain.finding.ribbon import FRAME, Ribbon, picture, ribbon_of
from writerid_gui.ink.finder import weights_in
from writerid_gui.ink.handwriting import Handwriting, enclosing
from writerid_gui.ink.strokes import LETTER_SIZE

WHITENING = 0.15
"""The power of the covariance that is divided out: 0.5 would whiten fully."""
USUAL_FRAMES = 300
"""A page's own mean shape counts as much as the usual one once it has this many frames."""
BODY = 0.6 * LETTER_SIZE
"""Strokes about this near the line's middle decide which frames a box holds."""
BOX_MARGIN, BOX_REACH = 0.3, 1.2
"""In letter sizes: around a form's strokes, and at least this far either side of its middle."""
CLICK_REACH = 1.5
"""In letter sizes."""
DOUBT_WITHIN_WORDS = 3
"""The power to which a space's probability is raised where the gap is narrow for this page."""
MOSTLY, NEARLY_AS_MUCH = 0.7, 0.92
AFLOAT, DOT_SLACK = 0.4, 2
"""A mark this little in the line's body is a dot or a bar. It may stray by this many frames."""
EDGE_SLACK = 3
"""In frames."""
INTRUDING = 0.08
"""A mark with no more than this share inside a word is its neighbour's."""
LEVELLING_LENGTH = 8 * LETTER_SIZE
"""A line much shorter than this is taken to be as level as its page."""


@dataclass(frozen=True, eq=False)
class Searchable:
    """Its lines lie end to end as one run of frames, each about a third of a letter."""

    shapes: Floats
    """(frames, dimensions) unit vectors."""
    spaces: Floats
    """(frames,) the probability of lying between two words."""
    line_of: Integers
    """(frames,)"""
    turns: Floats
    """For each line, the degrees anticlockwise that make it level."""
    points: Floats
    """(n, 2) places along the strokes, in the original's pixels. The next four describe them."""
    frame_of: Integers
    """Ascending."""
    marks: Integers
    """The number of the connected mark."""
    middles: Floats
    """(n, 2) the nearest place on the line's middle."""
    in_body: Floats
    """(n,) 1 at the line's middle, falling to 0 in ascenders and descenders."""
    letter_size: float
    page_shape: tuple[int, int]

    def words(self) -> list["Span"]:
        edges = np.flatnonzero(np.diff(self.spaces < 0.5, prepend=False, append=False))
        spans = [Span(self, int(start), int(stop)) for start, stop in edges.reshape(-1, 2)]
        return [span for span in spans if span.has_ink]

    def word_at(self, point: Point) -> "Span | None":
        distances = np.hypot(*(self.points - point).T)
        if distances.min() > CLICK_REACH * self.letter_size:
            return None
        frame = int(self.frame_of[distances.argmin()])
        return min(
            (word for word in self.words() if self.line_of[word.start] == self.line_of[frame]),
            key=lambda word: max(word.start - frame, frame + 1 - word.stop),
            default=None,
        )

    def span_in(self, box: Box) -> "Span | None":
        """The writing of the line that the box mostly holds. Where it holds whole words, the
        edges of their neighbours are left out.
        """
        inside = ((self.points >= box[:2]) & (self.points < box[2:])).all(axis=1)
        if not inside.any():
            return None
        line = np.bincount(self.line_of[self.frame_of], inside * self.in_body).argmax()
        inside &= self.line_of[self.frame_of] == line
        chosen = self._whole_words(inside)
        if not chosen.any():
            held = self._by_frame(inside * self.in_body) / (self._by_frame(self.in_body) + 1e-9)
            chosen = held >= 0.5 * held.max()
            if (lettered := chosen & (self.spaces < 0.5)).any():
                chosen = lettered
        frames = np.flatnonzero(chosen)
        span = Span(self, int(frames[0]), int(frames[-1]) + 1)
        return span if span.has_ink else None

    def span_again(self, box: Box) -> "Span | None":
        """The span whose own box this is, even if the page has since been read differently."""
        margin = round(BOX_MARGIN * self.letter_size)
        return self.span_in((box[0], box[1] + margin, box[2], box[3] - margin)) or self.span_in(box)

    def _whole_words(self, inside: Mask) -> Mask:
        lettered = self.spaces < 0.5
        word_of = np.cumsum(~lettered)
        held, whole = (
            np.bincount(word_of, self._by_frame(amounts) * lettered)
            for amounts in (inside * self.in_body, self.in_body)
        )
        shares = held / (whole + 1e-9)
        sizeable = np.bincount(word_of, lettered) >= 3
        best = float((shares * sizeable).max())
        kept = (shares > NEARLY_AS_MUCH * best) & (sizeable | (shares > 0.99)) & (best > MOSTLY)
        return np.asarray(lettered & kept[word_of])

    def _by_frame(self, amounts: Floats | Mask) -> Floats:
        return np.asarray(np.bincount(self.frame_of, amounts, len(self.spaces)), float)


@dataclass(frozen=True)
class Span:
    page: Searchable
    start: int
    stop: int

    def __len__(self) -> int:
        return self.stop - self.start

    @property
    def shapes(self) -> Floats:
        return self.page.shapes[self.start : self.stop]

    @property
    def has_ink(self) -> bool:
        return bool(len(self.page.points[self._points()]))

    @property
    def is_whole(self) -> bool:
        """Whether it starts and ends with a word."""
        spaces = self.page.spaces
        beside = spaces[max(self.start - 2, 0) : self.start], spaces[self.stop : self.stop + 2]
        return all(side.max(initial=0) > 0.3 for side in beside)

    @property
    def box(self) -> Box:
        """As tall as its line, whether or not it has ascenders."""
        page, own = self.page, self._points()
        turn = np.radians(page.turns[page.line_of[self.start]])
        reach = (
            (BOX_REACH - BOX_MARGIN) * page.letter_size * np.array([np.cos(turn), -np.sin(turn)])
        )
        middle = page.middles[own].mean(axis=0)
        points = np.vstack([page.points[own], middle - reach, middle + reach])
        return enclosing(points, BOX_MARGIN * page.letter_size, page.page_shape)

    @property
    def form(self) -> Form:
        page, own = self.page, self._own_strokes()
        row, column = page.middles[own].mean(axis=0).tolist()
        return Form(
            self.box,
            outline_around(page.points[own], page.points[~own], page.letter_size),
            (round(row, 1), round(column, 1)),
            round(float(page.turns[page.line_of[self.start]]), 1),
            page.letter_size,
        )

    def overlaps(self, other: "Span") -> bool:
        shared = min(self.stop, other.stop) - max(self.start, other.start)
        return self.page is other.page and 2 * shared > min(len(self), len(other))

    def _own_strokes(self) -> Mask:
        """Its frames' strokes, with the dots, bars and tails that overhang them."""
        page = self.page
        counts = np.maximum(np.bincount(page.marks), 1)

        def within(slack: int) -> tuple[Mask, Floats]:
            """These points, and for each point the share of its mark that is among them."""
            held = np.zeros(len(page.marks), bool)
            held[self._points(slack)] = True
            return held, (np.bincount(page.marks, held) / counts)[page.marks]

        own, share = within(int(self.is_whole))
        afloat = (np.bincount(page.marks, page.in_body) / counts < AFLOAT)[page.marks]
        in_line = page.line_of[page.frame_of] == page.line_of[self.start]
        # A letter that starts or ends its word keeps what little lies between it and the gap.
        before, after = (
            next((at + 1 for at, space in enumerate(side[:EDGE_SLACK]) if space > 0.5), 0)
            for side in (page.spaces[: self.start][::-1], page.spaces[self.stop :])
        )
        own[Span(page, self.start - before, self.stop + after)._points()] = True
        if self.is_whole:
            own = np.where(share > MOSTLY, in_line, own & (share > INTRUDING))
        own |= afloat & (within(DOT_SLACK)[1] > 0.5) & in_line
        return own if own.any() else within(0)[0]

    def _points(self, slack: int = 0) -> slice:
        return slice(*np.searchsorted(self.page.frame_of, (self.start - slack, self.stop + slack)))


def searchable(handwriting: Handwriting, pixels: Bytes | None = None) -> Searchable:
    """The page made ready to search. With its `pixels`, fine pens are matched better."""
    writing = traced(handwriting, pixels)
    strokes, lines = writing.strokes, writing.lines
    ribbon = ribbon_of(strokes, lines)
    shapes, spaces = network.describe(picture(ribbon.points, ribbon.step, ribbon.frames))
    spaces[_within_words(writing.words, ribbon)] **= DOUBT_WITHIN_WORDS
    firsts = np.rint(ribbon.line_starts[:-1] / FRAME).astype(np.int64)
    spaces[firsts] = spaces[firsts - 1] = 1
    order = np.argsort(ribbon.points[:, 1])
    on_middle = np.c_[ribbon.middles, strokes.spine[:, 1]]
    return Searchable(
        shapes=_as_against_the_hand(shapes, spaces < 0.5),
        spaces=spaces,
        line_of=np.searchsorted(firsts, np.arange(ribbon.frames), "right") - 1,
        turns=np.array([_turn(handwriting, on_middle[line]) for line in lines]),
        points=handwriting.on_page(strokes.spine[order]),
        frame_of=(ribbon.points[order, 1] / FRAME).astype(np.int64),
        marks=writing.marks[order],
        middles=handwriting.on_page(on_middle[order]),
        in_body=_in_body(ribbon)[order],
        letter_size=handwriting.preparation.letter_size,
        page_shape=handwriting.page_shape,
    )


def _within_words(words: list[Integers], ribbon: Ribbon) -> Mask:
    """The frames that the page's own spacing puts inside a word."""
    within = np.zeros(ribbon.frames, bool)
    for word in words:
        rows, columns = ribbon.points[word, :2].T
        if len(frames := (columns[np.abs(rows) < LETTER_SIZE] / FRAME).astype(np.int64)):
            within[frames.min() + 1 : frames.max()] = True
    return within


def _in_body(ribbon: Ribbon) -> Floats:
    return np.asarray(np.exp(-0.5 * (ribbon.points[:, 0] / BODY) ** 2) + 1e-6)


def _as_against_the_hand(shapes: Floats, lettered: Mask) -> Floats:
    """Take out what all this page's letters share, which is the writer's or the script's."""
    usual, own = weights_in(network.WEIGHTS), shapes[lettered]
    count = len(own) + USUAL_FRAMES
    mean = (own.sum(axis=0) + USUAL_FRAMES * usual["mean"]) / count
    covariance = ((own - mean).T @ (own - mean) + count * usual["covariance"]) / count
    spreads, axes = np.linalg.eigh(covariance)
    weights = (spreads + 0.02 * spreads.mean()) ** -WHITENING
    return unit((shapes - mean) @ ((axes * weights) @ axes.T))


def _turn(handwriting: Handwriting, on_middle: Floats) -> float:
    centre = on_middle.mean(axis=0)
    down, along = (on_middle - centre).T
    slope = (down @ along) / (along @ along + len(along) * LEVELLING_LENGTH**2 / 12)
    start, end = handwriting.on_page(np.array([centre, centre + np.array([slope, 1]) * 4]))
    return float(np.degrees(np.arctan2(*(end - start))))
