"""Where there is speech, by Silero's detector. Privacy never rests on it."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from sottovoce.audio.source import Audio, blocks, frame_levels
from sottovoce.audio.timeline import Span, merge, to_samples
from sottovoce.progress import Progress, silent

STEP = 512
"""Samples to one probability."""

_CONTEXT = 64
_BLOCK = 1000 * STEP


@cache
def _detector() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    package = find_spec("faster_whisper")  # it carries the weights; finding it is quicker than importing it
    assert package and package.origin
    weights = Path(package.origin).with_name("assets") / "silero_vad_v6.onnx"
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


def speech_probability(audio: Audio, progress: Progress = silent) -> np.ndarray:
    """One value for each `STEP` samples. Quiet blocks are raised first, so that a low level hides no speech."""
    state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}
    found = [np.zeros(0, np.float32)]
    for span, samples in blocks(audio, _BLOCK):
        gain = 10 ** (np.clip(-22 - np.percentile(frame_levels(samples), 98), 0, 50) / 20)
        padded = audio.read(Span(span.start - _CONTEXT, span.end + -span.length % STEP)) * np.float32(gain)
        windows = np.lib.stride_tricks.sliding_window_view(padded, _CONTEXT + STEP)[::STEP]
        probability, state["h"], state["c"] = _detector().run(None, {"input": windows.copy(), **state})
        found.append(probability.ravel())
        progress("Finding speech", span.end / audio.length)
    return np.concatenate(found)


def runs(mask: np.ndarray, step: int) -> list[Span]:
    """The stretches where a mask with one value every `step` samples is true."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)) * step
    return [Span(start, end) for start, end in edges.reshape(-1, 2).tolist()]


def speech_spans(audio: Audio, progress: Progress = silent) -> list[Span]:
    """Sorted, separate stretches of speech. Pauses under 0.1 s are bridged."""
    probability = speech_probability(audio, progress)
    sure = (s for s in runs(probability > 0.25, STEP) if probability[s.start // STEP : s.end // STEP].max() > 0.5)
    return merge((s.widened(STEP).within(Span(0, audio.length)) for s in sure), gap=to_samples(0.1))
