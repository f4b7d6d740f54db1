"""A corpus's labelled visits, and the patient's speech in each of its recordings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import numpy as np

from sottovoce.audio.decode import Decoder
from sottovoce.audio.source import Audio, Clip
from sottovoce.audio.timeline import RATE, Span, subtract
from sottovoce.corpus.read import read_corpus
from sottovoce.corpus.rows import Interview, Row
from sottovoce.depression.phrasing import Conversation
from sottovoce.depression.scales import SCALES
from sottovoce.device import choose_device
from sottovoce.errors import SottovoceError
from sottovoce.pipeline.depression_training import PlannedVisit, Source
from sottovoce.progress import Progress
from sottovoce.speakers.diarize import diarize
from sottovoce.speakers.embedding import Embedder, load_embedder
from sottovoce.speakers.turns import Mark, Turn, spans_by_speaker
from sottovoce.speech.activity import speech_spans

_LONGEST = 3600 * RATE  # of one recording, which is held in memory since a corpus has no project to cache it in
_SHORTEST_INTERVIEW = 30 * RATE
_MONOLOGUE_SHARE = 0.9


def corpus_visits(corpus: Path, device: str = "auto") -> tuple[list[PlannedVisit], int]:
    """One visit for each person's recordings with the same visit and total, and how many recordings have no total."""
    rows, embedder = read_corpus(corpus), cache(lambda: load_embedder(None, choose_device(device)))
    visits: dict[tuple[str, str | None, str, float], list[Row]] = {}
    for row in rows:
        if label := row.label:
            try:
                SCALES[label.scale].to_bdi(label.total)
                if not row.speaker:
                    raise SottovoceError(
                        "it names no speaker. Fill in a 'speaker' column, so that people are held out."
                    )
                if not row.path.is_file():
                    raise SottovoceError(f"{row.path} does not exist. Paths start from the manifest's folder.")
            except SottovoceError as error:
                raise SottovoceError(f"{label.source}: {error}") from None
            visits.setdefault((row.speaker, row.visit, label.scale, label.total), []).append(row)
    if not visits:
        raise SottovoceError(
            f"{corpus} has no questionnaire totals. Give a manifest with the columns path, speaker and one of "
            f"{', '.join(SCALES)}, or the whole folder of an AVEC, DAIC-WOZ, E-DAIC or EATD corpus."
        )
    planned = [
        PlannedVisit(person, own[0].sex, scale, total, [Source(str(r.path), partial(_open, r, embedder)) for r in own])
        for (person, _, scale, total), own in visits.items()
    ]
    return planned, sum(row.label is None for row in rows)


def conversation_of(audio: Audio, turns: Sequence[Turn], marks: Sequence[Mark], patient: int) -> Conversation:
    own, others = ([turn.span for turn in turns if (turn.speaker == patient) == wanted] for wanted in (True, False))
    return Conversation(audio, own, others, [mark.span for mark in marks if mark.kind in ("overlap", "damaged")])


def speaker_in(interview: Interview, turns: Sequence[Turn]) -> int:
    """The voice that fills most of the patient's lines in a transcript."""
    spoken = spans_by_speaker(turns)
    inside = {speaker: _length(own) - _length(subtract(own, interview.patient)) for speaker, own in spoken.items()}
    return max(inside, key=lambda speaker: inside[speaker], default=0)


@contextmanager
def _open(row: Row, embedder: Callable[[], Embedder], progress: Progress) -> Iterator[Conversation]:
    audio, interview = _first_hour(row.path, progress), row.interview
    if interview and interview.others is not None:
        yield Conversation(audio, interview.patient, interview.others)
    elif row.alone or (audio.length < _SHORTEST_INTERVIEW and not interview and row.patient_speaker is None):
        yield Conversation(audio, [Span(0, audio.length)])
    else:
        found = diarize(audio, speech_spans(audio, progress), embedder(), progress=progress)
        patient = speaker_in(interview, found.turns) if interview else _patient(row, found.turns)
        heard = conversation_of(audio, found.turns, found.marks, patient)
        unwritten = subtract(heard.patient, interview.patient) if interview else []
        yield Conversation(audio, subtract(heard.patient, unwritten), heard.others, heard.unusable)


def _patient(row: Row, turns: Sequence[Turn]) -> int:
    lengths = {speaker: _length(spans) for speaker, spans in spans_by_speaker(turns).items()}
    if row.patient_speaker is not None:
        if row.patient_speaker not in lengths:
            raise SottovoceError(f"It has no speaker {row.patient_speaker + 1}. Correct its patient_speaker.")
        return row.patient_speaker
    main = max(lengths, key=lambda speaker: lengths[speaker], default=0)
    if lengths.get(main, 0) < _MONOLOGUE_SHARE * sum(lengths.values()):
        raise SottovoceError(
            f"{len(lengths)} people seem to speak in it. In a manifest column patient_speaker, give the patient's "
            "number as 'sottovoce estimate' lists it, or 'only' if nobody else speaks."
        )
    return main


def _first_hour(path: Path, progress: Progress) -> Clip:
    parts, length = [], 0
    for block in Decoder(path).blocks(progress):
        parts.append(block.clip(-60_000, 60_000).astype(np.float16))  # as a project stores it
        if (length := length + len(block)) >= _LONGEST:
            break
    return Clip(np.concatenate(parts))


def _length(spans: Sequence[Span]) -> int:
    return sum(span.length for span in spans)
