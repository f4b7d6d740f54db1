import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sottovoce.audio.source import Clip, blocks
from sottovoce.audio.timeline import Span
from sottovoce.redaction.coverage import languages_without_model, untranscribed
from sottovoce.redaction.regions import Region
from sottovoce.redaction.silence import FADE, Silenced, redacted_words
from sottovoce.speech.transcript import Transcript, Word

LENGTH = 4000
NOISE = Clip(np.random.default_rng(0).uniform(0.1, 1, LENGTH).astype(np.float32))
REGIONS = st.lists(
    st.builds(
        lambda start, length, state: Region(Span(start, start + length), "name", state),
        st.integers(-200, LENGTH + 200),
        st.integers(0, 900),
        st.sampled_from(["found", "confirmed", "dismissed"]),
    ),
    max_size=5,
)


def mask(regions, margin=0):
    inside = np.zeros(LENGTH, bool)
    for region in regions:
        if region.state != "dismissed":
            inside[region.span.widened(margin).within(Span(0, LENGTH)).slice_from(0)] = True
    return inside


def words(text):
    return [Word(Span.from_seconds(n, n + 1), f" {word}", 0.9) for n, word in enumerate(text.split())]


def redacted(text, *regions):
    return "".join(word.text for word in redacted_words(words(text), regions)).strip()


@given(REGIONS)
def test_regions_are_zero_and_the_rest_is_untouched(regions):
    out = Silenced(NOISE, regions).read(Span(0, LENGTH))
    assert not out[mask(regions)].any()
    assert (out == NOISE.samples)[~mask(regions, FADE)].all()


@given(REGIONS)
def test_the_beep_holds_nothing_of_the_source(regions):
    one, other = (Silenced(c, regions, beep=True).read(Span(0, LENGTH)) for c in (NOISE, Clip(-NOISE.samples)))
    assert (one == other)[mask(regions)].all()


@given(REGIONS, st.integers(50, 2000), st.booleans())
def test_the_block_length_changes_nothing(regions, length, beep):
    audio = Silenced(NOISE, regions, beep)
    assert np.array_equal(np.concatenate([part for _, part in blocks(audio, length)]), audio.read(Span(0, LENGTH)))


def test_the_beep_is_audible_and_ends_with_the_recording():
    out = Silenced(NOISE, [Region(Span(3000, 5000), "name")], beep=True).read(Span(3000, 5000))
    assert out[:1000].std() > 0.02
    assert not out[1000:].any()


def test_each_region_becomes_one_word():
    name, date = Region(Span.from_seconds(0.9, 3.1), "name"), Region(Span.from_seconds(4, 6), "date", "confirmed")
    assert redacted("I'm Ann Lee, born May 3rd.", date, name) == "I'm [name], born [date]."


def test_a_dismissed_region_keeps_its_words():
    assert redacted("I'm Ann", Region(Span.from_seconds(1, 2), "name", "dismissed")) == "I'm Ann"


def test_a_short_region_inside_a_word_hides_it():
    assert redacted("I'm Ann now", Region(Span.from_seconds(1.4, 1.6), "other")) == "I'm [other] now"


def test_speech_without_words_is_reported():
    transcript = Transcript("en", tuple(words("one two")))
    assert untranscribed([Span.from_seconds(0, 2.2)], transcript) == []
    assert untranscribed([Span.from_seconds(0, 2), Span.from_seconds(5, 6)], transcript) == [Span.from_seconds(5, 6)]


def test_languages_without_an_entity_model_are_named():
    assert languages_without_model(Transcript("", ())) == []
    assert languages_without_model(Transcript("en", ())) == []
    assert languages_without_model(Transcript("de", (), ("en", "zh"))) == ["German", "Chinese"]
