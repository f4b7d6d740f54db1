"""Choosing between the CPU and a GPU."""

from typing import TYPE_CHECKING

from sottovoce.errors import SottovoceError

if TYPE_CHECKING:
    import torch

DEVICES = ("auto", "cpu", "cuda", "mps")


def choose_device(name: str = "auto") -> "torch.device":
    import torch

    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(kind for kind, found in present.items() if found)
    if not present[name]:
        raise SottovoceError(f"This computer has no usable {name.upper()} device. Choose the device 'auto' or 'cpu'.")
    return torch.device(name)
