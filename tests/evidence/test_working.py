from dataclasses import fields, replace

import pytest

from writerid_gui.evidence.calibration import TERM_OF_INPUT, Working
from writerid_gui.evidence.working import TERMS, working_rows
from writerid_gui.matching.likeness import PairFeatures

FEATURES = PairFeatures(0.2144, 0.3111, 0.05, 0.02, 0.0, 0.0, 153.2, 1.0)
SHARES = dict(zip(TERMS, (-2.0, 4.602, -0.477, -0.001, 0.0, 0.1), strict=True))


def test_every_term_has_words_and_every_feature_is_shown():
    assert list(TERMS) == list(dict.fromkeys(TERM_OF_INPUT))
    shown = {feature for term in TERMS.values() for feature in term.features}
    assert shown | {"amount", "quality"} == {field.name for field in fields(PairFeatures)}


def test_the_rows_of_a_ratio_within_its_bounds():
    assert [row.cells for row in working_rows(Working(FEATURES, SHARES, (-2.0, 3.0)))] == [
        ("Starting point", "", "÷ 100", "−2.000"),
        ("Likeness of the two", "0.2144", "× 40,000", "+4.602"),
        ("Likeness expected of one writer", "0.3111", "÷ 3", "−0.477"),
        ("Unfamiliar kind of writing", "0.0500", "× 1", "−0.001"),
        ("Shared with the collection (known; questioned)", "0.0200; 0.0000", "× 1", "0.000"),
        ("Allowance for unlike samples", "0.0000", "× 1.3", "+0.100"),
        ("Together, before the bounds", "", "170", "2.224"),
        (
            "Bounds validated for about 150 legible letters",
            "1/100 to 1,000",
            "not reached",
            "0.000",
        ),
        ("Likelihood ratio", "", "170", "2.224"),
    ]


@pytest.mark.parametrize(
    ("likeness", "held", "ratio"), [(4.602, "÷ 17", "at least 10"), (0, "× 76", "at most 1/3.2")]
)
def test_a_bound_that_applies_says_what_it_took_and_why(likeness, held, ratio):
    unlike = replace(FEATURES, unfamiliarity=0.3, amount=12.4, quality=0.4)
    working = Working(unlike, SHARES | {"likeness": likeness}, (-0.5, 1.0))
    *_, total, bound, last = working_rows(working)
    assert (bound.effect, last.effect) == (held, ratio)
    assert bound.what.endswith("12 legible letters, of an unfamiliar kind and in poor ink")
    assert total.log10 + bound.log10 == pytest.approx(last.log10) == working.log10_lr
