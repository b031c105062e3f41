import numpy as np
import pytest
from scipy import stats

from sigdesk.evaluation import metrics, statistics


def writers_of(random, count, gap=2.0):
    """Each writer's scores share an offset, as real ones do."""
    offsets = random.normal(0, 0.75, count)
    return [(random.normal(at + gap, 1, 15), random.normal(at, 1, 20)) for at in offsets]


@pytest.mark.parametrize("count", [4, 7, 12, 40])
def test_half_samples_are_balanced(count):
    weights = statistics.half_samples(count)
    assert (weights.sum(axis=1) == count).all()
    assert weights.mean(axis=0) == pytest.approx(1)


def test_one_pairing_gives_the_stratified_variance_of_a_mean_exactly():
    values = np.array([3.0, 9, 4, 4, 10, 1])
    block = statistics.half_samples(6)[:4]
    pairs = np.argwhere(np.triu(np.corrcoef(block.T) < -0.99))
    assert len(pairs) == 3
    expected = (np.diff(values[pairs]) ** 2).sum() / 36
    assert np.mean((block @ values / 6 - values.mean()) ** 2) == pytest.approx(expected)


def test_the_error_of_the_mean_eer_is_near_the_textbook_one():
    writers = writers_of(np.random.default_rng(0), 13)
    textbook = stats.sem([metrics.eer(*both) for both in writers])
    assert statistics.standard_errors(writers)[1] == pytest.approx(textbook, rel=0.05)


def test_independent_trials_get_wilsons_interval():
    expected = stats.binomtest(81, 263).proportion_ci(method="wilson")
    found = statistics.interval(100 * 81 / 263, 0, 10**4, 263)
    assert found == pytest.approx((100 * expected.low, 100 * expected.high), abs=0.002)


@pytest.mark.parametrize("writers", [4, 13, 300])
def test_few_writers_widen_the_interval_by_students_t(writers):
    # At a rate of 0, Wilson's interval ends at t² / (n + t²).
    t = stats.t.ppf(0.975, writers - 1)
    assert statistics.interval(0, 0, writers, 50)[1] == pytest.approx(
        100 * t**2 / (50 + t**2), 1e-5
    )


def test_no_errors_still_leave_room_for_some():
    low, high = statistics.interval(0, 0, 10, 300)
    assert low == 0 and 1 < high < 3


def test_intervals_cover_the_true_eer_about_95_times_in_100():
    random = np.random.default_rng(1)
    truth, covered = 100 * stats.norm.cdf(-1 / 1.25), []
    for _ in range(100):
        writers = writers_of(random, 12)
        rate = metrics.eer(*map(np.concatenate, zip(*writers, strict=True)))
        low, high = statistics.interval(rate, statistics.standard_errors(writers)[0], 12, 420)
        covered.append(low <= truth <= high)
        assert high - low < 25
    assert 89 <= sum(covered) <= 99


def test_the_paired_test_agrees_with_students():
    random = np.random.default_rng(2)
    first, second = writers_of(random, 16), writers_of(random, 16, gap=1.7)
    each = ([metrics.eer(*both) for both in side] for side in (first, second))
    expected = stats.ttest_rel(*each).pvalue
    assert statistics.p_value(first, second, per_writer=True) == pytest.approx(expected, rel=0.25)


def test_the_paired_test_finds_a_steady_gain_and_no_other():
    writers = writers_of(np.random.default_rng(3), 12)
    assert statistics.p_value([(own + 0.5, forged) for own, forged in writers], writers) < 0.01
    assert statistics.p_value([(2 * own, 2 * forged) for own, forged in writers], writers) == 1


def test_too_few_writers_give_no_figure():
    writers = writers_of(np.random.default_rng(0), 3)
    assert statistics.standard_errors(writers) is None
    assert statistics.p_value(writers, writers) is None


def test_single_queries_give_each_score_equal_turns():
    # One of the writer's four genuine scores lies below the forgery.
    replicates = statistics.single_queries([(np.array([0.0, 2, 3, 4]), np.array([1.0]))])
    assert sorted(replicates) == [0] * 750 + [100] * 250
    assert statistics.central_range(np.arange(1001.0)) == pytest.approx((25, 975))
