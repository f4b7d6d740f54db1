"""Who spoke when: embed windows of speech, find the voices among them, then place the edges of the turns."""

from collections.abc import Sequence

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span, merge, to_samples
from sottovoce.errors import SottovoceError
from sottovoce.progress import Progress, silent
from sottovoce.speakers.channels import Channels, separate_channels
from sottovoce.speakers.clustering import distances, find_voices
from sottovoce.speakers.embedding import Embedder
from sottovoce.speakers.overlap import find_overlap
from sottovoce.speakers.resegment import resegment
from sottovoce.speakers.sex import sounds_like
from sottovoce.speakers.sounds import loud_sounds
from sottovoce.speakers.turns import MOST_SPEAKERS, Diarization, Mark, Turn, renumbered, spans_by_speaker
from sottovoce.speakers.windows import RELIABLE, windows

_BATCH = 128
_PAUSE_IN_A_TURN = to_samples(1.5)


def diarize(
    audio: Audio,
    speech: Sequence[Span],
    embedder: Embedder,
    count: int | None = None,
    channel_levels: np.ndarray | None = None,
    progress: Progress = silent,
) -> Diarization:
    """The turns cover all of `speech`. They have fewer speakers than `count` if there is too little of it."""
    if count is not None and not 1 <= count <= MOST_SPEAKERS:
        raise SottovoceError(f"A recording cannot have {count} speakers. Give a number from 1 to {MOST_SPEAKERS}.")
    speech = merge(span.within(Span(0, audio.length)) for span in speech)
    marks = [Mark(span, "non-speech") for span in loud_sounds(audio, speech)]
    if not speech:
        return Diarization((), (), tuple(marks))
    channels = None if channel_levels is None or count == 1 else separate_channels(channel_levels, speech)
    settled = _by_channel(audio, channels, embedder, count, progress) if channels else []
    pieces = renumbered(settled or _by_voice(audio, speech, embedder, count, progress))
    spoken = spans_by_speaker(pieces)
    if count != 1:  # someone who only ever talks over another is not found as a speaker
        overlap = channels.overlap if channels else find_overlap(audio, speech, progress)
        marks += [Mark(span, "overlap") for span in overlap]
    sexes = tuple(sounds_like(audio, merge(spans)) for spans in spoken.values())
    return Diarization(_joined(pieces), sexes, tuple(sorted(marks)))


def _by_channel(
    audio: Audio, channels: Channels, embedder: Embedder, count: int | None, progress: Progress
) -> list[Turn]:
    """Nothing if the count does not fit. The far end of a call may hold several people, so each channel is checked."""
    turns: list[Turn] = []
    found, total = 0, len(channels.speech)
    for number, speech in enumerate(channels.speech):

        def share(stage: str, done: float, number: int = number) -> None:
            progress(stage, (number + done) / total)

        own = renumbered(_by_voice(audio, speech, embedder, 1 if count == total else None, share))
        turns += [Turn(turn.span, found + turn.speaker) for turn in own]
        found += len(spans_by_speaker(own))
    return turns if found == count or (count is None and found <= MOST_SPEAKERS) else []


def _by_voice(
    audio: Audio, speech: Sequence[Span], embedder: Embedder, count: int | None, progress: Progress
) -> list[Turn]:
    cut = windows(speech)
    if count == 1 or len(cut) == 1:
        return [Turn(span, 0) for span in speech]
    batches = []
    for start in range(0, len(cut), _BATCH):
        batches.append(embedder.embed([audio.read(window) for window in cut[start : start + _BATCH]]))
        progress("Telling voices apart", min(1, (start + _BATCH) / len(cut)))
    embeddings = np.concatenate(batches)
    reliable = np.array([window.length >= RELIABLE for window in cut])
    centres = find_voices(embeddings[reliable] if reliable.sum() >= (count or 1) else embeddings, count)
    if len(centres) < 2:
        return [Turn(span, 0) for span in speech]
    return resegment(audio, cut, _affinity(embeddings, centres), progress)


def _affinity(embeddings: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """0 for a window's nearest voice. For another, 0 at the point halfway to it and -1 at the nearest's centre."""
    away = distances(embeddings, centres)
    apart = ((centres[:, None] - centres) ** 2).sum(axis=2)[away.argmin(axis=1)]
    return ((away.min(axis=1, keepdims=True) - away) / (apart + 1e-9)).clip(-1, 0)


def _joined(pieces: Sequence[Turn]) -> tuple[Turn, ...]:
    turns: list[Turn] = []
    for piece in pieces:
        if turns and turns[-1].speaker == piece.speaker and piece.span.start - turns[-1].span.end <= _PAUSE_IN_A_TURN:
            piece = Turn(Span(turns.pop().span.start, piece.span.end), piece.speaker)
        turns.append(piece)
    return tuple(turns)
