"""Pages and cases for tests of the store, which never looks inside an original."""

from dataclasses import replace
from datetime import date

import numpy as np

from writerid_gui.casework import case as cases
from writerid_gui.evidence.findings import (
    Basis,
    Candidate,
    Comparison,
    Examined,
    SearchResult,
    Traits,
)
from writerid_gui.ink.preparation import Adjustments, Preparation, Region, Step
from writerid_gui.store.files import sha256
from writerid_gui.store.known import NewPage

VERSION = "test/1"


def original(number):
    return f"<synthetic original {number}>".encode()


def vector(number):
    return np.frombuffer(f"<vector {number:06}>".encode(), np.uint8)


def new_page(writer, number, **changes):
    data, thumbnail = original(number), f"<thumbnail {number}>".encode()
    page = NewPage(
        writer, data, sha256(data), 1, f"file-{number}.png", f"image {number}", thumbnail
    )
    return replace(page, **changes)


def add(collection, writer, *numbers):
    """Enrols pages with features, and gives their ids."""
    ids = collection.add_pages([new_page(writer, number) for number in numbers])
    features = [
        (i, vector(n), f"<details {n}>".encode())
        for i, n in zip(ids, numbers, strict=True)
        if isinstance(i, int)
    ]
    collection.put_many_features(VERSION, features)
    return ids


def every_byte(folder):
    return b"".join(path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file())


def full_case(digest):
    """A case with something in every part, whose pages all come from one original."""
    adjustments = Adjustments((Region.from_box((1, 2, 30, 40)),), 90.0, 300.0)
    page = cases.CasePage(digest, "письмо.png", 1, adjustments, Traits("Latin", "cursive"))
    steps, box = (Step("Paper", "evened out"),), (0, 0, 9, 9)
    preparation = Preparation(
        adjustments, steps, 90.0, 300.0, "examiner", 20.0, 200, 1.0, box, box, ()
    )
    examined = Examined(digest, 1, page.traits, preparation)
    basis = Basis("0.1.0", "strokes", VERSION, "0" * 32, 3, 2, 3, True)
    candidate = Candidate(1, "Writer 01", 1, 4.5, {"strokes": 4.5}, 0.01, 1.5, (1, 2))
    found = SearchResult(examined, basis, (candidate,), True, 1.0, "A finding.", "A note.", (), ())
    compared = Comparison(
        examined, (examined,), basis, 4.5, {}, 1.5, (-2.0, 2.0), "moderate", True, "", "", ()
    )
    suspect = cases.Suspect("K1", "Suspect A", (page,), True)
    item = cases.Item(
        *("Q1", page, "A letter"),
        chosen_writer_ids=(1,),
        pairs=(cases.PinnedPair("Writer 01", page, box, box, "the g", True, 1),),
        line_up=cases.LineUp(7, cases.LineUpView(1, "Writer 01", "alike")),
        opinion=cases.Opinion(cases.Conclusion.PROBABLE, "Writer 01", "Reasons."),
        view={"zoom": "2"},
    )
    return cases.Case(
        number="007",
        examiner="Examiner A",
        received=date(2020, 1, 2),
        line_up=True,
        items=(item,),
        suspects=(suspect,),
        review=cases.Review("Examiner B", True),
        searches=(cases.SearchRun("Q1", page, found),),
        comparisons=(cases.ComparisonRun("Q1", page, suspect, compared),),
    ).noting("Opened the case")
