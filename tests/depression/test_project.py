import json
from datetime import date, timedelta

import pytest

from sottovoce.audio.timeline import RATE
from sottovoce.audio.write import write_audio
from sottovoce.cli.main import main
from sottovoce.corpus.read import read_corpus
from sottovoce.depression.results import read_card
from sottovoce.errors import SottovoceError
from sottovoce.locations import resource
from sottovoce.pipeline.casting import set_patient
from sottovoce.pipeline.depression import PatientUnknown, assess, train_on_corpus, train_on_project
from sottovoce.pipeline.depression_corpus import corpus_visits
from sottovoce.pipeline.depression_history import person_trends, saved_assessment
from sottovoce.pipeline.depression_training import hear_visits
from sottovoce.pipeline.intake import admit
from sottovoce.pipeline.steps import Pipeline
from sottovoce.project.store import Project
from sottovoce.project.values import Settings
from sottovoce.speakers.turns import Turn, renumbered
from tests.depression.synthetic import interview, person

DAY = date(2025, 3, 3)
SAMPLE = resource("sample", "consultation.opus")
SAMPLE_TURNS = json.loads(resource("sample", "consultation.json").read_bytes())["turns"]


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "project") as project:
        yield project


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for number in range(6):
        write_audio(interview(person(number, 6 * number), 1, 2, interviewer=None)[0].audio, folder / f"{number}.wav")
    lines = (f"{number}.wav,Surname{number},{6 * number}\n" for number in range(6))
    (folder / "manifest.csv").write_text("path,speaker,bdi\n" + "".join(lines))
    return folder


def add_visit(project, day, total):
    conversation, truth = interview(person(100, total), answers=2, seed=day.day)
    write_audio(conversation.audio, path := project.folder.parent / f"{day}.wav")
    recording = admit(project, path, "Ann")
    project.recordings.set_date(recording.id, day)
    turns = [Turn(span, 0) for span in conversation.others] + [Turn(span, 1) for span in conversation.patient]
    Pipeline(project, "cpu").use_turns(recording.id, renumbered(turns))
    set_patient(project, recording.id, 1)
    return recording, truth


def test_an_assessment_waits_for_the_patient_and_lapses_when_they_change(project):
    recording, truth = add_visit(project, DAY, 10)
    assessment = assess(project, recording.id, None)
    assert assessment.estimate is assessment.declined is None
    assert assessment.markers.speech_seconds == pytest.approx(truth.speech_seconds, rel=0.05)
    assert saved_assessment(project, recording.id) == assessment
    assert person_trends(project, recording.person_id)["speech_rate"].days == (DAY,)
    set_patient(project, recording.id, None)
    assert saved_assessment(project, recording.id) is None
    with pytest.raises(PatientUnknown):
        assess(project, recording.id, None)


def test_only_an_earlier_total_anchors(project, validated):
    first, _ = add_visit(project, DAY, 10)
    second, _ = add_visit(project, DAY + timedelta(weeks=3), 25)
    project.people.add_score(first.person_id, DAY, "bdi", 30)
    project.people.add_score(first.person_id, DAY + timedelta(weeks=3), "bdi", 2)
    then, now = (assess(project, recording.id, validated).estimate for recording in (first, second))
    assert then.unanchored_bdi is None
    assert now.bdi == pytest.approx(now.unanchored_bdi + (30 - then.bdi) / 2)
    assert "total of 30 from 2025-03-03" in now.notes[-1]


def test_training_on_a_project_pairs_totals_with_the_recordings_of_their_week(project, corpus, tmp_path):
    for number, row in enumerate(read_corpus(corpus)):
        recording = admit(project, row.path, row.speaker)
        project.recordings.set_settings(recording.id, Settings(speakers=1))
        project.recordings.set_date(recording.id, DAY)
        project.people.add_score(recording.person_id, DAY + timedelta(days=2 if number else 20), "bdi", row.label.total)
    validation = train_on_project(project, tmp_path / "model", "ivector")
    assert sorted(validation.true) == [6, 12, 18, 24, 30]
    assert "Recordings without a total, left out: 1." in validation.notes
    assert not any(project.audio(recording.id).length for recording in project.recordings.all())


def test_train_prints_its_record_and_names_what_it_left_out(corpus, tmp_path, capsys):
    (tmp_path / "broken.wav").write_bytes(b"not audio")
    lines = [f"{row.path};{row.speaker};{row.label.total}" for row in read_corpus(corpus)]
    (tmp_path / "list.csv").write_text("\n".join(["File;Participant;BDI-II", *lines, "broken.wav;Surname9;4"]))
    assert main(["train", str(tmp_path / "list.csv"), "--out", str(tmp_path / "model"), "--json"]) == 1
    out, err = capsys.readouterr()
    printed = json.loads(out)
    assert {"rmse", "mae", "baseline_rmse", "correlation", "coverage"} <= set(printed)
    assert printed["people"] == 6 and printed["validated"] is False and "broken.wav" in err
    assert read_card(tmp_path / "model").estimator == "content"
    assert not any(word in (tmp_path / "model").read_bytes() for word in (b"Surname", b"broken", b".wav"))


