"""Cut CSAFE pages into letters, by aligning each with the text that its writer copied."""

import re

import numpy as np

from writerid_gui.explain.finding.ribbon import FRAME, Ribbon

from .lettering import PARTS, SPACE, Hand, Letter, first_class

PROMPTS = {
    "pLND": """Our London business is good, but Vienna and Berlin are quiet. Mr. D. Lloyd has gone
        to Switzerland and I hope for good news. He will be there for a week at 1496 Zermott Street
        and then goes to Turin and Rome and will join Colonel Parry and arrive at Athens, Greece,
        November 27 or December 2. Letters there should be addressed King James Blvd. 3580. We
        expect Charles E. Fuller Tuesday. Dr. L. McQuaid and Robert Unger, Esq., left on the
        'Y. X.' Express tonight.""",
    "pWOZ": """Within a short time she was walking briskly toward the Emerald City, her silver shoes
        tinkling merrily on the hard, yellow roadbed. The sun shone bright and the birds sang sweet
        and Dorothy did not feel nearly as bad as you might think a little girl would who had been
        suddenly whisked away from her own country and set down in the midst of a strange land.""",
    "pPHR": "The early bird may get the worm, but the second mouse gets the cheese.",
}
"""By the code in each file's name."""
STEP_COSTS = np.array([0.7, 0.0, 1.2, 3.5])
"""Of staying in one part of a letter, moving to the next, and skipping one or two."""
WORST_FRAME = -7.0
"""A floor on log probabilities, so that a blot or an added word can be passed over."""
KEPT_SHARE = 0.92
"""Of a page's words: those that fit the text worst are probably misaligned."""
WORST_PAGE = -2.8


def hand_of(ribbon: Ribbon, log_probabilities: np.ndarray, prompt: str) -> Hand | None:
    """None where the page does not follow its text."""
    text = " " + " ".join(re.findall(r"[A-Za-z0-9]+", PROMPTS[prompt])) + " "
    states = [
        (place, SPACE if letter == " " else first_class("latin", letter) + part)
        for place, letter in enumerate(text)
        for part in range(1 if letter == " " else PARTS)
    ]
    places, classes = np.array(states).T
    fits = np.maximum(log_probabilities, WORST_FRAME)[:, classes]
    path = _best_path(fits, classes == SPACE)
    place_of, fit = places[path], fits[np.arange(len(path)), path]
    if fit[classes[path] != SPACE].mean() < WORST_PAGE:
        return None
    edges = np.searchsorted(place_of, np.arange(len(text) + 1))
    words = [word.span() for word in re.finditer(r"\S+", text)]
    words = [(a, b) for a, b in words if (np.diff(edges[a : b + 1]) > 0).all()]
    words.sort(key=lambda word: -fit[edges[word[0]] : edges[word[1]]].mean())
    points = ribbon.points[np.argsort(ribbon.points[:, 1])]
    cuts = np.searchsorted(points[:, 1], edges * FRAME)
    letters = [
        Letter(
            text[at],
            points[cuts[at] : cuts[at + 1]] - np.float32([0, edges[at] * FRAME, 0, 0]),
            float((edges[at + 1] - edges[at]) * FRAME),
            joined=at + 1 < stop,
        )
        for start, stop in words[: round(KEPT_SHARE * len(words))]
        for at in range(start, stop)
    ]
    return Hand("latin", letters)


def _best_path(fits: np.ndarray, is_space: np.ndarray) -> np.ndarray:
    """Viterbi: the state of each frame."""
    frames, states = fits.shape
    best = np.r_[0.0, np.full(states - 1, -np.inf)]
    steps = np.zeros((frames, states), np.int8)
    options = np.full((len(STEP_COSTS), states), -np.inf)
    for frame in range(frames):
        for step, cost in enumerate(STEP_COSTS):
            options[step, step:] = best[: states - step] - cost
        options[0, is_space] = best[is_space]
        steps[frame] = options.argmax(axis=0)
        best = options.max(axis=0) + fits[frame]
    path = np.empty(frames, np.int64)
    state = states - 1
    for frame in reversed(range(frames)):
        path[frame] = state
        state -= int(steps[frame, state])
    return path
