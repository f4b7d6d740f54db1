"""Opening a recording's file, with a plain reason when it cannot be."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer

from sottovoce.errors import SottovoceError

_SAVE_AS = "Export it as WAV or MP3 from the program that recorded it."


@contextmanager
def open_container(path: Path) -> Iterator[InputContainer]:
    if not path.is_file():
        raise SottovoceError("There is no such file. Check the name, and that its drive is connected.")
    with path.open("rb") as file:
        head = file.read(12)
        if not head:
            raise SottovoceError("The file is empty (0 bytes). Copy it from the recorder again.")
        # A playlist may name other files or addresses: with no protocol allowed, FFmpeg opens none.
        options = {"protocol_whitelist": "none"}
        if head[:4] == b"RIFF" and len(head) == 12:
            options["max_size"] = "262144"  # large packets, since each costs a round of Python
            file.seek(struct.unpack("<I", head[4:8])[0] + 8)
            rest = file.read(4096)
            # A recorder that loses power leaves the sizes of its last header update, and more audio after them.
            if len(rest) == 4096 and not rest.lstrip(b"\0").upper().startswith((b"ID3", b"APETAG", b"LIST")):
                options["ignore_length"] = "1"
        file.seek(0)
        try:
            container = av.open(file, "r", container_options=options, metadata_errors="ignore")
        except (av.FFmpegError, OSError) as error:
            raise SottovoceError(_why_not(head)) from error
        with container:
            yield container


def playable_tracks(container: InputContainer) -> list[int]:
    """Indices among the audio streams."""
    if not container.streams.audio:
        raise SottovoceError("The file has no sound in it. Choose an audio or video recording.")
    if tracks := [n for n, stream in enumerate(container.streams.audio) if stream.codec_context is not None]:
        return tracks
    raise SottovoceError(f"Its audio format is not supported. {_SAVE_AS}")


def _why_not(head: bytes) -> str:
    if head[4:8] == b"ftyp":
        return "The file is incomplete: it ends before its index. Copy it from the recorder again."
    if head[1:4] in (b"dss", b"ds2", b"enc"):
        return f"This dictation format (DSS) is not supported. {_SAVE_AS}"
    return f"The file is damaged, or is not a recording. {_SAVE_AS}"
