"""Fit the network that describes letter shapes for finding.

A small network learns which letter, and which third of it, each frame of a line shows: first from
fonts, and then from real pages that it has itself cut into letters. Only its last hidden layer is
shipped, as a description of shape.
"""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from writerid_gui.engine.samples import prepare
from writerid_gui.explain.finding.network import LAYERS, WEIGHTS
from writerid_gui.explain.finding.ribbon import ORIENTATIONS, Ribbon, picture, ribbon_of
from writerid_gui.scans import read_page

from .copied_text import PROMPTS, hand_of
from .fonts import font_hands
from .lettering import CLASSES, SCRIPTS, SPACE, UNKNOWN, Hand, line

WIDTHS = (24, 48, 64, 192, 192, 192)
DIMENSIONS = 96
BATCH, FRAMES = 16, 64
ROUNDS = ((1000, 3e-3), (1500, 3e-3), (11000, 3e-3))
"""Steps and learning rate. The pages are cut afresh after each round."""
REAL_SHARE, OTHER_SCRIPTS_SHARE = 0.48, 0.16


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.convolutions, self.norms = nn.ModuleList(), nn.ModuleList()
        for before, after, layer in zip((ORIENTATIONS, *WIDTHS), WIDTHS, LAYERS, strict=False):
            self.convolutions.append(
                nn.Conv2d(before, after, layer.window, 1, layer.padding, bias=False)
            )
            self.norms.append(nn.BatchNorm2d(after))
        self.shape = nn.Linear(WIDTHS[-1], DIMENSIONS)
        self.letter = nn.Parameter(0.05 * torch.randn(len(SCRIPTS), DIMENSIONS, CLASSES - 1))
        self.space, self.capital = nn.Linear(DIMENSIONS, 1), nn.Linear(DIMENSIONS, 1)

    def forward(self, pictures: torch.Tensor, scripts: torch.Tensor) -> tuple[torch.Tensor, ...]:
        x = pictures.permute(0, 3, 1, 2)
        for convolution, norm, layer in zip(self.convolutions, self.norms, LAYERS, strict=True):
            y = convolution(x)
            y = norm(functional.max_pool2d(y, layer.pool) if layer.pool != (1, 1) else y).relu()
            x = x + y if x.shape == y.shape else y
        shapes = self.shape(functional.dropout(x[:, :, 0].transpose(1, 2), 0.1, self.training))
        letters = (shapes @ self.letter[scripts]).float().log_softmax(2)
        space = self.space(shapes).float()
        classes = [functional.logsigmoid(space), letters + functional.logsigmoid(-space)]
        return torch.cat(classes, 2), self.capital(shapes)[..., 0].float(), shapes


def batch(fonts: list[Hand], real: list[Hand], rng: np.random.Generator) -> list[torch.Tensor]:
    latin = [hand for hand in fonts if hand.script == "latin"]
    others = [hand for hand in fonts if hand.script != "latin"]
    stocks = [
        others if draw < OTHER_SCRIPTS_SHARE else real if real and draw > 1 - REAL_SHARE else latin
        for draw in rng.random(BATCH)
    ]
    hands = [stock[rng.integers(len(stock))] for stock in stocks]
    lines = [(*line(hand, FRAMES, rng), SCRIPTS.index(hand.script)) for hand in hands]
    parts = [torch.from_numpy(np.array(part)) for part in zip(*lines, strict=True)]
    # A page's text does not say which of its letters the writer made as capitals.
    parts[2][[not hand.is_font for hand in hands]] = UNKNOWN
    return parts


def learn(
    network: Network, fonts: list[Hand], real: list[Hand], steps: int, rate: float, seed: int
) -> None:
    rng = np.random.default_rng(seed)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    network.train()
    for step in range(steps):
        pictures, classes, capitals, scripts = batch(fonts, real, rng)
        with torch.autocast("cpu", torch.bfloat16):
            guesses, capital, _ = network(pictures, scripts)
        loss = functional.nll_loss(guesses.transpose(1, 2), classes)
        known = (capitals != UNKNOWN).float()
        case = functional.binary_cross_entropy_with_logits(capital, capitals * known, known)
        optimiser.zero_grad()
        (loss + case).backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 499:
            print(f"step {step + 1}: loss {loss.item():.2f}", flush=True)
    network.eval()


@torch.no_grad()
def read(network: Network, ribbon: Ribbon) -> tuple[np.ndarray, np.ndarray]:
    seen = torch.from_numpy(picture(ribbon.points, ribbon.step, ribbon.frames))
    guesses, _, shapes = network(seen[None], torch.zeros(1, dtype=torch.long))
    return guesses[0].numpy(), shapes[0].numpy()


def cut_up(network: Network, pages: list[tuple[Ribbon, str]]) -> list[Hand]:
    hands = [hand_of(ribbon, read(network, ribbon)[0], prompt) for ribbon, prompt in pages]
    print(f"{sum(hand is not None for hand in hands)} of {len(pages)} pages follow their text")
    return [hand for hand in hands if hand]


@torch.no_grad()
def save(network: Network, pages: list[tuple[Ribbon, str]]) -> None:
    """With each normalisation folded into its convolution."""
    arrays = {}
    for number, pair in enumerate(zip(network.convolutions, network.norms, strict=True)):
        fused = nn.utils.fuse_conv_bn_eval(*pair)
        arrays[f"weights{number}"] = fused.weight.permute(2, 3, 1, 0).flatten(0, 2)
        arrays[f"bias{number}"] = fused.bias
    arrays |= {"shape": network.shape.weight.T, "shape_bias": network.shape.bias}
    arrays |= {"space": network.space.weight[0], "space_bias": network.space.bias}
    readings = [read(network, ribbon) for ribbon, _ in pages[::4]]
    shapes = np.vstack([shapes[guesses.argmax(1) != SPACE] for guesses, shapes in readings])
    stored = {name: array.numpy().astype(np.float16) for name, array in arrays.items()}
    WEIGHTS.parent.mkdir(exist_ok=True)
    usual = {"mean": shapes.mean(axis=0), "covariance": np.cov(shapes.T, dtype=np.float32)}
    np.savez_compressed(WEIGHTS, **stored, **usual)


def csafe_pages(folder: Path) -> list[tuple[Ribbon, str]]:
    pages = []
    for prompt in PROMPTS:
        for file in sorted(folder.glob(f"*_{prompt}_*")):
            writing = prepare(read_page(file)).handwriting
            lines = [line.indices for line in writing.lines]
            pages.append((ribbon_of(writing.strokes, lines), prompt))
    return pages


def build(csafe: Path, fonts_folder: Path) -> None:
    pages, fonts = csafe_pages(csafe), list(font_hands(fonts_folder))
    torch.manual_seed(0)
    network = Network().to(memory_format=torch.channels_last)
    for number, (steps, rate) in enumerate(ROUNDS):
        learn(network, fonts, cut_up(network, pages) if number else [], steps, rate, number)
    save(network, pages)
