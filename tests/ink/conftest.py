import numpy as np
import pytest
from PIL import Image


@pytest.fixture(scope="session")
def written(demo_pages):
    return np.array(Image.open(demo_pages["Writer 07"][0]).convert("L"))


@pytest.fixture(scope="session")
def note(demo_pages):
    """Another page by the same writer."""
    return np.array(Image.open(demo_pages["Writer 07"][1]).convert("L"))
