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


@feature
def _parts(scan: Scan, shape: canvas.Shape, models: Models) -> Parts:
    line, placed = centreline(scan), canvas.placed(scan, shape)
    drawn = canvas.draw(placed, [len(path) for path in line.paths], shape)
    # Upside down, the network errs differently, so two looks are better than one.
    upright, turned = (
        [out[0, ..., ::way, ::way] for out in models.run(MODEL, _batch(drawn[::way, ::way]))]
        for way in (1, -1)
    )
    features, weights = np.concatenate([upright[0], turned[0]]) / 2**0.5, upright[1] + turned[1]
    grid = np.array(weights.shape)
    rows, columns = np.clip((placed[:, ::-1] + 0.5) // canvas.CELL, 0, grid - 1).astype(int).T
    cells, owner = np.unique(rows * grid[1] + columns, return_inverse=True)
    places = np.stack(np.divmod(cells, grid[1]), 1) / (grid - 1) * 2 - 1
    vectors = np.hstack([features.reshape(len(features), -1)[:, cells].T, places * PULL])
    weights = weights.ravel()[cells] + 1e-6
    return Parts(vectors.astype(np.float32), weights / weights.sum(), line.points, owner)


def _batch(drawn: Pixels) -> Floats:
    return drawn[None, None].astype(np.float32, order="C")
