"""Table I of Meraoumia and others, beside ours. No page has a part in the fit that scores it."""

from writerid_gui import api

PUBLISHED = {
    "soft": (94.388, 96.903, 97.548, 97.935, 98.065, 98.129, 98.387, 98.581, 98.903, 98.903),
    "hard": (94.388, 85.742, 70.000, 40.129),
    "retrieval": (94.388, 91.323, 85.828, 77.032, 64.194, 54.925, 47.834, 42.435, 38.108, 34.594),
}
PAGES_EACH = 5
"""As in the paper. A sixth would be one more to find, and would raise every row."""
METHODS = {
    "`strokes`": "strokes",
    "`ml-lpq`": "ml-lpq",
    "`ml-lpq`, literal": "ml-lpq:distance=cosine,weights=equal",
}


def tables(data):
    writers = data.writers("cvl-six").items()
    pages = [(file, writer) for writer, files in writers for file in files[:PAGES_EACH]]
    measured = {"The paper": PUBLISHED} | {
        name: vars(api.validate(data.collection(pages), method=method, protocol="leave-one-out"))
        for name, method in METHODS.items()
    }
    yield [
        {"Criterion": criterion.capitalize(), "Method": name}
        | {f"Top {n + 1}": rates[n] if n < len(rates) else None for n in (0, 1, 2, 3, 9)}
        for criterion in PUBLISHED
        for name, found in measured.items()
        for rates in [found[criterion]]
    ]
