import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE, Span, merge, subtract
from sottovoce.errors import Cancelled, SottovoceError
from sottovoce.speech.transcript import Transcript, Word
from sottovoce.speech.whisper import Transcriber, check_language
from sottovoce.speech.whisper_windows import WINDOW, Window, passages, windows

NOISE = Clip(np.random.default_rng(0).normal(0, 0.05, 100 * RATE).astype(np.float32))


@pytest.fixture(scope="module")
def transcriber():
    return Transcriber()


@pytest.mark.parametrize("typed", ["de", " DE ", "de-AT", "de_DE", "German"])
def test_a_language_is_known_however_it_is_typed(typed):
    assert check_language(typed) == "de"


def test_an_unknown_language_is_refused(transcriber):
    with pytest.raises(SottovoceError, match="Unknown language 'xx'"):
        transcriber.transcribe(NOISE, [], "xx")


def test_no_speech_gives_no_text(transcriber):
    assert transcriber.transcribe(NOISE, []) == Transcript("", ())


@pytest.mark.parametrize("audio", [NOISE, Clip(np.zeros(5 * RATE, np.float32))], ids=["noise", "silence"])
def test_what_is_mistaken_for_speech_gives_no_text(transcriber, audio):
    assert transcriber.transcribe(audio, [Span(RATE, 4 * RATE)], names=["Ann Lee"]) == Transcript("", ())


def test_it_can_be_cancelled(transcriber):
    def cancel(stage, done):
        raise Cancelled

    with pytest.raises(Cancelled):
        transcriber.transcribe(NOISE, [Span(0, RATE)], progress=cancel)


@given(st.lists(st.tuples(st.integers(0, NOISE.length), st.integers(0, NOISE.length)), max_size=4))
def test_windows_hold_all_speech_once(pairs):
    speech = merge(Span(*pair) for pair in pairs)
    packed = list(windows(list(passages(NOISE, speech))))
    held = [passage for window in packed for passage in window.passages]
    assert all(window.length <= WINDOW for window in packed)
    assert not subtract(speech, held)
    assert sum(span.length for span in held) == sum(span.length for span in merge(held))


def test_a_word_across_a_left_out_pause_does_not_stretch_over_it():
    window = Window((Span(1000, 2000), Span(9000, 12000)))
    assert window.in_recording(Word(Span(900, 1500), " so", 1)).span == Span(9000, 9500)
