"""Local phase quantisation (Ojansivu and Heikkilä, 2008), with its decorrelation."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from writerid_gui.arrays import Bytes, Floats, Integers
from writerid_gui.compiled import kernel

CODES = 256
CORRELATION = 0.9
TILE = 128
TOLERANCE = 1e-7
"""Flat paper gives responses of rounding size, which count as zero."""


def lpq_codes(image: Bytes, window: int, *, decorrelate: bool = True) -> Bytes:
    """One code for each place where the window lies wholly inside the (rows, columns) image.

    A window of one flat tone has code 0.
    """
    if window < 3 or window % 2 == 0:
        raise ValueError(f"window must be odd and at least 3, not {window}")
    if image.ndim != 2 or min(image.shape) < window:
        raise ValueError(f"image must be two-dimensional and at least {window} pixels each way")
    phase = 2 * np.pi * np.arange(window // 2 + 1) / window
    mixing = _decorrelation(window) if decorrelate else np.eye(8)
    pixels = np.require(image, np.uint8, ["C", "W"])
    return _codes(pixels, np.cos(phase), np.sin(phase), _bits_by_part(mixing))


def blocks(
    shape: tuple[int, ...], levels: int
) -> Iterator[tuple[int, int, int, tuple[slice, slice]]]:
    """Each ML-LPQ block's level, row, column and pixels."""
    for level in range(1, levels + 1):
        down, across = ([side * cut // level for cut in range(level + 1)] for side in shape)
        for row, column in product(range(level), repeat=2):
            yield (
                level,
                row,
                column,
                (slice(*down[row : row + 2]), slice(*across[column : column + 2])),
            )


def code_counts(codes: Bytes) -> Integers:
    """How often each code occurs. Blank paper (code 0) is not counted."""
    return _count(np.ascontiguousarray(codes))


def block_histograms(codes: Bytes, levels: int) -> Floats:
    """ML-LPQ's 1² + ... + levels² histograms, level by level and row by row.

    Each sums to 1, or is all 0 for an empty block.
    """
    counts = np.array([code_counts(codes[area]) for *_, area in blocks(codes.shape, levels)])
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1), np.float32)


