import numpy as np
import pytest
from scipy.optimize import minimize

from sigdesk.scan.descriptors import DESCRIPTORS
from sigdesk.scan.gsvm import differences
from sigdesk.scan.svm import fit_signer, kernel_gamma, solve, squared_distances
from sigdesk.scan.zones import KnownZones, ZoneView, spread


def test_two_points():
    # By symmetry the weights are ±w, and the margin is met when w (1 - k) = 1 - w / cost.
    k, cost = np.exp(-1), 10
    svm = fit_signer(np.array([[0.0]]), np.array([[1.0]]), 1, cost)
    score = (1 - k) / (1 - k + 1 / cost)
    assert svm(np.array([[0], [0.5], [1]])) == pytest.approx([score, 0, -score])


def test_the_solution_is_that_of_a_general_minimiser():
    rows = np.random.default_rng(0).normal(size=(65, 3))
    rows[:5] += 1.5
    labels = np.r_[np.ones(5), -np.ones(60)]
    costs = np.where(labels > 0, 4 * 60 / 5, 4)

    def objective(theta):
        slack = np.maximum(1 - labels * (rows @ theta[:3] + theta[3]), 0)
        return theta[:3] @ theta[:3] + costs @ slack**2

    support, weights, bias, _ = solve(rows @ rows.T, 5, 4)
    expected = minimize(objective, np.zeros(4)).x
    assert [*(weights @ rows[support]), bias] == pytest.approx(expected, abs=1e-3)


def test_a_stray_reference_has_the_lowest_left_out_score():
    rows = np.random.default_rng(0).normal(size=(45, 8))
    rows[:4] = 0.2 * rows[:4] + 1
    kernel = np.exp(-kernel_gamma(rows) * squared_distances(rows, rows))
    *_, left_out = solve(kernel, 5, 100)
    assert left_out[4] < 0 < left_out[:4].min()


def test_the_prior_is_all_of_one_references_spread_and_a_fifth_of_fiftys():
    prior = np.array([2.0])
    assert spread(np.array([[7.0]]), prior) == pytest.approx([2])
    assert spread(np.array([[1.0], [3.0]]), prior) == pytest.approx([(1 + 4 / 2) ** 0.5])
    assert spread(np.zeros((50, 1)), prior) == pytest.approx([(4 / 5) ** 0.5])


def test_differences_and_deviation_are_in_the_signers_own_spread():
    histograms = np.array([[[1.0, 4.0]], [[3.0, 4.0]]])
    known = KnownZones(DESCRIPTORS["lbp-0-global"], histograms, np.array([[1.0, 0.5]]))
    questioned = np.array([[5.0, 3.0]])
    assert differences(questioned, known).tolist() == [[4, 2], [2, 2]]
    expected = ((3**2 + 1**2) / ((1 + 0.25) * (1 + 1 / 2))) ** 0.5
    assert ZoneView(known, questioned, 0).deviation == pytest.approx([expected])
