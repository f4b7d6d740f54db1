"""The corrections that a reviewer makes at the cursor or on the selection."""

from bisect import bisect
from dataclasses import replace

from sottovoce.audio.timeline import RATE, Span, to_samples
from sottovoce.pipeline.casting import set_patient, set_voice
from sottovoce.redaction.regions import Kind, Region
from sottovoce.speakers.turns import Sex, merge_with_next, split
from sottovoce_desktop.state import edits
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import tr

WORD_MARGIN = to_samples(0.15)  # a transcript's word times are this rough


class Corrections:
    def __init__(self, session: Session, listening: Listening) -> None:
        self._session, self._listening = session, listening
        self.words_selected: Span | None = None
        """The last selection that was made in the transcript."""

    @property
    def region(self) -> Region | None:
        return finding if isinstance(finding := self._listening.finding, Region) else None

    @property
    def turn_index(self) -> int | None:
        """Of the turn under the cursor."""
        turns, position = self._session.review.turns, self._listening.position
        index = bisect(turns, position, key=lambda turn: turn.span.start) - 1
        return index if index >= 0 and position < turns[index].span.end else None

    @property
    def speech(self) -> Span | None:
        """What would be given to another speaker."""
        index = self.turn_index
        return self._listening.selection or (None if index is None else self._session.review.turns[index].span)

    def go_to(self, finding: edits.Finding) -> None:
        self._listening.select(finding.span, finding)
        self._listening.seek(finding.span.start)

    def step(self, forward: bool) -> None:
        """To the next finding or the one before, and round at the ends."""
        items, here = edits.findings(self._session.review), self._listening.finding
        if here in items:
            index = items.index(here) + (1 if forward else -1)
        else:
            index = sum(item.span.start < self._listening.position for item in items) - (not forward)
        self.go_to(items[index % len(items)])

    def hear_finding(self) -> None:
        if finding := self._listening.finding:
            self._listening.play(finding.span.widened(RATE))

    def silence(self) -> None:
        if span := self._listening.selection:
            span = span.widened(WORD_MARGIN) if span == self.words_selected else span
            self._put(tr("Silence"), None, Region(span.within(Span(0, self._session.length)), "other", "confirmed"))

    def decide(self, silenced: bool) -> None:
        """Settles the present finding, and goes on to the next that is undecided."""
        if not (region := self.region):
            return
        decided = replace(region, state="confirmed" if silenced else "dismissed")
        self._put(tr("Confirm") if silenced else tr("Dismiss"), region, decided)
        waiting = [other for other in self._session.review.regions if other.state == "found"]
        if waiting and region.state == "found":
            self.go_to(next((other for other in waiting if other > region), waiting[0]))

    def move(self, region: Region, span: Span) -> None:
        span = span.within(Span(0, self._session.length))
        if span.length and span != region.span:
            self._put(tr("Move region"), region, Region(span, region.kind, "confirmed"))

    def set_kind(self, kind: Kind) -> None:
        if region := self.region:
            self._put(tr("Change kind"), region, replace(region, kind=kind))

    def set_edge(self, start: bool) -> None:
        """Puts the start or the end of the present region, or else of the selection, at the cursor."""
        at, old = self._listening.position, self._listening.selection or Span(0, self._session.length)
        span = Span(at, old.end) if start else Span(old.start, at)
        if region := self.region:
            self.move(region, span)
        else:
            self._listening.select(
                span if span.length > 0 else Span(at, self._session.length) if start else Span(0, at)
            )

    def set_reviewed(self, reviewed: bool) -> None:
        self._session.edit(
            tr("Mark as reviewed"), edits.as_reviewed if reviewed else lambda review: replace(review, reviewed=False)
        )

    def give_to(self, speaker: int, sex: Sex = "f") -> None:
        if span := self.speech:
            self._session.edit(tr("Change speaker"), lambda review: edits.with_speaker(review, span, speaker, sex))

    def split_turn(self) -> None:
        at = self._listening.position
        self._session.edit(tr("Split turn"), lambda review: replace(review, turns=split(review.turns, at)))

    def merge_turn(self) -> None:
        if (index := self.turn_index) is not None:
            self._session.edit(tr("Merge turns"), lambda r: replace(r, turns=merge_with_next(r.turns, index)))

    def set_patient(self, speaker: int | None) -> None:
        session = self._session
        session.change(tr("Choose patient"), lambda: set_patient(session.project, session.id, speaker))

    def set_voice(self, speaker: int, number: int) -> None:
        session = self._session
        session.change(tr("Change voice"), lambda: set_voice(session.project, session.id, speaker, number))

    def _put(self, name: str, old: Region | None, new: Region) -> None:
        self._session.edit(name, lambda review: edits.with_region(review, old, new))
        self._listening.select(new.span, new)
