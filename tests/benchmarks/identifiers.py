"""Measures how many spoken identifiers are silenced whole, and how many other words go with them.

python -m tests.benchmarks.identifiers scripted WORK [--tuning]
python -m tests.benchmarks.identifiers read CORPUS [--recordings N]

WORK is what `resources.recipes.identifier_speech` wrote. CORPUS holds LibriSpeech clips and a manifest.csv with the
columns path, speaker and text.
"""

import argparse
from itertools import islice
from pathlib import Path

from sottovoce.redaction.find import IdentifierFinder
from sottovoce.redaction.letters import LetterModel
from sottovoce.speech.activity import speech_spans
from sottovoce.speech.whisper import Transcriber
from tests.benchmarks.identifier_scores import Score
from tests.benchmarks.identifier_sets import read_aloud, scripted


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["scripted", "read"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tuning", action="store_true", help="the half that settings are chosen on")
    parser.add_argument("--recordings", type=int, help="only the first so many")
    parser.add_argument("--threads", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.kind == "scripted":
        cases = scripted(arguments.folder, half=0 if arguments.tuning else 1)
    else:
        cases = read_aloud(arguments.folder, LetterModel())
    transcriber, finder = Transcriber(threads=arguments.threads), IdentifierFinder()
    unaided, listed = Score(), Score()
    for case in islice(cases, arguments.recordings):
        speech = speech_spans(case.audio)
        for score, names in ((unaided, ()), (listed, case.names)):
            transcript = transcriber.transcribe(case.audio, speech, None, names)
            score.add(case, finder.find(transcript, case.audio, names))
    print(f"Without a name list\n{unaided}\n\nWith the people's names listed\n{listed}")


if __name__ == "__main__":
    main()
