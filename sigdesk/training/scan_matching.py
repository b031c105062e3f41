"""Trains a scan network through the same matching of local features that its expert uses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sigdesk.evaluation.corpus import Writer
from sigdesk.progress import Progress
from sigdesk.scan.network import PULL
from sigdesk.training import checkpoints, convnets, precision, scan_batches
from sigdesk.training.scan_batches import GENUINE, Painter

_MOST_CELLS = 208
_SAVE_EVERY = 100


@dataclass(frozen=True)
class Plan:
    """How one network is trained.

    Late training learns the training writers by heart, so the result is the mean of the last
    weights and those after the `early` share of the steps.
    """

    model: str
    network: Callable[[], nn.Module]
    paint: Painter
    channels: int
    bending: float
    steps_per_writer: int
    rate: float
    early: float


class Cells(nn.Module):
    """Joins a fine and a coarse map into a unit feature vector and a weight for each cell."""

    def __init__(self, fine: int, coarse: int, features: int) -> None:
        super().__init__()
        self.fine = nn.Conv2d(fine, features + 1, 1, bias=False)
        self.coarse = nn.Conv2d(coarse, features + 1, 1, bias=False)
        self.norm = nn.BatchNorm2d(features + 1)

    def forward(self, fine: Tensor, coarse: Tensor, inked: Tensor) -> tuple[Tensor, Tensor]:
        """`inked` is 0 for an empty cell, and 1 or more for one that a line runs through."""
        context = functional.interpolate(self.coarse(coarse), scale_factor=2, mode="bilinear")
        cells = self.norm(self.fine(fine) + context).float()
        weight = inked.clamp(max=1) * torch.sigmoid(cells[:, -1:] / 2)
        return functional.normalize(cells[:, :-1], dim=1), weight[:, 0]


def train(plan: Plan, writers: Sequence[Writer], out: Path, progress: Progress) -> None:
    """Resumes from the checkpoint in `out`/work, and ends as an unbroken run would."""
    work = out / "work"
    hands = scan_batches.load(writers, work / "lines", progress)
    total = plan.steps_per_writer * len(hands)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(0)
    network = plan.network().to(device, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    checkpoint, early = (work / f"{plan.model}-{total}{suffix}.npz" for suffix in ("", "-early"))
    for step in range(checkpoints.restore(checkpoint, network, optimiser), total):
        progress(step, total, f"Training {plan.model}")
        done = step / total
        optimiser.param_groups[0]["lr"] = plan.rate * min(done / 0.03 + 0.01, 1, (1 - done) / 0.7)
        # A batch holds one canvas shape, so its statistics are not those met in use: the last
        # steps run on the stored ones.
        network.train(done < 0.85)
        canvases = scan_batches.batch(hands, plan.paint, plan.bending, np.random.default_rng(step))
        images = torch.from_numpy(canvases).to(device).flatten(0, 1)
        with precision.quickest(device):
            features, weights = network(images.contiguous(memory_format=torch.channels_last))
        optimiser.zero_grad()
        _loss(features, weights, len(canvases)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        if step + 1 == max(1, round(plan.early * total, -2)):
            checkpoints.save(early, step + 1, network, optimiser)
        if (step + 1) % _SAVE_EVERY == 0:
            checkpoints.save(checkpoint, step + 1, network, optimiser)

    late = {name: value.clone() for name, value in network.state_dict().items()}
    checkpoints.restore(early, network, optimiser)
    network.load_state_dict({k: (v + late[k]) / 2 for k, v in network.state_dict().items()})
    convnets.export(network, plan.channels, out / f"{plan.model}.onnx")


def _loss(features: Tensor, weights: Tensor, writers: int) -> Tensor:
    """Genuine pairs lie nearer than forged ones: within each writer, and under one threshold."""
    rows, columns = (torch.linspace(-1, 1, n, device=weights.device) for n in weights.shape[1:])
    weights, cells = weights.flatten(1).topk(_MOST_CELLS)
    places = torch.cartesian_prod(rows, columns)[cells] * PULL
    features = features.flatten(2).mT.take_along_dim(cells[..., None], 1)
    points = torch.cat([features, places], 2).unflatten(0, (writers, -1))
    weights = (weights / weights.sum(1, keepdim=True).clamp(min=1e-6)).unflatten(0, (writers, -1))
    # The next writer's first signature serves as a random forgery.
    points, weights = (torch.cat([x, x[:, :1].roll(1, 0)], 1) for x in (points, weights))

    distance = _distances(points, weights)
    others = ~torch.eye(GENUINE, dtype=torch.bool, device=distance.device)
    genuine = distance[:, :, :GENUINE][:, others].unflatten(1, (GENUINE, -1))
    forged = distance[:, :, GENUINE:]
    ranking = functional.softplus(16 * (genuine[..., None] - forged[:, :, None] + 0.1)).mean()
    across = genuine.mean(1).flatten()[:, None] - forged[:, :, :-1].mean(1).flatten()
    return ranking + 0.5 * functional.softplus(16 * (across + 0.1)).mean()


def _distances(points: Tensor, weights: Tensor) -> Tensor:
    """Of each genuine signature to each signature of its group, as (writer, genuine, other)."""
    known, other = points[:, :GENUINE, None], points[:, None]
    with torch.no_grad():
        # With one more coordinate on each side, the nearest point has the largest product.
        bias = points.square().sum(-1, True) / 2 + 100 * (weights[..., None] == 0)
        seeking, sought = (torch.cat([points, x], -1) for x in (torch.ones_like(bias), -bias))
        forward = (seeking[:, :GENUINE, None] @ sought[:, None].mT).max(-1).indices
        backward = (seeking[:, None] @ sought[:, :GENUINE, None].mT).max(-1).indices
    there = (known - other.take_along_dim(forward[..., None], -2)).square().sum(-1)
    back = (other - known.take_along_dim(backward[..., None], -2)).square().sum(-1)
    return ((there * weights[:, :GENUINE, None]).sum(-1) + (back * weights[:, None]).sum(-1)) / 4