def test_training_never_writes_over_another_kind_of_file(corpus):
    before = (corpus / "manifest.csv").read_bytes()
    with pytest.raises(SottovoceError, match="not a model"):
        train_on_corpus(corpus, corpus / "manifest.csv")
    assert (corpus / "manifest.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("path,speaker,bdi\n0.wav,a,99", "line 2: 99 is outside"),
        ("path,bdi\n0.wav,9", "line 2: it names no speaker"),
        ("path,speaker,bdi\n\ngone.wav,a,9", "line 3: .*gone.wav does not exist"),
        ("path,speaker,mood\n0.wav,a,9", "no questionnaire totals"),
        ("path,speaker,bdi\n0.wav,a,9\n1.wav,A,3", "found 1"),
    ],
)
def test_a_faulty_corpus_is_refused_before_any_work(corpus, tmp_path, text, cause):
    (corpus / "faulty.csv").write_text(text)
    with pytest.raises(SottovoceError, match=cause):
        train_on_corpus(corpus / "faulty.csv", tmp_path / "model")


def heard_seconds(corpus):
    visits, failures = hear_visits(corpus_visits(corpus)[0], "ivector")
    return [visit.description.markers.speech_seconds for visit in visits], failures


def test_daic_woz_gives_the_participants_speech_alone(tmp_path, capsys):
    conversation, truth = interview(person(1, 10), answers=2)
    write_audio(conversation.audio, tmp_path / "300_P" / "300_AUDIO.wav")
    turns = sorted([*((s, "Ellie") for s in conversation.others), *((s, "Participant") for s in conversation.patient)])
    lines = "".join(f"{span.start / RATE}\t{span.end / RATE}\t{who}\tyes\n" for span, who in turns)
    (tmp_path / "300_P" / "300_TRANSCRIPT.csv").write_text("start_time\tstop_time\tspeaker\tvalue\n" + lines)
    (tmp_path / "train_split.csv").write_text("Participant_ID,PHQ8_Binary,PHQ8_Score,Gender\n300,0,5,1\n")
    expected = pytest.approx(truth.speech_seconds, rel=0.05)
    assert heard_seconds(tmp_path) == ([expected], [])
    assert main(["estimate", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["markers"]["speech_seconds"] == expected


def test_interviews_without_named_turns_give_the_patients_speech_or_nothing(tmp_path):
    own = [turn for turn in SAMPLE_TURNS if turn["speaker"] == 1]
    expected = pytest.approx(0.85 * sum(turn["end"] - turn["start"] for turn in own), rel=0.18)
    (tmp_path / "300_AUDIO.opus").write_bytes(SAMPLE.read_bytes())
    lines = "".join(f"{turn['start']},{turn['end']},yes,0.9\n" for turn in [SAMPLE_TURNS[0], *own])
    (tmp_path / "300_Transcript.csv").write_text("Start_Time,End_Time,Text,Confidence\n" + lines)
    (tmp_path / "test_split.csv").write_text("Participant_ID,Gender,PHQ_Binary,PHQ_Score\n300,female,0,5\n")
    assert heard_seconds(tmp_path) == ([expected], [])
    (tmp_path / "manifest.csv").write_text("path,speaker,bdi,patient_speaker\n300_AUDIO.opus,a,5,2")
    assert heard_seconds(tmp_path) == ([expected], [])
    (tmp_path / "manifest.csv").write_text("path,speaker,bdi\n300_AUDIO.opus,a,5")
    seconds, [failure] = heard_seconds(tmp_path)
    assert not seconds and "2 people seem to speak" in failure


def test_estimate_lists_the_speakers_and_waits_to_be_told(capsys):
    call = ["estimate", str(SAMPLE), "--model", "starter"]
    assert main(call) == 1
    out, err = capsys.readouterr()
    assert "Speaker 2 sounds female" in out and "BDI" not in out and "--patient 1 or 2" in err
    assert main([*call, "--patient", "3"]) == 1
    assert "no speaker 3" in capsys.readouterr().err
    assert main([*call, "--patient", "2"]) == 0
    out = capsys.readouterr().out
    assert all(words in out for words in ("90% interval", "research demonstration", "SDS index", "not a diagnosis"))


def test_estimate_declines_a_short_recording_and_still_gives_markers(corpus, capsys):
    assert main(["estimate", str(corpus / "0.wav"), "--model", "starter", "--speakers", "1", "--json"]) == 1
    printed = json.loads(capsys.readouterr().out)
    assert printed["estimate"] is None and "at least 10 s" in printed["declined"]
    assert printed["markers"]["articulation_rate"] == pytest.approx(person(0, 0).rate, abs=0.5)


def test_a_missing_model_is_a_wrong_call(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["estimate", str(SAMPLE), "--model", "absent.safetensors"])
    assert "no model file" in capsys.readouterr().err
