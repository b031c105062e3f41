from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from sigdesk.pen.global_features import (
    FEATURES,
    comparable,
    difference,
    global_features,
    separability,
)
from sigdesk.synthesis.alter import change_device, scale


def test_there_are_a_hundred_with_the_reconstructed_ones_marked():
    assert [entry.number for entry in FEATURES] == list(range(1, 101))
    assert len({entry.name for entry in FEATURES}) == 100
    assert FEATURES[14].reconstructed
    assert not FEATURES[0].reconstructed


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (1, 2.5),
        (2, 2),
        (3, 0),
        (13, 1.5 / 2.5),
        (14, 350 / 300),
        (15, 1),
        (16, 0),
        (18, 1),
        (20, 700 / 400),
        (21, 700 / 300),
        (22, 2 / 2.5),
        (26, 350 / 400),
        (27, -1),
        (34, 0.5),
        (36, 30),
        (40, 0.5),
        (57, 0.5),
        (58, 0),
        (59, 0.5),
        (64, 0.5 / 2),
        (67, 40),
        (72, np.arctan2(400, 300)),
        (78, 0),
        (84, np.pi / 2),
        (98, 0),
        (99, np.pi / 2),
    ],
)
def test_two_straight_strokes(ell, number, expected):
    assert global_features(ell)[number - 1] == approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (3, 7),  # four turns of y, and of x three besides its two ends
        (6, 2 * np.pi / np.sqrt(2)),
        (7, 1 / np.sqrt(8)),
        (8, 1),
        (12, 2),
        (21, 2 * np.pi),
        (26, 1),
        (35, 0.5),
        (53, 0.5),
        (55, 0.5),
        (70, 0.25),
        (79, 0.5),
        (100, 1.25 / 2),
    ],
)
def test_two_rounds_of_a_circle(circle, number, expected):
    assert global_features(circle())[number - 1] == approx(expected, rel=0.025)


def test_what_a_trace_does_not_have_is_absent_and_not_zero(circle):
    hover, millimetres, second_stroke = [32, 41, 42, 50], [36, 67], [13, 64, 71, 84]
    assert np.isnan(global_features(circle())[np.r_[hover, millimetres, second_stroke] - 1]).all()


def test_hover_adds_only_its_own_four(hand):
    trace = hand(1)[0][0]
    changed = ~np.isclose(
        global_features(trace), global_features(change_device(trace, hover=False)), equal_nan=True
    )
    assert (np.flatnonzero(changed) + 1).tolist() == [32, 41, 42, 50]


def test_the_unit_of_the_tablet_does_not_matter(hand):
    trace = replace(hand(1)[0][0], units_per_mm=None)
    assert global_features(scale(trace, 8)) == approx(global_features(trace), nan_ok=True)


def test_ratios_differ_by_their_logarithm_and_angles_the_short_way_round():
    a, b = np.ones((2, 100))
    a[0], b[0], a[98], b[98] = 6, 3, 3, -3
    gap = difference(comparable(a), comparable(b))
    assert gap[[0, 98]] == approx([np.log(2), 6 - 2 * np.pi], abs=1e-3)


def test_separability_is_the_mean_gap_between_mahalanobis_distances():
    writers = [np.array([[value, -1], [value, 1]], float) for value in (-1, 0, 1)]
    # The distances are d, 0 and d with d = sqrt(3 / 2), so four of the nine pairs differ by d.
    assert separability(writers) == approx([4 / 9 * np.sqrt(1.5), 0])
