"""The parts of the window that need no window."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QColor

from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import FRAME, RATE, Span
from sottovoce.project.store import Project
from sottovoce.project.values import Review, Speaker
from sottovoce.redaction.regions import Region
from sottovoce.speakers.turns import Turn
from sottovoce.speech.transcript import Word
from sottovoce_desktop.look.theme import DARK, LIGHT
from sottovoce_desktop.sound.tape import Tape
from sottovoce_desktop.state.edits import with_region
from sottovoce_desktop.state.history import Change, Snapshot
from sottovoce_desktop.state.script import Script
from sottovoce_desktop.state.sound import Sound
from sottovoce_desktop.timeline import spectra
from sottovoce_desktop.timeline.viewport import SHORTEST, Viewport


def tone(hertz, seconds):
    return Clip((0.5 * np.sin(2 * np.pi * hertz * np.arange(seconds * RATE) / RATE)).astype(np.float32))


def played(tape):
    steps = []
    while (samples := tape.step()) is not None:
        steps.append(samples)
    return np.concatenate(steps)


def test_a_tape_at_normal_speed_is_the_sound_itself(line):
    samples = line(0)
    assert np.allclose(played(Tape(Clip(samples)))[FRAME : len(samples)], samples[FRAME:], atol=1e-6)


@pytest.mark.parametrize("speed", [0.5, 0.75, 1.5, 2])
def test_another_speed_keeps_the_pitch(speed):
    tape = Tape(tone(220, 3))
    tape.speed = speed
    out = played(tape)
    assert len(out) == pytest.approx(3 * RATE / speed, abs=FRAME)
    assert np.abs(np.fft.rfft(out)).argmax() * RATE / len(out) == pytest.approx(220, abs=2)


def test_a_loop_goes_round_without_a_click():
    tape, positions, steps = Tape(tone(100, 2)), [], []
    tape.loop = Span(5037, 9000)
    for _ in range(60):
        steps.append(tape.step())
        positions.append(tape.position)
    assert min(positions) > 5037 and max(positions) < 9000 + FRAME
    assert np.abs(np.diff(np.concatenate(steps))).max() < 0.03


@given(st.integers(0, 199_999), st.floats(FRAME / 2, 200_000 * FRAME / 50))
def test_a_single_peak_shows_at_every_scale(frame, step):
    peaks = np.full(200_000, 0.01, np.float32)
    peaks[frame] = 1
    start = max(0, frame * FRAME - 25 * step)
    high, low = Sound(peaks=peaks).outline(start, step, 50)
    assert high.max() == 1 == -low.min()
    assert abs(high.argmax() - (frame * FRAME - start) / step) <= 2


def test_the_pitch_is_drawn_at_its_height():
    rows, _ = np.nonzero(spectra.tile(tone(240, 6), 1, 160, 1) == spectra.PITCH)
    assert rows.mean() == pytest.approx(spectra.ROWS / 3, abs=1.5)  # one octave of three below the top


@given(st.integers(SHORTEST, 10**9), st.lists(st.tuples(st.floats(0.01, 100), st.floats(0, 1))))
def test_no_zoom_leaves_the_recording(total, zooms):
    view = Viewport()
    view.set_total(total)
    for factor, share in zooms:
        view.zoom(factor, share * total)
        assert view.start >= 0 and view.length >= SHORTEST and view.end <= total + 1e-3


@given(st.lists(st.tuples(st.text("a好😀<&", min_size=1), st.booleans()), min_size=1), st.integers(1, 9))
def test_every_word_is_found_from_its_time_and_from_its_text(entries, turn):
    words = [Word(Span(n * 100, n * 100 + 90), " " * spaced + text, 1) for n, (text, spaced) in enumerate(entries)]
    script = Script(words, Review((Turn(Span(0, turn * 100), 0), Turn(Span(turn * 100, 10**6), 1))))
    assert script.text.count("\n") + 1 == len(script.paragraphs)
    for word in words:
        found = script.word_at(word.span.start)
        start, end = script.offsets_of(found)
        assert script.text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le") == word.text.strip()
        assert script.span_of(script.words_between(start, end)) == word.span


def test_undo_keeps_what_was_found_since(tmp_path, saved):
    mine, found = Region(Span(0, 10), "other", "confirmed"), Region(Span(20, 30), "name")
    with Project(tmp_path / "project") as project:
        number = project.recordings.add(saved(np.zeros(10))).id
        before = Snapshot.of(project, number)
        project.edit(number, lambda review: with_region(review, None, mine))
        change = Change.between("", before, Snapshot.of(project, number))
        project.edit(number, lambda r: replace(with_region(r, None, found), speakers=(Speaker("f", 1),)))
        change.restore(project, number, undone=True)
        assert project.review(number) == Review(regions=(found,), speakers=(Speaker("f", 1),))


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_colours_meet_the_contrast_of_wcag_aa(theme):
    def luminance(colour):
        parts = np.array(QColor(colour).getRgbF()[:3])
        return np.where(parts < 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]

    tones = ("text", "muted", "accent", "original", "silenced", "good", "bad")
    pairs = [(getattr(theme, t), ground) for t in tones for ground in (theme.surface, theme.window, theme.wash(t))]
    pairs += [(ink, theme.surface) for ink in theme.speakers]
    pairs += [(theme.on_accent, ground) for ground in (theme.accent, theme.original, theme.silenced, theme.bad)]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
