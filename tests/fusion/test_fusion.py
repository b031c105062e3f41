from dataclasses import replace

import numpy as np
import pytest

from sigdesk.engine.profiles import PROFILES
from sigdesk.fusion.calibration import Calibration, as_odds, in_words
from sigdesk.fusion.decision import DEFAULT_POLICY, Decision, Policy, Rates
from sigdesk.fusion.rules import FARTHEST, Fusion, Rule
from sigdesk.fusion.scale import FUSED, Comparison, load_scale
from sigdesk.models import SHIPPED

FUSION = Fusion({"a": 10, "b": 0}, {"a": 2, "b": 1}, {"a": 3, "b": 1})


def test_the_sum_weighs_standard_scores():
    assert FUSION.contributions({"a": 14, "b": -1}) == {"a": 1.5, "b": -0.25}
    assert FUSION.fuse({"a": 14, "b": -1}) == 1.25


def test_the_max_rule_hears_only_experts_with_weight():
    assert replace(FUSION, rule=Rule.MAX).fuse({"a": 14, "b": 3}) == 3
    assert replace(FUSION, rule=Rule.MAX, weights={"a": 1, "b": 0}).fuse({"a": 14, "b": 3}) == 2


def test_a_wild_score_is_cut_off():
    assert FUSION.normalised({"b": 1e9}) == {"b": FARTHEST}


@pytest.mark.parametrize("side", [1, -1])
def test_an_absent_expert_weakens_the_result_either_way(side):
    assert 0 < side * FUSION.fuse({"b": side}) < side * FUSION.fuse({"a": 10 + 2 * side, "b": side})


def test_the_ratio_is_a_bounded_line():
    line = Calibration(slope=2, offset=-1, lower=-2, upper=3)
    assert [line.log10_lr(score) for score in (-9, 0, 1, 9)] == [-2, -1, 1, 3]
    assert line.score_at(1) == 1


def test_ratios_in_words():
    assert "neither" in in_words(0.1)
    assert "moderate support for the signer's own hand" in in_words(1.5)
    assert "weak support for a skilled imitation" in in_words(-0.5)
    assert (as_odds(2), as_odds(-1.5)) == ("100 to 1", "1 to 32")


def test_a_policy_has_three_outcomes():
    policy = Policy(accept=1, reject=-2)
    assert [policy.decide(ratio) for ratio in (1, 0.99, -1.99, -2)] == [
        Decision.ACCEPT,
        Decision.REFER,
        Decision.REFER,
        Decision.REJECT,
    ]
    assert policy.rates([2, 2, 0, -3], [1, -2]) == Rates(50, 25, 12.5)


def test_no_policy_may_decide_without_evidence():
    with pytest.raises(ValueError, match="above 0"):
        Policy(accept=0)


@pytest.mark.parametrize("comparison", Comparison)
@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("references", [1, 4, 50])
def test_the_shipped_scales_fit_their_profiles(profile, comparison, references):
    scale = load_scale(SHIPPED, profile, comparison, references)
    assert tuple(scale.fusion.weights) == PROFILES[profile].experts(comparison)
    assert scale.calibration.slope > 0
    assert -4 < scale.calibration.lower < 0 < scale.calibration.upper < 4
    assert np.median(scale.ranges[FUSED].genuine) > np.median(scale.ranges[FUSED].forged)
    assert scale.rates(DEFAULT_POLICY).false_accept < 10
