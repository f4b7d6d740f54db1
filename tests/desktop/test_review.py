from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QStackedWidget,
    QWidget,
)

from sottovoce.audio.timeline import FRAME, RATE, Span
from sottovoce.project.store import Project
from sottovoce_desktop.look.theme import DARK, LIGHT, colours, theme
from sottovoce_desktop.preferences import remember
from sottovoce_desktop.worker.jobs import Process

LEFT = Qt.MouseButton.LeftButton


def stored(window):
    """As another process would find it."""
    with Project(window.workspace.project.folder) as project:
        return project.review(window.session.id)


def drag(user, widget, start, end):
    user.bot.mousePress(widget, LEFT, pos=start)
    user.bot.mouseMove(widget, end)
    user.bot.mouseRelease(widget, LEFT, pos=end)


def page_of(widget):
    while widget.parent() and not widget.isWindow() and not isinstance(widget.parent(), QStackedWidget):
        widget = widget.parent()
    return widget


def word_ends(transcript, text):
    cursor = transcript.document().find(text)
    end = transcript.cursorRect(cursor).center()
    cursor.setPosition(cursor.selectionStart())
    return transcript.cursorRect(cursor).center() + QPoint(1, 0), end


def test_findings_are_settled_by_keyboard_and_undone(user, window):
    before = stored(window)
    user.press("N", "C", "D")
    assert [region.state for region in stored(window).regions[:3]] == ["confirmed", "dismissed", "found"]
    assert window.review.listening.finding == window.review.findings.rows.current == before.regions[2]
    user.settle()
    copy = window.session.sounds["converted"].audio
    assert not copy.read(before.regions[0].span).any() and copy.read(before.regions[1].span).any()
    user.press("Ctrl+Z", "Ctrl+Z")
    assert stored(window) == before and not window.review.commands.undo.isEnabled()
    user.press("Ctrl+Shift+Z")
    assert stored(window).regions[0].state == "confirmed"


def test_words_selected_in_the_transcript_are_silenced_with_a_margin(user, window):
    transcript, before = window.review.transcript, stored(window).regions
    drag(user, transcript.viewport(), *word_ends(transcript, "full name"))
    selected = window.review.listening.selection
    assert window.session.script.quote(selected) == "full name"
    user.press("S")
    [added] = set(stored(window).regions) - set(before)
    assert added.state == "confirmed" and added.span.start < selected.start and selected.end < added.span.end
    assert not transcript.textCursor().hasSelection()


def test_the_transcript_follows_the_cursor_and_a_click_moves_it(user, window):
    transcript, listening = window.review.transcript, window.review.listening
    user.bot.mouseClick(transcript.viewport(), LEFT, pos=word_ends(transcript, "seat")[0])
    assert 2 * RATE < listening.position < 4 * RATE
    transcript.setFixedHeight(50)
    user.settle()
    listening.seek(window.session.length)
    marks = transcript.extraSelections()
    last = marks[-1].cursor
    assert "open" in last.selectedText() and transcript.viewport().rect().contains(transcript.cursorRect(last).center())


def test_a_region_is_resized_and_moved_by_dragging(user, window):
    timeline = window.review.timeline
    user.press("N")
    lanes, region = timeline.lanes, stored(window).regions[0]
    edge = QPoint(round(lanes.x(region.span.end)), round(lanes.silenced.center().y()))
    drag(user, timeline, edge, edge + QPoint(30, 0))
    longer = stored(window).regions[0]
    assert longer.span.start == region.span.start and longer.state == "confirmed"
    assert longer.span.end == pytest.approx(region.span.end + 30 * lanes.samples_per_pixel, abs=2)
    drag(user, timeline, edge, edge - QPoint(20, 0))
    moved = stored(window).regions[0].span
    assert moved.length == longer.span.length and moved.start < longer.span.start


def test_a_stretch_is_selected_and_silenced_without_a_mouse(user, window):
    before = stored(window).regions
    user.press("End", "Shift+Left", "Shift+Left", "S")
    [added] = set(stored(window).regions) - set(before)
    length = window.session.length
    assert (added.span.start, added.span.end) == (pytest.approx(0.98 * length, abs=2), length)


def test_turns_are_split_reassigned_and_merged(user, window):
    before = stored(window)
    window.review.listening.seek(20 * RATE)
    turn = before.turns[-1]
    user.press("X", str(2 - turn.speaker))
    assert [(t.span.start, t.speaker) for t in stored(window).turns[-2:]] == [
        (turn.span.start, turn.speaker),
        (20 * RATE, 1 - turn.speaker),
    ]
    assert window.queue.has(Process)
    window.review.listening.seek(19 * RATE)
    user.press("M")
    assert stored(window).turns == before.turns
    user.press("Ctrl+Z")
    assert len(stored(window).turns) == len(before.turns) + 1


def test_correcting_who_the_patient_is_leaves_everyone_their_voice(window):
    before, box = stored(window), window.review.voices.patient.box
    for index in (1, 2):
        box.setCurrentIndex(index)
        box.activated.emit(index)
    assert stored(window) == replace(before, patient=1)
    assert window.workspace.project.people.get(1).voice == before.speakers[1].voice


