"""Fits weights and calibration on writers that the experts never saw, and measures on others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from sigdesk.engine.profiles import Profile
from sigdesk.evaluation.results import by_writer
from sigdesk.evaluation.trials import Label, Protocol, Trial
from sigdesk.fusion.calibration import Calibration
from sigdesk.fusion.rules import Fusion
from sigdesk.fusion.scale import Comparison, model_name
from sigdesk.signature import Floats, InputError, Mask

REFERENCE_COUNTS = (1, 2, 3, 5, 10, 18)
_QUANTILES = (np.arange(200) + 0.5) / 200
_WEIGHT_PENALTY = 2e-3
_SLOPE_PENALTY = 1e-4  # keeps the line finite when a small corpus separates perfectly


def protocols(comparison: Comparison, draws: int) -> list[Protocol]:
    """The first references, as from one sitting, and then `draws` random choices."""
    return [
        Protocol(count, draw, False, 16, comparison is Comparison.SHAPE)
        for count in REFERENCE_COUNTS
        for draw in (None, *range(draws))
    ]


def train(
    calibration: Sequence[Trial],
    test: Sequence[Trial],
    profile: Profile,
    comparison: Comparison,
    out: Path,
) -> None:
    experts = profile.experts(comparison)
    if comparison is Comparison.PEN:
        calibration = [t for t in calibration if t.label is not Label.GENUINE or _another_day(t)]
    counts = sorted({t.references for t in calibration} & {t.references for t in test})
    if not counts:
        raise InputError(out, f"no writer could be scored to calibrate {comparison} comparisons")
    rows = [
        _fit_count(
            [trial for trial in calibration if trial.references == count],
            [trial for trial in test if trial.references == count],
            experts,
            comparison in profile.equal_weights,
        )
        for count in counts
    ]
    columns: dict[str, Any] = {k: np.array([row[k] for row in rows], np.float32) for k in rows[0]}
    np.savez_compressed(
        out / f"{model_name(profile.name, comparison)}.npz",
        experts=experts,
        references=counts,
        measured_writers=len(by_writer(test)),
        **columns,
    )


def fit_fusion(trials: Sequence[Trial], experts: Sequence[str], equal_weights: bool) -> Fusion:
    """Z-normalisation, then non-negative weights by logistic regression."""
    genuine, share = _classes(trials)
    centres, spreads = {}, {}
    for name in experts:
        values, weights = _column(trials, name, share)
        centres[name] = float(np.average(values, weights=weights))
        spreads[name] = float(np.cov(values, aweights=weights, ddof=0) ** 0.5) or 1.0
    fusion = Fusion(centres, spreads, dict.fromkeys(experts, 1 / len(experts)))
    if equal_weights:
        return fusion
    rows = [fusion.normalised(trial.scores) for trial in trials]
    table = np.array(
        [
            [row.get(name, fusion.fuse(t.scores)) for name in experts]
            for t, row in zip(trials, rows, strict=True)
        ]
    )
    weights, _ = _logistic(table, genuine, share, _WEIGHT_PENALTY)
    return Fusion(centres, spreads, dict(zip(experts, weights / weights.sum(), strict=True)))


def fit_calibration(trials: Sequence[Trial], scores: Floats) -> Calibration:
    genuine, share = _classes(trials)
    (slope,), offset = _logistic(scores[:, None], genuine, share, _SLOPE_PENALTY)
    # A file scored under several choices of references is still one piece of evidence.
    files = Counter(label for label, _ in {(t.label, t.questioned) for t in trials})
    upper = _supported(scores[genuine], scores[~genuine], files[Label.SKILLED])
    lower = -_supported(-scores[~genuine], -scores[genuine], files[Label.GENUINE])
    return Calibration(slope / np.log(10), offset / np.log(10), lower, upper)


def _fit_count(
    calibration: Sequence[Trial], test: Sequence[Trial], experts: Sequence[str], equal: bool
) -> Mapping[str, Any]:
    fusion = fit_fusion(calibration, experts, equal)
    fused = np.array([fusion.fuse(trial.scores) for trial in calibration])
    line = fit_calibration(calibration, fused)
    columns = [[trial.scores.get(name, np.nan) for trial in calibration] for name in experts]
    ratios = [line.log10_lr(fusion.fuse(trial.scores)) for trial in test]
    return {
        "centres": [fusion.centres[name] for name in experts],
        "spreads": [fusion.spreads[name] for name in experts],
        "weights": [fusion.weights[name] for name in experts],
        "calibration": astuple(line),
        "ranges": [_ranges(calibration, np.array(column)) for column in [*columns, fused]],
        "measured": _ranges(test, np.array(ratios)),
    }


def _another_day(trial: Trial) -> bool:
    """Whether at least half of the references lie in the other half of the writer's files.

    In use, a signature is questioned on another day than the known ones were made. Where a pen
    corpus has two sittings, they are the halves of each writer's files.
    """
    early = trial.writer.genuine[: len(trial.writer.genuine) // 2]
    apart = sum((path in early) != (trial.questioned in early) for path in trial.known)
    return 2 * apart >= len(trial.known)


def _classes(trials: Sequence[Trial]) -> tuple[Mask, Floats]:
    """Which trials are genuine, and weights under which both classes count the same.

    A corpus counts by the root of its writers, so that neither a large nor a tiny one rules.
    """
    writers = Counter(group[0].writer.corpus for group in by_writer(trials))
    sizes = Counter((trial.writer.corpus, trial.label) for trial in trials)
    share = np.array(
        [writers[t.writer.corpus] ** 0.5 / sizes[t.writer.corpus, t.label] for t in trials]
    )
    return np.array([trial.label is Label.GENUINE for trial in trials]), share / share.sum()


def _column(trials: Sequence[Trial], name: str, share: Floats) -> tuple[Floats, Floats]:
    values = np.array([trial.scores.get(name, np.nan) for trial in trials])
    scored = ~np.isnan(values)
    if not scored.any():
        raise InputError(trials[0].writer.corpus, f"the expert {name} can score none of it")
    return values[scored], share[scored]


def _ranges(trials: Sequence[Trial], values: Floats) -> list[Floats]:
    genuine, share = _classes(trials)
    scored = ~np.isnan(values)
    return [
        np.quantile(values[side], _QUANTILES, weights=share[side], method="inverted_cdf")
        for side in (genuine & scored, ~genuine & scored)
    ]


def _logistic(table: Floats, genuine: Mask, share: Floats, penalty: float) -> tuple[Floats, float]:
    """Positive weights and an offset. scikit-learn's logistic regression takes no bounds."""
    signed = np.c_[table, np.ones(len(table))] * np.where(genuine, 1, -1)[:, None]
    ridge = np.r_[np.full(table.shape[1], penalty), 0]

    def cost(theta: Floats) -> tuple[float, Floats]:
        margin = signed @ theta
        value = share @ np.logaddexp(0, -margin) + ridge @ theta**2
        return value, 2 * ridge * theta - (share * expit(-margin)) @ signed

    bounds = [(1e-6, None)] * table.shape[1] + [(None, None)]
    theta = minimize(cost, np.ones(len(ridge)), jac=True, bounds=bounds).x
    return theta[:-1], float(theta[-1])


def _supported(right: Floats, wrong: Floats, files: int) -> float:
    """The largest log10 ratio that any upper tail shows, had one more wrong file fallen in it."""
    right, wrong = np.sort(right), np.sort(wrong)
    right_share = 1 - np.arange(len(right)) / len(right)
    wrong_share = 1 - np.searchsorted(wrong, right) / len(wrong)
    return float(np.log10(np.max(right_share * (files + 1) / (wrong_share * files + 1))))
