"""The network's expert: matches learned features of each inked cell of the canvas."""

import numpy as np

from sigdesk.models import Models
from sigdesk.scan import canvas
from sigdesk.scan.centreline import centreline
from sigdesk.scan.matching import Match, Matcher, Parts, match
from sigdesk.signature import Floats, Pixels, Scan, feature

MODEL = "scan-network"
PULL = 0.9  # how much a cell's place counts beside its features


class NetworkMatcher(Matcher):
    prior = 0.5
    remark = "Its details differ {:.1f} times as much as the known signatures do from each other."

    def match(self, questioned: Scan, known: Scan) -> Match:
        return match(*(_parts(scan, self._shape, self._models) for scan in (questioned, known)))


def cell_parts(scan: Scan, shape: canvas.Shape, features: Floats, weights: Floats) -> Parts:
    """A part for each cell that the line passes, from a network's output for all the cells."""
    placed, grid = canvas.placed(scan, shape), np.array(weights.shape)
    rows, columns = np.clip((placed[:, ::-1] + 0.5) // canvas.CELL, 0, grid - 1).astype(int).T
    cells, owner = np.unique(rows * grid[1] + columns, return_inverse=True)
    places: Floats = np.stack(np.divmod(cells, grid[1]), 1) / (grid - 1)
    vectors = np.hstack([features.reshape(len(features), -1)[:, cells].T, (places * 2 - 1) * PULL])
    weights = weights.ravel()[cells] + 1e-6
    points = centreline(scan).points
    return Parts(vectors.astype(np.float32), weights / weights.sum(), points, owner)


@feature
def _parts(scan: Scan, shape: canvas.Shape, models: Models) -> Parts:
    drawn = canvas.draw(canvas.placed(scan, shape), centreline(scan).lengths, shape)
    # Upside down, the network errs differently, so two looks are better than one.
    upright, turned = (
        [out[0, ..., ::way, ::way] for out in models.run(MODEL, _batch(drawn[::way, ::way]))]
        for way in (1, -1)
    )
    features = np.concatenate([upright[0], turned[0]]) / 2**0.5
    return cell_parts(scan, shape, features, upright[1] + turned[1])


def _batch(drawn: Pixels) -> Floats:
    return drawn[None, None].astype(np.float32, order="C")
