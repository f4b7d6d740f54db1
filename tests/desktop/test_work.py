"""Flows through the worker process."""

import shutil
from pathlib import Path

import pytest
import soundfile
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from sottovoce.audio.timeline import RATE, Span
from sottovoce.locations import default_project, models_folder
from sottovoce.project.store import Project
from sottovoce_desktop.preferences import recall, remember
from sottovoce_desktop.worker.jobs import AddSample, Export, Process


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    offer = QPointF(400, 300), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(*offer, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(window, event)
        assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction


def test_a_dropped_file_becomes_a_reviewed_export_in_four_clicks(user, saved, line, tmp_path):
    remember("export/folder", str(out := tmp_path / "out"))
    window, original = user.start(), saved(line(2), "visits/Helen Marlowe.wav")
    (original.parent / "broken.mp3").write_bytes(b"not a recording")
    drop(window, original.parent)
    user.bot.keyClicks(user.dialog.person, "Helen Marlowe")
    user.click(user.dialog.ok)
    user.until(lambda: window.session.id)
    assert window.notice.message.text().startswith("broken.mp3: ")
    assert window.session.recording.settings.names == ("Helen Marlowe",)
    user.finish()
    assert window.workspace.standing(1).text == "To review" and window.review.listening.track == "converted"
    user.click(window.review.findings.reviewed)
    user.click(window.review.export_button)
    assert user.dialog.standing.message.text() == "You have reviewed this recording."
    user.click(user.dialog.ok)
    user.finish()
    [copy] = out.iterdir()
    samples, name = soundfile.read(copy)[0], window.session.review.regions[0].span
    assert "Helen" not in copy.name and len(samples) == len(line(2))
    assert samples.any() and not samples[name.start : name.end].any()
    assert window.workspace.standing(1).text == "Exported" and "CPU" in window.status.where.text()
    user.press("N", "D")
    assert window.workspace.standing(1).text == "Reviewed"


def test_export_counts_what_is_unreviewed_and_writes_what_was_asked(user, window, tmp_path):
    user.press("N", "D", "Ctrl+E")
    dialog = user.dialog
    assert f"{len(window.session.review.regions) - 1} findings are unreviewed" in dialog.standing.message.text()
    dialog.folder.line.setText(str(default_project().parent))
    user.click(dialog.ok)
    assert "holds the project" in dialog.problem.text()
    dialog.folder.line.setText(str(out := tmp_path / "out"))
    dialog.turns.setCurrentIndex(dialog.turns.findData(".rttm"))
    for box in (dialog.transcript, dialog.report):
        box.setChecked(True)
    user.click(dialog.ok)
    assert not window.close() and user.dialog.windowTitle() == "Stop the work?" and window.queue.has(Export)
    user.click(user.dialog.cancel)
    user.finish()
    assert sorted(file.suffix for file in out.iterdir()) == [".html", ".rttm", ".txt", ".wav"]
    assert "Helen" not in next(out.glob("*.txt")).read_text(encoding="utf-8")

    turns = tmp_path / "turns.txt"
    turns.write_text("0\t10\tA\n10\t24\tB\n")
    user.will_choose(turns)
    window.review.import_turns.trigger()
    user.until(lambda: len(window.session.review.turns) == 2)
    assert window.session.review.turns[1].span == Span(10 * RATE, 24 * RATE)


def test_a_dead_worker_loses_nothing_and_a_cancelled_one_can_continue(user, window):
    user.press("N", "C")
    window.review.corrections.set_voice(0, 14)
    edited = window.session.review
    window.queue.main.process.kill()
    user.until(window.review.banner.isVisible)
    assert "stopped unexpectedly" in window.review.banner.message.text()
    assert window.workspace.standing(1).text == "Failed"
    user.click(window.review.banner.buttons[0])
    user.until(lambda: window.queue.main.report.stage)
    user.click(window.status.cancel)
    user.finish()
    assert window.session.pending == ["convert"] and window.review.banner.buttons[0].text() == "Continue"
    user.click(window.review.banner.buttons[0])
    user.finish()
    assert window.session.review == edited and not window.session.pending and not window.review.banner.isVisible()


def test_a_moved_original_is_located_again(user, processed, tmp_path, saved, line):
    shutil.copytree(processed / "project", default_project())
    gone, moved = shutil.copy(processed / "visit.wav", tmp_path / "gone.wav"), tmp_path / "moved.wav"
    with Project(default_project()) as project:
        project.recordings.relink(1, gone)
        project.drop_audio(1)
    gone.rename(moved)
    window = user.start()
    user.finish()
    assert "drive is not connected" in window.review.banner.message.text()
    user.will_choose(saved(line(0)))
    user.click(window.review.banner.buttons[0])
    user.finish()
    assert "not the same recording" in window.notice.message.text()
    user.will_choose(moved)
    user.click(window.review.banner.buttons[0])
    user.until(lambda: window.session.sounds["original"].complete)
    assert window.session.recording.path == moved.resolve()


def test_work_waits_for_missing_models(user, monkeypatch, tmp_path):
    assert models_folder().is_dir()
    monkeypatch.setenv("SOTTOVOCE_MODELS", str(tmp_path / "models"))
    window = user.start()
    assert window.models.isVisible() and "GB" in window.models.message.text()
    user.click(window.welcome.sample)
    user.until(lambda: window.session.sounds["original"].complete and not window.queue.running)
    assert window.queue.waiting == [Process(1, from_scratch=True)]
    user.will_choose(tmp_path)
    user.click(window.models.buttons[1])
    user.until(window.notice.isVisible)
    assert "no intact copy" in window.notice.message.text() and window.models.buttons[0].isVisible()


def test_search_and_erasing_a_person(user, window):
    project, rows = window.workspace.project, window.library.rows
    other = project.people.add("Somebody else")
    window.workspace.listed.emit()
    exported = f"{project.people.get(1).pseudonym}_{window.session.recording.code}"
    for text, expected in (("marLOWE", [1, 1]), (exported, [1, 1]), ("else", [other.id]), ("nobody", [])):
        window.library.search.setText(text)
        assert [number for _, number in rows.items] == expected
    window.library.search.clear()
    original = window.session.recording.path
    window.go(("person", 1))
    window.patient.erase.trigger()
    user.click(user.dialog.ok)
    assert rows.items == [("person", other.id)] and window.welcome.isVisible()
    user.finish()
    assert project.people.all() == [other] and not project.recordings.all() and original.exists()
    assert not any(b"Helen" in file.read_bytes() for file in project.folder.glob("project.sqlite*"))


def test_an_encrypted_project_is_made_used_and_unlocked(user, tmp_path, home):
    user.start()
    user.press("Ctrl+N")
    user.dialog.folder.line.setText(str(folder := tmp_path / "clinic"))
    user.dialog.encrypt.setChecked(True)
    for field in (user.dialog.passphrase, user.dialog.again):
        field.setText("it's a secret")
    user.click(user.dialog.ok)
    user.window.queue.submit(AddSample())
    user.until(lambda: user.window.session.length)
    assert "Encrypted" in user.window.status.where.text() and Path(recall("project")) == folder.resolve()
    user.quit()
    assert not any(b"Sample patient" in f.read_bytes() for f in (*folder.glob("*.sqlite*"), home / "window.ini"))
    dialog = user.desktop.open(folder)
    dialog.passphrase.setText("wrong")
    user.click(dialog.ok)
    assert "does not open" in dialog.problem.text() and not user.window
    dialog.passphrase.setText("it's a secret")
    user.click(dialog.ok)
    user.until(lambda: user.window.session.id == 1)


def test_a_project_on_a_removed_drive_is_not_made_anew(user, tmp_path):
    remember("project", str(tmp_path / "drive" / "project"))
    assert "Connect its drive" in user.start().notice.message.text() and not (tmp_path / "drive").exists()


@pytest.mark.qt_no_exception_capture
def test_a_full_disk_is_said_plainly(user, window, monkeypatch):
    monkeypatch.setattr("sys.excepthook", user.desktop.report)
    project, before = window.workspace.project, window.session.review
    project.shrink()
    [(pages,)] = project._database.query("PRAGMA page_count")
    project._database.query(f"PRAGMA max_page_count = {pages}")  # SQLite then fails as it does on a full disk
    user.press("Ctrl+I")
    user.dialog.names.setPlainText("Name" * 50_000)
    user.click(user.dialog.ok)
    assert "disk is full" in user.dialog.problem.text()
    user.click(user.dialog.cancel)
    window.review.commands.add("", lambda: project.save(1, "large", "x" * 10**6), lambda: True).trigger()
    assert "disk is full" in window.notice.message.text() and window.session.review == before


def test_settings_show_the_device_and_the_layout_is_remembered(user):
    window = user.start()
    user.press("Ctrl+,")
    user.finish()
    assert "automatic means" in user.dialog.found.text()
    user.dialog.device.setCurrentIndex(user.dialog.device.findData("cpu"))
    user.click(user.dialog.ok)
    assert recall("device") == "cpu" and "CPU" in window.status.where.text()
    window.showNormal()
    window.resize(window.width(), 611)
    user.quit()
    assert user.start().height() == 611
