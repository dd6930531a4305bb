import numpy as np

from writerid_gui.engine.model import shipped_model
from writerid_gui.features.packing import pack
from writerid_gui.matching import rows
from writerid_gui.matching.rows import PageRows


def test_products_keep_their_order_when_threads_share_them(monkeypatch):
    vectors = np.random.default_rng(0).normal(size=(11, 64)).astype("f4")
    known = PageRows.of(shipped_model().describer, np.array(list(map(pack, vectors))))
    pages = np.arange(11)[::-1]
    monkeypatch.setattr(rows, "PAGES_TO_A_THREAD", 3)
    expected = vectors[:2] @ known.take(pages).T
    np.testing.assert_allclose(known.products(vectors[:2], pages), expected, atol=2e-3)
