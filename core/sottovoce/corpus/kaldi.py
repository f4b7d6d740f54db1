"""Kaldi data folders, as the VoicePrivacy Challenge has them."""

from collections.abc import Sequence
from pathlib import Path

from sottovoce.corpus.manifest import sex_in
from sottovoce.corpus.rows import Row
from sottovoce.corpus.table import Record, read_text
from sottovoce.errors import SottovoceError


def read_kaldi(files: Sequence[Path]) -> list[Row]:
    return [row for file in files if file.name == "wav.scp" for row in _folder(file.parent)]


def _folder(folder: Path) -> list[Row]:
    if (folder / "segments").exists():
        raise SottovoceError(f"{folder} has a 'segments' file. Cut the recordings into one file an utterance first.")
    speakers, sexes, texts, enrolled = (_pairs(folder / name) for name in ("utt2spk", "spk2gender", "text", "enrolls"))
    tried = {words[1] for words in _lines(folder / "trials") if len(words) > 1}
    return [
        Row(
            path=_audio(folder, utterance, entry),
            speaker=speakers.get(utterance),
            sex=sex_in(Record({"sex": sexes.get(speakers.get(utterance, ""), "")}, "spk2gender")),
            role="enrol" if utterance in enrolled else "trial" if utterance in tried else None,
            text=texts.get(utterance),
            alone=True,
        )
        for utterance, entry in _pairs(folder / "wav.scp").items()
    ]


def _audio(folder: Path, utterance: str, entry: str) -> Path:
    """An entry may be a shell pipeline. It is never run: the file is looked for where the Challenge puts it."""
    usual = folder / "wav" / f"{utterance}.wav"
    # Kaldi's paths start from the recipe's folder, which lies somewhere above the data.
    listed = [] if entry.endswith("|") else [base / entry for base in (folder, *folder.resolve().parents)]
    if found := next((path for path in (*listed, usual) if path.is_file()), None):
        return found
    if not listed:
        raise SottovoceError(
            f"wav.scp gives a command for {utterance}, and none is ever run. Put its audio in {usual}."
        )
    return listed[0]


def _lines(path: Path) -> list[list[str]]:
    return [line.split() for line in read_text(path).splitlines() if line.strip()] if path.is_file() else []


def _pairs(path: Path) -> dict[str, str]:
    return {key: " ".join(rest) for key, *rest in _lines(path)}
