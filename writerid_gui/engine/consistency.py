"""Whether pages that are said to be one person's agree with one another."""

from dataclasses import dataclass

import numpy as np

from writerid_gui.arrays import Floats, Integers
from writerid_gui.engine.profiles import MOST_POOLED, spread
from writerid_gui.engine.reference import Reference
from writerid_gui.engine.weighing import Claim, Weigher, like_a_stranger
from writerid_gui.evidence.verbal_scale import points_either_way

BATCH = 64
PLAINLY_OTHER_KIND = 0.6
"""Up to this `difference`, another writer's style explains it as well as another script does."""


@dataclass(frozen=True)
class Agreement:
    """Of some pages with their fellows. Those in neither list agree with them."""

    odd: tuple[int, ...] = ()
    """More like another hand. Of two pages that disagree, either may be the stray."""
    unchecked: tuple[int, ...] = ()
    """Too short, poor or unlike in kind for the ink to say."""


def agreement(
    reference: Reference, pages: Integers, asked: Integers, any_kind: bool = False
) -> Agreement:
    """Each of `asked` weighed against the rest of one writer's `pages`, with no collection.

    Unless `any_kind`, a page is never odd for being in another script or style than the rest.
    """
    asked, weigher = np.intersect1d(pages, asked), _alone(reference)
    if len(pages) < 2:
        return Agreement(unchecked=tuple(asked.tolist()))
    fellows = spread(pages, MOST_POOLED + 1)
    odd: list[int] = []
    unchecked: list[int] = []
    for some in np.split(asked, range(BATCH, len(asked), BATCH)):
        claims = [Claim(fellows[fellows != page]) for page in some]
        questions = list(zip(weigher.questioned(some[:, None]), claims, strict=True))
        for page, working in zip(some.tolist(), weigher.workings(questions), strict=True):
            if working and working.log10_lr > 0 and points_either_way(working.log10_lr):
                continue
            is_odd = (
                working is not None
                and working.unbounded < min(like_a_stranger(working), 0)
                and points_either_way(working.log10_lr)
                and (any_kind or working.features.difference < PLAINLY_OTHER_KIND)
            )
            (odd if is_odd else unchecked).append(page)
    return Agreement(tuple(odd), tuple(unchecked))


def ratios_among(reference: Reference, pages: Integers) -> Floats:
    """Each page's log10 ratio against each, with no collection. NaN where there is none."""
    weigher, claims = _alone(reference), [Claim(page) for page in pages[:, None]]
    rows = (weigher.weigh(one, claims) for one in weigher.questioned(pages[:, None]))
    ratios = np.array([[weight.log10_lr for weight in row] for row in rows], np.float64)
    np.fill_diagonal(ratios, np.nan)
    return ratios


def _alone(reference: Reference) -> Weigher:
    model = reference.method.model
    return Weigher(reference.profiled, model.population, model.calibration)
