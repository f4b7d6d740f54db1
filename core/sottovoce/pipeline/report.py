"""The one-page record of an export, for an ethics board. It holds no name, word, path or date."""

from collections import Counter
from collections.abc import Iterable, Mapping
from html import escape

from sottovoce import __version__
from sottovoce.audio.timeline import clock, merge
from sottovoce.files import sha256
from sottovoce.locations import resource
from sottovoce.methods import METHODS, measured
from sottovoce.models import hub_models
from sottovoce.project.values import Recording, Review

_STYLE = """
@page { size: A4; margin: 12mm }
body { font: 8.5pt/1.3 system-ui, sans-serif; max-width: 186mm; margin: 1em auto; color: #1c2430 }
h1 { font-size: 15pt; margin: 0 } h2 { font-size: 10pt; margin: .9em 0 .2em; border-bottom: 1px solid #c5ccd6 }
p { margin: .25em 0 } table { border-collapse: collapse; width: 100% } td { padding: 0 .6em 0 0; vertical-align: top }
td:first-child { width: 48%; color: #4a5565 } code { font-size: 7pt }
"""
_MARKS = {
    "overlap": "People speaking at once, which is reproduced poorly",
    "non-speech": "Loud sounds that are not words, which are reproduced poorly",
    "untranscribed": "Speech with no transcript, so not searched for identifiers",
    "damaged": "Damaged in the original",
}


def report_page(recording: Recording, review: Review, length: int, likeness: Mapping[int, float]) -> str:
    from sottovoce.speakers.likeness import DIFFERENT_PEOPLE, SAME_PERSON

    settings, record = recording.settings, measured(recording.settings.method)
    settings_rows = [
        ("Method", METHODS[settings.method]),
        ("Length, and speakers", f"{clock(length)}, {len(review.speakers)}"),
        ("Voices", "one for all" if settings.voice else "drawn afresh" if settings.fresh_voices else "one a person"),
        ("Language", settings.language or "detected"),
        ("Names listed beforehand", str(len(settings.names))),
        ("Reviewed by a person", "yes" if review.reviewed else "no"),
    ]
    marks = ((text, merge(m.span for m in review.marks if m.kind == kind)) for kind, text in _MARKS.items())
    models = [(m.repository, max(m.files.values(), key=lambda f: f.bytes).sha256) for m in hub_models().values()]
    models += [
        (p.stem, sha256(p)) for p in sorted(resource("weights").glob("*.safetensors")) if "starter" not in p.stem
    ]
    body = [
        f"<h1>Pseudonymization record {escape(recording.code)}</h1>",
        f"<p>Made offline by Sottovoce {__version__}. Every sample of the copy is synthesized or silent.</p>",
        "<h2>Settings</h2>" + _table(settings_rows),
        "<h2>Spoken identifiers</h2>" + _silenced(recording, review),
        _table((text, f"{sum(s.seconds for s in spans):.1f} s") for text, spans in marks if spans),
        "<h2>How well each voice still matches its original</h2>",
        _table((review.label(speaker), f"{value:.2f}") for speaker, value in likeness.items()),
        f"<p>Cosine similarity by Sottovoce's own speaker model. One person typically scores {SAME_PERSON:.2f}, and "
        f"two people {DIFFERENT_PEOPLE:.2f}. This tests only a listener who compares the two recordings directly.</p>",
        "<h2>The method's measured protection</h2>",
        _table((f["label"], f"{f['value']:g}{f['unit']}") for f in record["figures"].values() if f.get("privacy")),
        f"<p>{escape(record['how'])}</p>",
        "<h2>What is not removed</h2><p>What was said, including events and circumstances that may point to a person; "
        "accent; wording; pace, pauses and the shape of the intonation; and any identifier that was missed. "
        "The copy is pseudonymized, and is still personal data.</p>",
        "<h2>Models (SHA-256)</h2>",
        "".join(f"<div>{escape(name)} <code>{digest}</code></div>" for name, digest in models),
    ]
    head = f'<meta charset="utf-8"><title>Pseudonymization record</title><style>{_STYLE}</style>'
    return f'<!doctype html><html lang="en"><head>{head}</head><body>{"".join(body)}</body></html>'


def _silenced(recording: Recording, review: Review) -> str:
    if recording.settings.keep_words:
        return "<p><strong>None was silenced:</strong> the words were kept.</p>"
    kinds = Counter(region.kind for region in review.regions if region.state != "dismissed")
    states = Counter(region.state for region in review.regions)
    action = "Replaced by a beep" if recording.settings.beep else "Silenced"
    return _table([
        (action, ", ".join(f"{kind}: {count}" for kind, count in kinds.most_common()) or "none found"),
        ("Confirmed, unreviewed, dismissed", f"{states['confirmed']}, {states['found']}, {states['dismissed']}"),
    ])  # fmt: skip


def _table(rows: Iterable[tuple[str, str]]) -> str:
    return "<table>" + "".join(f"<tr><td>{escape(a)}</td><td>{escape(b)}</td></tr>" for a, b in rows) + "</table>"