@cache
def _decorrelation(window: int) -> Floats:
    flat = np.ones(window)
    wave = np.exp(-2j * np.pi * (np.arange(window) - window // 2) / window)
    pairs = [(flat, wave), (wave, flat), (wave, wave), (wave, wave.conj())]
    filters = np.array(
        [part(np.outer(*pair)).ravel() for pair in pairs for part in (np.real, np.imag)]
    )
    rows, columns = np.divmod(np.arange(window * window), window)
    covariance = CORRELATION ** np.hypot(rows[:, None] - rows, columns[:, None] - columns)
    # Unequal weights part the equal singular values, which fixes the basis.
    nudge = np.diag(1 + 1e-6 * np.arange(7, -1, -1))
    basis = np.linalg.svd(nudge @ filters @ covariance @ filters.T @ nudge)[2]
    signs = np.sign(basis[np.arange(8), np.abs(basis).argmax(axis=1)])
    return np.ascontiguousarray(basis * signs[:, None])


def _bits_by_part(mixing: Floats) -> Floats:
    """(2, 4, 5): for the real and the imaginary parts, each bit's four weights and its value.

    Real parts correlate only with real parts, so no bit draws on both.
    """
    real, imaginary = (np.column_stack([mixing[:, part::2], 2 ** np.arange(8)]) for part in (0, 1))
    is_real = np.abs(real[:, :4]).sum(axis=1) > 0.5
    return np.array([real[is_real], imaginary[~is_real]])


@kernel
def _count(codes: Bytes) -> Integers:
    counts = np.zeros(CODES, np.int64)
    for code in codes.ravel():
        if code:
            counts[code] += 1
    return counts


@kernel
def _codes(image: Bytes, cosines: Floats, sines: Floats, bits: Floats) -> Bytes:
    """Works down the image in narrow tiles that stay in the cache, skipping flat stretches.

    The window slides: only the row that enters, less the row that leaves, is filtered across.
    """
    half = len(cosines) - 1
    window = 2 * half + 1
    codes = np.zeros((image.shape[0] - 2 * half, image.shape[1] - 2 * half), np.uint8)
    change = np.empty(TILE + 2 * half)
    across = np.empty(3 * TILE)
    responses = np.empty(8 * TILE)
    totals = np.empty(TILE)
    nothing = np.zeros(TILE + 2 * half, np.uint8)
    for left in range(0, codes.shape[1], TILE):
        width = min(TILE, codes.shape[1] - left)
        span = width + 2 * half
        responses[:] = change[:] = 0
        flat_rows, tone = 0, -1
        for row in range(image.shape[0]):
            entering = image[row, left : left + span]
            leaving = image[row - window, left : left + span] if row >= window else nothing
            unlike = np.uint8(0)
            for x in range(span):
                unlike |= entering[x] ^ entering[0]
            flat_rows = 0 if unlike else flat_rows + 1 if entering[0] == tone else 1
            tone = entering[0]
            if flat_rows >= window:
                if flat_rows == window:
                    responses[:] = 0
                continue
            for x in range(span):
                change[x] = np.int32(entering[x]) - np.int32(leaving[x])
            _filter_across(change, across, cosines, sines)
            _slide(responses, across, cosines[1], sines[1], cosines[half], sines[half])
            if row >= 2 * half:
                _quantise(responses, bits, totals)
                out = codes[row - 2 * half, left : left + width]
                for x in range(width):
                    out[x] = np.int32(totals[x])
    return codes


@kernel
def _filter_across(row: Floats, across: Floats, cosines: Floats, sines: Floats) -> None:
    """`across` becomes three strips: the plain sum, and the wave's real and imaginary parts."""
    half = len(cosines) - 1
    middle = row[half:]
    for x in range(TILE):
        across[x], across[TILE + x], across[2 * TILE + x] = middle[x], middle[x], 0
    for tap in range(1, half + 1):
        before, after, cosine, sine = row[half - tap :], row[half + tap :], cosines[tap], sines[tap]
        for x in range(TILE):
            pair, difference = before[x] + after[x], after[x] - before[x]
            across[x] += pair
            across[TILE + x] += cosine * pair
            across[2 * TILE + x] += sine * difference


@kernel
def _slide(
    responses: Floats, across: Floats, cosine: float, sine: float, end_cos: float, end_sin: float
) -> None:
    """Move down a row: each wave turns back by one step of phase and takes in the new row."""
    for x in range(TILE):
        plain, real, imaginary = across[x], across[TILE + x], across[2 * TILE + x]
        responses[x] += real
        responses[TILE + x] += imaginary
        _turn(responses, 2 * TILE + x, plain, 0.0, cosine, sine, end_cos, end_sin)
        _turn(responses, 4 * TILE + x, real, imaginary, cosine, sine, end_cos, end_sin)
        _turn(responses, 6 * TILE + x, real, -imaginary, cosine, sine, end_cos, end_sin)


@kernel
def _turn(
    responses: Floats,
    at: int,
    real: float,
    imaginary: float,
    cosine: float,
    sine: float,
    end_cos: float,
    end_sin: float,
) -> None:
    was_real, was_imaginary = responses[at], responses[at + TILE]
    responses[at] = was_real * cosine + was_imaginary * sine + real * end_cos - imaginary * end_sin
    responses[at + TILE] = (
        was_imaginary * cosine - was_real * sine + real * end_sin + imaginary * end_cos
    )


@kernel
def _quantise(responses: Floats, bits: Floats, totals: Floats) -> None:
    """`totals` becomes the codes."""
    for x in range(TILE):
        totals[x] = 0
    for part in range(2):
        source, of_part = responses[part * TILE :], bits[part]
        one, two, three, four = (
            _bit(of_part[0]),
            _bit(of_part[1]),
            _bit(of_part[2]),
            _bit(of_part[3]),
        )
        for x in range(TILE):
            seen = source[x], source[2 * TILE + x], source[4 * TILE + x], source[6 * TILE + x]
            totals[x] += (
                _value(one, seen) + _value(two, seen) + _value(three, seen) + _value(four, seen)
            )


@kernel
def _bit(numbers: Floats) -> tuple[float, ...]:
    """As a tuple, which the compiler can keep in registers."""
    return numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]


@kernel
def _value(bit: tuple[float, ...], seen: tuple[float, ...]) -> float:
    mixed = bit[0] * seen[0] + bit[1] * seen[1] + bit[2] * seen[2] + bit[3] * seen[3]
    return bit[4] if mixed > TOLERANCE else 0.0
