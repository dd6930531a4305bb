"""Fit the finder's network. It needs PyTorch, which the product does not."""

import numpy as np
import torch

from writerid_gui.ink.network import HANDWRITING, KINDS, ROUNDS, Operations, votes

FIRST_LAYER, STATE = 96, 64
DOCUMENTS_A_STEP = 12
LOSING_HANDWRITING = 2.0
"""How many times worse that is than keeping as much clutter."""
HELD_OUT = 300
HALF_PRECISION = torch.backends.cpu.get_cpu_capability() == "AVX512"
"""On other processors it is far slower than single precision."""


def fresh_weights(measures, inks):
    layers = {"measures": (measures, FIRST_LAYER), "state": (FIRST_LAYER, STATE)}
    layers |= {"first": (STATE, 1), "kinds": (STATE, len(KINDS))}
    links = {f"unlike {name}": (inks, STATE) for name in ("page", "block", "line")}
    for number, names in enumerate(ROUNDS):
        layers |= {f"{number} {part}": (STATE, STATE) for part in ("own", "reply")}
        links |= {f"{number} {name}": (STATE, STATE) for name in names}
    weights = {name: torch.randn(shape) / shape[0] ** 0.5 for name, shape in layers.items()}
    weights |= {name: 0.3 * torch.randn(shape) / shape[0] ** 0.5 for name, shape in links.items()}
    weights |= {f"{name} bias": torch.zeros(shape[1]) for name, shape in layers.items()}
    return weights


def rounded_up(count):
    """One of a few sizes, since PyTorch prepares a routine for each shape of matrix."""
    step = max(64, 2 ** int(np.log2(count) - 3))
    return -(-count // step) * step


class Groups:
    """Each piece's group, and each group's pieces."""

    def __init__(self, numbers):
        counts = np.bincount(numbers, minlength=rounded_up(numbers.max() + 1))
        self.numbers = torch.from_numpy(numbers)
        self.members = torch.from_numpy(np.argsort(numbers.astype(np.uint16), kind="stable"))
        self.starts = torch.from_numpy(counts.cumsum() - counts)
        self.shares = torch.from_numpy(1 / counts.clip(min=1)[:, None]).float()


def _sums(values, groups):
    return torch.nn.functional.embedding_bag(groups.members, values, groups.starts, mode="sum")


class _Means(torch.autograd.Function):
    @staticmethod
    def forward(context, values, groups):
        context.groups, context.dtype = groups, values.dtype
        return (_sums(values, groups) * groups.shares).to(values.dtype)

    @staticmethod
    def backward(context, slopes):
        slopes = (slopes * context.groups.shares).to(context.dtype)
        return slopes.index_select(0, context.groups.numbers), None


class _Rows(torch.autograd.Function):
    @staticmethod
    def forward(context, table, groups):
        context.groups = groups
        return table.index_select(0, groups.numbers)

    @staticmethod
    def backward(context, slopes):
        return _sums(slopes, context.groups), None


OPERATIONS = Operations(_Means.apply, _Rows.apply, torch.relu)


def joined(examples):
    """Several documents as one, and the weight of each piece for each kind."""

    count = sum(len(example["counts"]) for example in examples)
    padding = rounded_up(count) - count

    def stacked(arrays):
        nothing = np.zeros((padding, arrays[0].shape[1]), arrays[0].dtype)
        return torch.from_numpy(np.concatenate([*arrays, nothing]))

    def renumbered(name):
        groups = [example["groups"][name].astype(np.int64) for example in examples]
        firsts = np.cumsum([0, *(group.max() + 1 for group in groups)])
        groups.append(np.zeros(padding, np.int64))
        return Groups(np.concatenate([g + first for g, first in zip(groups, firsts, strict=True)]))

    def weighed(counts):
        # A word beside a picture matters nearly as much as a page of writing does.
        written = counts[:, HANDWRITING].sum()
        weights = counts / np.float32(counts.sum() - written + 500) ** 0.5
        weights[:, HANDWRITING] = (
            counts[:, HANDWRITING] * LOSING_HANDWRITING / (written + 500) ** 0.5
        )
        return weights.astype(np.float32)

    measures, inks = (stacked([e[name] for e in examples]) for name in ("measures", "inks"))
    groups = {name: renumbered(name) for name in set().union(*ROUNDS)}
    return measures, inks, groups, stacked([weighed(e["counts"]) for e in examples])


def varied(measures, middle):
    """A step's measures each a little off, so that no document is learned by heart."""
    count = measures.shape[1]
    gain = 1 + 0.15 * torch.randn(count)
    return torch.addcmul(0.06 * torch.randn(count) - gain * middle, measures, gain)


def loss_of(first, logs, targets):
    logs = logs.log_softmax(dim=1)
    written, other = targets[:, HANDWRITING], targets[:, 1:].sum(dim=1)
    either = written * logs[:, HANDWRITING] + other * logs[:, 1:].logsumexp(dim=1)
    sigmoid = torch.nn.functional.logsigmoid
    early = written * sigmoid(first) + other * sigmoid(-first)
    return -(either.sum() + 0.3 * (targets * logs).sum() + 0.3 * early.sum()) / targets.sum()


def report(weights, examples, middle):
    parts = []
    for start in range(0, len(examples), DOCUMENTS_A_STEP):
        measures, inks, groups, targets = joined(examples[start : start + DOCUMENTS_A_STEP])
        with torch.no_grad():
            parts.append((*votes(weights, measures - middle, inks, groups, OPERATIONS), targets))
    first, logs, targets = map(torch.cat, zip(*parts, strict=True))
    kept = logs.softmax(dim=1)[:, HANDWRITING] > 0.5
    shares = (100 * targets[kept].sum(dim=0) / targets.sum(dim=0)).numpy().round(1)
    print(f"loss {loss_of(first, logs, targets):.3f}, kept of each kind {shares}", flush=True)


def optimisers(weights, steps, rate):
    """Muon for the matrices, which learns more from each pass, and AdamW for the rest."""
    matrices = [one for one in weights.values() if one.ndim == 2 and one.shape[1] >= STATE]
    rest = [one for one in weights.values() if all(one is not other for other in matrices)]
    for optimiser in (
        torch.optim.Muon(matrices, rate, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, rate / 2, weight_decay=0, fused=True),
    ):
        pace = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / 60, 1.5 * (1 - step / steps), 1)
        )
        yield optimiser, pace


