"""The learned expert: a small convolutional network describes each moment of the movement."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from sigdesk.expert import Opinion
from sigdesk.models import Models
from sigdesk.pen.channels import MOVEMENT, channels
from sigdesk.pen.template import Match, Spread, warping_path
from sigdesk.pen.warping import WarpingExplanation, explain
from sigdesk.signature import HOVER, Floats, Ints, Trace, feature, pair_feature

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


class Moments:
    """The network's `features`, (samples, features), which vary by about 1."""

    def __init__(self, features: Floats) -> None:
        self.features = features
        ones = np.ones(len(features), features.dtype)
        placed = np.column_stack([features, ones.cumsum() * (PULL / len(ones))])
        squares = np.vecdot(placed, placed)
        # The product of these two is the squared distance.
        self._left = np.column_stack([-2 * placed, squares, ones])
        self._right = np.vstack([placed.T, ones, squares])

    def nearest(self, other: Moments) -> tuple[Ints, Ints]:
        """The most similar of the other's moments for each of these, and the other way round."""
        # A second product takes less time than searching the first one's columns.
        return (self._left @ other._right).argmin(1), (other._left @ self._right).argmin(1)


@feature
def described(trace: Trace, models: Models) -> Moments:
    weights = models.arrays(MODEL)

    def layer(name: str, values: Floats) -> Floats:
        return values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    window = _around(inputs(trace), NEAR)
    hidden = np.maximum(layer("near", window), 0)
    hidden += np.maximum(layer("far", _around(hidden, FAR)), 0)
    return Moments((layer("direct", window) + layer("out", hidden)) / weights["scale"])


@pair_feature
def match(questioned: Trace, known: Trace, models: Models, usual: tuple[float, ...]) -> Match:
    first, second = described(questioned, models), described(known, models)
    ours, theirs, path = first.features, second.features, warping_path(questioned, known)
    in_step = _cost(path.gaps(ours, theirs))
    # Out of step, a stroke still finds its like when it was written earlier or later than usual.
    forward, backward = first.nearest(second)
    there, back = _cost(ours - theirs.take(forward, 0)), _cost(theirs - ours.take(backward, 0))
    costs = np.column_stack([in_step, (there[path.questioned] + back[path.known]) / 2]) - usual
    return Match(path, np.exp(costs), costs)


class Learned:
    def __init__(self, known: Sequence[Trace], models: Models) -> None:
        self._known = tuple(known)
        usual = tuple(models.arrays(MODEL)["usual"].tolist())
        self._spread = Spread(known, partial(match, models=models, usual=usual))

    def compare(self, questioned: Trace) -> Opinion[WarpingExplanation]:
        why = explain(questioned, self._known, self._spread.fit(questioned, SHARES), CHANNELS)
        return Opinion(why.score, why)


def _cost(gaps: Floats) -> Floats:
    return np.log(np.einsum("ij,ij->i", gaps, gaps) / gaps.shape[1] + FLOOR) / 2


def _around(values: Floats, offsets: Sequence[int]) -> Floats:
    """Each row beside its neighbours, with zeros past the ends."""
    reach = max(offsets)
    padded = np.zeros((len(values) + 2 * reach, values.shape[1]), values.dtype)
    padded[reach:-reach] = values
    return np.hstack([padded[reach + offset :][: len(values)] for offset in offsets])
