"""From trials to figures."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cache, partial
from itertools import groupby
from statistics import fmean, stdev
from typing import Any

import numpy as np

from sigdesk.evaluation import statistics
from sigdesk.evaluation.metrics import best_point, cllr, eer, eer_threshold, operating_point
from sigdesk.evaluation.statistics import Classes
from sigdesk.evaluation.trials import Label, Trial
from sigdesk.fusion.decision import DEFAULT_POLICY
from sigdesk.fusion.scale import FUSED, load_scale
from sigdesk.models import SHIPPED, Models
from sigdesk.signature import Floats

LOG10_LR = "log10_lr"
FORGERIES = (Label.SKILLED, Label.RANDOM)


def fused(trials: Sequence[Trial], profile: str, models: Models = SHIPPED) -> list[Trial]:
    """The trials with two more scores, FUSED and LOG10_LR, as a verdict would give them."""
    scale_for = cache(partial(load_scale, models, profile))
    result = []
    for trial in trials:
        scale = scale_for(trial.comparison, trial.references)
        score = scale.fusion.fuse(trial.scores)
        ratio = scale.calibration.log10_lr(score)
        more = {FUSED: score, LOG10_LR: min(ratio, 0.0) if trial.in_doubt else ratio}
        result.append(replace(trial, scores={**trial.scores, **more}))
    return result


def scores(trials: Sequence[Trial], name: str, label: Label) -> Floats:
    return np.array([t.scores[name] for t in trials if t.label is label and name in t.scores])


def by_writer(trials: Sequence[Trial]) -> list[list[Trial]]:
    def writer(trial: Trial) -> tuple[str, str]:
        return trial.writer.corpus, trial.writer.name

    return [list(group) for _, group in groupby(sorted(trials, key=writer), writer)]


def classes(trials: Sequence[Trial], name: str, against: Label) -> Classes:
    return scores(trials, name, Label.GENUINE), scores(trials, name, against)


def writer_classes(trials: Sequence[Trial], name: str, against: Label) -> list[Classes]:
    """The scores of each writer who has both genuine and forged ones."""
    each = (classes(group, name, against) for group in by_writer(trials))
    return [both for both in each if all(map(len, both))]


def error_rates(trials: Sequence[Trial], name: str, against: Label) -> dict[str, float | None]:
    """EER under one threshold for all, and its mean under each writer's own; None without data."""
    pooled = classes(trials, name, against)
    each = [eer(*both) for both in writer_classes(trials, name, against)]
    return {
        "eer_global": eer(*pooled) if all(map(len, pooled)) else None,
        "eer_per_writer": float(np.mean(each)) if each else None,
    }


def figures(trials: Sequence[Trial], name: str, against: Label) -> dict[str, Any]:
    """`error_rates`, their 95% intervals, and FAR, FRR and DER where the DER is lowest."""
    rates = error_rates(trials, name, against)
    pooled, writers = classes(trials, name, against), writer_classes(trials, name, against)
    errors = statistics.standard_errors(writers) or (None, None)
    intervals = {
        f"{key}_ci": None
        if rate is None or error is None
        else statistics.interval(rate, error, len(writers), sum(map(len, pooled)))
        for (key, rate), error in zip(rates.items(), errors, strict=True)
    }
    point = asdict(best_point(*pooled)) if writers else dict.fromkeys(("far", "frr", "der"))
    return rates | intervals | point


def paired(
    trials: Sequence[Trial], first: str, second: str, against: Label = Label.SKILLED
) -> tuple[list[Classes], list[Classes]]:
    """Two scores of the very same trials, writer by writer, for a paired test."""
    both = [trial for trial in trials if first in trial.scores and second in trial.scores]
    return writer_classes(both, first, against), writer_classes(both, second, against)


def summary(trials: Sequence[Trial], experts: Sequence[str]) -> dict[str, Any]:
    """The figures of fused trials, as `sigdesk evaluate --json` prints them."""

    def both(name: str) -> dict[str, Any]:
        return {kind.value: figures(trials, name, kind) for kind in FORGERIES}

    def expert(name: str) -> dict[str, Any]:
        return both(name) | {"p_against_fused": statistics.p_value(*paired(trials, name, FUSED))}

    ratios = classes(trials, LOG10_LR, Label.SKILLED)
    judged = all(map(len, ratios))
    return {
        "writers": len(by_writer(trials)),
        "trials": {label.value: sum(t.label is label for t in trials) for label in Label},
        **both(FUSED),
        "cllr": cllr(*ratios) if judged else None,
        "at_even_odds": asdict(operating_point(*ratios, 0.0)) if judged else None,
        "decisions": asdict(DEFAULT_POLICY.rates(*ratios)) if judged else None,
        "experts": {name: expert(name) for name in experts},
    }


def over_folds(folds: Sequence[Sequence[Trial]], name: str, against: Label) -> dict[str, Any]:
    """The global EER under each choice of references, with their mean and standard deviation."""
    rates = (error_rates(trials, name, against)["eer_global"] for trials in folds)
    each = [rate for rate in rates if rate is not None]
    mean, deviation = (fmean(each), stdev(each)) if len(each) > 1 else (None, None)
    return {"eer_global": each, "mean": mean, "deviation": deviation}


def worst_errors(trials: Sequence[Trial], name: str, against: Label) -> list[Trial]:
    """The trials on the wrong side of the equal error threshold, the farthest first."""
    pooled = classes(trials, name, against)
    if not all(map(len, pooled)):
        return []
    threshold = eer_threshold(*pooled)
    wrong = [
        trial
        for trial in trials
        if trial.label in (Label.GENUINE, against)
        and name in trial.scores
        and (trial.scores[name] >= threshold) != (trial.label is Label.GENUINE)
    ]
    return sorted(wrong, key=lambda trial: -abs(trial.scores[name] - threshold))
