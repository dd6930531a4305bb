import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from writerid_gui.cli import main
from writerid_gui.scans import Page
from writerid_gui.studies.signatures import wording
from writerid_gui.studies.signatures.known import known_signatures
from writerid_gui.studies.signatures.lifting import find_signatures
from writerid_gui.studies.signatures.pattern import SignatureFeatures
from writerid_gui.studies.signatures.ratio import SignatureCalibration
from writerid_gui.studies.signatures.weighing import weigh_signature


def weighed(page, known, **options):
    return weigh_signature(find_signatures(page), known, **options)


def kinds(notes):
    return {note.kind for note in notes}


def alone(signature):
    return np.pad(np.atleast_3d(signature.original), ((40, 40), (40, 40), (0, 0)), "edge")


def test_the_ratio_is_the_sum_of_its_terms_within_its_bounds():
    calibration = SignatureCalibration((0.2, 0.4, -2, -6, 3, -1), (-2, 2), 100)
    features = SignatureFeatures(4, -2.1, 0.1, 0.75, 1, 0.9)
    terms = {"design": -0.08, "pressure": 1.2, "tremor": -0.4}
    assert calibration.terms(features) == pytest.approx(terms)
    assert calibration.log10_lr(features) == pytest.approx(0.72)
    assert calibration.log10_lr(replace(features, design=2)) == -2
    assert calibration.terms(replace(features, pressure_shown=0))["pressure"] == 0
    assert calibration.score(replace(features, known=30)) == calibration.score(
        replace(features, known=8)
    )


def test_genuine_simulated_and_pasted_are_told_apart(pages, known):
    genuine, simulated, pasted = (
        weighed(pages[one], known) for one in ("genuine", "simulated", "pasted")
    )
    assert genuine.log10_lr >= 1 and simulated.log10_lr <= -1
    assert genuine.out_of_range < 0.1 and simulated.out_of_range > 0.25
    assert "a simulation or a disguise" in simulated.strength
    assert sum(genuine.working.values()) == pytest.approx(genuine.score, abs=0.01)
    assert pasted.log10_lr is None and len(pasted.coincides_with) == 1
    assert not (genuine.coincides_with or simulated.coincides_with or known.warnings)


def test_a_resolution_tag_changes_nothing_and_pen_paper_and_size_little(pages, known):
    page = pages["genuine"]
    score = weighed(page, known).score
    assert weighed(replace(page, dpi=600), known).score == score
    paler = cv2.resize(page.pixels * 0.6 + 70, None, fx=1.3, fy=1.3).astype(np.uint8)
    assert weighed(Page(paler), known).score == pytest.approx(score, abs=0.8)


def test_a_signature_scanned_sideways_is_not_doubted(specimens):
    known = known_signatures({"K": specimens[1:]})
    result = weighed(Page(np.ascontiguousarray(np.rot90(alone(specimens[0])))), known)
    assert result.log10_lr >= 1 and wording.TURNED in kinds(result.warnings)


def test_two_questioned_signatures_that_coincide_get_no_ratio(pages, known):
    (own,) = find_signatures(pages["genuine"])
    (again,) = find_signatures(Page(cv2.resize(pages["genuine"].pixels, None, fx=1.15, fy=1)))
    result = weigh_signature([own], known, others={"Q2": again})
    assert (result.log10_lr, result.coincides_with) == (None, ("Q2",))


@pytest.mark.parametrize("count", [0, 1, 2])
def test_too_few_known_give_no_ratio(pages, specimens, count):
    result = weighed(pages["genuine"], known_signatures({"K": specimens[:count]}))
    assert result.log10_lr is None and result.finding.kind is wording.TOO_FEW


def test_duplicates_and_strays_are_left_out_and_the_rest_put_in_order_of_date(specimens):
    found = {f"K{n}": [one] for n, one in enumerate(specimens[:6])}
    found |= {"again": find_signatures(Page(alone(specimens[2]))), "blank": []}
    found |= {"stray": find_signatures(Page(np.ascontiguousarray(alone(specimens[7])[::-1])))}
    known = known_signatures(found, {"K4": "March 2001", "K1": "2003-05-06"})
    assert {name: why.kind for name, why in known.left_out.items()} == {
        "again": wording.DUPLICATE,
        "stray": wording.STRAY,
    }
    assert known.used == ["K4", "K1", "K0", "K2", "K3", "K5"]
    assert wording.NONE_ON in kinds(known.warnings)


def test_a_simulation_among_the_known_is_pointed_out(pages, specimens):
    known = known_signatures({"K": specimens, "forged": find_signatures(pages["simulated"])})
    assert [note.values["name"] for note in known.warnings] == ["forged"]


def test_other_pen_work_on_a_page_is_not_taken_for_the_signature(specimens):
    witness = find_signatures(Page(np.ascontiguousarray(alone(specimens[7])[::-1])))
    known = known_signatures({f"K{n}": [*witness[: n < 2], specimens[n]] for n in range(4)})
    assert list(known.signatures.values()) == specimens[:4]
    result = weigh_signature([*witness, specimens[5]], known)
    assert result.questioned.box == specimens[5].box and wording.CHOSEN in kinds(result.warnings)


def test_drift_and_distance_in_time_are_noticed(specimens, known):
    def leaning(place):
        pixels = np.pad(alone(specimens[place]), ((0, 0), (0, 200), (0, 0)), "edge")
        shear = np.array([(1, 0.09 * place, 0), (0, 1, 0)])
        return cv2.warpAffine(pixels, shear, pixels.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)

    dates = {f"K{n}": str(1990 + 3 * n) for n in range(8)}
    drifting = known_signatures(
        {f"K{n}": find_signatures(Page(leaning(n))) for n in range(8)}, dates
    )
    steady = known_signatures({f"K{n}": [one] for n, one in enumerate(specimens)}, dates)
    assert wording.DRIFT in kinds(drifting.warnings) - kinds(steady.warnings)
    assert [note.values["years"] for note in steady.far_in_time("2022")] == [10]
    assert not (steady.far_in_time("2012") or known.far_in_time("2022"))


def test_a_black_and_white_copy_is_said_not_to_show_the_line(pages, known):
    copy = np.where(pages["genuine"].pixels[..., 0] < 190, 0, 255).astype(np.uint8)
    result = weighed(Page(copy, 300), known)
    assert wording.POOR_COPY in kinds(result.warnings)
    assert result.questioned.measurements["Tremor"] is None


def test_the_command_prints_a_line_for_each_file_even_one_that_fails(example, tmp_path, capsys):
    (broken := tmp_path / "broken.png").write_text("no image")
    files = [*map(str, example.paths), str(broken)]
    assert main(["signature", *files, "--known", *map(str, example.known_paths), "--json"]) == 1
    simulated, genuine, pasted, failed = map(json.loads, capsys.readouterr().out.splitlines())
    assert [one["file"] for one in (simulated, genuine, pasted, failed)] == files
    assert simulated["score"] < 0 < genuine["score"] and pasted["log10_lr"] is None
    assert "error" in failed
