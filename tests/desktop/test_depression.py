from datetime import date

import pytest
from PySide6.QtCore import Qt

from sottovoce.audio.write import write_audio
from sottovoce.errors import SottovoceError
from sottovoce_desktop.charts.summary import write_summary
from tests.depression.synthetic import interview, person


def enter_total(user, text, day=date(2026, 3, 3)):
    page = user.window.patient
    page.day.set_day(day)
    page.total.setText(text)
    user.bot.keyClick(page.total, Qt.Key.Key_Return)


def test_a_model_is_trained_chosen_and_applied_to_the_patient_alone(user, window, tmp_path):
    for number in range(6):
        conversation, _ = interview(person(number, 6 * number), 1, 2, interviewer=None)
        write_audio(conversation.audio, tmp_path / f"{number}.wav")
    rows = "".join(f"{number}.wav,Person {number},{6 * number}\n" for number in range(6))
    (tmp_path / "manifest.csv").write_text(f"path,speaker,bdi\n{rows}")
    panel = window.review.depression
    user.press("Ctrl+2")
    assert panel.offer.isVisible() and "which speaker is the patient" in panel.state.text() and not window.queue.jobs

    panel.training_wanted.emit()
    research = window.research
    user.click(research.train)
    user.finish()
    assert "at least 5 people" in window.notice.message.text()
    user.will_choose(tmp_path / "manifest.csv")
    research.source.setCurrentIndex(1)
    research.source.activated.emit(1)
    user.click(research.train)
    user.finish()
    assert research.verdict.message.text().startswith("Not validated")
    assert sorted(research.plot.canvas.listDataItems()[-1].xData) == [0, 6, 12, 18, 24, 30]
    user.click(research.use)

    window.go(("recording", 1))
    window.review.corrections.set_patient(1)
    user.finish()
    estimate = panel.gauge.estimate
    assert panel.result.isVisible() and not panel.offer.isVisible() and "not validated" in panel.record.text()
    assert panel.value.text() == f"{estimate.bdi:.0f}" and estimate.band is None
    assert panel.markers["speech_rate"].text().endswith("syllables/s")
    user.will_choose(summary := tmp_path / "file" / "summary.pdf")
    panel.summary.click()
    assert summary.read_bytes().startswith(b"%PDF") and b"/Subtype /Image" in summary.read_bytes()

    window.review.corrections.set_patient(0)
    assert not panel.result.isVisible()  # it was of someone else's speech


def test_a_file_that_is_no_model_is_refused(window, tmp_path):
    (tmp_path / "model.safetensors").write_text("something else")
    with pytest.raises(SottovoceError, match="not a depression model"):
        window.workspace.estimates.choose(tmp_path / "model.safetensors")
    assert window.workspace.estimates.card is None


def test_totals_are_checked_drawn_and_removed(user, window):
    window.go(("person", 1))
    page, people = window.patient, window.workspace.project.people
    for text, cause in (("many", "as a number"), ("64", "outside the BDI-II"), ("nan", "outside the BDI-II")):
        enter_total(user, text)
        assert cause in page.problem.text() and not people.scores(1)
    enter_total(user, " 21,5 ")
    enter_total(user, "12", date(2026, 3, 31))
    assert list(page.trend.canvas.listDataItems()[-1].yData) == [21.5, 12]
    page.scores.selectRow(0)
    user.click(page.remove)
    assert [score.total for score in people.scores(1)] == [21.5] and page.total.text() == "12"


def test_a_summary_and_exports_never_share_a_folder(user, window, tmp_path):
    project, visits = window.workspace.project, window.workspace.estimates.visits(1)
    project.recordings.note_export(1, tmp_path / "exports" / "copy.wav")
    with pytest.raises(SottovoceError, match="holds exports"):
        write_summary(project, 1, visits, tmp_path / "exports" / "inner" / "summary.pdf")
    write_summary(project, 1, visits, tmp_path / "files" / "summary.pdf")
    user.press("Ctrl+E")
    user.dialog.folder.line.setText(str(tmp_path / "files"))
    user.click(user.dialog.ok)
    assert "holds a summary" in user.dialog.problem.text() and not window.queue.jobs
