"""A real loss of accuracy on real handwriting fails the build. docs/figures.md has the figures."""

from functools import cache, partial

import cv2
import numpy as np
import pytest

from tests.benchmarks.accuracy import (
    by_writer,
    changed_sample,
    clean_sample,
    enrolled,
    figures,
    read_trial,
)
from tests.benchmarks.conditions import CONDITIONS
from tests.benchmarks.figures.data import Data
from tests.workflows.searched import assert_agrees_with_searches
from writerid_gui import api
from writerid_gui.notes.observations import LEANS


@pytest.mark.parametrize(
    ("trial", "least_top1", "most_cllr"),
    [
        ("latin-greek/cross-script.csv", 94, 0.5),
        ("iam-forms/trial.csv", 96.5, 0.2),
        ("arabic/trial.csv", 98, 0.2),
        ("ruled/trial.csv", 95.5, 0.3),
        ("cvl/trial.csv", 96, 0.3),
    ],
)
def test_trial(shared, trial, least_top1, most_cllr):
    known, questioned = read_trial(shared / "handwriting" / trial)
    with enrolled(known) as collection:
        found = figures(collection, questioned)
    assert found["top1"] >= least_top1
    assert found["wrong_name"] <= 1
    assert found["called_a_copy"] == found["refused"] == 0
    assert found["cllr"] <= most_cllr


@cache
def figures_of_a_few(shared, name, writers):
    known, questioned = Data(shared / "handwriting").trial(name, writers)
    with enrolled(known) as collection:
        return figures(collection, questioned)


MISSED = pytest.mark.xfail(reason="on so few pages, a rebuilt model falls either side of this bar")


@pytest.mark.parametrize(
    ("name", "writers", "least_top1", "most_cllr"),
    [
        ("wills", 8, 80, 0.75),
        ("arabic-lines", 16, 94, 0.35),
        ("one-word", 30, 80, 1.001),
        ("capitals", 20, 90, 0.2),
        pytest.param("arabic-lines", 16, 94, 0.25, marks=MISSED),
    ],
)
def test_a_few_writers_of_a_hard_set(shared, name, writers, least_top1, most_cllr):
    found = figures_of_a_few(shared, name, writers)
    assert found["top1"] >= least_top1
    assert found["wrong_name"] == 0
    assert found["cllr"] <= most_cllr


def backhand(page, _):
    """Sheared by 35° to the left."""
    rows, columns = page.shape
    shear = np.array([(1, 0.7, 0), (0, 1, 0)])
    return cv2.warpAffine(page, shear, (columns + rows, rows), borderValue=255)


def test_a_backhand_neither_hides_nor_clears_its_writer(shared):
    known, questioned = Data(shared / "handwriting").trial("latin-greek/one-known-page.csv", 16)
    exemplars = by_writer(known)
    with enrolled(known) as collection:
        for path, writer in questioned:
            sample = changed_sample(backhand, path)
            first = api.search(collection, sample, journal=False).candidates[0]
            alone = api.compare(None, sample, list(map(clean_sample, exemplars[writer])))
            assert first.writer == writer
            assert min(first.log10_lr, alone.log10_lr) > -1
            assert LEANS in [note.kind for note in alone.observations]


def test_validation_gives_the_ratios_that_searches_print(shared):
    known, questioned = Data(shared / "handwriting").trial("arabic-lines", 16)
    pages = [
        (path, writer) for writer, own in by_writer(known + questioned).items() for path in own[:2]
    ]
    with enrolled(pages) as collection:
        assert_agrees_with_searches(collection)


@pytest.fixture(scope="module")
def open_set(shared):
    known, questioned = read_trial(shared / "handwriting/latin-greek/open-set.csv")
    names = {writer for _, writer in known}
    with enrolled(known) as collection:
        yield collection, questioned, [page for page in questioned if page[1] in names]


@pytest.fixture(scope="module")
def open_set_figures(open_set):
    return figures(*open_set[:2])


def test_strangers_are_not_named(open_set_figures):
    assert open_set_figures["top1"] >= 99
    assert open_set_figures["false_alarm"] <= 2


@pytest.mark.xfail(strict=True, reason="some Greek pages fall short, and the misfile guard errs")
def test_a_writer_known_in_two_scripts_stands_out(open_set_figures):
    assert open_set_figures["missed"] <= 4


def test_the_papers_method_reaches_its_figure(open_set):
    assert figures(open_set[0], open_set[2], method="ml-lpq")["top1"] >= 94.4


@pytest.mark.parametrize("name", CONDITIONS)
def test_condition(open_set, name):
    collection, _, present = open_set
    found = figures(collection, present[::7], partial(changed_sample, CONDITIONS[name]))
    assert found["top1"] >= 95
    assert found["wrong_name"] == 0


def test_a_sharp_word_is_not_taken_for_a_shaken_one(shared):
    page = api.read_page(shared / "handwriting/cvl-six/pages/0002_3.jpg")
    long_words = [one for one in api.prepare(page).handwriting.words if len(one.indices) > 400]
    assert len(long_words) > 10
    for top, left, bottom, right in (word.box for word in long_words):
        pixels = page.pixels[max(top - 15, 0) : bottom + 15, max(left - 15, 0) : right + 15]
        warnings = api.prepare(api.Page(np.array(pixels))).handwriting.preparation.warnings
        assert not any("camera shook" in warning for warning in warnings)
