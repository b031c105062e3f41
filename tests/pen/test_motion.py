from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from sigdesk.pen.alignment import align
from sigdesk.pen.motion import LONGEST_FLOW, flow, motion
from sigdesk.pen.time_functions import NAMES, time_functions
from sigdesk.signature import HOVER, InputError

TURN = 2 * np.pi
INSIDE = slice(10, -10)


@pytest.mark.parametrize("rate", [60, 100, 240])
def test_a_circle_has_the_derivatives_of_a_circle_on_any_device(circle, rate):
    pen = motion(circle(rate=rate))
    assert pen.size == approx(100, rel=0.01)
    assert np.diff(pen.t) == approx(0.01)
    position = pen.position[INSIDE]
    assert pen.velocity[INSIDE] == approx(-1j * TURN * position, rel=0.02)
    assert pen.acceleration[INSIDE] == approx(-(TURN**2) * position, rel=0.1)


def test_a_lift_is_a_gap_in_a_motion(ell):
    pen = motion(ell)
    assert np.bincount(pen.stroke).tolist() == [101, 101]
    assert pen.t[101] - pen.t[100] == approx(0.5)
    assert pen.points[[0, -1]] == approx(np.array([[0, 0], [300, -400]]), abs=1e-6)


def test_a_lift_is_crossed_in_three_samples_of_a_flow(ell):
    pen = flow(ell)
    in_air = pen.t[pen.stroke == HOVER]
    assert len(in_air) in (2, 3)
    assert ((in_air >= 1) & (in_air <= 1.5)).all()
    assert pen.stroke[[0, -1]].tolist() == [0, 1]
    assert pen.t[-1] == approx(2.5, abs=0.021)


def test_a_long_trace_flows_at_a_lower_rate(circle):
    pen = flow(circle(seconds=100, rate=60))
    assert len(pen.t) <= LONGEST_FLOW
    assert pen.t[-1] == approx(100, abs=0.2)


@pytest.mark.parametrize("prepare", [motion, flow])
@pytest.mark.parametrize(("seconds", "cause"), [(0.05, "too short"), (121, "120 seconds")])
def test_a_trace_past_the_limits_is_refused(circle, prepare, seconds, cause):
    with pytest.raises(InputError, match=cause):
        prepare(circle(seconds))


def test_a_trace_without_timing_is_refused(ell):
    with pytest.raises(InputError, match="no timing"):
        motion(replace(ell, t=None))


def test_constant_pressure_is_absent(ell):
    assert motion(replace(ell, pressure=np.full(202, 0.5))).pressure is None


def test_time_functions_are_standardised_and_follow_the_circle(circle):
    functions = time_functions(circle(pressure=np.linspace(0.1, 0.9, 401)))
    assert functions.names == NAMES
    assert len(NAMES) == 14
    x, y, pressure = functions.values.T[:3]
    t = functions.motion.t
    assert x == approx(np.sqrt(2) * np.cos(TURN * t), abs=0.03)
    assert y == approx(-np.sqrt(2) * np.sin(TURN * t), abs=0.03)
    assert pressure == approx(np.sqrt(3) * (t - 1), abs=0.02)
    assert functions.values[INSIDE, 7] == approx(y[INSIDE], abs=0.03)


def test_twelve_time_functions_remain_without_pressure(ell):
    assert time_functions(ell).values.shape == (202, 12)


def test_warping_pairs_a_repeated_sample_twice():
    path = align(np.array([[0.0], [1], [1], [3]]), np.array([[0.0], [1], [3], [3]]))
    assert path.questioned.tolist() == [0, 1, 2, 3, 3]
    assert path.known.tolist() == [0, 1, 1, 2, 3]
    assert path.per_questioned(np.array([1.0, 2, 3, 4, 6])).tolist() == [1, 2, 3, 5]
