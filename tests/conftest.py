import os

import pytest
from hypothesis import settings

from sottovoce.locations import models_folder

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
