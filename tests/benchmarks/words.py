"""Sets whose words are transcribed, in a words.csv of file, writer, text and the box's sides."""

from collections import defaultdict
from functools import cache

from tests.benchmarks.accuracy import clean_sample, rows_of
from writerid_gui import api

SIDES = ("top", "left", "bottom", "right")


def read_words(folder):
    """{writer: {file: [(text, box), ...]}}, in reading order. Case and punctuation are dropped."""
    writers = defaultdict(dict)
    for row in rows_of(folder / "words.csv"):
        text = "".join(filter(str.isalnum, row["text"])).lower()
        words = writers[row["writer"]].setdefault(folder / row["file"], [])
        if (word := (text, tuple(int(row[side]) for side in SIDES))) not in words:
            words.append(word)
    return writers


def searchable(pages):
    """One writer's pages, with each file made ready for `find`."""
    return {api.index_words(clean_sample(file)): words for file, words in pages.items()}


@cache
def transcribed(folder):
    return {writer: searchable(pages) for writer, pages in read_words(folder).items()}


def shared_area(a, b):
    return max(min(a[2], b[2]) - max(a[0], b[0]), 0) * max(min(a[3], b[3]) - max(a[1], b[1]), 0)


def words_at(box, words):
    """Those that it overlaps by a quarter of their union."""
    areas = [(word, shared_area(box, word[1]), shared_area(word[1], word[1])) for word in words]
    return [word for word, both, own in areas if 4 * both >= own + shared_area(box, box) - both]


def texts_at(box, words):
    return {text for text, _ in words_at(box, words)}
