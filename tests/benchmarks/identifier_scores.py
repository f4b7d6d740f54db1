"""How well a list of regions covers what is known to be said."""

from collections import Counter
from dataclasses import dataclass, field

from sottovoce.audio.timeline import merge, subtract


@dataclass
class Score:
    identifiers: Counter = field(default_factory=Counter)
    silenced: Counter = field(default_factory=Counter)
    """An identifier counts only if every sample of it lies in a region."""
    missed: list = field(default_factory=list)
    """Each one's text, and the milliseconds of it that are left."""
    words: int = 0
    lost: list = field(default_factory=list)
    """Other words of which more than half is silenced."""

    def add(self, case, regions):
        spans = merge(region.span for region in regions)
        for said in case.said:
            left = subtract([said.span], spans)
            seconds = sum(span.seconds for span in left)
            if said.kind:
                self.identifiers[said.kind] += 1
                self.silenced[said.kind] += not left
                self.missed += [(said.text, round(1000 * seconds))] if left else []
            else:
                self.words += 1
                self.lost += [said.text] if seconds < said.span.seconds / 2 else []

    def __str__(self):
        total, silenced = self.identifiers.total(), self.silenced.total()
        nearly = silenced + sum(left <= 50 for _, left in self.missed)
        return (
            f"whole span silenced: {silenced} of {total} ({silenced / total:.1%})\n"
            f"to within 50 ms: {nearly / total:.1%}\n"
            f"other words lost: {len(self.lost)} of {self.words} ({len(self.lost) / self.words:.1%})\n"
            f"by kind: {', '.join(f'{kind} {self.silenced[kind]}/{n}' for kind, n in self.identifiers.most_common())}\n"
            f"left audible, in ms: {self.missed}"
        )
