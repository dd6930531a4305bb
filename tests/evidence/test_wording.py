from writerid_gui.evidence import wording
from writerid_gui.notes import NO_NOTE


def test_wording():
    assert [wording.ratio_text(r) for r in (3.09, 0.4, 0, -1.5)] == ["1,200", "2.5", "1", "1/32"]
    assert "100 times more probable if another writer" in wording.comparison_finding(
        -2, None, NO_NOTE, False
    )
    assert [wording.ratio_text(r, (-2, 3)) for r in (3, -2)] == ["at least 1,000", "at most 1/100"]
    assert "at least 1,000 times" in wording.comparison_finding(3, (-2, 3), NO_NOTE, False)
    assert wording.ratio_text(3.05, (-2, 3.0500000000000003)) == "at least 1,100"
    assert "at most 1 in 100 " in wording.chance_text(1e-6)
    assert "1 in 25 searches" in wording.chance_text(0.04)
