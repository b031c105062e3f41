"""A network and its optimiser in an npz file, so that training can resume."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn


def save(path: Path, step: int, network: nn.Module, optimiser: torch.optim.Optimizer) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for index, state in optimiser.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": value for name, value in state.items()}
    arrays = {name: value.cpu().numpy() for name, value in tensors.items()}
    np.savez(partial := path.with_suffix(".part.npz"), step=step, **arrays)
    partial.replace(path)


def restore(path: Path, network: nn.Module, optimiser: torch.optim.Optimizer) -> int:
    """The number of steps already done."""
    if not path.exists():
        return 0
    groups: dict[str, dict[str, Tensor]] = {}
    with np.load(path) as archive:
        step = int(archive["step"])
        for key in set(archive) - {"step"}:
            group, name = key.split("/")
            groups.setdefault(group, {})[name] = torch.from_numpy(archive[key])
    network.load_state_dict(groups.pop("network"))
    state = {int(index): values for index, values in groups.items()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    # A fused optimiser takes its moments to lie in memory as the weights do, and does not check.
    for weights, moments in optimiser.state.items():
        for name in moments.keys() - {"step"}:
            moments[name] = torch.empty_like(weights).copy_(moments[name])
    return step
