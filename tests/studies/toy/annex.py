from tests.studies.toy.study import ShadeRun
from writerid_gui.report.annexes import Annex


def _each(words):
    return lambda case: [words.format(run.gap) for run in case.standing(ShadeRun)]


ANNEXES = (
    Annex(
        "shades",
        "Shades of paper",
        lambda material: _each("A plate of {} levels.")(material.case),
        findings=_each("The papers are {} levels apart."),
        limits=_each("Scanners differ by more than {} levels."),
    ),
)
