"""Whether sharing a script, a century or a blemish with the page passes for having written it.

A group of writers share one such thing. Each is weighed as a suspect against a further page by
every one of them. Some are also enrolled, one at a time, and the others' pages searched.
"""

import tempfile
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from tests.benchmarks.accuracy import by_writer, changed, enrolled, readable
from tests.benchmarks.clutter import CLUTTER
from tests.benchmarks.conditions import BLEMISHES, CONDITIONS
from tests.benchmarks.figures.tables import count, label, percent
from writerid_gui import api
from writerid_gui.jobs import in_parallel

POPULATION, GROUP, ENROLLED = 60, 16, 4
"""Numbers of writers."""
SETS = ("arabic", "arabic-lines", "ruled", "cvl-six", "wills", "one-word")
SPOILED = ("smeared", "broad_nib", "worn", "stamped", "franked", "letterhead")
OUTSIDER = "Outsider"


def tables(data):
    paragraphs = list(data.writers("latin-greek").values())
    apart = min(GROUP, len(paragraphs) // 2)
    paragraphs, others = paragraphs[:-apart][:POPULATION], paragraphs[-apart:]
    english = [(file, str(writer)) for writer, own in enumerate(paragraphs) for file in own[::2]]
    with enrolled(english) as collection, tempfile.TemporaryDirectory() as folder:
        rows = [row(name, group, collection) for name, group in groups(data, others, Path(folder))]
    yield rows


def groups(data, paragraphs, folder):
    """Each as a name, and for each writer the known files and a questioned one."""
    for name, first in (("English", 0), ("Greek", 1)):
        yield name, [([own[first]], own[first + 2]) for own in paragraphs]
    for name in SETS:
        known, questioned = map(by_writer, data.trial(name, GROUP))
        yield f"`{name}`", [(known[writer], files[0]) for writer, files in questioned.items()]
    for name in SPOILED:
        spoiled = partial(saved_as, name, folder)
        yield label(name), [([spoiled(own[0])], spoiled(own[2])) for own in paragraphs]


def saved_as(condition, folder, path):
    target = folder / f"{condition}-{path.stem}.tif"
    Image.fromarray(changed(path, (CONDITIONS | BLEMISHES | CLUTTER)[condition])).save(target)
    return target


def row(name, group, collection):
    samples = readable([file for known, questioned in group for file in (*known, questioned)])
    group = [(known, asked) for known, asked in group if {*known, asked} <= samples.keys()]
    pages = [samples[asked] for _, asked in group]
    suspects = [[samples[file] for file in known] for known, _ in group]
    own = np.eye(len(group), dtype=bool)
    among, alone = (log10_ratios(one, pages, suspects) for one in (collection, None))
    named = []
    for place, (known, _) in enumerate(group[:ENROLLED]):
        for setting in (nullcontext(collection), enrolled([])):
            with setting as searched, with_outsider(searched, known):
                strangers = pages[:place] + pages[place + 1 :]
                named += in_parallel(partial(names_the_outsider, searched), strangers)
    both = np.array([among, alone])
    return {
        "They share": name,
        "Named": count(named),
        "Misleading": count(both[:, ~own].ravel() >= 2),
        "Supported": percent(among[own] >= 1),
        "Supported, alone": percent(alone[own] >= 1),
        "Rejected": count(both[:, own].ravel() <= -1),
    }


def log10_ratios(collection, pages, suspects):
    """A ratio that is withheld or refused counts as 1."""
    rows = api.compare_all(collection, pages, suspects, journal=False)
    return np.array([[getattr(cell, "log10_lr", None) or 0 for cell in row] for row in rows])


@contextmanager
def with_outsider(collection, files):
    added = api.enrol(collection, [api.Entry(file, OUTSIDER) for file in files]).page_ids
    yield
    api.withdraw_pages(collection, added)


def names_the_outsider(collection, sample):
    result = api.search(collection, sample, journal=False)
    lists = result.candidates, *(hand.candidates for hand in result.hands)
    return any(one.stands_out and one.writer == OUTSIDER for listed in lists for one in listed)
