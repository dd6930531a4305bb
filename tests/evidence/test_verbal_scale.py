import pytest

from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.verbal_scale import steps, strength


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
