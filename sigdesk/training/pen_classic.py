"""Ranks the global features, selects a subset, and measures how much they vary within a signer."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sigdesk.evaluation.corpus import Writer
from sigdesk.pen import parzen
from sigdesk.pen.global_features import (
    FEATURES,
    comparable,
    difference,
    global_features,
    separability,
)
from sigdesk.progress import Progress, steps
from sigdesk.signature import Floats, Trace
from sigdesk.training.pen_data import REFERENCES, Hand, read_hands

LARGEST_SUBSET = 30
# For a feature that no training writer has or varies in: about 10% of a length.
_USUAL_SPREAD = 0.1


def train(writers: Sequence[Writer], out: Path, progress: Progress) -> None:
    hands = read_hands(writers, progress)
    measured = [_measured(hand.genuine) for hand in steps(hands, progress, "Global features")]
    spread = _population_spread([comparable(values) for values in measured])
    model = {
        "ranking": (np.argsort(-separability(measured), kind="stable") + 1).tolist(),
        "subset": [index + 1 for index in _forward_selection(hands, spread)],
        "spread": spread.round(5).tolist(),
    }
    (out / f"{parzen.MODEL}.json").write_text(json.dumps(model) + "\n")


def _measured(traces: Sequence[Trace]) -> Floats:
    return np.array([global_features(trace) for trace in traces])


def _population_spread(writers: Sequence[Floats]) -> Floats:
    deviations = np.ma.masked_invalid([np.sqrt(parzen.variances(values)) for values in writers])
    spread = deviations.mean(axis=0).filled(0)
    return np.where(spread > 1e-4, spread, _USUAL_SPREAD)


def _forward_selection(hands: Sequence[Hand], spread: Floats) -> list[int]:
    """Add the feature that best parts genuine from forged, for as long as one helps."""
    count = min(REFERENCES, *(len(hand.genuine) - 1 for hand in hands))
    skilled = [hand for hand in hands if hand.forgeries]
    trials, labels = [], []
    for index, hand in enumerate(skilled or hands):
        known, genuine = comparable(_measured(hand.genuine[:count])), hand.genuine[count:]
        forged = hand.forgeries or hands[index - 1].genuine
        gaps = difference(comparable(_measured(genuine + forged))[:, None], known)
        trials.append(parzen.costs(gaps, parzen.window_widths(known, spread)))
        labels += [True] * len(genuine) + [False] * len(forged)
    costs, is_genuine = np.moveaxis(np.vstack(trials), -1, 0), np.array(labels)
    left = [i for i in range(len(FEATURES)) if np.isfinite(costs[i]).all()]
    chosen: list[int] = []
    least = np.inf
    while left and len(chosen) < LARGEST_SUBSET:
        scores = parzen.log_density(costs[chosen].sum(axis=0) + costs[left])
        # The genuine signatures' mean rank from the top: the area over the ROC curve, rescaled.
        errors = (-scores).argsort(axis=1).argsort(axis=1)[:, is_genuine].mean(axis=1)
        if errors.min() >= least:
            break
        least = errors.min()
        chosen.append(left.pop(int(errors.argmin())))
    return chosen
