"""The share of clean pages' marks, ruling apart, that is analysed. A refused page keeps none."""

from tests.benchmarks.accuracy import clean_sample
from tests.benchmarks.figures.tables import percent
from writerid_gui.errors import NoHandwritingError
from writerid_gui.ink.preparation import NOT_HANDWRITING, SPECKS

SETS = ("latin-greek", "iam", "arabic", "arabic-lines", "one-word", "cvl", "signatures")
PAGES = 40


def tables(data):
    row = {"Set": "Ink kept"}
    for name in SETS:
        files = sorted((data.folder / name / "pages").iterdir())
        some = files[:: max(1, len(files) // PAGES)][: data.most_writers]
        row[f"`{name}`"] = percent(list(map(kept, some)))
    yield [row]


def kept(path):
    try:
        handwriting = clean_sample(path).handwriting
    except NoHandwritingError:
        return 0
    left_out = [s.mask.mean() for s in handwriting.stages if s.name in (*NOT_HANDWRITING, SPECKS)]
    analysed = handwriting.analysed.mask.mean()
    return analysed / (analysed + sum(left_out))
