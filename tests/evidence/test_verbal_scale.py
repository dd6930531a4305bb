import math

import pytest

from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.verbal_scale import USUAL_SCALE, steps, strength
from writerid_gui.evidence.wording import comparison_finding, ratio_text
from writerid_gui.notes import NO_NOTE, findings


def test_the_usual_words():
    assert strength(2.5) == "Moderately strong support for the same writer"
    assert strength(-1) == "Moderate support for a different writer"
    assert strength(0.2) == "No support for either proposition"


def test_a_laboratorys_own_words():
    assert steps(" 6 some;1,000  très fort; ") == [(6, "some"), (1000, "très fort")]
    assert strength(2.5, "6 some; 1000 much") == "Some support for the same writer"


@pytest.mark.parametrize(
    "scale", ["", "weak", "2,5 weak", "1.000 strong", "1 weak", "10 a; 5 b", "2 weak, 10 fair"]
)
def test_a_faulty_scale_is_refused(scale):
    with pytest.raises(WriterIdError, match="verbal scale"):
        steps(scale)


@pytest.mark.parametrize("scale", [USUAL_SCALE, "2 slight; 33 some; 125 much; 1,999 most"])
def test_the_words_follow_the_printed_ratio_at_every_boundary(scale):
    nearby = [1 + step / 1000 for step in range(-60, 60)]
    for size in (least * factor for least, _ in steps(scale) for factor in nearby):
        for log10_lr in math.log10(size), -math.log10(size):
            printed = float(ratio_text(log10_lr).removeprefix("1/").replace(",", ""))
            words = [None, *(word for least, word in steps(scale) if printed >= least)]
            assert strength(log10_lr, scale).values.get("degree") == words[-1], printed
            finding = comparison_finding(log10_lr, None, NO_NOTE, False)
            assert (finding.kind is findings.EVEN_COMPARISON) == (printed < 2)
