import pytest

from sottovoce.audio.timeline import Span
from sottovoce.corpus.read import read_corpus
from sottovoce.corpus.rows import Interview
from sottovoce.errors import SottovoceError


def corpus(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return read_corpus(folder)


def labels(rows):
    return [(row.speaker, row.label and (row.label.scale, row.label.total)) for row in rows]


def test_avec_knows_a_person_across_partitions(tmp_path):
    files = {
        "Training/Freeform/203_1_Freeform_video.mp4": "",
        "Audio/Training/203_1_Freeform_audio.wav": "",
        "Training/Northwind/203_1_Northwind_video.mp4": "",
        "Testing/Freeform/203_2_Freeform_video.mp4": "",
        "Testing/Freeform/._204_1_Freeform_video.mp4": "",
        "Testing/Freeform/205_1_Freeform_video.mp4": "",
        "labels/a/203_1_Depression.csv": "3\r\n",
        "labels/b/203_2_Depression.csv": "21",
    }
    rows = corpus(tmp_path, files)
    assert labels(rows) == [("203", ("bdi", 3)), ("203", ("bdi", 3)), ("203", ("bdi", 21)), ("205", None)]
    assert [(row.visit, row.split) for row in rows[1:3]] == [("1", "training"), ("2", "testing")]


def test_daic_woz(tmp_path):
    lines = "start_time\tstop_time\tspeaker\tvalue\n1\t2\tEllie\thi\n\n3\t4.5\tParticipant\tit's ok, yes\n"
    files = {
        "300_P/300_AUDIO.wav": "",
        "300_P/300_TRANSCRIPT.csv": lines + "5\t9\tParticipant\tscrubbed_entry\n",
        "300_P/300_COVAREP.csv": "0,1",
        "301_P/301_AUDIO.wav": "",
        "train_split_Depression_AVEC2017.csv": "Participant_ID,PHQ8_Binary,PHQ8_Score,Gender\n300,0,2,1\n",
        "test_split_Depression_AVEC2017.csv": "participant_ID,Gender\n301,0\n",
        "full_test_split.csv": "Participant_ID,PHQ_Binary,PHQ_Score,Gender\n301,1,12,0\n",
    }
    rows = corpus(tmp_path, files)
    assert labels(rows) == [("300", ("phq8", 2)), ("301", ("phq8", 12))]
    assert [(row.sex, row.split) for row in rows] == [("m", "train"), ("f", "test")]
    assert rows[0].interview == Interview((Span.from_seconds(3, 4.5),), (Span.from_seconds(1, 2),))
    with pytest.raises(SottovoceError, match="another total"):
        corpus(tmp_path, {"dev_split.csv": "Participant_ID,PHQ8_Score\n300,9\n"})


def test_e_daic_names_no_speakers(tmp_path):
    files = {
        "data/600_P/600_AUDIO.wav": "",
        "data/600_P/600_Transcript.csv": 'Start_Time,End_Time,Text,Confidence\n1,2,"yes, fine",0.9\n',
        "labels/dev_split.csv": "Participant_ID,Gender,PHQ_Binary,PHQ_Score\n600,female ,0,5\n",
    }
    [row] = corpus(tmp_path, files)
    assert (row.sex, row.label.total, row.interview) == ("f", 5, Interview((Span.from_seconds(1, 2),), None))


def test_eatd_takes_the_index_and_each_answer_once(tmp_path):
    names = ("positive.wav", "positive_out.wav", "negative.wav", "positive.txt")
    files = {f"EATD/v_7/{name}": "" for name in names} | {"EATD/v_7/label.txt": "37", "EATD/v_7/new_label.txt": "46.25"}
    assert labels(corpus(tmp_path, files)) == [("v_7", ("sds_index", 46.25))] * 2


def test_kaldi_finds_the_audio_and_runs_no_command(tmp_path):
    files = {
        "data/dev/wav.scp": f"a data/dev/audio/a.flac\nb touch {tmp_path / 'ran'} |\n",
        "data/dev/audio/a.flac": "",
        "data/dev/wav/b.wav": "",
        "data/dev/utt2spk": "a s1\nb s1\n",
        "data/dev/spk2gender": "s1 f\n",
        "data/dev/text": "a GOOD DAY\n",
        "data/dev/enrolls": "a\n",
        "data/dev/trials": "s1 b target\n",
    }
    found = [(row.path.is_file(), row.speaker, row.sex, row.role, row.text) for row in corpus(tmp_path, files)]
    assert found == [(True, "s1", "f", "enrol", "GOOD DAY"), (True, "s1", "f", "trial", None)]
    (tmp_path / "data/dev/wav/b.wav").unlink()
    with pytest.raises(SottovoceError, match="none is ever run"):
        read_corpus(tmp_path)
    assert not (tmp_path / "ran").exists()


def test_a_plain_folder_gives_its_recordings_unless_it_has_a_manifest(tmp_path):
    with pytest.raises(SottovoceError, match="holds no recordings"):
        read_corpus(tmp_path)
    assert len(corpus(tmp_path, {"1_audio.wav": "", "deep/b.mp3": "", "notes.txt": ""})) == 2
    assert labels(corpus(tmp_path, {"Manifest.CSV": "path,speaker,phq9\ndeep/b.mp3,x,4"})) == [("x", ("phq9", 4))]
