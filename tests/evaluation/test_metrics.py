import math
from dataclasses import astuple

import numpy as np
import pytest
from scipy.stats import norm

from sigdesk.evaluation import metrics

GENUINE = [0.35, 0.6, 0.7, 0.8, 0.9]
FORGED = [0.1, 0.2, 0.3, 0.4, 0.65]


def test_rates_counted_by_hand():
    assert astuple(metrics.operating_point(GENUINE, FORGED, 0.5)) == (20, 20, 20)
    assert astuple(metrics.operating_point(GENUINE, FORGED, 0.75)) == (0, 60, 30)


def test_a_score_at_the_threshold_is_accepted():
    assert astuple(metrics.operating_point([1, 2], [0, 1], 1)) == (50, 0, 25)


def test_the_curve_has_every_step():
    rates = metrics.curve([2, 4], [1, 3])
    assert rates.thresholds.tolist() == [1, 2, 3, 4, math.inf]
    assert rates.far.tolist() == [100, 50, 50, 0, 0]
    assert rates.frr.tolist() == [0, 0, 50, 50, 100]


@pytest.mark.parametrize(
    ("genuine", "forged", "expected"),
    [
        (GENUINE, FORGED, 20),
        ([3, 4], [1, 2], 0),
        ([1, 2], [3, 4], 100),
        ([1, 1, 1], [1, 1], 50),
        # FAR stays at 1/3 while FRR jumps from 0 to 1/2.
        ([2.5, 4], [1, 2, 3], 100 / 3),
        # A tie moves both at once, from (50, 0) to (0, 25): they meet at 50/3.
        ([2, 3, 4, 5], [1, 2], 50 / 3),
    ],
)
def test_eer_worked_by_hand(genuine, forged, expected):
    assert metrics.eer(genuine, forged) == pytest.approx(expected)


def test_two_normal_classes_give_the_textbook_eer_and_a_straight_det_line():
    forged = norm.ppf((np.arange(4000) + 0.5) / 4000)
    assert metrics.eer(forged + 2, forged) == pytest.approx(100 * norm.cdf(-1), abs=0.03)
    rates = metrics.curve(forged + 2, forged)
    inside = (rates.far > 1) & (rates.frr > 1)
    sums = metrics.deviate(rates.far[inside]) + metrics.deviate(rates.frr[inside])
    assert sums == pytest.approx(-2, abs=0.01)


def test_the_threshold_lies_in_the_middle_of_the_gap():
    assert metrics.eer_threshold(GENUINE, FORGED) == pytest.approx(0.5)
    assert metrics.eer_threshold([3, 4], [0, 1]) == 2


def test_the_lowest_der_need_not_be_at_the_eer():
    genuine, forged = [1, 6, 7, 8], [2, 3, 4, 5]
    assert metrics.eer(genuine, forged) == 25
    assert astuple(metrics.best_point(genuine, forged)) == (0, 25, 12.5)


def test_cllr_worked_by_hand():
    assert metrics.cllr([0, 0], [0]) == pytest.approx(1)
    assert metrics.cllr([1], [-1]) == pytest.approx(math.log2(1.1))
    # Genuine at odds of 10 and 1/10, and a forgery at 1/100.
    expected = ((math.log2(1.1) + math.log2(11)) / 2 + math.log2(1.01)) / 2
    assert metrics.cllr([1, -1], [-2]) == pytest.approx(expected)


def test_tippett_counts_the_ratios_that_are_at_least_as_large():
    values, shares = metrics.tippett([2, -1, 0.5, 2])
    assert (values.tolist(), shares.tolist()) == ([-1, 0.5, 2], [100, 75, 50])
