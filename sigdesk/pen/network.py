"""The learned expert: a small convolutional network describes each moment of the movement."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.pen.channels import MOVEMENT, channels
from sigdesk.pen.template import Match, Spread, warping_path
from sigdesk.pen.warping import WarpingExplanation, explain
from sigdesk.signature import HOVER, Floats, Trace, feature, pair_feature

MODEL = "pen-network"
INPUTS = len(MOVEMENT) + 3
# Which samples around each one the first and the second layer read: 0.2 s in all.
NEAR, FAR = (-2, -1, 0, 1, 2), (-3, 0, 3)
# Matching the start of one signature with the end of the other costs this squared.
PULL = 8.0
FLOOR = 0.003
CHANNELS = ("Movement, in step", "Movement, nearest match")
SHARES = (0.3, 0.7)


def inputs(trace: Trace) -> Floats:
    """Pressure and tilt are not among them, so the network is the same for every device."""
    found = channels(trace)
    in_air = 2 * (found.motion.stroke == HOVER)
    return np.column_stack([found.movement, found.heading, in_air]).astype(np.float32)


@feature
def described(trace: Trace, models: Models) -> Floats:
    """The network's features, (samples, features), which vary by about 1."""
    weights = models.arrays(MODEL)

    def layer(name: str, values: Floats) -> Floats:
        return values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    window = _around(inputs(trace), NEAR)
    hidden = np.maximum(layer("near", window), 0)
    hidden += np.maximum(layer("far", _around(hidden, FAR)), 0)
    return (layer("direct", window) + layer("out", hidden)) / weights["scale"]


def separations(first: Floats, second: Floats) -> Floats:
    """The squared distance between each two moments, raised by how far apart they lie in time."""
    a, b = (
        np.column_stack([x, np.arange(len(x), dtype=x.dtype) * (PULL / (len(x) - 1))])
        for x in (first, second)
    )
    table = a @ (-2 * b.T)
    table += np.vecdot(a, a)[:, None]
    table += np.vecdot(b, b)
    return table


@pair_feature
def match(questioned: Trace, known: Trace, models: Models) -> Match:
    ours, theirs = described(questioned, models), described(known, models)
    path, table = warping_path(questioned, known), separations(ours, theirs)
    in_step = _cost(ours[path.questioned], theirs[path.known])
    # Out of step, a stroke still finds its like when it was written earlier or later than usual.
    there, back = _cost(ours, theirs[table.argmin(1)]), _cost(theirs, ours[table.argmin(0)])
    costs = np.column_stack([in_step, (there[path.questioned] + back[path.known]) / 2])
    costs -= models.arrays(MODEL)["usual"]
    return Match(path, np.exp(costs), costs)


class Learned:
    def __init__(self, known: Sequence[Trace], models: Models) -> None:
        self._known = tuple(known)
        self._spread = Spread(known, partial(match, models=models))

    def compare(self, questioned: Trace) -> Opinion[WarpingExplanation]:
        why = explain(questioned, self._known, self._spread.fit(questioned, SHARES), CHANNELS)
        return Opinion(why.score, why)


def _cost(first: Floats, second: Floats) -> Floats:
    gaps = first - second
    return np.log(np.vecdot(gaps, gaps) / gaps.shape[1] + FLOOR) / 2


def _around(values: Floats, offsets: Sequence[int]) -> Floats:
    """Each row beside its neighbours, with zeros past the ends."""
    reach = max(offsets)
    padded = np.zeros((len(values) + 2 * reach, values.shape[1]), values.dtype)
    padded[reach:-reach] = values
    return np.hstack([padded[reach + offset :][: len(values)] for offset in offsets])
