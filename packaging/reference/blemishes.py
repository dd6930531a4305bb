"""What a pen or a camera may do to both sides of a comparison. Pages are grey, at 300 dpi."""

import cv2
import numpy as np


def smeared(page, rng):
    kernel = np.zeros((11, 11), np.float32)
    cv2.line(kernel, (1, 2), (9, 8), 1)
    return cv2.filter2D(page, -1, kernel / kernel.sum())


def out_of_focus(page, rng):
    return cv2.GaussianBlur(page, (0, 0), 3.2)


def broad_nib(page, rng):
    return cv2.erode(page, np.eye(7, dtype=np.uint8)[::-1] | np.eye(7, k=1, dtype=np.uint8)[::-1])


def worn(page, rng):
    holes = cv2.GaussianBlur(rng.standard_normal(page.shape, np.float32), (0, 0), 2)
    return np.where(holes > 0.75 * holes.std(), 255, page).astype(np.uint8)


def faxed(page, rng):
    coarse = cv2.resize(page, None, fx=0.34, fy=0.34, interpolation=cv2.INTER_AREA)
    dots = np.where(coarse < 170, 0, 255).astype(np.uint8)
    return cv2.resize(dots, page.shape[::-1], interpolation=cv2.INTER_NEAREST)


BLEMISHES = {kind.__name__: kind for kind in (smeared, out_of_focus, broad_nib, worn, faxed)}
