"""Each set as it stands."""

from tests.benchmarks.accuracy import by_writer, figures
from tests.benchmarks.figures.tables import trial_cells

TRIALS = (
    "latin-greek",
    *(f"latin-greek/{name}.csv" for name in ("one-known-page", "cross-script", "open-set")),
    *("iam", "iam-forms", "arabic", "ruled", "cvl", "arabic-lines", "wills", "one-word"),
    *("capitals", "numerals", "chinese", "chinese/phone.csv"),
)
MOST_WRITERS = 300


def tables(data):
    yield [row(data, name) for name in TRIALS]


def row(data, name):
    known, questioned = data.trial(name, MOST_WRITERS)
    sizes = {"Writers": len(by_writer(known)), "Searches": len(questioned)}
    found = figures(data.collection(known), questioned)
    return {"Trial": f"`{name}`"} | sizes | trial_cells(found, without=())
