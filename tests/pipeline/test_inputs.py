from pathlib import Path

import pytest

from sottovoce.errors import SottovoceError
from sottovoce.pipeline.inputs import gather


def test_each_recording_gets_a_place_of_its_own(tmp_path):
    for name in ["a.wav", "A.mp3", "a-wav.flac", "x/14.03.2019.M4A", "x/._b.wav", "x/notes.txt", "out/old.wav"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    places = {file.name: place for file, place in gather([tmp_path], tmp_path / "out").items()}
    wanted = {"a.wav": "a-wav-2", "A.mp3": "A-mp3", "a-wav.flac": "a-wav", "14.03.2019.M4A": "x/14.03.2019"}
    assert places == {name: Path(place) for name, place in wanted.items()}
    assert len(gather([tmp_path / "x", tmp_path / "x/14.03.2019.M4A"], tmp_path / "out")) == 1


def test_an_empty_folder_and_the_output_folder_are_refused(tmp_path):
    with pytest.raises(SottovoceError, match="no recordings"):
        gather([tmp_path], tmp_path / "out")
    with pytest.raises(SottovoceError, match="also the output"):
        gather([tmp_path], tmp_path)
