"""Linear layers in 8-bit integers, which an x86 processor multiplies twice as fast as floats."""

import os

import torch
from torch import Tensor, nn

# oneDNN would keep a kernel for each of the last 1,024 shapes. Ours recur only within a batch, and the kept
# ones scatter the heap until it is twice the size.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")

# Seven bits: AVX2 adds two products in 16 bits, and full-range weights would overflow them.
_LARGEST_WEIGHT = 63
_LARGEST_INPUT = 255


def has_int8() -> bool:
    return torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability().startswith("AVX")


class Int8Linear(nn.Module):
    """Each token is scaled on its own, so that its result does not depend on what shares its batch."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self._steps = weight.abs().amax(1).clamp(min=1e-9) / _LARGEST_WEIGHT
        rounded = (weight / self._steps[:, None]).round_()
        self._packed = torch.ops.onednn.qlinear_prepack(rounded.to(torch.int8), None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._offsets = torch.stack([rounded.sum(1) * self._steps, bias])

    def forward(self, tokens: Tensor) -> Tensor:
        low, high = tokens.amin(1, True), tokens.amax(1, True)
        step = (high - low).clamp_(min=1e-9) / _LARGEST_INPUT
        # By way of int32, which torch converts twice as fast.
        levels = (tokens * (1 / step)).add_(0.5 - low / step).int().to(torch.uint8)
        products: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels,
            1.0,
            0,
            self._packed,
            self._steps,
            self._zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        return products.mul_(step).addmm_(torch.cat([low, torch.ones_like(low)], 1), self._offsets)
