import json
import os

import pytest
import soundfile
from hypothesis import settings

from sottovoce.audio.decode import read_clip
from sottovoce.audio.timeline import Span
from sottovoce.locations import models_folder, resource

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["SOTTOVOCE_MODELS"] = str(models_folder())

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test out of the user's own default project."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SOTTOVOCE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def script():
    return json.loads(resource("sample", "consultation.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def consultation():
    return read_clip(resource("sample", "consultation.opus"))


@pytest.fixture(scope="session")
def line(script, consultation):
    """The samples of one of the sample's turns, by its number."""
    return lambda n: consultation.read(Span.from_seconds(script["turns"][n]["start"], script["turns"][n]["end"]))


@pytest.fixture
def saved(tmp_path):
    """Writes samples to a file under the test's own folder."""

    def save(samples, name="original.wav", rate=16_000, **options):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(tmp_path / name, samples, rate, **options)
        return tmp_path / name

    return save
