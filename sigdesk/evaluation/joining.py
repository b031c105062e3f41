"""Fusion that an experiment fits for itself. No writer is scored by what was fitted on them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sigdesk.evaluation.choices import Joining
from sigdesk.evaluation.corpus import Writer
from sigdesk.evaluation.metrics import eer
from sigdesk.evaluation.results import LOG10_LR, by_writer, classes
from sigdesk.evaluation.signers import Landmarks, with_landmarks
from sigdesk.evaluation.trials import Label, Trial
from sigdesk.fusion.calibration import Calibration
from sigdesk.fusion.rules import Fusion, Rule
from sigdesk.fusion.scale import FUSED
from sigdesk.signature import Floats, InputError, Mask

WRITER_FOLDS = 10
_STEPS = {Joining.COARSE: (5,), Joining.PRECISE: (5, 50)}


def joined(
    trials: Sequence[Trial], experts: Sequence[str], rule: Joining, name: str = FUSED
) -> list[Trial]:
    """The trials, by writer, with the fusion of these experts as one more score."""
    fusions: dict[Writer, Fusion] = {}
    for fit, held_out in _folds(trials) if len(experts) > 1 else ():
        fusion = fit_fusion(fit, experts, rule)
        fusions |= {trial.writer: fusion for trial in held_out}

    def fuse(trial: Trial, marks: dict[str, Landmarks]) -> Trial:
        if trial.scores.keys().isdisjoint(experts):
            return trial
        if len(experts) == 1:
            return _with(trial, name, trial.scores[experts[0]])
        fusion = fusions[trial.writer]
        weights = {each: marks[each].separation for each in fusion.weights if each in marks}
        if any(weights.values()):
            fusion = replace(fusion, weights=weights)
        return _with(trial, name, fusion.fuse(trial.scores))

    if rule is not Joining.PER_SIGNER:
        return [fuse(trial, {}) for group in by_writer(trials) for trial in group]
    return [fuse(trial, marks) for trial, marks in with_landmarks(trials)]


def calibrated(trials: Sequence[Trial]) -> list[Trial]:
    """The fused trials with a likelihood ratio, where other writers' forgeries can give one."""
    from sklearn.linear_model import LogisticRegression

    if len(by_writer(trials)) < 2:
        return list(trials)
    lines: dict[Writer, Calibration] = {}
    for fit, held_out in _folds(trials):
        genuine, forged = classes(fit, FUSED, Label.SKILLED)
        if not (len(genuine) and len(forged)):
            return list(trials)
        values = np.concatenate([genuine, forged])
        unit = values.std() or 1.0
        model = LogisticRegression(alpha=0.1, class_weight="balanced")
        model.fit(values[:, None] / unit, np.arange(len(values)) < len(genuine))
        slope, offset = np.array([model.coef_[0, 0] / unit, model.intercept_[0]]) / np.log(10)
        # n trials of a class cannot show that anything is rarer in it than 1 in n.
        line = Calibration(slope, offset, -np.log10(len(genuine)), np.log10(len(forged)))
        lines |= {trial.writer: line for trial in held_out}
    return [_with(t, LOG10_LR, lines[t.writer].log10_lr(t.scores[FUSED])) for t in trials]


def fit_fusion(trials: Sequence[Trial], experts: Sequence[str], rule: Joining) -> Fusion:
    """Zero mean and unit deviation for each expert, and weights if the rule has any to find."""
    has_skilled = any(trial.label is Label.SKILLED for trial in trials)
    trials = [trial for trial in trials if trial.label is not Label.RANDOM or not has_skilled]
    columns = {name: [t.scores[name] for t in trials if name in t.scores] for name in experts}
    heard = [name for name in experts if columns[name]]
    fusion = Fusion(
        {name: float(np.mean(columns[name])) for name in heard},
        {name: float(np.std(columns[name])) or 1.0 for name in heard},
        dict.fromkeys(heard, 1.0),
        Rule.MAX if rule is Joining.MAX else Rule.SUM,
    )
    genuine = np.array([trial.label is Label.GENUINE for trial in trials])
    if rule not in _STEPS or genuine.all() or not genuine.any():
        return fusion
    rows = (fusion.normalised(trial.scores) for trial in trials)
    table = np.array([[row.get(name, 0.0) for name in heard] for row in rows])
    weights: Floats = np.ones(len(heard))
    for steps in _STEPS[rule]:
        weights = _search(table, genuine, weights, steps)
    return replace(fusion, weights=dict(zip(heard, weights.tolist(), strict=True)))


def _search(table: Floats, genuine: Mask, weights: Floats, steps: int) -> Floats:
    """Try one weight at a time on a grid from 0 to 1, for as long as that lowers the EER."""
    own, forged = table[genuine], table[~genuine]
    least, improved = eer(own @ weights, forged @ weights), True
    while improved:
        improved = False
        for index in range(len(weights)):
            # Nearest first, so that a tie keeps the smaller change.
            grid = np.linspace(0, 1, steps + 1)
            for value in grid[np.argsort(np.abs(grid - weights[index]))]:
                tried = np.where(np.arange(len(weights)) == index, value, weights)
                if tried.any() and (rate := eer(own @ tried, forged @ tried)) < least:
                    weights, least, improved = tried, rate, True
    return weights


def _folds(trials: Sequence[Trial]) -> Iterator[tuple[list[Trial], list[Trial]]]:
    """For each fold of the writers, the trials of all the others and its own."""
    groups = by_writer(trials)
    if len(groups) < 2:
        raise InputError("", "this rule is fitted on other writers, so it needs at least two")
    for fold in range(min(WRITER_FOLDS, len(groups))):
        sides: tuple[list[Trial], list[Trial]] = [], []
        for place, group in enumerate(groups):
            sides[place % WRITER_FOLDS == fold].extend(group)
        yield sides


def _with(trial: Trial, name: str, score: float) -> Trial:
    return replace(trial, scores={**trial.scores, name: float(score)})
