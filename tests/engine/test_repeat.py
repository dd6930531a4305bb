"""`verify` must tell rounding from tampering, on any processor."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from writerid_gui import api
from writerid_gui.engine.repeat import differences
from writerid_gui.evidence.verbal_scale import strength
from writerid_gui.evidence.wording import search_finding
from writerid_gui.notes.observations import LEANS, SIZE

PLAIN_PROCESSOR = {
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR AVX2 FMA3 AVX512F AVX512_SKX",
    "OPENBLAS_CORETYPE": "Nehalem",
    "OPENCV_CPU_DISABLE": "AVX2,AVX512-SKX,AVX,FMA3,FP16",
    "OPENCV_IPP": "disabled",
}
VERIFY_AFRESH = """
import shutil, sys
from pathlib import Path
from writerid_gui import api
shutil.rmtree(Path(sys.argv[2], "cache"))
found = api.verify_case(Path(sys.argv[1]))
sys.exit("\\n".join(found.problems + found.not_repeated) or 0)
"""


def test_an_honest_case_verifies_without_vector_instructions(
    population, questioned, demo_pages, tmp_path
):
    case = api.new_case(population)
    with population, api.CaseFile.create(tmp_path / "a.widcase", case) as case_file:
        case = api.add_suspect(case_file, case, "K", demo_pages["Writer 12"][:2])
        for path, _ in questioned.values():
            case = api.add_items(case_file, case, path)
            case = case.with_run(api.run_search(population, case_file, case.items[-1]))
            run = api.run_comparison(population, case_file, case.items[-1], case.suspects[0])
            case = case.with_run(run)
        case_file.save(case)
    command = [sys.executable, "-c", VERIFY_AFRESH, tmp_path / "a.widcase", population.path]
    ran = subprocess.run(command, env=os.environ | PLAIN_PROCESSOR, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def with_candidate(result, place, **changes):
    candidates = list(result.candidates)
    candidates[place] = replace(candidates[place], **changes)
    return replace(result, candidates=tuple(candidates))


def raised(result, place, by):
    one = result.candidates[place]
    parts = {name: part + by / len(one.parts) for name, part in one.parts.items()}
    return with_candidate(result, place, score=one.score + by, parts=parts)


def measured(result, **changes):
    working = result.candidates[0].working
    features = replace(working.features, **changes)
    return with_candidate(result, 0, working=replace(working, features=features))


TAMPERINGS = {
    "a measurement, slightly": lambda r: measured(
        r, likeness=r.candidates[0].working.features.likeness + 0.01
    ),
    "a measurement beyond the last bound": lambda r: measured(r, amount=9000),
    "an impossible measurement": lambda r: measured(r, self_likeness=0),
    "the working, removed": lambda r: with_candidate(r, 0, working=None),
    "an observation, invented": lambda r: with_candidate(r, 0, observations=(LEANS(degrees=30),)),
    "a score, slightly": lambda r: with_candidate(r, 0, score=r.candidates[0].score + 0.01),
    "a score with its parts": lambda r: raised(r, 0, 1.0),
    "a ratio": lambda r: with_candidate(r, 1, log10_lr=1.0),
    "a name": lambda r: with_candidate(r, 0, writer="Writer 02"),
    "who stands out": lambda r: with_candidate(r, 1, stands_out=True),
    "that anybody does": lambda r: replace(r, stands_out=False),
    "the finding": lambda r: replace(r, finding=search_finding(["Writer 02"], r.basis.writers)),
    "the first candidate, removed": lambda r: replace(r, candidates=r.candidates[1:]),
}


@pytest.mark.parametrize("what", TAMPERINGS)
def test_tampering_is_named(demo_collection, samples, what):
    result = api.search(demo_collection, samples["letter"], journal=False)
    assert not differences(raised(result, 0, 0.08), result)
    assert differences(TAMPERINGS[what](result), result)


def test_a_comparisons_words_must_follow_from_its_ratio(samples, samples_by):
    result = api.compare(None, samples["letter"], samples_by(2))
    assert not differences(result, result)
    assert differences(replace(result, strength=strength(7)), result)


@pytest.mark.parametrize(
    ("recorded", "again", "is_rounding"),
    [
        ([LEANS(degrees=29)], [LEANS(degrees=30)], True),
        ([LEANS(degrees=-12)], [], True),
        ([], [SIZE(times=0.8)], True),
        ([], [LEANS(degrees=-30)], False),
        ([LEANS(degrees=30)], [LEANS(degrees=-30)], False),
        ([SIZE(times=1.4)], [SIZE(times=2.0)], False),
    ],
)
def test_only_rounding_may_change_an_observation(samples, samples_by, recorded, again, is_rounding):
    result = api.compare(None, samples["letter"], samples_by(2))
    then, now = (replace(result, observations=tuple(notes)) for notes in (recorded, again))
    assert (not differences(then, now)) == is_rounding
