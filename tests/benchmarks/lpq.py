"""LPQ against its separable SciPy form, on one core: python -m tests.benchmarks.lpq [IMAGE]"""

import sys
import time

import numpy as np
from PIL import Image
from scipy.signal import convolve2d

from writerid_gui.features.lpq import TOLERANCE, _decorrelation, lpq_codes


def scipy_codes(image, window):
    flat = np.ones(window)
    wave = np.exp(-2j * np.pi * (np.arange(window) - window // 2) / window)
    pixels, responses = image.astype(float), []
    for down, across in [(flat, wave), (wave, flat), (wave, wave), (wave, wave.conj())]:
        response = convolve2d(convolve2d(pixels, down[:, None], "valid"), across[None], "valid")
        responses += [response.real, response.imag]
    mixed = np.stack(responses, axis=-1) @ _decorrelation(window).T
    return np.packbits(mixed > TOLERANCE, axis=-1, bitorder="little")[..., 0]


def seconds(function, *arguments, repeats):
    times = []
    for _ in range(repeats):
        started = time.thread_time()
        function(*arguments)
        times.append(time.thread_time() - started)
    return min(times)


def main():
    images = {"noise, no blank paper": np.random.default_rng(0).integers(0, 256, (900, 1200), "u1")}
    images |= {name: np.array(Image.open(name).convert("L")) for name in sys.argv[1:]}
    for name, image in images.items():
        for window in (7, 25):
            ours = seconds(lpq_codes, image, window, repeats=9)
            theirs = seconds(scipy_codes, image, window, repeats=2)
            alike = (lpq_codes(image, window) == scipy_codes(image, window)).mean()
            print(
                f"{name}, window {window}: {1000 * ours:.1f} ms against {1000 * theirs:.0f} ms, "
                f"{theirs / ours:.0f} times faster; {100 * alike:.3f}% of codes alike"
            )


if __name__ == "__main__":
    main()