def fit(examples, epochs, start=None, rate=4e-3):
    """The weights as arrays, going on from those in `start` if there are any."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng = np.random.default_rng(0)
    held_out, examples = examples[:HELD_OUT], examples[HELD_OUT:]
    middle = torch.from_numpy(np.vstack([e["measures"] for e in held_out]).mean(axis=0, dtype="f4"))
    weights = fresh_weights(len(middle), held_out[0]["inks"].shape[1])
    if start:
        weights = {name: torch.from_numpy(array).float() for name, array in start.items()}
        weights["measures bias"] += middle @ weights["measures"]
    weights = {name: weight.requires_grad_() for name, weight in weights.items()}
    steps = len(examples) // DOCUMENTS_A_STEP
    paced = list(optimisers(weights, steps * epochs, rate))
    for _ in range(epochs):
        for batch in np.array_split(rng.permutation(len(examples)), steps):
            measures, inks, groups, targets = joined([examples[index] for index in batch])
            with torch.autocast("cpu", torch.bfloat16, enabled=HALF_PRECISION):
                first, logs = votes(weights, varied(measures, middle), inks, groups, OPERATIONS)
            loss_of(first.float(), logs.float(), targets).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
            for optimiser, pace in paced:
                optimiser.step()
                optimiser.zero_grad()
                pace.step()
        report(weights, held_out, middle)
    weights["measures bias"] = weights["measures bias"] - middle @ weights["measures"]
    return {name: weight.detach().half().numpy() for name, weight in weights.items()}
