"""Times whole processes on one long recording, and takes their peak memory. Linux and macOS.

python -m tests.benchmarks.speed RECORDING [--only NAME...] [--peers PYTHON] [--corpus CORPUS]

An RTTM file beside the recording adds `estimate`, and a labelled CORPUS adds `train`.
PYTHON is the interpreter of an environment that has chimera-voice and praat-parselmouth.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import soundfile

SOTTOVOCE = Path(sys.executable).with_name("sottovoce")
CHIMERA = "import chimera, sys; chimera.mask_file(sys.argv[1], sys.argv[2], key='benchmark', preset='strong')"
PRAAT = (
    "import parselmouth as p, sys;"
    "p.praat.call(p.Sound(sys.argv[1]), 'Change gender', 75, 600, 1.2, 200, 1, 1).save(sys.argv[2], 'WAV')"
)


def measure(command):
    """Seconds on the clock, and peak gigabytes."""
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", type=Path)
    parser.add_argument("--only", nargs="+")
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--corpus", type=Path)
    arguments = parser.parse_args()
    recording, length = arguments.recording, soundfile.info(arguments.recording).duration
    with tempfile.TemporaryDirectory() as scratch:

        def ours(name, *options):
            places = ["--out", f"{scratch}/{name}", "--project", f"{scratch}/{name}-project"]
            return [SOTTOVOCE, "anonymize", recording, *places, *options]

        runs = {
            "one-voice": (ours("a", "--keep-words", "--speakers", "1"), "30 times, 1.5 GB"),
            "voices": (ours("b", "--keep-words"), "30 times, 1.5 GB"),
            "whole-job": (ours("c"), "8 times, 3 GB"),
        }
        if (turns := recording.with_suffix(".rttm")).exists():
            options = ["--turns", turns, "--patient", "2", "--model", "starter", "--project", f"{scratch}/d"]
            runs["estimate"] = [SOTTOVOCE, "estimate", recording, *options], "60 s"
        if arguments.corpus:
            runs["train"] = [SOTTOVOCE, "train", arguments.corpus, "--out", f"{scratch}/model"], "300 s for two hours"
        if arguments.peers:
            for name, program in {"chimera": CHIMERA, "praat": PRAAT}.items():
                runs[name] = [arguments.peers, "-c", program, recording, f"{scratch}/{name}.wav"], "none"
        for name in arguments.only or runs:
            seconds, memory = measure(runs[name][0])
            pace = "" if name == "train" else f"{length / seconds:6.1f} times real time"
            figures = f"{seconds:6.1f} s {memory:5.2f} GB {pace}"
            print(f"{name:10}{figures}  (target: {runs[name][1]})", flush=True)


if __name__ == "__main__":
    main()
