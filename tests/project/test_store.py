import os
import random
import sqlite3
import subprocess
import sys
import time
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from sottovoce.audio.timeline import RATE, Span
from sottovoce.errors import SottovoceError
from sottovoce.files import sha256
from sottovoce.project.database import FILE_NAME, PassphraseNeeded
from sottovoce.project.store import Project

NOISE = np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float16)
EDITOR = """
import sys
from dataclasses import replace
from pathlib import Path
from sottovoce.audio.timeline import Span
from sottovoce.project.store import Project
from sottovoce.redaction.regions import Region

project = Project(Path(sys.argv[1]))
for _ in range(int(sys.argv[2])):
    review = project.edit(1, lambda r: replace(r, regions=(*r.regions, Region(Span(0, 1), "name"))))
    print(len(review.regions), flush=True)
"""


def fill(project, original):
    person = project.people.add("Mara Quillfeather")
    recording = project.recordings.add(original, person.id)
    project.audio(recording.id).put(0, NOISE)
    project.save(recording.id, "transcript", "my sister Ottoline")
    project.people.add_score(person.id, date(2026, 3, 14), "bdi", 21)
    return person, recording


def traces(folder):
    everything = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    return [secret for secret in (b"Quillfeather", b"Ottoline", NOISE[9000:9016].tobytes()) if secret in everything]


def test_a_person_keeps_one_pseudonym_that_no_other_project_shares(tmp_path):
    with Project(tmp_path / "a") as project:
        people = [project.people.add(f"Patient {n}") for n in range(3)]
    with Project(tmp_path / "a") as project, Project(tmp_path / "b") as other:
        assert [project.people.add(f" PATIENT  {n}") for n in range(3)] == people
        assert [other.people.add(p.name).pseudonym for p in people] != [p.pseudonym for p in people]
        assert project.people.add("'); DROP TABLE people; --").name.startswith("');")
        assert len(project.people.all()) == 4


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_only_its_owner_can_read_it(tmp_path, saved):
    with Project(tmp_path / "p") as project:
        fill(project, saved(np.zeros(9)))
        assert {path.stat().st_mode & 0o077 for path in [project.folder, *project.folder.iterdir()]} == {0}


def test_encryption_covers_the_caches(tmp_path, saved):
    with Project(tmp_path / "p", "it's a 'phrase'") as project:
        _, recording = fill(project, saved(np.zeros(9)))
        assert traces(project.folder) == []
    for wrong in (None, "another"):
        with pytest.raises(PassphraseNeeded):
            Project(tmp_path / "p", wrong)
    with Project(tmp_path / "p", "it's a 'phrase'") as project:
        assert np.array_equal(project.audio(recording.id).read(Span(0, RATE)), NOISE)


def test_erasing_a_person_leaves_no_byte_of_them(tmp_path, saved):
    with Project(tmp_path / "p") as project, Project(tmp_path / "p") as window:
        person, _ = fill(project, saved(np.zeros(9), "Quillfeather.wav"))
        other = project.people.add("Someone else")
        assert len(traces(project.folder)) == 3
        project.people.erase(person.id)
        assert traces(project.folder) == []
        assert (window.people.all(), window.recordings.all(), window.people.scores(person.id)) == ([other], [], [])


def test_a_newer_format_is_refused_by_name(tmp_path):
    Project(tmp_path).close()
    connection = sqlite3.connect(tmp_path / FILE_NAME)
    connection.execute("PRAGMA user_version = 7")
    connection.close()
    with pytest.raises(SottovoceError, match="format version 7"):
        Project(tmp_path)


def test_relinking_takes_only_the_same_file(tmp_path, saved):
    with Project(tmp_path / "p") as project:
        _, recording = fill(project, saved(np.zeros(9)))
        project.recordings.set_fingerprint(recording.id, sha256(recording.path))
        moved = recording.path.rename(tmp_path / "moved.wav")
        with pytest.raises(SottovoceError, match="not the same"):
            project.recordings.relink(recording.id, saved(np.zeros(10), "other.wav"))
        project.recordings.relink(recording.id, moved)
        assert project.recordings.get(recording.id).path == moved.resolve()


def test_missing_audio_is_an_error_and_not_silence(tmp_path, saved):
    with Project(tmp_path / "p") as project:
        _, recording = fill(project, saved(np.zeros(9)))
        assert not project.audio(recording.id, "converted", partial=True).read(Span(0, 99)).any()
        with pytest.raises(SottovoceError):
            project.audio(recording.id, "converted").read(Span(0, 99))


def test_a_failed_transaction_changes_nothing(tmp_path, saved):
    with Project(tmp_path / "p") as project:
        _, recording = fill(project, saved(np.zeros(9)))
        with pytest.raises(ZeroDivisionError), project.transaction():
            project.edit(recording.id, lambda review: replace(review, reviewed=True))
            raise ZeroDivisionError
        assert not project.review(recording.id).reviewed


def editor(folder, edits):
    return subprocess.Popen([sys.executable, "-c", EDITOR, folder, str(edits)], stdout=subprocess.PIPE, text=True)


def test_two_processes_lose_none_of_each_other_s_edits(tmp_path, saved):
    with Project(tmp_path / "p") as project:
        fill(project, saved(np.zeros(9)))
        for process in [editor(project.folder, 100) for _ in range(2)]:
            process.communicate()
        assert len(project.review(1).regions) == 200


def test_every_saved_edit_survives_a_kill(tmp_path, saved):
    with Project(tmp_path / "p") as project:
        fill(project, saved(np.zeros(9)))
    for seed in range(4):
        process = editor(project.folder, 10**6)
        first = process.stdout.readline()
        time.sleep(random.Random(seed).uniform(0, 0.1))
        process.kill()
        acknowledged = int((first + process.stdout.read()).split()[-1])
        process.communicate()
        with Project(project.folder) as reopened:
            assert len(reopened.review(1).regions) in (acknowledged, acknowledged + 1)
