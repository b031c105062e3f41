import numpy as np
import pytest

from sigdesk.formats.traces import build_trace
from sigdesk.library import Item, Library


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Bibliothèque 100%?.sigdesk"


@pytest.fixture
def library(path):
    with Library(path) as opened:
        yield opened


@pytest.fixture
def scribble():
    """Makes a pen item from a seed."""

    def make(seed, points=40):
        x, y = np.random.default_rng(seed).normal(size=(2, points)).cumsum(axis=1)
        trace = build_trace(x, y, np.zeros(points, int), t=np.arange(points) / 100, device="Pad 7")
        return Item.capture(trace, f"scribble-{seed}")

    return make
