"""A second, small network, which sees how the line was inked as well as where it runs."""

import numpy as np

from sigdesk.models import Models
from sigdesk.scan import canvas
from sigdesk.scan.centreline import centreline
from sigdesk.scan.ink import ink
from sigdesk.scan.line_quality import heaviness, unsteadiness
from sigdesk.scan.matching import Match, Matcher, Parts, match
from sigdesk.scan.network import cell_parts
from sigdesk.signature import Floats, Ints, Scan, feature

MODEL = "scan-line-network"
CHANNELS = 6

_INK_GAIN, _TREMOR_GAIN = 3, 4  # bring the readings to about the size of the other channels


class LineMatcher(Matcher):
    prior = 0.52

    def match(self, questioned: Scan, known: Scan) -> Match:
        return match(*(_parts(scan, self._shape, self._models) for scan in (questioned, known)))


def readings(scan: Scan) -> Floats:
    """For each point of the centreline: the amount of ink, its darkness, and the tremor.

    The first two are logarithms less their mean, so that a broader or darker pen does not show.
    """
    line = centreline(scan)
    darkness = ink(scan).tone[*np.rint(line.points[:, ::-1]).astype(int).T]
    inking = np.log(np.c_[heaviness(scan, line.points), darkness] + 8)
    tremor = np.concatenate([np.hypot(*wobble.T) for _, wobble in map(unsteadiness, line.paths)])
    return np.c_[(inking - inking.mean(axis=0)) * _INK_GAIN, tremor * _TREMOR_GAIN]


def paint(placed: Floats, lengths: Ints, read: Floats, shape: canvas.Shape) -> Floats:
    """How much line each pixel holds, then that times its direction and each of its readings."""
    following = np.arange(1, len(placed) + 1)
    following[lengths.cumsum() - 1] -= lengths
    step = (placed[following] - placed) @ np.array([1, 1j])
    length = abs(step)
    # Twice the angle, since a stroke is the same whichever way it was walked.
    heading = step**2 / (length + 1e-6)
    values = np.vstack([length, heading.real, heading.imag, read.T * length])

    rows, columns = shape
    corner, share = np.divmod(np.clip(placed, 0, (columns - 1.001, rows - 1.001)).T, 1)
    pixels = (corner[1] * columns + corner[0]).astype(int) + np.c_[[0, 1, columns, columns + 1]]
    across, down = np.stack([1 - share, share], 1)
    shares = (down[:, None] * across).reshape(4, -1) / 2  # the paths pass each stroke twice
    painted = [np.bincount(pixels.ravel(), (v * shares).ravel(), rows * columns) for v in values]
    return np.array(painted, np.float32).reshape(CHANNELS, rows, columns)


@feature
def _parts(scan: Scan, shape: canvas.Shape, models: Models) -> Parts:
    painted = paint(canvas.placed(scan, shape), centreline(scan).lengths, readings(scan), shape)
    features, weights = models.run(MODEL, painted[None])
    return cell_parts(scan, shape, features[0], weights[0])
