from dataclasses import replace

import pytest

from sigdesk.evaluation import results
from sigdesk.evaluation.choices import Joining, Normalisation
from sigdesk.evaluation.joining import calibrated, fit_fusion, joined
from sigdesk.evaluation.metrics import cllr
from sigdesk.evaluation.papers.sheet import Claim, conclusions, rate
from sigdesk.evaluation.signers import normalised
from sigdesk.evaluation.trials import Label
from sigdesk.fusion.scale import FUSED
from sigdesk.signature import InputError

EXPERTS = ("keen", "blind", "weak")


def test_sum_and_max_worked_by_hand(trial):
    # The other writer gives `a` a mean of 1 and deviation of 1, and `b` 20 and 10.
    other = [trial(1, Label.GENUINE, a=2, b=30), trial(1, Label.SKILLED, a=0, b=10)]
    trials = [trial(0, Label.GENUINE, a=4, b=30), *other]
    assert joined(trials, ["a", "b"], Joining.SUM)[0].scores[FUSED] == 2
    assert joined(trials, ["a", "b"], Joining.MAX)[0].scores[FUSED] == 3


def test_weights_go_to_the_expert_that_knows(simulated):
    weights = fit_fusion(simulated, EXPERTS, Joining.COARSE).weights
    assert weights["keen"] == 1 and weights["blind"] <= 0.2
    assert all(round(5 * weight, 9).is_integer() for weight in weights.values())
    equal, coarse = (joined(simulated, EXPERTS, rule) for rule in (Joining.SUM, Joining.COARSE))
    assert rate(coarse, FUSED) < rate(equal, FUSED) - 5


@pytest.mark.parametrize("rule", [Joining.SUM, Joining.PRECISE])
def test_nothing_that_scores_a_writer_was_fitted_on_them(simulated, rule):
    def spoilt(trial):
        return replace(trial, label=Label.SKILLED, scores=dict.fromkeys(EXPERTS, 99.0))

    trials = [trial for trial in simulated if trial.writer.name < "004"]
    changed = [trials[0], *map(spoilt, trials[1:30]), *trials[30:]]
    before, after = (joined(each, EXPERTS, rule) for each in (trials, changed))
    assert after[0].scores == before[0].scores
    assert after[30].scores != before[30].scores
    ratios = calibrated(before), calibrated([*after[:30], *before[30:]])
    assert ratios[0][0].scores == ratios[1][0].scores


def test_fitted_ratios_are_informative_and_bounded(simulated):
    trials = calibrated(joined(simulated, ["keen"], Joining.SUM))
    genuine, forged = results.classes(trials, results.LOG10_LR, Label.SKILLED)
    assert cllr(genuine, forged) < 0.35
    assert 10 ** genuine.max() <= len(forged)


def test_one_writer_has_nobody_to_fit_on(simulated):
    with pytest.raises(InputError, match="at least two"):
        joined(simulated[:30], EXPERTS, Joining.SUM)


@pytest.mark.parametrize(
    ("how", "expected"),
    [(Normalisation.TARGET, -3), (Normalisation.IMPOSTOR, 2.5), (Normalisation.BOTH, 5 / 8)],
)
def test_normalisation_worked_by_hand(trial, how, expected):
    own = {"a": [9, 11]}
    strangers = [trial(0, Label.RANDOM, own, a=score) for score in (0, 2, 4)]
    moved = normalised([trial(0, Label.SKILLED, own, a=7), *strangers], how)
    assert moved[0].scores["a"] == pytest.approx(expected)


def test_a_random_forgery_does_not_normalise_itself(trial):
    strangers = [trial(0, Label.RANDOM, a=score) for score in (10, 0, 2, 4)]
    assert normalised(strangers, Normalisation.IMPOSTOR)[0].scores["a"] == 4


def test_each_signer_gets_the_expert_that_parts_them_from_others(trial):
    trials = []
    for writer, (good, poor) in enumerate(["ab", "ba"]):
        own = {good: [9, 11], poor: [-1, 1]}
        trials += [trial(writer, Label.RANDOM, own, a=score, b=score) for score in (-1, 0, 1)]
        trials += [
            trial(writer, Label.GENUINE, own, **{good: 10, poor: 0}),
            trial(writer, Label.SKILLED, own, **{good: 0, poor: 10}),
        ]
    assert rate(joined(trials, ["a", "b"], Joining.SUM), FUSED) == 50
    assert rate(joined(trials, ["a", "b"], Joining.PER_SIGNER), FUSED) == 0


def test_conclusions_follow_the_scores(simulated):
    claims = [Claim("", *pair) for pair in (("keen", "weak"), ("weak", "keen"), ("keen", "keen"))]
    outcomes = [row[-1] for row in conclusions(simulated, claims).rows]
    assert outcomes == ["holds", "reversed", "no difference"]
    assert conclusions(simulated[:90], claims[:1]).rows[0][-2:] == ["–", "leans for"]


def test_the_worst_errors_come_farthest_first(trial):
    genuine = [trial(0, Label.GENUINE, a=score) for score in (-5, 6, 7, 8)]
    forged = [trial(0, Label.SKILLED, a=score) for score in (1, 2, 3, 9)]
    assert results.worst_errors(genuine + forged, "a", Label.SKILLED) == [genuine[0], forged[3]]
