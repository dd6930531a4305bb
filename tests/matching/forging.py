"""Ways to make a page out of another. Each takes grey pixels at about 300 dpi, and gives others."""

import cv2
import numpy as np
from PIL import Image
from skimage.morphology import skeletonize


def read(path):
    """With white paper and black ink, as the others here expect."""
    grey = np.asarray(Image.open(path).convert("L"))
    paper = np.median(grey)
    ink = np.median(grey[grey < 0.8 * paper])
    return np.clip(255 * (grey - ink) / (0.95 * paper - ink), 0, 255).astype(np.uint8)


def warped(grey, linear):
    """Through a 2 x 2 map of (x, y), with nothing cut off."""
    corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * grey.shape[::-1] @ linear.T
    size = np.ceil(np.ptp(corners, axis=0)).astype(int).tolist()
    return cv2.warpAffine(grey, np.c_[linear, -corners.min(axis=0)], size, borderValue=255)


def turning(degrees):
    return cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]


def bent(grey, rng, pixels, reach):
    """Each place strays by about `pixels` each way, and places within `reach` stray alike."""
    coarse = [max(round(side / reach / 2.5), 2) for side in grey.shape]
    moves = rng.normal(0, 1, (*coarse, 2)).astype(np.float32)
    moves = cv2.resize(moves, grey.shape[::-1], interpolation=cv2.INTER_CUBIC)
    moves *= pixels / moves.std()
    moves[..., 0] += np.arange(grey.shape[1])
    moves[..., 1] += np.arange(grey.shape[0])[:, None]
    return cv2.remap(grey, moves, None, cv2.INTER_LINEAR, borderValue=255)


def rescanned(grey, rng):
    """Resized, turned, printed with more or less toner, and scanned as a noisy JPEG."""
    moved = warped(grey, turning(rng.uniform(-8, 8)) * rng.uniform(0.6, 1.2))
    toned = cv2.GaussianBlur(moved / np.float32(255), (0, 0), rng.uniform(0.6, 1.3))
    toned = 30 + 205 * toned ** rng.uniform(0.8, 2) + 5 * rng.standard_normal(toned.shape, "f4")
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 90))]
    return cv2.imdecode(cv2.imencode(".jpg", toned.clip(0, 255).astype(np.uint8), quality)[1], 0)


def oblique(grey, rng, narrowing=0.25):
    """Seen by a camera that leans, so that the top is narrower and its lines are closer."""
    rows, columns = grey.shape
    corners = np.float32([(0, 0), (columns, 0), (columns, rows), (0, rows)])
    left, right = narrowing * columns * rng.dirichlet((3, 3))
    seen = corners + np.float32([(left, rows / 8), (-right, rows / 6), (0, 0), (0, 0)])
    view = cv2.getPerspectiveTransform(corners, seen)
    return cv2.warpPerspective(grey, view, (columns, rows), borderValue=255)


def photographed(grey, rng):
    return rescanned(oblique(bent(grey, rng, 8, 200), rng), rng)


def faxed(grey, rng):
    lines = cv2.resize(grey, None, fx=2 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA) > 170
    lines = np.uint8([np.roll(line, rng.integers(-1, 2)) for line in lines]) * 255
    return cv2.resize(lines, grey.shape[::-1], interpolation=cv2.INTER_NEAREST)


def cropped(grey, rng):
    rows, columns = np.nonzero(grey < 128)
    top, bottom = np.quantile(rows, np.array([0, 0.35]) + rng.uniform(0, 0.6)).astype(int)
    left, right = np.quantile(columns, np.array([0, 0.4]) + rng.uniform(0, 0.6)).astype(int)
    return np.pad(grey[top:bottom, left:right], 60, constant_values=255)


def stretched(grey, rng):
    width = rng.uniform(1.2, 1.45) ** rng.choice([-1, 1])
    return warped(grey, np.array([(width, rng.uniform(-0.5, 0.5)), (0, 1)]))


def retraced(grey, rng):
    """Followed with another pen by an unsteady hand, which lifts it here and there."""
    path = skeletonize(bent(bent(grey, rng, 2, 14), rng, 0.6, 4) < 150).astype(np.uint8)
    lifts = cv2.dilate((rng.random(grey.shape, "f4") < 4e-4).astype(np.uint8), np.ones((9, 9)))
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.integers(3, 6)),) * 2)
    return cv2.GaussianBlur(255 - 255 * cv2.dilate(path & ~lifts, pen), (0, 0), 0.7)


def cut_words(grey):
    joined = cv2.dilate((grey < 150).astype(np.uint8), np.ones((3, 21)))
    _, word_of, figures, _ = cv2.connectedComponentsWithStats(joined)
    return [
        np.where(word_of[box] == number, grey[box], 255).astype(np.uint8)
        for number, (left, top, width, height, _) in enumerate(figures)
        if number and 15 < height < 220 and 50 < width < 1200
        for box in [np.s_[top : top + height, left : left + width]]
    ]


def laid_out(words, rng):
    """In any order, on a new sheet."""
    sheet, middle, left = np.full((9000, 2400), 255, np.uint8), 200, 60
    for word in (words[place] for place in rng.permutation(len(words))):
        if left + word.shape[1] > 2340:
            middle, left = middle + 140, 60
        area = sheet[middle - len(word) // 2 :, left:][: len(word), : word.shape[1]]
        area[:], left = np.minimum(area, word), left + word.shape[1] + 25
    return sheet[: middle + 200]


def resized(word, rng):
    """By up to a quarter, stretched by up to an eighth, and a little askew."""
    size = np.diag([rng.uniform(0.88, 1.12), 1]) * rng.uniform(0.75, 1.25)
    return warped(word, turning(rng.uniform(-6, 6)) @ size)


def pasted(grey, rng):
    return laid_out(cut_words(grey), rng)


def pasted_and_resized(grey, rng):
    return rescanned(laid_out([resized(word, rng) for word in cut_words(grey)], rng), rng)


def pasted_and_retraced(grey, rng):
    return retraced(pasted(grey, rng), rng)


def pasted_among(host, grey, rng, count=3):
    """A few of its longer words, among those of the `host` page."""
    words = sorted(cut_words(grey), key=lambda word: -word.shape[1])
    chosen = rng.permutation(max(len(words) // 2, count))[:count]
    return laid_out(cut_words(host) + [resized(words[place], rng) for place in chosen], rng)


def pasted_on_a_form(grey, rng):
    """A signature, resized and stretched by up to a quarter, across a line and a printed name."""
    size = np.diag([rng.uniform(0.8, 1.25), 1]) * rng.uniform(0.8, 1.25)
    sheet = np.pad(warped(grey, turning(rng.uniform(-10, 10)) @ size), 60, constant_values=255)
    line = int(np.quantile(np.nonzero(sheet < 128)[0], rng.uniform(0.75, 0.95)))
    sheet[line : line + 3] = 0
    cv2.putText(sheet, "Signature of the tenant", (80, line + 42), 0, 1.2, 0, 2, cv2.LINE_AA)
    return rescanned(sheet, rng)


WAYS = (
    *(rescanned, photographed, faxed, cropped, stretched, retraced),
    *(pasted, pasted_and_resized, pasted_and_retraced),
)
