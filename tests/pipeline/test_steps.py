from dataclasses import replace

import numpy as np
import pytest

from sottovoce.audio.decode import read_clip
from sottovoce.audio.timeline import RATE, Span
from sottovoce.errors import Cancelled, SottovoceError
from sottovoce.pipeline.casting import set_patient, set_voice
from sottovoce.pipeline.export import Contents, Held, export
from sottovoce.pipeline.intake import admit
from sottovoce.pipeline.state import pending
from sottovoce.pipeline.steps import Pipeline
from sottovoce.project.store import Project
from sottovoce.project.values import Settings
from sottovoce.redaction.regions import Region
from sottovoce.speakers.turns import Turn
from sottovoce.speakers.voices import sex_of


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    with Project(tmp_path_factory.mktemp("project")) as project:
        yield Pipeline(project, "cpu")


@pytest.fixture
def add(pipeline, saved, line):
    """Lists a recording made of some of the sample's turns."""

    def add(numbers, person=None, **settings):
        samples = np.concatenate([np.pad(line(n), RATE // 4) for n in numbers])
        recording = admit(pipeline.project, saved(samples, f"{numbers}.wav"), person)
        pipeline.project.recordings.set_settings(recording.id, Settings(**{"keep_words": True, **settings}))
        return recording.id

    return add


def voices(pipeline, recording):
    pipeline.run(recording, until="voices")
    return {speaker.sex: speaker.voice for speaker in pipeline.project.review(recording).speakers}


def test_both_people_keep_their_voices_at_the_next_visit(pipeline, add):
    first = voices(pipeline, add([0, 3, 4, 5], "Helen", speakers=2))
    assert {sex: sex_of(voice) for sex, voice in first.items()} == {"f": "f", "m": "m"}
    assert voices(pipeline, add([7, 10, 9, 12], "helen", speakers=2)) == first
    assert voices(pipeline, add([15], "Helen")) == {"f": first["f"]}


def test_a_chosen_voice_stays_with_the_patient_unless_voices_are_fresh(pipeline, add):
    first = add([3], "Ruth")
    voices(pipeline, first)
    set_voice(pipeline.project, first, 0, 41)
    second = add([0, 5], "Ruth", speakers=2)
    voices(pipeline, second)
    assert set_patient(pipeline.project, second, 1).speakers[1].voice == 41
    assert voices(pipeline, add([7], "Ruth", fresh_voices=True))["f"] != 41


def test_the_voices_sex_can_be_chosen_afterwards(pipeline, add):
    recording = add([0, 3], speakers=2)
    voices(pipeline, recording)
    pipeline.project.recordings.set_settings(recording, Settings(keep_words=True, speakers=2, voice_sex="f"))
    chosen = list(voices(pipeline, recording).values())
    assert [sex_of(voice) for voice in set(chosen)] == ["f", "f"]


def test_an_edit_redoes_only_what_it_touches(pipeline, add, tmp_path):
    project, recording = pipeline.project, add([2, 5, 6], speakers=2)
    pipeline.run(recording)
    before = project.audio(recording, "converted").keys()
    project.edit(recording, lambda review: replace(review, regions=(Region(Span(0, RATE), "name"),)))
    assert pending(project, recording) == []
    set_voice(project, recording, 1, 101)
    reports = []
    pipeline.run(recording, lambda stage, done: reports.append(done))
    after = project.audio(recording, "converted").keys()
    assert [before[start] != after[start] for start in sorted(before)] == [False, True, False]
    assert reports == [1]


def test_speech_that_no_turn_covers_is_converted_too(pipeline, add, tmp_path):
    recording = add([2, 5])
    pipeline.use_turns(recording, [Turn(Span(0, RATE), 0)])
    copy = read_clip(export(pipeline, recording, tmp_path / "out")[0]).samples[-3 * RATE :]
    original = pipeline.project.audio(recording)
    assert copy.std() > 0.01
    assert abs(np.corrcoef(copy, original.read(Span(original.length - len(copy), original.length)))[0, 1]) < 0.2


def test_a_cancelled_run_goes_on_where_it_stopped(pipeline, add, tmp_path):
    def cancel(stage, done):
        if stage == "Replacing the voices":
            raise Cancelled

    recording = add([2, 11, 6], speakers=2)
    with pytest.raises(Cancelled):
        export(pipeline, recording, tmp_path / "out", progress=cancel)
    assert pending(pipeline.project, recording) == ["convert"]
    assert not (tmp_path / "out").exists()
    [path] = export(pipeline, recording, tmp_path / "out")
    assert read_clip(path).length == pipeline.project.audio(recording).length


def test_decisions_outlast_a_new_search_for_names(pipeline, add):
    project, recording = pipeline.project, add([2, 9], keep_words=False, language="en")
    pipeline.run(recording, until="identify")
    found = project.review(recording).regions
    decided = (replace(found[0], state="dismissed"), Region(Span(5 * RATE, 6 * RATE), "other", "confirmed"))
    project.edit(recording, lambda review: replace(review, regions=(*decided, *found[1:])))
    project.recordings.set_settings(recording, Settings(language="en", names=("Zebedee",)))
    assert pending(project, recording) == ["identify", "convert"]
    pipeline.run(recording, until="identify")
    assert set(project.review(recording).regions) == {*decided, *found[1:]}


def test_words_that_the_speech_detector_missed_are_flagged(pipeline, add):
    project, recording = pipeline.project, add([13, 6], keep_words=False, language="en", speakers=1)
    pipeline.run(recording, until="read")
    intake = project.intake(recording)
    project.save(recording, "intake", replace(intake, speech=intake.speech[:1]))
    pipeline.run(recording)
    flagged = [mark.span for mark in project.review(recording).marks if mark.kind == "untranscribed"]
    assert sum(span.overlap(intake.speech[-1]) for span in flagged) > intake.speech[-1].length / 2


def test_a_language_with_no_entity_model_is_held_until_reviewed(pipeline, add, tmp_path):
    project, recording = pipeline.project, add([13], keep_words=False, language="en")
    pipeline.run(recording)
    project.save(recording, "transcript", replace(project.transcript(recording), language="de"))
    with pytest.raises(Held, match="German"):
        export(pipeline, recording, tmp_path / "out")
    assert not (tmp_path / "out").exists()
    project.edit(recording, lambda review: replace(review, reviewed=True))
    assert len(export(pipeline, recording, tmp_path / "out", Contents(transcript=True))) == 2


def test_an_export_overwrites_only_itself_and_stays_apart_from_the_project(pipeline, add, tmp_path):
    recording = add([13])
    original = pipeline.project.recordings.get(recording).path
    with pytest.raises(SottovoceError, match="already exists"):
        export(pipeline, recording, original.parent, name=original.stem)
    with pytest.raises(SottovoceError, match="name table"):
        export(pipeline, recording, pipeline.project.folder.parent)
    assert export(pipeline, recording, tmp_path / "out") == export(pipeline, recording, tmp_path / "out")


def test_a_moved_original_is_recognised_and_a_changed_one_is_not(pipeline, add, tmp_path):
    project, recording = pipeline.project, add([17], "Ann")
    moved = project.recordings.get(recording).path.rename(tmp_path / "moved.wav")
    with pytest.raises(SottovoceError, match="Relink"):
        pipeline.run(recording)
    assert admit(project, moved).id == recording
    with pytest.raises(SottovoceError, match="Check the person"):
        admit(project, moved, "Bea")
    moved.write_bytes(moved.read_bytes()[:-2] + b"xx")
    with pytest.raises(SottovoceError, match="has changed"):
        pipeline.run(recording)
