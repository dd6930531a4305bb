"""The likelihood ratio of a natural signature against a simulation or a disguise.

It is a logistic regression on `SignatureFeatures`. packaging/training/signatures.py fits it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import msgspec
import numpy as np

from writerid_gui.arrays import Floats, Mask
from writerid_gui.evidence.fitting import elub, logistic
from writerid_gui.resources import RESOURCES
from writerid_gui.studies.signatures.pattern import SignatureFeatures

CONSTANTS = RESOURCES / "signatures" / "calibration.json"
FEWEST_KNOWN, MOST_FITTED = 3, 8
"""More known signatures sharpen the pattern, but earn no bolder a ratio than was validated."""
TERMS = ("design", "pressure", "tremor")
USUAL_VARIATION, USUAL_PRESSURE = -2.0, 0.25
"""Midway between natural signatures and simulations, so that each term tells its own part."""
MOST_TREMOR = 0.5
"""Age and illness bring tremor too, so it counts only so far."""
PENALTY = 1e-4


@dataclass(frozen=True)
class SignatureCalibration:
    weights: tuple[float, ...]
    bounds: tuple[float, float]
    signers: int

    @classmethod
    def fit(
        cls, features: Sequence[SignatureFeatures], genuine: Mask, balance: Floats, signers: int
    ) -> "SignatureCalibration":
        """`balance` sums to a half over the genuine ones, and over the rest."""
        inputs = np.array([_inputs(one) for one in features])
        weights = logistic(inputs, genuine, balance, PENALTY)
        # Signatures that share a signer are not independent, so signers are what is counted.
        low, high = np.clip(elub(inputs @ weights, genuine), -np.log10(signers), np.log10(signers))
        return cls(
            tuple(weights.round(3).tolist()), (round(float(low), 2), round(float(high), 2)), signers
        )

    def terms(self, features: SignatureFeatures) -> dict[str, float]:
        """What each of TERMS adds to the score, which is the log10 ratio before it is bounded."""
        parts = (_inputs(features) * self.weights).tolist()
        # How unlike a design may be depends on the number and range of the known ones.
        return dict(zip(TERMS, (sum(parts[:-2]), *parts[-2:]), strict=True))

    def score(self, features: SignatureFeatures) -> float:
        return float(_inputs(features) @ self.weights)

    def log10_lr(self, features: SignatureFeatures) -> float:
        return float(np.clip(self.score(features), *self.bounds))


@cache
def shipped_calibration() -> SignatureCalibration:
    """The fitted constants that turn a signature's score into a ratio."""
    return msgspec.json.decode(CONSTANTS.read_bytes(), type=SignatureCalibration)


def _inputs(features: SignatureFeatures) -> Floats:
    known = min(features.known, MOST_FITTED)
    inputs = (
        1,
        1 / known,
        features.variation - USUAL_VARIATION,
        features.design,
        features.pressure_shown * (features.pressure - USUAL_PRESSURE),
        np.clip(features.tremor, -MOST_TREMOR, MOST_TREMOR),
    )
    return np.asarray(np.multiply(inputs, known / (known + 1)))
