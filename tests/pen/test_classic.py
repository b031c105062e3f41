from itertools import product

import numpy as np
import pytest
from pytest import approx

from sigdesk.models import SHIPPED
from sigdesk.pen import parzen
from sigdesk.pen.experts import EXPERTS
from sigdesk.pen.markov import VARIANCE_FLOOR, LeftToRight


def test_parzen_density_of_two_windows():
    gaps, widths = np.array([[2.0, 0], [4, 1]]), np.array([2.0, 1])
    density = parzen.log_density(parzen.costs(gaps, widths).sum(axis=-1))
    assert density == approx(np.log((np.exp(-0.5) + np.exp(-2.5)) / 2))


def test_window_widths_lie_between_the_signers_and_the_populations():
    known = np.zeros((5, 100))
    known[:, 0] = [-3, -3, 0, 3, 3]
    widths = parzen.window_widths(known, np.ones(100))
    assert widths[:2] == approx([np.sqrt((9 + 1) / 2), np.sqrt(1 / 2)])
    assert parzen.window_widths(known[:1], np.ones(100)) == approx(1)


@pytest.mark.parametrize(("name", "count"), [("parzen", 40), ("parzen-10", 10)])
def test_parzen_explains_the_features_that_gave_its_score(hand, name, count):
    genuine, forged = hand(1)
    opinion = EXPERTS[name].enroll(genuine[:5], SHIPPED).compare(forged[0])
    views = opinion.explanation.features
    assert len(views) == count
    assert abs(views[0].deviation) == max(abs(view.deviation) for view in views)
    summed = sum(parzen.costs(view.questioned - view.known, view.width) for view in views)
    assert opinion.score == approx(parzen.log_density(summed) / count)


def test_likelihood_is_the_sum_over_all_state_sequences():
    rng = np.random.default_rng(0)
    model = LeftToRight(states=2, mixtures=2).learn([rng.normal(size=(20, 3)) for _ in range(3)])
    sequence = rng.normal(size=(4, 3))
    emitted = np.exp(model._compute_log_likelihood(sequence))
    total = sum(
        model.startprob_[states[0]]
        * model.transmat_[states[:-1], states[1:]].prod()
        * emitted[range(4), states].prod()
        for states in product(range(2), repeat=4)
    )
    assert model.likelihood(sequence) == approx(np.log(total) / 4)


def test_a_constant_function_keeps_the_floor_of_its_variance():
    model = LeftToRight(states=1, mixtures=1).learn([np.zeros((1000, 1))])
    assert model.likelihood(np.zeros((5, 1))) == approx(-0.5 * np.log(2 * np.pi * VARIANCE_FLOOR))


def test_the_states_are_passed_in_order_and_find_the_steps():
    steps = np.repeat([-3.0, 0, 3], [30, 20, 40])[:, None]
    states, _ = LeftToRight(states=3, mixtures=1).learn([steps, steps]).align(steps)
    assert np.bincount(states).tolist() == [30, 20, 40]
    assert (np.diff(states) >= 0).all()


def test_the_hmm_explains_its_score_and_normalises_by_the_signer(hand):
    genuine, _ = hand(2)
    normalised, raw = (
        EXPERTS[name].enroll(genuine[:5], SHIPPED).compare(genuine[5])
        for name in ("hmm", "hmm-raw")
    )
    why = normalised.explanation
    assert raw.score == approx(why.likelihood / 14)
    assert normalised.score == approx((why.likelihood - why.expected) / 14)
    assert why.warped.shape == (5, *why.questioned.values.shape)
    assert (why.band[0] <= why.band[1]).all()
    assert why.sample_likelihoods.mean() == approx(why.likelihood, abs=0.2)
