"""Where the models run."""

import logging
import os
import warnings

import torch

log = logging.getLogger(__name__)
CPU = torch.device("cpu")
# Torch reports a GPU's troubles, from a full memory to a missing kernel, as one of these.
GPU_FAULTS = (RuntimeError, AssertionError)


def best_device() -> torch.device:
    if os.environ.get("NEWSPATH_DEVICE", "").strip().lower() == "cpu":
        return CPU
    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always")
        if torch.cuda.is_available():
            return torch.device("cuda")
    if any("CUDA" in str(complaint.message) for complaint in complaints):
        log.warning("The GPU's driver does not work, so the models run on the CPU.")
    return torch.device("mps") if torch.backends.mps.is_available() else CPU


def report_gpu_fault(error: Exception) -> None:
    cause = "ran out of memory" if "out of memory" in str(error) else "or its driver failed"
    log.warning("The GPU %s, so the models now run on the CPU.", cause)


def describe(device: torch.device) -> str:
    if device.type == "cuda":
        return f"GPU ({torch.cuda.get_device_name(device)})"
    return "Apple GPU" if device.type == "mps" else "CPU"


def device_of(module: torch.nn.Module) -> torch.device:
    return next(module.parameters()).device
