"""Telling the hands on a page: real pages in one hand, and pages made to hold several."""

from itertools import pairwise

import numpy as np
from PIL import Image
from scipy.optimize import linear_sum_assignment

from tests.benchmarks.accuracy import clean_sample
from tests.benchmarks.figures.tables import count, label, percent
from tests.benchmarks.mixed_pages import CHANGES, cuttings, drawn, inserted, written_over
from tests.benchmarks.words import read_words, shared_area
from tests.matching import forging
from writerid_gui import api
from writerid_gui.engine.hands import several_hands
from writerid_gui.jobs import in_parallel

SETS = ("iam", "latin-greek", "arabic", "ruled", "cvl-six")
PAGES, PAIRS = 100, 25
CHANGED = {"iam": 8, "latin-greek": 8, "cvl-six": 8}
"""So many of each set's last writers."""
ADDED_WORDS = 4
RIGHT_ENOUGH = 0.75
"""A hand is found if so much of it is set apart, and it makes up half of what is."""


def tables(data):
    yield [
        {"Pages of": f"`{name}`"} | in_one_hand(data, name) | in_two_hands(data, name)
        for name in SETS
    ]
    yield [
        {"One hand, changed": label(change.__name__)} | changed(data, change) for change in CHANGES
    ]
    data.trial("iam")  # the forms are of that family
    writers = list(read_words(data.folder / "iam-words").values())[: data.most_writers]
    writers = [[cuttings(*page) for page in pages.items()] for pages in writers]
    yield [made_up(name, make, writers) for name, make in MIXTURES.items()]


def splits(sample):
    """Whether it is said to hold several hands, when that is asked and in a search."""
    return len(api.tell_hands(None, sample).hands) > 1, bool(several_hands(sample))


def split_cells(title, told):
    asked, searched = zip(*told, strict=True)
    return {f"{title} split": count(asked), f"{title}, by a search": count(searched)}


def in_one_hand(data, name):
    files = [file for files in data.writers(name).values() for file in files]
    some = np.random.default_rng(0).permutation(files)[:PAGES]
    return split_cells("One hand", in_parallel(lambda file: splits(clean_sample(file)), some))


def changed(data, change):
    rng = np.random.default_rng(2)
    told = []
    for name, writers in CHANGED.items():
        last = list(data.writers(name).values())[-writers:]
        pages = [api.Page(change(forging.read(files[0]), rng)) for files in last]
        told += in_parallel(lambda page: splits(api.prepare(page)), pages)
    return split_cells("Pages", told)


def in_two_hands(data, name):
    """One writer's page above another's."""

    def joined(pair):
        pages = [np.array(Image.open(file).convert("L")) for file in pair]
        width = max(page.shape[1] for page in pages)
        padded = [np.pad(page, ((0, 0), (0, width - page.shape[1])), "median") for page in pages]
        return api.prepare(api.Page(np.vstack(padded)))

    firsts = [files[0] for files in data.writers(name, PAIRS + 1).values()]
    return split_cells(
        "Two hands", in_parallel(lambda pair: splits(joined(pair)), pairwise(firsts))
    )


def second_half(page, one, other):
    first, rest = [], []
    for word in page:
        (first if 2 * word.line < page[-1].line else rest).append(word)
    return first, written_over(rest, one)


def in_mid_line(page, one, other):
    start, end = len(page) // 3, 2 * len(page) // 3
    return page[:start] + page[end:], written_over(page[start:end], one)


def thirds(page, one, other):
    parts = [[w for w in page if 3 * w.line // (page[-1].line + 1) == n] for n in range(3)]
    return parts[0], written_over(parts[1], one), written_over(parts[2], other)


def insertion(page, one, other):
    return inserted(page, len(page) // 2, one[len(one) // 2 :][:ADDED_WORDS])


MIXTURES = {
    "A second hand takes over": second_half,
    "A second hand writes the middle third": in_mid_line,
    "Three hands": thirds,
    "Four words inserted": insertion,
}
"""Each makes the words of every hand, from a page and two other writers' pages."""


def mixtures(make, writers, seed=0):
    rng = np.random.default_rng(seed)
    for place, pages in enumerate(writers):
        for page in pages:
            others = rng.permutation(np.delete(range(len(writers)), place))[:2]
            yield make(page, *(writers[one][rng.integers(len(writers[one]))] for one in others))


def made_up(name, make, writers):
    counted, found, words = zip(*in_parallel(judged, mixtures(make, writers)), strict=True)
    return {
        "Several hands": name,
        "Pages": len(counted),
        "Counted rightly": percent(counted),
        "Every hand found": percent(found),
        "Words given rightly": percent(words),
    }


def judged(hands):
    sample = api.prepare(api.Page(drawn([word for words in hands for word in words])))
    told = api.tell_hands(None, sample)
    given = np.zeros((len(hands), max(len(told.hands), len(hands))))
    for truth, words in enumerate(hands):
        for word in words:
            areas = [shared_area(word.box, one.box) for one in told.words]
            given[truth, told.words[np.argmax(areas)].hand] += max(areas) > 0
    truths, matches = linear_sum_assignment(given, maximize=True)
    right, sizes = given[truths, matches], np.array(list(map(len, hands)))
    found = (right >= RIGHT_ENOUGH * sizes) & (2 * right >= given.sum(axis=0)[matches])
    return len(told.hands) == len(hands), found.all(), right.sum() / sizes.sum()
