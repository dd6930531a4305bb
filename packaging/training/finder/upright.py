"""Fit the network that tells which way up writing stands."""

import numpy as np
import torch

from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.letters import Letters
from writerid_gui.ink.orientation import strokes_of
from writerid_gui.ink.way_up import glance, quarter_turned

from . import hands, lettering
from .drawing import spread, turned

HIDDEN, POINTS, BAG, PAGES_A_STEP = 128, 128, 40, 48
MIRRORED = 0.25
"""Mirror writing stands in for unknown scripts, of which either way up is as likely."""


def glances(rng, sources, count):
    """(pages, POINTS, 256) neighbourhoods of upright writing, and which pages are mirrored."""
    seen, mirrored = [], []
    while len(seen) < count:
        letter, source = spread(rng, 16, 30), rng.random()
        shape = (int(10 * letter), int(22 * letter))
        if source < 0.4:
            layer, width = hands.from_real(rng, sources.pages, shape, letter, rng.random() < 0.5)
        elif source < 0.75:
            layer, width = hands.from_skeletons(rng, sources.skeletons, shape, letter)
        else:
            layer, width = lettering.passage(rng, sources, shape, 1.3 * letter)
        layer = turned(hands.with_a_pen(rng, layer, width, 0.7 * letter), rng.normal(0, 3))
        is_mirrored = rng.random() < MIRRORED
        try:
            letters = Letters.of((layer[:, :: -1 if is_mirrored else 1] > 0.3).astype(np.uint8))
        except NoHandwritingError:
            continue
        strokes = strokes_of(letters.rough_edges, np.eye(3))
        around = glance(strokes, letters.rough_size * spread(rng, 0.8, 1.25))
        seen.append(around[rng.integers(len(around), size=POINTS)].astype(np.float16))
        mirrored.append(is_mirrored)
    return np.array(seen), np.array(mirrored)


def fit(seen, mirrored, steps=5000):
    """The weights as arrays."""
    torch.manual_seed(0)
    rng, width = np.random.default_rng(0), seen.shape[2]
    orders = torch.from_numpy(quarter_turned(np.arange(width)[None])[:, 0]).argsort(dim=1)
    hidden, bias, score = torch.randn(width, HIDDEN) / 2, torch.zeros(HIDDEN), torch.zeros(HIDDEN)
    weights = [one.requires_grad_() for one in (hidden, bias, score)]
    optimiser = torch.optim.AdamW(weights, weight_decay=0.03)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.03, steps, pct_start=0.1)
    targets = torch.tensor([(0.97, 0.01, 0.01, 0.01), (0.49, 0.01, 0.49, 0.01)])
    middle = float(seen[:100].mean(dtype="f4"))
    for _ in range(steps):
        pages = rng.integers(len(seen), size=PAGES_A_STEP)
        bags = torch.from_numpy(seen[pages[:, None], rng.integers(POINTS, size=BAG)]).float()
        with torch.autocast("cpu", torch.bfloat16):
            four_ways = (bags - middle) @ hidden[orders].transpose(0, 1).flatten(1)
            pooled = (four_ways + bias.repeat(4).bfloat16()).relu().mean(dim=1)
        scores = pooled.float().unflatten(1, (4, HIDDEN)) @ score
        torch.nn.functional.cross_entropy(scores, targets[mirrored[pages].astype(int)]).backward()
        optimiser.step()
        optimiser.zero_grad()
        pace.step()
    arrays = {"hidden": hidden, "bias": bias - middle * hidden.sum(dim=0), "score": score}
    return {name: one.detach().half().numpy() for name, one in arrays.items()}
