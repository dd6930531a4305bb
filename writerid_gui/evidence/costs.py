"""What likelihood ratios cost when they mislead.

After Brümmer and du Preez, "Application-independent evaluation of speaker detection", Computer
Speech and Language 20 (2006), as in the Netherlands Forensic Institute's `lir` package.
"""

import numpy as np

from writerid_gui.arrays import Floats, Mask


def balance(same: Mask) -> Floats:
    """Weights under which the pairs of each kind sum to a half."""
    return np.asarray(np.where(same, 0.5 / same.sum(), 0.5 / (~same).sum()))


def cllr(log10_lrs: Floats, same: Mask) -> float:
    """The log-likelihood-ratio cost: 0 is perfect, 1 is useless.

    Cllr = ½ mean over one writer of log2(1 + 1/LR) + ½ mean over two writers of log2(1 + LR).
    """
    bits = np.where(same, -log10_lrs, log10_lrs) * np.log2(10)
    return float(np.logaddexp2(0, bits) @ balance(same))


def cllr_min(log10_lrs: Floats, same: Mask) -> float:
    """The cost that is left after the best order-preserving recalibration."""
    from scipy.optimize import isotonic_regression  # slow to import, and no search needs it

    _, tied = np.unique(log10_lrs, return_inverse=True)
    weight = np.bincount(tied, balance(same))
    chance = isotonic_regression(np.bincount(tied, balance(same) * same) / weight, weights=weight).x
    chance = np.clip(chance[tied], 1e-300, 1 - 1e-16)
    return cllr(np.log10(chance) - np.log10(1 - chance), same)
