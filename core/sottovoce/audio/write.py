"""Writing audio into a fresh container that holds nothing but the samples."""

from pathlib import Path

import soundfile

from sottovoce.audio.source import Audio, blocks
from sottovoce.audio.timeline import RATE
from sottovoce.errors import SottovoceError
from sottovoce.files import whole_file
from sottovoce.progress import Progress, silent

FORMATS = ("wav", "flac")


def write_audio(audio: Audio, path: Path, progress: Progress = silent) -> None:
    """16-bit mono, in the format of the path's suffix. The file gets its name only once it is whole."""
    with whole_file(path) as partial:
        partial.touch()  # Python names the cause of a refusal, where libsndfile does not
        try:
            with soundfile.SoundFile(partial, "w", RATE, 1, "PCM_16", format=path.suffix[1:].upper()) as file:
                for span, samples in blocks(audio):
                    file.write(samples.clip(-1, 1))
                    progress("Writing", span.end / audio.length)
            whole = soundfile.info(partial).frames == audio.length
        except (soundfile.LibsndfileError, AssertionError):  # soundfile asserts that a write was complete
            whole = False
        if not whole:
            raise SottovoceError("The copy could not be written whole. Check that its disk is connected and not full.")
