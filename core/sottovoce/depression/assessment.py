"""One recording's markers and, with a model, its estimate."""

import numpy as np

from sottovoce.depression.anchoring import Anchor, Interval, anchored
from sottovoce.depression.estimator import Description
from sottovoce.depression.familiarity import distance
from sottovoce.depression.fitting import make_estimator, on_scale, window_scores
from sottovoce.depression.markers import count, markers_of, reason_to_decline
from sottovoce.depression.model import Model
from sottovoce.depression.phrasing import Conversation, find_phrasing
from sottovoce.depression.results import Assessment, Estimate
from sottovoce.depression.scales import SCALES, band_of
from sottovoce.depression.spliced import Spliced
from sottovoce.progress import Progress, silent
from sottovoce.speakers.turns import Sex

_UNFAMILIAR = (
    "This speech is unlike the model's training data (in language, microphone, room or age, for example), "
    "so neither the model's record nor the interval can be relied on."
)


def assess_conversation(
    conversation: Conversation,
    model: Model | None = None,
    sex: Sex | None = None,
    anchor: Anchor | None = None,
    device: str = "auto",
    progress: Progress = silent,
) -> Assessment:
    """`conversation` is original speech, and `sex` is the person's own, where it is recorded."""
    tally = count(conversation.audio, find_phrasing(conversation, progress), progress)
    markers = markers_of([tally])
    if model is None:
        return Assessment(markers)
    if reason := reason_to_decline(tally):
        return Assessment(markers, declined=reason)
    estimator = make_estimator(model.card.estimator, device)
    speech = Spliced(conversation.audio, tally.phrasing.phrases)
    description = Description(estimator.pieces(speech, progress), markers)
    curve = window_scores(estimator.vectors(model.weights.space, description), model.weights.lines, sex)
    familiar = distance(model.weights.usual, description.profile) <= float(model.weights.usual["limit"][0])
    return Assessment(markers, _estimate(model, curve, _middles(description, speech), familiar, sex, anchor))


def _middles(description: Description, speech: Spliced) -> tuple[int, ...]:
    lengths = [piece.length for piece in description.pieces]
    middles = (sum(lengths[: window.start]) + sum(lengths[window]) // 2 for window in description.windows())
    return tuple(map(speech.original_position, middles))


def _estimate(
    model: Model, curve: np.ndarray, positions: tuple[int, ...], familiar: bool, sex: Sex | None, anchor: Anchor | None
) -> Estimate:
    card = model.card
    sexless = None if sex else card.without_sex
    record = sexless or card.validation
    notes = [card.notice, card.link_note, None if familiar else _UNFAMILIAR]
    notes += ["The person's sex is not recorded, so the model's part for either sex was used."] if sexless else []
    interval = plain = Interval.around(float(curve.mean()), record.half_width)
    if anchor:
        interval, note = anchored(plain, anchor, None if sexless else card.anchoring)
        notes.append(note)
    bdi, low, high = on_scale(np.array([interval.value, interval.low, interval.high])).tolist()
    native = card.scales[0] if len(card.scales) == 1 and card.link_note else None
    return Estimate(
        bdi=bdi,
        low=low,
        high=high,
        curve_positions=positions,
        curve_values=tuple(on_scale(curve + interval.value - plain.value).tolist()),
        band=band_of(bdi).name if record.validated and familiar and not card.demonstration else None,
        familiar=familiar,
        record=card.record_of(record),
        notes=tuple(filter(None, notes)),
        native_scale=native,
        native_value=SCALES[native].from_bdi(bdi) if native else None,
        unanchored_bdi=plain.value if anchor else None,
        model_id=card.id,
    )