def test_one_key_switches_the_sound_at_the_same_position(user, window, loudspeaker):
    listening, sounds = window.review.listening, window.session.sounds
    listening.seek(start := 17 * RATE)
    listening.select(Span(start, start + 50 * FRAME))
    user.press("L", "Space")
    user.until(lambda: len(loudspeaker) > 5)
    user.press("T")
    count = len(loudspeaker)
    user.until(lambda: len(loudspeaker) > count + 5)
    assert window.review.transport.tracks["original"].isChecked()
    user.press("Space")
    for track, step in (("converted", 4), ("original", count + 4)):
        at = start + step % 50 * FRAME
        expected = (sounds[track].audio.read(Span(at, at + FRAME)) * sounds[track].gain).clip(-1, 1)
        assert step % 50 == 0 or np.allclose(loudspeaker[step], expected, atol=1e-5)
    assert not listening.playing and start <= listening.position <= start + 50 * FRAME


def test_no_sound_device_is_said_plainly(user, window, monkeypatch):
    import sounddevice

    def refuse(*_, **__):
        raise sounddevice.PortAudioError("Error querying device -1")

    monkeypatch.setattr(sounddevice, "OutputStream", refuse)
    user.click(window.review.transport.play)
    user.until(window.notice.isVisible)
    assert window.notice.message.text().startswith("No sound device") and not window.review.listening.playing


def test_a_voice_is_heard_before_it_is_chosen_and_then_used(user, window, loudspeaker):
    before, copy = stored(window), window.session.sounds["converted"].audio.read(Span(0, RATE * 24))
    number = next(n for n in (1, 3, 5) if n not in [speaker.voice for speaker in before.speakers])
    user.click(window.review.voices.choosers[1])
    user.click(user.dialog.buttons[number])
    user.until(lambda: len(loudspeaker) > 50)
    assert np.abs(loudspeaker[:50]).max() > 0.01 and stored(window) == before
    user.click(user.dialog.ok)
    user.finish()
    after = window.session.sounds["converted"].audio.read(Span(0, RATE * 24))
    assert stored(window).speakers[1].voice == number and not window.session.pending
    assert np.array_equal(after[: 6 * RATE], copy[: 6 * RATE]) and not np.allclose(
        after[17 * RATE :], copy[17 * RATE :]
    )


def test_a_recording_in_another_language_is_held_until_it_is_reviewed(user, window):
    project = window.workspace.project
    project.save(1, "transcript", replace(project.transcript(1), language="de"))
    window.workspace.touch(1)
    assert "German" in window.review.banner.message.text() and window.workspace.standing(1).text == "Held"
    user.click(window.review.export_button)
    assert not user.dialog.ok.isEnabled()
    user.click(user.dialog.cancel)
    user.click(window.review.banner.buttons[0])
    user.click(window.review.export_button)
    assert user.dialog.ok.isEnabled() and not window.review.banner.isVisible()


def test_options_beep_at_once_and_new_names_reopen_the_review(user, window):
    user.press("Ctrl+R", "Ctrl+I")
    user.dialog.treatment.setCurrentIndex(1)
    user.click(user.dialog.ok)
    user.settle()
    beep = window.session.sounds["converted"].audio.read(stored(window).regions[0].span)
    assert np.abs(np.fft.rfft(beep)).argmax() * RATE / len(beep) == pytest.approx(1000, abs=5)
    assert stored(window).reviewed and not window.queue.jobs
    user.press("Ctrl+I")
    user.dialog.names.appendPlainText("Alarm; Afternoon")
    user.click(user.dialog.ok)
    assert window.session.recording.settings.names[-2:] == ("Alarm", "Afternoon")
    assert not stored(window).reviewed and window.queue.has(Process) and not window.review.export.isEnabled()


def test_every_page_fits_a_small_screen_with_named_controls_and_plain_text(user, window):
    for entry in (("person", 1), ("research", 0), None, ("recording", 1)):
        window.go(entry)
    user.press("Ctrl+I")
    assert window.minimumSizeHint().width() <= 1366 / 1.25 and window.minimumSizeHint().height() <= 700 / 1.25
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in window.findChildren(QLabel) if label.text())
    assert any("<b>Helen</b> &" in label.text() for label in window.findChildren(QLabel))
    controls = QAbstractButton | QAbstractItemView | QComboBox | QLineEdit | QPlainTextEdit
    for widget in window.findChildren(QWidget):
        ours = widget.window() in (window, user.dialog) and not isinstance(widget, QHeaderView)
        inner = widget.objectName().startswith("qt_") or isinstance(widget.parent(), controls)
        if isinstance(widget, controls) and ours and not inner and widget.isVisibleTo(page_of(widget)):
            assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget
            assert widget.focusPolicy() & Qt.FocusPolicy.TabFocus or not widget.isVisible()


@pytest.mark.parametrize(("name", "expected"), [("dark", DARK), ("light", LIGHT)])
def test_the_timeline_is_drawn_in_the_theme(user, window, name, expected):
    remember("theme", name)
    theme().apply()
    timeline = window.review.timeline
    timeline.repaint()
    user.until(lambda: not timeline.tiles.background.busy)
    picture, lane = timeline.grab().toImage(), timeline.lanes.tracks["converted"].toRect()
    row = lane.bottom() - 10
    assert colours() is expected and picture.pixelColor(1, 1).name() == expected.surface
    assert len({picture.pixel(x, row) for x in range(lane.left(), lane.right())}) > 50  # a spectrogram
