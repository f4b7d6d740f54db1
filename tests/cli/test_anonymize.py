import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import soundfile

from sottovoce.audio.timeline import RATE
from sottovoce.cli.main import main
from sottovoce.project.store import Project

SOTTOVOCE = Path(sys.executable).with_name("sottovoce")


def call(*arguments):
    try:
        return main([str(argument) for argument in arguments])
    except SystemExit as stop:
        return stop.code


def test_one_bad_file_stops_no_other_and_nothing_identifying_gets_out(tmp_path, saved, line, capsys, home):
    (tmp_path / "Quillfeather").mkdir()
    with soundfile.SoundFile(tmp_path / "Quillfeather" / "Mara 14.03.2019.flac", "w", RATE, 1) as file:
        file.title = "Mara Quillfeather"
        file.write(line(13))
    (tmp_path / "Quillfeather" / "empty.wav").touch()
    saved(np.zeros(3 * RATE), "Quillfeather/silence.wav")
    saved(line(0)[4000:4800], "Quillfeather/blip.wav")
    options = ["--keep-words", "--report", "--export-turns", "eaf", "--person", "Mara Quillfeather"]
    assert call("anonymize", tmp_path / "Quillfeather", "--out", tmp_path / "out", *options) == 1
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == 3
    assert "empty.wav: The file is empty (0 bytes). Copy it" in printed.err
    assert "silence.wav: No speech was found" in printed.err
    copies = {len(x): x for x, _ in map(soundfile.read, (tmp_path / "out").glob("*.wav"))}
    assert set(copies) == {len(line(13)), 3 * RATE, 800}
    assert not copies[3 * RATE].any()
    files = list((tmp_path / "out").iterdir())
    everything = b"".join(file.name.encode() + file.read_bytes() for file in files)
    assert len(files) == 9
    assert not any(secret in everything for secret in (b"Mara", b"Quillfeather", b"14.03", tmp_path.name.encode()))
    with Project(home / "project") as project:
        assert not any(project.audio(r.id).length or r.settings.keep_words for r in project.recordings.all())


def test_the_tree_can_be_mirrored(tmp_path, saved, line):
    saved(line(13), "in/a/visit.1.wav")
    options = ["--keep-words", "--keep-filenames", "--format", "FLAC", "--voice", "40", "--speakers", "1"]
    assert call("anonymize", tmp_path / "in", "--out", tmp_path / "out", *options) == 0
    assert soundfile.info(tmp_path / "out/a/visit.1.flac").frames == len(line(13))


def test_a_listed_word_is_silenced(tmp_path, saved, line):
    (tmp_path / "names.txt").write_text("Appetite\n")
    options = ["--names", tmp_path / "names.txt", "--transcript", "--language", "EN"]
    assert call("anonymize", saved(line(4)), "--out", tmp_path / "out", *options) == 0
    text = next((tmp_path / "out").glob("*.txt")).read_text(encoding="utf-8").lower()
    assert "exhausting" in text
    assert "appetite" not in text
    assert not soundfile.read(next((tmp_path / "out").glob("*.wav")))[0][-8000:-4000].any()


@pytest.mark.parametrize(
    "options",
    [["--speakers", "9"], ["--voice", "0"], ["--language", "xx"], ["--names", "absent"], ["--keep-words", "--beep"]],
)
def test_a_wrong_call_gives_2(tmp_path, saved, options):
    assert call("anonymize", saved(np.zeros(9)), "--out", tmp_path / "out", *options) == 2
    assert not (tmp_path / "out").exists()


def test_missing_models_get_one_message(tmp_path, saved, monkeypatch, capsys):
    monkeypatch.setenv("SOTTOVOCE_MODELS", str(tmp_path / "none"))
    assert call("anonymize", saved(np.zeros(9)), saved(np.zeros(9), "b.wav"), "--out", tmp_path / "out") == 1
    assert capsys.readouterr().err.count("sottovoce models fetch") == 1


def test_an_encrypted_project_from_start_to_erasure(tmp_path, saved, line, monkeypatch, capsys):
    project, original = ["--project", tmp_path / "p"], saved(line(13))
    monkeypatch.setenv("SOTTOVOCE_PASSPHRASE", "open sesame")
    assert call("project", "create", tmp_path / "p", "--encrypt") == 0
    assert call("anonymize", original, "--out", tmp_path / "out", "--keep-words", "--person", "Mara", *project) == 0
    (tmp_path / "new").mkdir()
    original.rename(tmp_path / "new" / "moved.wav")
    assert call("project", "relink", tmp_path / "new", *project) == 0
    capsys.readouterr()
    assert call("project", "list", *project) == 0
    pseudonym, name, code, path = capsys.readouterr().out.strip().split("\t")
    assert (name, Path(path).name) == ("Mara", "moved.wav")
    assert (tmp_path / "out" / f"{pseudonym}_{code}.wav").exists()
    assert call("project", "erase", "mara", *project) == 0
    assert call("project", "erase", "mara", *project) == 1
    monkeypatch.delenv("SOTTOVOCE_PASSPHRASE")
    assert call("project", "list", *project) == 1
    assert "encrypted" in capsys.readouterr().err


def test_each_method_states_its_figures(capsys):
    assert call("methods", "--json") == 0
    assert "eer_lazy" in json.loads(capsys.readouterr().out)["expressive"]["figures"]


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_is_clean(tmp_path, saved, consultation, home):
    command = [SOTTOVOCE, "anonymize", saved(np.tile(consultation.samples, 5)), "--out", tmp_path / "out"]
    process = subprocess.Popen([*command, "--keep-words", "--speakers", "1"], stderr=subprocess.PIPE, text=True)
    with Project(home / "project") as project:
        while process.poll() is None and not project.audio(1, "converted").keys():
            time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    errors = process.communicate()[1]
    assert process.returncode == 130
    assert "Traceback" not in errors
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_the_demo_does_the_whole_job_with_no_connection_and_no_temporary_file(tmp_path, consultation):
    def sockets(*command):
        trace = ["strace", "--seccomp-bpf", "-f", "-e", "trace=%network", "-o", tmp_path / "trace"]
        subprocess.run([*trace, *command], check=True, env={**os.environ, "TMPDIR": str(tmp_path / "tmp")})
        return [call for call in (tmp_path / "trace").read_text().splitlines() if "AF_INET" in call]

    (tmp_path / "tmp").mkdir()
    assert sockets(sys.executable, "-c", "import socket; socket.socket()")
    assert sockets(SOTTOVOCE, "demo", "--no-window", "--out", tmp_path / "out") == []
    assert not [path for path in (tmp_path / "tmp").rglob("*") if path.is_file() and path.stat().st_size]
    assert soundfile.info(next((tmp_path / "out").glob("*.wav"))).frames == consultation.length
    text = "".join(p.read_text(encoding="utf-8") for p in (tmp_path / "out").iterdir() if p.suffix != ".wav")
    assert "Speaker 2: " in text
    assert "appetite" in text
    for secret in ("Helen", "Marlow", "Okafor", "Daniel", "Rosalind", "Leeds", "April", "Larkspur", "March", "461"):
        assert secret not in text
