import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sottovoce import models
from sottovoce.errors import SottovoceError

CONTENT = b"weights" * 1000
PIN = models.PinnedFile(len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
SMALL = {"small": models.HubModel("maker/small", "0" * 40, "MIT", "testing", {"inner/model.bin": PIN})}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A models folder of its own, and a list of one small model."""
    monkeypatch.setenv("SOTTOVOCE_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(models, "hub_models", lambda: SMALL)
    return tmp_path / "models"


def test_import_knows_files_by_hash(tmp_path, folder):
    with pytest.raises(SottovoceError, match="models fetch"):
        models.model_folder("small")
    (tmp_path / "stick").mkdir()
    (tmp_path / "stick" / "model.bin").write_bytes(CONTENT[::-1])
    with pytest.raises(SottovoceError, match="no intact copy of small"):
        models.import_from(tmp_path / "stick")
    assert models.missing_models() == ["small"]
    (tmp_path / "stick" / "renamed").write_bytes(CONTENT)
    models.import_from(tmp_path / "stick")
    assert (models.model_folder("small") / "inner" / "model.bin").read_bytes() == CONTENT


@pytest.mark.parametrize("served", [CONTENT, CONTENT[::-1]], ids=["intact", "altered"])
def test_fetch_reports_progress_and_keeps_only_what_matches(tmp_path, folder, served):
    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            for name, value in {"X-Repo-Commit": "0" * 40, "ETag": '"1"', "Content-Length": len(served)}.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(served)

    program = (
        "from sottovoce import models; from sottovoce.models import HubModel, PinnedFile\n"
        f"models.hub_models = lambda: {SMALL}; models.fetch(print)"
    )
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever).start()
        environment = {**os.environ, "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        result = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
        hub.shutdown()
    assert "Downloading models 1" in result.stdout
    assert models.is_installed("small") == (served == CONTENT)
    assert ("pinned hash" in result.stderr) == (served != CONTENT)
