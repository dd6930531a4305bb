"""Finding a word's other instances in its writer's pages."""

from collections import Counter

import numpy as np

from tests.benchmarks.figures.tables import percent
from tests.benchmarks.words import read_words, searchable, words_at
from writerid_gui import api

SETS = ("washington", "iam-words")
EXAMPLES, HITS, SHORTEST = 200, 100, 3


def tables(data):
    yield [row(data, name) for name in SETS]


def row(data, name):
    examples = []
    for files in list(read_words(data.folder / name).values())[: data.most_writers]:
        pages = searchable(files)
        instances = Counter(text for words in pages.values() for text, _ in words)
        examples += [
            (pages, page, word, instances[word[0]] - 1)
            for page, words in pages.items()
            for word in words
            if len(word[0]) >= SHORTEST and instances[word[0]] > 1
        ]
    precisions, firsts = [], []
    for place in np.random.default_rng(0).permutation(len(examples))[:EXAMPLES]:
        *example, others = examples[place]
        ranks = 1 + np.flatnonzero(judged_hits(*example))
        precisions.append((np.arange(1, len(ranks) + 1) / ranks).sum() / others)
        firsts.append(1 in ranks)
    rates = {"mAP": percent(precisions), "First hit right": percent(firsts)}
    return {"Words of": f"`{name}`", "Examples": len(firsts)} | rates


def judged_hits(pages, page, word):
    """Whether each is a further instance. Hits on the example, or where nothing is transcribed,
    cannot be judged.
    """
    text, box = word
    hits = api.find(page, box, list(pages), top=HITS) if page.span_in(box) else []
    seen, right = set(), []
    for hit in hits:
        under = {(hit.page, one) for one in words_at(hit.box, pages[hit.page])}
        if under and (page, word) not in under:
            new = {(where, one) for where, one in under - seen if one[0] == text}
            right.append(bool(new))
            seen |= new
    return right
