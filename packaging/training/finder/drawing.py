"""Small tools for drawing layers: float32 images of how much ink covers each pixel, 0 to 1."""

import cv2
import numpy as np

SUBPIXEL = 4


def spread(rng, low, high):
    """Evenly on a log scale."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def noise(rng, shape, rows, columns=None):
    """Smooth, with a standard deviation near 1 and features about this many pixels apart."""
    coarse = (int(shape[0] / rows) + 3, int(shape[1] / (columns or rows)) + 3)
    values = rng.standard_normal(coarse, np.float32)
    return cv2.resize(values, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def wander(rng, count, apart):
    return noise(rng, (1, count), 1, apart)[0]


def blurred(image, sigma):
    return cv2.GaussianBlur(image, (0, 0), sigma)


def as_layer(image):
    return image.astype(np.float32) / 255


def traced(shape, paths, width):
    """Each path is (n, 2) of (x, y). The width may be a fraction of a pixel."""
    image = np.zeros(shape, np.uint8)
    points = [np.rint(np.asarray(path) * 2**SUBPIXEL).astype(np.int32) for path in paths]
    cv2.polylines(image, points, False, 255, max(1, round(width - 0.7)), cv2.LINE_AA, SUBPIXEL)
    return as_layer(image)


def paste(sheet, patch, top, left):
    """Darkens `sheet` with as much of the patch as falls on it."""
    top, left = round(top), round(left)
    patch = patch[max(-top, 0) :, max(-left, 0) :]
    part = sheet[max(top, 0) :, max(left, 0) :][: patch.shape[0], : patch.shape[1]]
    np.maximum(part, patch[: part.shape[0], : part.shape[1]], out=part)


def zoomed(image, down, across=None):
    size = (max(1, round(image.shape[1] * (across or down))), max(1, round(len(image) * down)))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if down < 1 else cv2.INTER_LINEAR)


def warped(rng, layer, amount, apart):
    rows, columns = np.indices(layer.shape, np.float32)
    down, right = (amount * noise(rng, layer.shape, apart) for _ in range(2))
    return cv2.remap(layer, columns + right, rows + down, cv2.INTER_LINEAR)


def turned(layer, degrees):
    rows, columns = layer.shape
    matrix = cv2.getRotationMatrix2D((columns / 2, rows / 2), degrees, 1)
    size = np.abs(matrix[:, :2]) @ (columns, rows)
    matrix[:, 2] += (size - (columns, rows)) / 2
    return cv2.warpAffine(layer, matrix, (int(size[0]) + 1, int(size[1]) + 1))


def worn(rng, layer):
    """Unevenly inked, as by a rubber stamp or an old ribbon."""
    uneven = noise(rng, layer.shape, spread(rng, 1.5, 9)) * rng.uniform(0.05, 0.4)
    uneven += noise(rng, layer.shape, spread(rng, 30, 200)) * rng.uniform(0.05, 0.3)
    bled = blurred(layer, rng.uniform(0.6, 1.6))
    return np.clip(bled * rng.uniform(1, 2) * (1 + uneven), 0, 1) * np.clip(1 + uneven, 0, 1)


def ellipse(middle, radii, count=120):
    angles = np.linspace(0, 2 * np.pi, count)
    return np.column_stack([np.cos(angles), np.sin(angles)]) * radii + middle
