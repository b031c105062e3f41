"""What the networks on pictures share: a layer, and their export to ONNX."""

from pathlib import Path

import torch
from torch import nn


def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def export(network: nn.Module, channels: int, path: Path) -> None:
    """The file takes one picture whose sides are multiples of 16."""
    path.parent.mkdir(parents=True, exist_ok=True)
    sides = {2: 16 * torch.export.Dim("rows"), 3: 16 * torch.export.Dim("columns")}
    program = torch.onnx.export(
        network.eval().to("cpu", memory_format=torch.contiguous_format),
        (torch.zeros(1, channels, 64, 96),),
        dynamic_shapes=(sides,),
        verbose=False,
    )
    for node in program.model.graph:
        node.metadata_props.clear()  # they hold paths of the machine that trained it
    program.save(path, external_data=False)
