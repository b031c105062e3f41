"""The scan network: a ResNet's first stages, on the bare centreline."""

from functools import partial

import numpy as np
import timm
from torch import Tensor, nn
from torch.nn import functional

from sigdesk.scan import canvas
from sigdesk.scan.network import MODEL
from sigdesk.signature import Floats, Ints
from sigdesk.training import scan_matching

BACKBONE = "resnet18.a1_in1k"


class Network(nn.Module):
    def __init__(self, pretrained: bool = True) -> None:
        super().__init__()
        self.backbone = timm.create_model(
            BACKBONE, pretrained=pretrained, in_chans=1, features_only=True, out_indices=(2, 3)
        )
        self.cells = scan_matching.Cells(128, 256, 96)

    def forward(self, canvases: Tensor) -> tuple[Tensor, Tensor]:
        inked = functional.avg_pool2d(canvases, canvas.CELL) / 32
        return self.cells(*self.backbone(0.4 - canvases / 64), inked)


def _paint(
    placed: Floats, lengths: Ints, _read: Floats, shape: canvas.Shape, _rng: np.random.Generator
) -> Floats:
    return canvas.draw(placed, lengths, shape)[None].astype(np.float32)


PLAN = scan_matching.Plan(
    MODEL, Network, _paint, channels=1, bending=0.07, steps_per_writer=18, rate=1.5e-3, early=0.22
)
train = partial(scan_matching.train, PLAN)
