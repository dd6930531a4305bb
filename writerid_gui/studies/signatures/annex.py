"""Signatures in a report: the findings, and for each a plate and its working."""

from writerid_gui.casework.case import Case
from writerid_gui.report.annexes import Annex
from writerid_gui.report.blocks import Content
from writerid_gui.report.material import Material
from writerid_gui.studies.signatures import wording
from writerid_gui.studies.signatures.study import SignatureRun, current_signature_runs


def findings(case: Case) -> list[str]:
    """Each result, and then each warning once, however many results share it."""
    runs = current_signature_runs(case)
    said = [_finding(case, run) for run in runs]
    concerned: dict[str, dict[str, None]] = {}
    for run in runs:
        for warning in run.result.warnings:
            if not warning.kind.routine:
                concerned.setdefault(warning.for_report, {})[run.item_id] = None
    return [*said, *(f"{', '.join(ids)}: {words}" for words, ids in concerned.items())]


def _finding(case: Case, run: SignatureRun) -> str:
    whose, result = case.suspect(run.suspect.id).name, run.result
    return f"{run.item_id}, against the signatures of {whose}. {result.headline}. {result.finding}"


def _plates(material: Material) -> Content:
    from writerid_gui.studies.signatures.plates import plates  # slow to import

    return plates(material)


ANNEXES = (
    Annex(
        "signatures",
        "Signatures",
        _plates,
        findings=findings,
        limits=lambda case: list(wording.LIMITS) if current_signature_runs(case) else [],
    ),
)
