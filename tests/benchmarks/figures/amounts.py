"""A region about so many letters of one line, analysed with no sight of the rest."""

import zlib
from functools import partial

from tests.benchmarks.accuracy import figures, readable
from tests.benchmarks.figures.tables import trial_cells
from writerid_gui import api

LETTERS = (5, 10, 20, 40)


def tables(data):
    known, questioned = data.trial("latin-greek")
    collection, english = data.collection(known), questioned[::2]
    wholes = readable([path for path, _ in english])
    yield [
        {"Letters": letters}
        | trial_cells(figures(collection, english, partial(cropped, wholes, letters)))
        for letters in LETTERS
    ]


def cropped(wholes, letters, path):
    whole, place = wholes[path], zlib.crc32(path.name.encode()) / 2**32
    box = whole.handwriting.box_on_page(whole.handwriting.strokes.excerpt(letters, place).spine)
    return api.prepare(whole.page, api.Adjustments((api.Region.from_box(box),)))
