"""On real handwriting: an innocent look-alike is not named, and a true writer is not rejected."""

from functools import cache

import cv2
import numpy as np
import pytest

from tests.benchmarks.accuracy import by_writer, changed_sample, clean_sample, enrolled, read_trial
from tests.benchmarks.clutter import CLUTTER
from writerid_gui import api

SUSPECTS = 5


@pytest.fixture(scope="module")
def paragraphs(shared):
    """For each writer: English, Greek, English, Greek."""
    known, questioned = read_trial(shared / "handwriting/latin-greek/trial.csv")
    return list(by_writer(known + questioned).values())


@pytest.fixture(scope="module")
def english(paragraphs):
    pages = [(path, str(n)) for n, own in enumerate(paragraphs[:30]) for path in own[::2]]
    with enrolled(pages) as collection:
        yield collection


@pytest.fixture(params=["alone", "with a collection"])
def reference(request):
    return None if request.param == "alone" else request.getfixturevalue("english")


@cache
def smeared(path):
    return changed_sample(lambda page, _: cv2.blur(page, (1, 9)), path)


@cache
def headed(path):
    return changed_sample(CLUTTER["letterhead"], path)


def ratios(reference, questioned, known):
    rows = api.compare_all(reference, questioned, known, journal=False)
    return np.array([[cell.log10_lr or 0 for cell in row] for row in rows])


@pytest.mark.parametrize("kind", ["arabic", "greek", "smeared", "headed"])
def test_sharing_what_the_reference_lacks_is_no_evidence(shared, paragraphs, reference, kind):
    pages = [(own[kind == "greek"], own[2 + (kind == "greek")]) for own in paragraphs[-SUSPECTS:]]
    if kind == "arabic":
        known, questioned = map(by_writer, read_trial(shared / "handwriting/arabic/trial.csv"))
        pages = [(known[name][0], questioned[name][0]) for name in list(questioned)[:SUSPECTS]]
    sample = {"smeared": smeared, "headed": headed}.get(kind, clean_sample)
    found = ratios(reference, [sample(q) for _, q in pages], [[sample(k)] for k, _ in pages])
    own = np.eye(SUSPECTS, dtype=bool)
    assert found[~own].max() < 1.3
    assert found[own].min() > -1
    assert (found[own] >= 1).sum() >= SUSPECTS - 1


def test_a_forged_signature_gets_no_support(shared, reference):
    rows = [
        row.split(",")
        for row in (shared / "handwriting/signatures/signatures.csv").read_text().split()
    ]
    signer = [row for row in rows if rows[-1][1] in row]
    known, forged = (
        [clean_sample(shared / "handwriting/signatures" / row[0]) for row in signer if role in row]
        for role in ("known", "forged")
    )
    assert not ratios(reference, forged, [known]).any()


def test_another_script_does_not_count_against_a_writer(shared, paragraphs, reference):
    arabic = clean_sample(read_trial(shared / "handwriting/arabic/trial.csv")[1][0][0])
    result = api.compare(reference, arabic, [clean_sample(paragraphs[-1][0])], journal=False)
    assert -1 < (result.log10_lr or 0) < 1
    assert not result.represented
    own = paragraphs[-2 * SUSPECTS :]
    found = ratios(
        reference, [clean_sample(o[1]) for o in own], [[clean_sample(o[0])] for o in own]
    )
    assert (found.diagonal() <= -1).sum() <= 1
