"""Whether pages that bear one name are in many hands, as under a placeholder for "not known"."""

import numpy as np

from writerid_gui.arrays import Floats

MANY_HANDS = 4
"""One person may have a second script and a disguise, or one misfiled page."""


def count_if_many(ratios: Floats) -> int:
    """How many hands there are at least, or 0 if they are few or one of them wrote most pages.

    `ratios` is (pages, pages): each page's log10 ratio against each, and NaN where there is none.
    Two groups of pages are two hands if the mean of those between them is below 0.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    both_ways = np.nan_to_num(ratios + ratios.T) / 2
    top = max(both_ways.max(), 0)
    tree = linkage(top - both_ways[np.triu_indices(len(ratios), 1)], "average")
    sizes = np.bincount(fcluster(tree, top, "distance"))[1:]
    return len(sizes) if len(sizes) >= MANY_HANDS and sizes.max() <= len(ratios) / 2 else 0
