"""From whatever the user names to rows: a recording, a manifest, a known layout or a plain folder."""

from pathlib import Path

from sottovoce.audio.search import recordings_in
from sottovoce.corpus.kaldi import read_kaldi
from sottovoce.corpus.layouts import read_avec, read_daic, read_eatd
from sottovoce.corpus.manifest import read_manifest
from sottovoce.corpus.rows import Row
from sottovoce.corpus.table import TABLES
from sottovoce.errors import SottovoceError


def read_corpus(given: Path) -> list[Row]:
    """Never empty. No audio is opened, and a file that a manifest lists may not exist."""
    if not given.exists():
        raise SottovoceError(f"{given} does not exist. Check the path.")
    if not given.is_dir():
        return read_manifest(given) if given.suffix.lower() in TABLES else [Row(given)]
    manifests = sorted(f for f in given.iterdir() if f.stem.lower() == "manifest" and f.suffix.lower() in TABLES)
    if len(manifests) > 1:
        raise SottovoceError(f"{given} holds both {manifests[0].name} and {manifests[1].name}. Name the one to use.")
    if manifests:
        return read_manifest(manifests[0])
    files = sorted(
        file
        for file in given.rglob("*")
        if file.is_file() and not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(given).parts)
    )
    for layout in (read_kaldi, read_avec, read_daic, read_eatd):
        if rows := layout(files):
            return rows
    if rows := [Row(file) for file in recordings_in(given)]:
        return rows
    raise SottovoceError(f"{given} holds no recordings. Choose the corpus's folder, or its manifest.")
