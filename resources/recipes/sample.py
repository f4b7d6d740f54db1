"""Speaks the scripted consultation, and writes it with its turns to resources/sample.

python -m resources.recipes.sample STYLES
"""

import json
import sys
from pathlib import Path

import numpy as np
import soundfile

from sottovoce.audio.timeline import RATE
from sottovoce.locations import resource

from .kokoro import Kokoro, phonemes

BLENDS = (("bm_george", "am_michael", "bm_daniel"), ("af_heart", "af_sarah", "bf_emma"))
SPEEDS = (1.08, 0.98)
NAMES = ["Helen Marlowe", "Peter Okafor", "Daniel", "Rosalind"]
SCRIPT = """
Good morning, I'm Doctor Okafor. Please take a seat. Could you tell me your full name and date of birth?
Yes, it's Helen Marlowe. I was born on the ninth of April, nineteen seventy eight.
Thank you, Helen. How have things been since we last met?
Not very good, to be honest. I wake up long before the alarm, and then I just lie there. By the afternoon I can hardly keep my eyes open.
That sounds exhausting. And how is your appetite?
I cook for my son Daniel, but I don't really eat much myself. Nothing tastes of anything.
I see. Are you still going to work?
Most days. I'm at Brightwater Insurance, in Leeds. They have been kind, but I keep making small mistakes, and then I worry about them all evening.
Is there anything that you still enjoy?
Walking the dog, sometimes. My sister Rosalind comes along, and we go down by the river. I do feel a little lighter afterwards.
That's worth holding on to. Have the new tablets given you any trouble?
A dry mouth at first. That has mostly gone now.
Good. I would like to keep the dose as it is, and arrange some talking therapy as well. Would that be all right?
Yes, I think so.
Then let me check your details. Are you still at the same address?
No, we moved. It's forty two Larkspur Road now. And my number is oh seven seven double oh, nine hundred, four six one.
Thank you. I'll see you again on the third of March. If things get worse before then, please call us at once.
I will. Thank you for listening.
"""  # noqa: E501


def main() -> None:
    kokoro, random = Kokoro(Path(sys.argv[1]), threads=1), np.random.default_rng(0)
    parts, turns, position = [], [], 0
    for number, text in enumerate(SCRIPT.strip().splitlines()):
        speaker = number % 2
        speech = kokoro.say(phonemes(text, "en"), BLENDS[speaker], SPEEDS[speaker])
        loud = np.flatnonzero(np.abs(speech) > 0.01)
        speech = speech[max(0, loud[0] - 400) : loud[-1] + 800]
        pause = np.zeros(round(RATE * random.uniform(0.5, 0.8) * (1 + speaker)))
        parts += [pause, speech * 0.06 / speech.std()]
        start, position = position + len(pause), position + len(pause) + len(speech)
        turns.append({"start": start / RATE, "end": position / RATE, "speaker": speaker, "text": text})
    samples = np.concatenate([*parts, np.zeros(RATE // 2)])
    samples += random.normal(0, 0.0003, len(samples))  # a room is never digitally silent
    with soundfile.SoundFile(resource("sample", "consultation.opus"), "w", RATE, 1, "OPUS", format="OGG") as file:
        for start in range(0, len(samples), RATE):  # one large write can crash libsndfile's Ogg writer
            file.write(samples[start : start + RATE])
    script = json.dumps({"names": NAMES, "turns": turns}, indent=1)
    resource("sample", "consultation.json").write_text(script + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
