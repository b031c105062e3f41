"""The line network: a few convolutions, trained from nothing, on the line and its inking."""

from functools import partial

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from sigdesk.scan.canvas import CELL, Shape
from sigdesk.scan.line_network import CHANNELS, MODEL, paint
from sigdesk.signature import Floats, Ints
from sigdesk.training import scan_matching
from sigdesk.training.convnets import layer

_EVEN_PENS = 0.05


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            layer(CHANNELS, 24, 5, stride=2), layer(24, 40, stride=2), layer(40, 64, stride=2)
        )
        self.residual = nn.Sequential(layer(64, 64), layer(64, 64)[:-1])
        self.context = nn.Sequential(layer(64, 96, stride=2), layer(96, 96))
        self.cells = scan_matching.Cells(64, 96, 48)

    def forward(self, canvases: Tensor) -> tuple[Tensor, Tensor]:
        early = self.stem(canvases)
        fine = functional.relu(early + self.residual(early))
        inked = functional.avg_pool2d(canvases[:, :1], CELL) * CELL
        return self.cells(fine, self.context(fine), inked)


def _paint(
    placed: Floats, lengths: Ints, read: Floats, shape: Shape, rng: np.random.Generator
) -> Floats:
    """How strongly a reading shows is up to the pen and the scanner, so it varies at random."""
    gains = rng.lognormal(0, (0.3, 0.3, 0.2))
    gains[:2] *= rng.random() > _EVEN_PENS
    return paint(placed, lengths, read * gains, shape)


PLAN = scan_matching.Plan(
    MODEL, Network, _paint, CHANNELS, bending=0.11, steps_per_writer=24, rate=4e-3, early=0.8
)
train = partial(scan_matching.train, PLAN)
