"""Converting the pieces of a recording that are out of date."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import torch

from sottovoce.audio.timeline import FRAME, Span
from sottovoce.methods import Method
from sottovoce.pipeline.pieces import Piece, plan_pieces
from sottovoce.pipeline.state import weights_hash
from sottovoce.progress import Progress
from sottovoce.project.store import Project
from sottovoce.project.values import Intake, Recording, Review
from sottovoce.speakers.voices import voice

_LEVEL = -12.0  # the copy's `Intake.level`
_QUIETEST = 15.0  # dB; speech further than this below the rest is raised to it
_BACKGROUND = 20.0  # dB; a piece with no speech found, and this far below the speech, is left silent


def render(method: Method, samples: np.ndarray, number: int, intake: Intake, span: Span) -> np.ndarray:
    """The samples of `span` in voice `number`, at the copy's level."""
    frames = np.pad(np.abs(samples), (0, -len(samples) % FRAME)).reshape(-1, FRAME).max(axis=1)
    below = intake.level - 20 * np.log10(np.percentile(frames, 98) + 1e-9)
    if any(span.overlap(spoken) for spoken in intake.speech):
        gain = _LEVEL - intake.level + max(0, below - _QUIETEST)
    elif below > _BACKGROUND or not samples.any():
        return np.zeros_like(samples)
    else:
        gain = _LEVEL - intake.level if intake.speech else min(0, _LEVEL - intake.level)
    converted = method.convert(samples, voice(number)) * np.float32(10 ** (gain / 20))
    return converted / max(1, np.abs(converted).max() / 0.98)


def convert(
    project: Project,
    recording: Recording,
    intake: Intake,
    review: Review,
    method: Method,
    jobs: int,
    progress: Progress,
) -> None:
    original, copy = project.audio(recording.id), project.audio(recording.id, "converted")

    def voice_of(piece: Piece) -> int:
        return recording.settings.voice or (review.speakers[piece.speaker].voice if review.speakers else 1)

    weights = weights_hash(recording.settings.method)[:16]
    pieces = plan_pieces(review.turns, original.peaks(), original.length)
    wanted = {f"{weights} {piece.span} {piece.heard} {voice_of(piece)}": piece for piece in pieces}
    stored = copy.keys()
    copy.remove([start for start, key in stored.items() if key not in wanted])
    have = set(stored.values())
    keys = [key for key in wanted if key not in have]

    def work(key: str) -> tuple[int, np.ndarray]:
        piece = wanted[key]
        converted = render(method, original.read(piece.heard), voice_of(piece), intake, piece.heard)
        return piece.faded(converted, original.length)

    total, done = sum(wanted[key].span.length for key in keys), 0
    for key, (start, samples) in zip(keys, _in_parallel(work, keys, jobs), strict=True):
        copy.put(start, samples, key)
        done += wanted[key].span.length
        progress("Replacing the voices", done / total)


def _in_parallel(
    work: Callable[[str], tuple[int, np.ndarray]], keys: list[str], jobs: int
) -> Iterable[tuple[int, np.ndarray]]:
    """Results in order. A piece to each core beats sharing every operation, unless there are too few pieces."""
    torch.set_num_threads(jobs)
    if jobs == 1 or len(keys) < 2 * jobs:
        return map(work, keys)

    def results() -> Iterator[tuple[int, np.ndarray]]:
        running: deque[Future[tuple[int, np.ndarray]]] = deque()
        pool = ThreadPoolExecutor(jobs, initializer=torch.set_num_threads, initargs=(1,))
        try:
            for key in keys:
                running.append(pool.submit(work, key))
                if len(running) > 2 * jobs:
                    yield running.popleft().result()
            yield from (future.result() for future in running)
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(jobs)

    return results()
