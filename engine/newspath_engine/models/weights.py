"""Our own weights: only the tensors that training changed, in half precision."""

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from newspath_engine.errors import DamagedModel


def trained_tensors(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: tensor.detach() for name, tensor in model.named_parameters() if tensor.requires_grad}


def save_weights(model: torch.nn.Module, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file({name: t.half().cpu().contiguous() for name, t in trained_tensors(model).items()}, path)


def load_weights(model: torch.nn.Module, path: Path) -> None:
    try:
        tensors = load_file(path)
    except (OSError, SafetensorError) as error:
        raise DamagedModel(path) from error
    if {n: t.shape for n, t in tensors.items()} != {n: t.shape for n, t in trained_tensors(model).items()}:
        raise DamagedModel(path)
    model.load_state_dict(tensors, strict=False)
