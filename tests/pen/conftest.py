from functools import cache

import numpy as np
import pytest

from sigdesk.formats.traces import build_trace
from sigdesk.synthesis import practice_signer


@pytest.fixture(scope="session")
def hand():
    """hand(n) -> eight genuine and three forged traces of a practice signer."""

    @cache
    def traces(number):
        signer = practice_signer(number)
        return [signer.trace(i) for i in range(8)], [signer.forged_trace(i) for i in range(3)]

    return traces


@pytest.fixture(scope="session")
def circle():
    """A circle of radius 100, drawn anticlockwise on the page once a second, from its right."""

    def drawn(seconds=2.0, rate=200, **channels):
        t = np.arange(round(seconds * rate) + 1) / rate
        x, y = 100 * np.cos(2 * np.pi * t), -100 * np.sin(2 * np.pi * t)
        return build_trace(x, y, np.zeros(len(t), int), t=t, **channels)

    return drawn


@pytest.fixture(scope="session")
def ell():
    """300 units to the right in 1 s, a lift of 0.5 s, then from that place 400 up in 1 s."""
    run = np.linspace(0, 1, 101)
    x, y = np.r_[300 * run, np.full(101, 300)], np.r_[np.zeros(101), -400 * run]
    return build_trace(x, y, np.repeat([0, 1], 101), t=np.r_[run, 1.5 + run], units_per_mm=10)
