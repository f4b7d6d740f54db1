#!/usr/bin/env python3
"""Sets up an environment in .venv, on Linux, macOS or Windows, and runs something in it.

python run.py demo      install, fetch the models, and run the demo
python run.py test      install, fetch the models, and run the tests
python run.py ...       any other `sottovoce` command; with none, the window
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "constraints.txt"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
CUDA_INDEX = "https://download.pytorch.org/whl/cu130"


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call([str(part) for part in command], stdout=output, stderr=output) == 0


def install_torch(pip: "list[object]") -> None:
    """PyPI's build brings gigabytes of CUDA on Linux, and none on Windows; PyTorch's own index has the other kind."""
    system, has_gpu = platform.system(), shutil.which("nvidia-smi") is not None
    if system == "Linux" and not has_gpu:
        pinned = next(line for line in CONSTRAINTS.read_text().splitlines() if line.startswith("torch=="))
        wanted = [*pip, "--no-deps", f"{pinned}+cpu"]
        # A mirror or wheel folder that pip is set up with comes first.
        if not succeeds(*wanted, quiet=True) and not succeeds(*wanted, "--index-url", CPU_INDEX):
            print("PyTorch's CPU build cannot be reached, so the larger one from PyPI is used.", file=sys.stderr)
    elif system == "Windows" and has_gpu:
        succeeds(*pip, "--no-deps", "torch", "--index-url", CUDA_INDEX)


def install() -> None:
    stamp = ENVIRONMENT / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print("Installing Sottovoce into .venv. This takes a few minutes, once.", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", ENVIRONMENT):
        sys.exit("Python cannot create environments here. On Debian or Ubuntu, run: sudo apt install python3-venv")
    pip: list[object] = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-c", CONSTRAINTS]
    install_torch(pip)
    if not succeeds(*pip, "--editable", f"{ROOT}[dev]"):
        sys.exit("The installation failed; pip's reason is above. Check the connection and the free disk space.")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Sottovoce needs Python 3.11 or newer, and this is {platform.python_version()}.")
    install()
    sottovoce = PYTHON.with_name("sottovoce")
    if arguments[:1] in (["demo"], ["test"]) and not succeeds(sottovoce, "models", "fetch"):
        return 1
    if arguments[:1] == ["test"]:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([sottovoce, *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
