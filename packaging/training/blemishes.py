"""What a pen, a hand, a camera or a copier may do to writing, each in a random degree.

Each takes a grey page at about 300 dpi and a generator, and gives a page of the same size.
"""

import cv2
import numpy as np


def _noise(shape, rng, grain):
    """Smooth over about `grain` pixels, with unit spread."""
    coarse = rng.standard_normal([round(side / grain) + 3 for side in shape], np.float32)
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC) * 1.15


def _bar(length, rng):
    """A short line at any angle, about the middle of its image."""
    bar, turn = np.zeros((15, 15), np.uint8), rng.uniform(0, np.pi)
    reach = np.rint(length / 2 * np.array([np.cos(turn), np.sin(turn)])).astype(int)
    return cv2.line(bar, (7 - reach).tolist(), (7 + reach).tolist(), 1)


def _reduced(page, across, down):
    return cv2.resize(page, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)


def _black_and_white(is_paper):
    return is_paper.astype(np.uint8) * 255


def felt_tip(page, rng):
    width = int(rng.choice([3, 5]))
    return cv2.erode(page, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width)))


def broad_nib(page, rng):
    return cv2.erode(page, _bar(rng.uniform(5, 10), rng))


def smeared(page, rng):
    path = _bar(rng.uniform(7, 12), rng).astype(np.float32)
    return cv2.filter2D(page, -1, path / path.sum())


def out_of_focus(page, rng):
    return cv2.GaussianBlur(page, (0, 0), rng.uniform(2, 3.4))


def worn(page, rng):
    holes = _noise(page.shape, rng, rng.uniform(4, 8))
    return np.where(holes > rng.uniform(0.7, 1.2), 255, page).astype(np.uint8)


def shaky(page, rng):
    """An unsteady hand, or a rough surface under the paper."""
    grain = rng.uniform(3, 10)
    rows, columns = (
        places + np.float32(rng.uniform(0.5, 0.8) * grain**0.55) * _noise(page.shape, rng, grain)
        for places in np.indices(page.shape, np.float32)
    )
    return cv2.remap(page, columns, rows, cv2.INTER_LINEAR, borderValue=255)


def faxed(page, rng):
    """Coarse, more so down the page than across it, from a feed that may slip."""
    dots = _reduced(page, rng.uniform(0.35, 0.7), rng.uniform(0.3, 0.45))
    rows, columns = np.indices(dots.shape, np.float32)
    columns += rng.normal(0, rng.uniform(0, 1), (len(dots), 1)).astype(np.float32)
    slipped = cv2.remap(dots, columns, rows, cv2.INTER_NEAREST, borderValue=255)
    sent = _black_and_white(slipped > rng.uniform(150, 190))
    return cv2.resize(sent, page.shape[::-1], interpolation=cv2.INTER_NEAREST)


def compressed(page, rng):
    zoom = rng.uniform(0.25, 0.45)
    quality = cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(8, 30))
    sent = cv2.imdecode(cv2.imencode(".jpg", _reduced(page, zoom, zoom), quality)[1], 0)
    return cv2.resize(sent, page.shape[::-1], interpolation=cv2.INTER_CUBIC)


def screened(page, rng):
    """Printed as dots, as in a newspaper."""
    rows, columns = np.indices(page.shape, np.float32)
    wave = np.exp(1j * rng.uniform(0, np.pi)) * 2 * np.pi / rng.uniform(4, 6.5)
    along, across = np.float32(wave.real), np.float32(wave.imag)
    dots = np.cos(rows * along + columns * across) + np.cos(rows * across - columns * along)
    tone = cv2.GaussianBlur(page, (0, 0), 1.3) * np.float32(0.8 / 255) + 0.21
    return _black_and_white(tone > dots / 4 + 0.5)


def recopied(page, rng):
    """A copy of a copy, with ragged edges."""
    spread = cv2.GaussianBlur(page, (0, 0), rng.uniform(1, 2)).astype(np.float32)
    grain = _noise(page.shape, rng, rng.uniform(2, 4)) * np.sqrt(255 - spread) * rng.uniform(2, 4)
    return _black_and_white(spread + grain > rng.uniform(170, 200))


def disguised(page, rng):
    """In another slant, which drifts down the page, and another width. The page grows."""
    rows, width = np.arange(len(page), dtype=np.float32), np.exp(rng.uniform(-0.35, 0.35))
    slants = rng.uniform(-0.6, 0.6) + rng.uniform(-0.2, 0.2) * np.cos(np.pi * rows / len(rows))
    shifts = slants.cumsum() - slants.cumsum().max()
    columns = np.arange(round(page.shape[1] * width - shifts.min()))
    across = np.float32((columns + shifts[:, None]) / width)
    down = np.broadcast_to(rows[:, None], across.shape).copy()
    return cv2.remap(page, across, down, cv2.INTER_LINEAR, borderValue=255)


BLEMISHES = {
    kind.__name__: kind
    for kind in (
        felt_tip,
        broad_nib,
        smeared,
        out_of_focus,
        worn,
        shaky,
        faxed,
        compressed,
        screened,
        recopied,
    )
}
