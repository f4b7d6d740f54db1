import json
import re

import numpy as np
import pytest

from sottovoce.audio.decode import read_clip
from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import Span, subtract
from sottovoce.locations import resource
from sottovoce.redaction.coverage import untranscribed
from sottovoce.redaction.find import IdentifierFinder
from sottovoce.redaction.silence import Silenced, redacted_words
from sottovoce.speech.activity import speech_spans
from sottovoce.speech.transcript import Transcript, Word
from sottovoce.speech.whisper import Transcriber


@pytest.fixture(scope="module")
def finder():
    return IdentifierFinder()


def written(text, language="en"):
    words = (Word(Span.from_seconds(n, n + 1), f" {word}", 0.9) for n, word in enumerate(text.split()))
    return Transcript(language, tuple(words))


def joined(words):
    return "".join(word.text for word in words).strip()


def test_the_sample_loses_its_identifiers_and_keeps_the_rest(finder):
    turns = json.loads(resource("sample", "consultation.json").read_bytes())["turns"]
    audio = Clip(read_clip(resource("sample", "consultation.opus")).read(Span.from_seconds(0, turns[2]["end"] + 0.3)))
    transcriber, speech = Transcriber(), speech_spans(audio)
    transcript = transcriber.transcribe(audio, speech)
    assert (transcript.language, transcript.other_languages, untranscribed(speech, transcript)) == ("en", (), [])
    assert "Helen" in joined(transcript.words)

    regions = finder.find(transcript, audio)
    assert [region.kind for region in regions] == ["name", "name", "date", "name"]
    for words in (
        redacted_words(transcript.words, regions),
        transcriber.transcribe(Silenced(audio, regions), speech, "en").words,
    ):
        assert not re.search(r"Oka|Helen|Marlo|April|\d", joined(words))
        assert all(kept in joined(words) for kept in ("take a seat", "date of birth", "since we last met"))


def test_entities_are_found_and_clinical_words_stay(finder):
    transcript = written(
        "Will told Dr. Okafor at the Bank of Ireland in Leeds that Prozac helps his Parkinson's on Monday."
    )
    found = {w.text.strip(): kind for w, kind in zip(transcript.words, finder.kinds(transcript), strict=True) if kind}
    assert found == {
        "Will": "name",
        "Okafor": "name",
        **dict.fromkeys(["Bank", "of", "Ireland"], "organisation"),
        "Leeds": "place",
    }


def test_a_name_far_into_a_long_transcript_is_found(finder):
    transcript = written("I do not sleep well at all. " * 30 + "Tomasz knows that.")
    assert [n for n, kind in enumerate(finder.kinds(transcript)) if kind] == [210]


def test_without_an_entity_model_the_list_and_patterns_still_run(finder):
    transcript = written("Meine Schwester Jutta hat die Nummer 030 1234567", "de")
    regions = finder.find(transcript, Clip(np.zeros(transcript.words[-1].span.end, np.float32)), ["Jutta"])
    assert joined(redacted_words(transcript.words, regions)) == "Meine Schwester [name] hat die Nummer [number]"
    assert not subtract([transcript.words[2].span.widened(2000)], [region.span for region in regions])


def test_an_empty_transcript_has_no_regions(finder):
    assert finder.find(Transcript("", ()), Clip(np.zeros(0, np.float32)), ["Ann"]) == []
