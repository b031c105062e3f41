from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from sigdesk.formats.traces import build_trace
from sigdesk.pen.copies import fingerprint, is_copy, same
from sigdesk.synthesis.alter import change_device, rotate, scale, slow_down


def jittered(trace):
    x, y = np.random.default_rng(0).normal(0, 0.002 * np.ptp(trace.x), (2, len(trace.x)))
    return replace(trace, x=trace.x + x, y=trace.y + y)


REPLAYS = {
    "as it is": lambda trace: trace,
    "turned and scaled": lambda trace: rotate(scale(trace, 0.4), 25),
    "stretched": lambda trace: replace(trace, x=1.2 * trace.x),
    "on a touch screen": lambda trace: change_device(trace, rate=60, pressure=False, hover=False),
    "retimed": lambda trace: change_device(slow_down(trace, 1.3), rate=100),
    "untimed": lambda trace: replace(trace, t=None),
    "jittered": jittered,
}


@pytest.mark.parametrize("how", REPLAYS)
def test_a_replay_is_caught_also_by_its_fingerprint(hand, how):
    original = hand(1)[0][0]
    replay = REPLAYS[how](original)
    assert is_copy(replay, original)
    assert same(fingerprint(replay), fingerprint(original))


@pytest.mark.parametrize("number", [1, 2])
def test_no_two_signings_are_copies(hand, number):
    genuine, forged = hand(number)
    assert not any(is_copy(a, b) for a, b in combinations(genuine + forged, 2))


def test_a_straight_line_is_a_copy_of_itself_only(ell):
    run = np.arange(50.0)
    line = build_trace(run, 0 * run, np.zeros(50, int))
    assert is_copy(line, line)
    assert not is_copy(line, ell)
    assert not is_copy(ell, line)
