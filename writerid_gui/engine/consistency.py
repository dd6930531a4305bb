"""Whether pages that are said to be one person's agree with one another."""

import numpy as np

from writerid_gui.arrays import Integers
from writerid_gui.engine.questioned import FEW_WORDS
from writerid_gui.engine.reference import MOST_POOLED, Reference
from writerid_gui.evidence.comparable import Kinds, illegibility
from writerid_gui.evidence.look_alikes import shipped_calibration
from writerid_gui.matching.likeness import Likeness, built_in_population, likeness, placed
from writerid_gui.matching.whitened import background

PLAINLY_DIFFERENT = -1.0
"""The log10 ratio of a page with the most alike of its fellows."""
NOVEL, LIKE_A_CLASSMATE = 0.35, -0.6
"""Or, in an unfamiliar script, its likeness is no more than a look-alike's."""
GAP = 0.3
"""Or the page falls this far short, in rho, of what its fellows share."""
OTHER_SCRIPT, FAMILIAR_SCRIPTS = 0.33, 0.25
"""Most writers keep this rho between two kindred scripts, which have less novelty than this."""


def odd_pages(
    reference: Reference, pages: Integers, asked: Integers, any_kind: bool = False
) -> Integers:
    """Those of `asked` that are unlike every other of one writer's `pages`.

    Unless `any_kind`, a page is judged only against others in its own script and style.
    Of two pages that disagree, both are given: either may be the stray.
    """
    rows = reference.strokes
    pages = pages[(rows.letters(pages) >= FEW_WORDS) & (illegibility(rows.quality(pages)) < 1)]
    asked = np.intersect1d(pages, asked)
    if len(pages) < 2 or not len(asked):
        return pages[:0]
    fellows = pages[np.unique(np.linspace(0, len(pages) - 1, 2 * MOST_POOLED).astype(np.int64))]
    wanted = np.union1d(asked, fellows)
    profiles = placed([reference.profile(page[None]) for page in wanted], background())
    of_page, kinds = dict(zip(wanted.tolist(), profiles, strict=True)), Kinds.of(rows, fellows)
    nearest = {}
    for page, profile in of_page.items():
        comparable = any_kind | (
            kinds.apart_from(Kinds.of(rows, np.array([page]))).max(axis=1) < 0.5
        )
        others = fellows[comparable & (fellows != page)]
        if len(others):
            query = background().remainder(profile.profile.vectors[:1])
            other = int(others[rows.products(query, others)[0].argmax()])
            nearest[page] = likeness(profile, of_page[other], built_in_population())
    usual = np.median([one.rho for one in nearest.values()] or [0])
    shipped = shipped_calibration()
    odd = [
        page
        for page, one in nearest.items()
        if shipped.log10_against(one) <= PLAINLY_DIFFERENT
        or (one.novelty > NOVEL and shipped.log10_support(one) < LIKE_A_CLASSMATE)
        or (one.rho < usual - GAP and shipped.log10_support(one) < 0 and not _may_be_bilingual(one))
    ]
    return np.intersect1d(asked, odd).astype(np.int64)


def _may_be_bilingual(one: Likeness) -> bool:
    return one.rho > OTHER_SCRIPT and one.novelty < FAMILIAR_SCRIPTS
