"""Half precision, where the hardware is quicker at it."""

import torch


def quickest(device: str) -> torch.autocast:
    """A processor without bfloat16 instructions is many times slower at it than at float32."""
    native = device == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast(device, torch.bfloat16, enabled=native)
