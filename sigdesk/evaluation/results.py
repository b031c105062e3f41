"""From trials to figures."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cache, partial
from itertools import groupby
from typing import Any

import numpy as np

from sigdesk.evaluation.metrics import cllr, eer
from sigdesk.evaluation.trials import Label, Trial
from sigdesk.fusion.decision import DEFAULT_POLICY
from sigdesk.fusion.scale import FUSED, load_scale
from sigdesk.models import SHIPPED, Models
from sigdesk.signature import Floats

LOG10_LR = "log10_lr"


def fused(trials: Sequence[Trial], profile: str, models: Models = SHIPPED) -> list[Trial]:
    """The trials with two more scores, FUSED and LOG10_LR, as a verdict would give them."""
    scale_for = cache(partial(load_scale, models, profile))
    result = []
    for trial in trials:
        scale = scale_for(trial.comparison, trial.references)
        score = scale.fusion.fuse(trial.scores)
        more = {FUSED: score, LOG10_LR: scale.calibration.log10_lr(score)}
        result.append(replace(trial, scores={**trial.scores, **more}))
    return result


def scores(trials: Sequence[Trial], name: str, label: Label) -> Floats:
    return np.array([t.scores[name] for t in trials if t.label is label and name in t.scores])


def by_writer(trials: Sequence[Trial]) -> list[list[Trial]]:
    def writer(trial: Trial) -> tuple[str, str]:
        return trial.writer.corpus, trial.writer.name

    return [list(group) for _, group in groupby(sorted(trials, key=writer), writer)]


def error_rates(trials: Sequence[Trial], name: str, against: Label) -> dict[str, float | None]:
    """EER under one threshold for all, and its mean under each writer's own; None without data."""

    def rate(some: Sequence[Trial]) -> float | None:
        genuine, forged = scores(some, name, Label.GENUINE), scores(some, name, against)
        return eer(genuine, forged) if len(genuine) and len(forged) else None

    each = [value for value in map(rate, by_writer(trials)) if value is not None]
    return {"eer_global": rate(trials), "eer_per_writer": float(np.mean(each)) if each else None}


def summary(trials: Sequence[Trial], experts: Sequence[str]) -> dict[str, Any]:
    """The figures of fused trials, as `sigdesk evaluate --json` prints them."""

    def both(name: str) -> dict[str, Any]:
        return {
            kind.value: error_rates(trials, name, kind) for kind in (Label.SKILLED, Label.RANDOM)
        }

    genuine, forged = (scores(trials, LOG10_LR, label) for label in (Label.GENUINE, Label.SKILLED))
    judged = len(genuine) and len(forged)
    return {
        "writers": len(by_writer(trials)),
        "trials": {label.value: sum(t.label is label for t in trials) for label in Label},
        **both(FUSED),
        "cllr": cllr(genuine, forged) if judged else None,
        "decisions": asdict(DEFAULT_POLICY.rates(genuine, forged)) if judged else None,
        "experts": {name: both(name) for name in experts},
    }
