"""Trains the pen network through the same matching of moments that the expert uses."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sigdesk.evaluation.corpus import Writer
from sigdesk.models import Models
from sigdesk.pen.channels import MOVEMENT
from sigdesk.pen.network import FAR, FLOOR, INPUTS, MODEL, NEAR, Moments, match
from sigdesk.progress import Progress
from sigdesk.signature import Floats
from sigdesk.training import checkpoints
from sigdesk.training.pen_batches import GENUINE, KNOWN, Groups
from sigdesk.training.pen_data import Hand, read_hands

# More steps than this learn the writers by heart.
STEPS_PER_WRITER = 9
_GROUPS = 3
_WIDTH = 32
_LEARNING_RATE = 2e-3
_SAVE_EVERY = 50
_GAP = max(NEAR) + max(FAR)


class Network(nn.Module):
    """Starts as the movement channels a sample before and after, which already match well."""

    scale: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.direct = nn.Linear(len(NEAR) * INPUTS, _WIDTH)
        self.near = nn.Linear(len(NEAR) * INPUTS, _WIDTH)
        self.far = nn.Linear(len(FAR) * _WIDTH, _WIDTH)
        self.out = nn.Linear(_WIDTH, _WIDTH)
        self.register_buffer("scale", torch.ones(()))
        passed = [NEAR.index(side) * INPUTS + i for side in (-1, 1) for i in range(len(MOVEMENT))]
        with torch.no_grad():
            self.direct.weight *= 0.3
            self.out.weight *= 0.5
            self.direct.weight[range(len(passed)), passed] += 1

    def forward(self, sequences: Sequence[Floats]) -> list[Tensor]:
        """All sequences run as one, with zeros between them."""
        padded = np.concatenate([np.pad(each, ((0, _GAP), (0, 0))) for each in sequences])
        inside = np.concatenate([np.arange(len(each) + _GAP) < len(each) for each in sequences])
        values, real = (torch.from_numpy(x).to(self.scale.device) for x in (padded, inside))
        window = _around(values, NEAR)
        hidden = self.near(window).relu() * real[:, None]
        hidden = hidden + self.far(_around(hidden, FAR)).relu()
        features = (self.direct(window) + self.out(hidden))[real]
        scale = self.scale
        if self.training:
            scale = features.var(0).mean().sqrt()
            self.scale.lerp_(scale.detach(), 0.1)
        return list((features / scale).split([len(each) for each in sequences]))


def train(writers: Sequence[Writer], out: Path, progress: Progress) -> None:
    """Resumes from the checkpoint in `out`/work, and ends as an unbroken run would."""
    hands = read_hands([writer for writer in writers if writer.forgeries], progress)
    groups, total = Groups(hands), STEPS_PER_WRITER * len(hands)
    torch.manual_seed(0)
    network = Network().to("cuda" if torch.cuda.is_available() else "cpu")
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    checkpoint = out / "work" / f"{MODEL}-{total}.npz"
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    for step in range(checkpoints.restore(checkpoint, network, optimiser), total):
        progress(step, total, "Training the pen network")
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(1, 2 * (1 - step / total))
        rng = np.random.default_rng(step)
        optimiser.zero_grad()
        _loss(network([each for _ in range(_GROUPS) for each in groups.draw(rng)])).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        if (step + 1) % _SAVE_EVERY == 0:
            checkpoints.save(checkpoint, step + 1, network, optimiser)
    export(network, hands, out)
    checkpoint.unlink(missing_ok=True)


def export(network: Network, hands: Sequence[Hand], out: Path) -> None:
    """Writes the weights, with the costs that are usual between a writer's first two files."""
    weights = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    path = out / f"{MODEL}.npz"
    np.savez(path, **weights)
    pairs = (hand.genuine[:2] for hand in hands)
    usual = [match(a, b, Models(out), (0, 0)).costs.mean(axis=0) for a, b in pairs]
    np.savez(path, usual=np.mean(usual, axis=0), **weights)


def _loss(features: Sequence[Tensor]) -> Tensor:
    """Genuine signatures lie nearer than forged ones: for each writer, and under one threshold."""
    size = len(features) // _GROUPS
    pairs = [(1, 0), *((asked, known) for asked in range(KNOWN, size) for known in range(KNOWN))]
    placed = [(first + a, first + b) for first in range(0, len(features), size) for a, b in pairs]
    distances = _distances(features, placed).unflatten(0, (_GROUPS, -1))
    scores = 8 * (distances[:, 1:].unflatten(1, (-1, KNOWN)).mean(2) - distances[:, :1] / 2)
    genuine, forged = scores[:, :GENUINE], scores[:, GENUINE:]
    within = functional.softplus(genuine[..., None] - forged[:, None] + 2)
    across = functional.softplus(genuine.flatten()[:, None] - forged.flatten() + 1)
    return within.mean() + across.mean()


def _distances(features: Sequence[Tensor], pairs: Sequence[tuple[int, int]]) -> Tensor:
    """For each pair, the mean cost from each moment of either to its nearest in the other."""
    moments = [Moments(each.detach().cpu().numpy()) for each in features]
    firsts = np.cumsum([0, *map(len, features)])
    links = []
    for index, (a, b) in enumerate(pairs):
        forward, backward = moments[a].nearest(moments[b])
        ours = np.append(np.arange(len(forward)), backward) + firsts[a]
        theirs = np.append(forward, np.arange(len(backward))) + firsts[b]
        links.append(np.array([ours, theirs, np.full(len(ours), index)]))
    joined = torch.cat(list(features))
    left, right, pair = torch.from_numpy(np.hstack(links)).to(joined.device)
    gaps = joined.index_select(0, left) - joined.index_select(0, right)
    costs = (gaps.square().mean(1) + FLOOR).log() / 2
    return costs.new_zeros(len(pairs)).index_add(0, pair, costs) / pair.bincount()


def _around(values: Tensor, offsets: Sequence[int]) -> Tensor:
    return torch.cat([values.roll(-offset, 0) for offset in offsets], 1)
