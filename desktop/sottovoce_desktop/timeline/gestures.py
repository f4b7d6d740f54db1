"""What a press of the mouse on the timeline takes hold of, and what dragging it does."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPointF

from sottovoce.audio.timeline import FRAME, Span
from sottovoce.redaction.regions import Region
from sottovoce.speakers.turns import Mark, Turn
from sottovoce_desktop.timeline.drawing import Annotations
from sottovoce_desktop.timeline.lanes import Lanes

_REACH = 5  # pixels


@dataclass(frozen=True)
class Grip:
    part: Literal["overview", "ruler", "sound", "start", "end", "region"]
    position: int
    item: Region | Turn | Mark | None = None

    def dragged_to(self, position: int, total: int) -> Span:
        if not isinstance(self.item, Region):
            return Span(*sorted((self.position, position)))
        span, shift = self.item.span, position - self.position
        if self.part == "start":
            return Span(max(0, min(span.start + shift, span.end - FRAME)), span.end)
        if self.part == "end":
            return Span(span.start, min(total, max(span.end + shift, span.start + FRAME)))
        shift = min(max(shift, -span.start), total - span.end)
        return Span(span.start + shift, span.end + shift)


def grip_at(point: QPointF, lanes: Lanes, notes: Annotations, current: object) -> Grip | None:
    at, reach = lanes.position(point), _REACH * lanes.samples_per_pixel
    if point.x() < lanes.ruler.left() - _REACH:
        return None
    if point.y() < lanes.ruler.top():
        return Grip("overview", at)
    if point.y() < lanes.ruler.bottom():
        return Grip("ruler", at)
    # Over the sound only the present region has handles, so that a selection can start anywhere.
    in_lane = lanes.silenced.top() <= point.y() <= lanes.silenced.bottom()
    regions = notes.regions if in_lane else [current] if isinstance(current, Region) else []
    near = [region for region in regions if region.span.start - reach <= at <= region.span.end + reach]
    if near:
        region = min(near, key=lambda r: (not r.span.start <= at <= r.span.end, r != current, r.span.length))
        inside, wide = min(reach, region.span.length / 4), region.span.length > 2 * reach
        if wide and at < region.span.start + inside:
            return Grip("start", at, region)
        if wide and at > region.span.end - inside:
            return Grip("end", at, region)
        if in_lane:
            return Grip("region", at, region)
    items: list[Turn] | list[Mark] = list(notes.review.marks) if lanes.marks.contains(point) else []
    for speaker, lane in enumerate(lanes.speakers):
        if lane.contains(point):
            items = [turn for turn in notes.review.turns if turn.speaker == speaker]
    return Grip("sound", at, next((item for item in items if item.span.start <= at < item.span.end), None))
