"""The user's changes to a review, each from one value to the next."""

from dataclasses import replace

from sottovoce.audio.timeline import Span
from sottovoce.project.values import Review, Speaker
from sottovoce.redaction.regions import Region
from sottovoce.speakers.turns import Mark, Sex, reassign
from sottovoce.speakers.voices import draw_voice
from sottovoce_desktop.text import tr

Finding = Region | Mark
"""What a review steps through: regions, and the speech that could not be searched."""


def findings(review: Review) -> list[Finding]:
    unheard = [mark for mark in review.marks if mark.kind == "untranscribed"]
    return sorted([*review.regions, *unheard], key=lambda finding: finding.span.start)


def unreviewed(review: Review) -> int:
    return sum(region.state == "found" for region in review.regions)


def with_region(review: Review, old: Region | None, new: Region) -> Review:
    others = [region for region in review.regions if region not in (old, new)]
    return replace(review, regions=tuple(sorted([*others, new])))


def as_reviewed(review: Review) -> Review:
    """Whatever is still undecided stays silenced."""
    regions = (replace(r, state="confirmed") if r.state == "found" else r for r in review.regions)
    return replace(review, regions=tuple(sorted(set(regions))), reviewed=True)


def with_speaker(review: Review, span: Span, speaker: int, sex: Sex = "f") -> Review:
    """The number after the last speaker's adds one, whose voice is of that sex."""
    speakers = review.speakers
    if speaker == len(speakers):
        speakers = (*speakers, Speaker(sex, draw_voice(sex, [other.voice for other in speakers])))
    return replace(review, speakers=speakers, turns=reassign(review.turns, span, speaker))


def speaker_name(review: Review, speaker: int) -> str:
    return tr("Patient") if speaker == review.patient else tr("Speaker {n}").format(n=speaker + 1)
