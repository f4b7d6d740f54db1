"""Converts Resemblyzer's speaker encoder to half-precision safetensors.

pip download --no-deps resemblyzer==0.1.4
python -m resources.recipes.speaker_ge2e Resemblyzer-0.1.4-py3-none-any.whl
"""

import argparse
import io
import zipfile
from pathlib import Path

import torch
from safetensors.torch import save_file

from sottovoce.locations import resource


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    with zipfile.ZipFile(parser.parse_args().wheel) as wheel:
        checkpoint = torch.load(io.BytesIO(wheel.read("resemblyzer/pretrained.pt")), "cpu", weights_only=True)
        licence = wheel.read("Resemblyzer-0.1.4.dist-info/LICENSE")
    weights = {name: x.half() for name, x in checkpoint["model_state"].items() if name.startswith(("lstm", "linear"))}
    save_file(weights, resource("weights", "speaker-ge2e.safetensors"))
    resource("weights", "speaker-ge2e.LICENSE.txt").write_bytes(licence)


if __name__ == "__main__":
    main()
