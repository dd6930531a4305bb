"""Weigh one questioned signature against a person's known ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from writerid_gui.evidence.verbal_scale import USUAL_SCALE
from writerid_gui.notes import NO_NOTE, applying
from writerid_gui.studies.signatures import wording
from writerid_gui.studies.signatures.copies import coinciding_with
from writerid_gui.studies.signatures.known import WIDEST_VARIATION, KnownSignatures
from writerid_gui.studies.signatures.measuring import measure_signature
from writerid_gui.studies.signatures.pattern import PatternFit
from writerid_gui.studies.signatures.ratio import FEWEST_KNOWN, shipped_calibration
from writerid_gui.studies.signatures.result import MeasuredSignature, SignatureResult
from writerid_gui.studies.signatures.signature import LiftedSignature

NOTABLE_TURN = 15
"""In degrees."""


@dataclass(frozen=True, eq=False)
class QuestionedSignature:
    """The one that was taken from a page, and how it departs from the known ones' pattern."""

    signature: LiftedSignature
    departure: PatternFit | None
    found: int
    """How many pieces of pen work the page bore."""

    @classmethod
    def among(
        cls, found: Sequence[LiftedSignature], known: KnownSignatures
    ) -> "QuestionedSignature":
        """The likest to the known signatures or, with no pattern of those, the longest."""
        if known.pattern is None:
            return cls(max(found, key=lambda one: len(one.path.points)), None, len(found))
        departure = min(map(known.pattern.hold, found), key=lambda one: one.design)
        return cls(departure.shape.signature, departure, len(found))


def weigh_signature(
    found: Sequence[LiftedSignature] | QuestionedSignature,
    known: KnownSignatures,
    *,
    name: str = "The page",
    date: str = "",
    others: Mapping[str, LiftedSignature] | None = None,
    verbal_scale: str = USUAL_SCALE,
) -> SignatureResult:
    """The result for the signature that `find_signatures` found on a page.

    It is overlaid on every known one, and on the `others` that are questioned.
    """
    if not isinstance(found, QuestionedSignature):
        found = QuestionedSignature.among(found, known)
    signature, departure, calibration = found.signature, found.departure, shipped_calibration()
    models = {**known.signatures, **(others or {})}
    copies = coinciding_with(signature, models, departure.shape.turn if departure else 0)
    features = known.pattern and departure and known.pattern.features(departure)
    withheld = NO_NOTE
    if copies:
        withheld = wording.COPIED(others=copies)
    elif len(known.used) < FEWEST_KNOWN:
        withheld = wording.TOO_FEW(known=len(known.used), fewest=FEWEST_KNOWN)
    elif features and features.variation > WIDEST_VARIATION:
        withheld = wording.UNLIKE()
    log10_lr, finding = None, withheld
    strength = wording.COINCIDES(others=copies) if copies else wording.NOT_WEIGHED()
    if features and not withheld:
        log10_lr = round(calibration.log10_lr(features), 3)
        finding = wording.finding(log10_lr, calibration.bounds)
        strength = wording.support(log10_lr, verbal_scale)
    shown = {name: signature} | {one: known.signatures[one] for one in known.used}
    poor = tuple(one for one, image in shown.items() if not image.shows_line_quality)
    turn = round(abs((departure.shape.turn + 180) % 360 - 180)) if departure else 0
    conditions = {
        wording.CHOSEN(name=name, found=found.found): found.found > 1,
        wording.POOR_COPY(names=poor): poor,
        wording.NO_PRESSURE(): features and features.pressure_shown < 1 / 2,
        wording.TURNED(degrees=turn): turn > NOTABLE_TURN,
    }
    pattern = known.pattern
    outside = pattern.out_of_range(departure).mean() if pattern and departure else None
    terms = calibration.terms(features) if features else {}
    return SignatureResult(
        questioned=MeasuredSignature(name, signature.box, measure_signature(signature)),
        known=tuple(
            MeasuredSignature(one, image.box, measure_signature(image), one not in known.left_out)
            for one, image in known.signatures.items()
        ),
        score=round(calibration.score(features), 3) if features else None,
        log10_lr=log10_lr,
        log10_lr_bounds=calibration.bounds,
        working={term: round(value, 3) for term, value in terms.items()},
        out_of_range=None if outside is None else round(float(outside), 2),
        coincides_with=copies,
        strength=strength,
        finding=finding,
        warnings=(*applying(conditions), *known.far_in_time(date), *known.warnings),
        verbal_scale=verbal_scale,
    )
