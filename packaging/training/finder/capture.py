"""What a scanner, a copier, a fax or a telephone's camera makes of a page."""

import cv2
import numpy as np

from .drawing import blurred, noise, pick, spread, zoomed

CHANNELS = {"drawn": 0.08, "colour": 0.42, "grey": 0.22, "one bit": 0.2}
CHANNELS |= {"fax": 0.06, "halftone": 0.02}


def captured(rng, light, letter, channel=None):
    """Pixels, from the (3, rows, columns) share of the light that the page gives back."""
    shape = light.shape[1:]
    channel = channel or rng.choice(list(CHANNELS), p=list(CHANNELS.values()))
    if channel == "drawn":
        grey = cv2.convertScaleAbs(light[1], alpha=255)
        return blurred(grey, 0.5) if rng.random() < 0.6 else _two_toned(grey, 190)
    paper = rng.uniform(170, 255) * (1 - rng.uniform(0, 0.25) * np.array([0, rng.random() / 2, 1]))
    light = light if channel == "colour" else light[:2].mean(axis=0, keepdims=True)
    if rng.random() < (0.3 if channel in ("colour", "grey") else 0.05):
        light *= 0.75 + 0.25 * np.tanh(noise(rng, shape, 500) * np.float32(spread(rng, 0.5, 12)))
    if rng.random() < 0.4:
        light *= 1 + np.float32(spread(rng, 0.005, 0.04)) * noise(rng, shape, spread(rng, 1.5, 6))
    pixels = cv2.merge(
        [cv2.convertScaleAbs(c, alpha=p) for c, p in zip(light, paper, strict=False)]
    )
    if rng.random() < 0.07 and letter > 16:
        pixels = _shaken(rng, pixels, letter)
    pixels = blurred(pixels, spread(rng, 0.3, 0.8 if rng.random() < 0.75 else 0.5 + letter / 16))
    if channel in ("colour", "grey"):
        return _compressed(rng, pixels, harshly=rng.random() < (0.5 if letter < 10 else 0.15))
    flat = cv2.divide(pixels, cv2.blur(cv2.dilate(pixels, np.ones((25, 25))), (25, 25)), scale=255)
    if channel == "halftone" and letter > 20:
        return _screened(rng, flat, letter)
    if channel == "fax" and letter > 16:
        return _faxed(rng, flat, letter)
    return _two_toned(flat + spread(rng, 1, 12) * noise(rng, shape, 1.5), rng.uniform(150, 215))


def _two_toned(grey, level):
    return np.uint8(255) * (grey > level)


def _shaken(rng, pixels, letter):
    reach = max(1, int(letter * rng.uniform(0.08, 0.22)))
    path, end = np.zeros((2 * reach + 1,) * 2, np.float32), int(rng.integers(2 * reach + 1))
    cv2.line(path, (0, end), (2 * reach, 2 * reach - end), 1)
    return cv2.filter2D(pixels, -1, pick(rng, (path, path.T)) / path.sum())


def _compressed(rng, pixels, harshly):
    if rng.random() < 0.2:  # as scanners and telephones sharpen
        gain = rng.uniform(0.4, 1.5)
        pixels = cv2.addWeighted(pixels, 1 + gain, blurred(pixels, 1.2), -gain, 0)
    grain = (spread(rng, 0.5, 6) * noise(rng, pixels.shape[:2], rng.uniform(1.2, 2))).astype("i2")
    pixels = cv2.add(pixels, cv2.merge([grain] * (pixels.size // grain.size)), dtype=cv2.CV_8U)
    quality = int(spread(rng, 7, 45) if harshly else rng.integers(45, 96))
    saved = cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, quality))[1]
    return cv2.imdecode(saved, cv2.IMREAD_UNCHANGED)


def _faxed(rng, grey, letter):
    """In coarse lines, which an old machine feeds unevenly."""
    across = np.clip(rng.uniform(14, 26) / letter, 0.4, 1)
    lines = _two_toned(zoomed(grey, across / pick(rng, (1, 2, 2)), across), rng.uniform(150, 210))
    rows, columns = np.indices(lines.shape, np.float32)
    columns += rng.normal(0, pick(rng, (0, 0.4, 0.8)), (len(lines), 1)).astype(np.float32)
    lines = cv2.remap(lines, columns, rows, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(lines, grey.shape[::-1], interpolation=cv2.INTER_NEAREST)


def _screened(rng, grey, letter):
    pitch, angle = max(letter * rng.uniform(0.1, 0.2), 3), pick(rng, (np.pi / 4, rng.random()))
    rows, columns = np.indices(grey.shape, np.float32) / np.float32(pitch)
    cosine, sine = np.float32(np.cos(angle)), np.float32(np.sin(angle))
    along, across = rows * cosine + columns * sine, columns * cosine - rows * sine
    from_dot = np.hypot(along % 1 - 0.5, across % 1 - 0.5)
    return _two_toned(
        np.pi * from_dot**2, (1 - blurred(grey, pitch / 5) / 245) * rng.uniform(0.8, 1.4)
    )
