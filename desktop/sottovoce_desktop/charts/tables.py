"""A patient's markers and totals as rows of text, for the screen and for paper."""

from collections.abc import Sequence

from sottovoce.depression.results import MARKERS, Estimate
from sottovoce.depression.scales import SCALES
from sottovoce.depression.trend import marker_trends
from sottovoce.project.values import Score
from sottovoce_desktop.state.estimates import Visit
from sottovoce_desktop.text import day_text, tr

Table = list[list[str]]
"""The first row holds the headings."""

_DIRECTIONS = {"rising": tr("↗ rising"), "falling": tr("↘ falling"), "unclear": tr("none clear")}
_BANDS = {"minimal": tr("minimal"), "mild": tr("mild"), "moderate": tr("moderate"), "severe": tr("severe")}


def scale_text(estimate: Estimate) -> str:
    """What the number is, with its band and its value on the model's own questionnaire where it has them."""
    parts = [tr("BDI-II"), tr("{band} range").format(band=_BANDS[estimate.band]) if estimate.band else ""]
    if estimate.native_scale and estimate.native_value is not None:
        parts.append(f"{SCALES[estimate.native_scale].name} {estimate.native_value:.0f}")
    return " · ".join(filter(None, parts))


def marker_table(visits: Sequence[Visit], latest: int) -> Table:
    """The `latest` visits have a column each. The trend is of them all."""
    measured = [(visit.recording.recorded, visit.assessment.markers) for visit in visits if visit.assessment]
    trends, shown = marker_trends(measured), measured[-latest:]
    rows = [[tr("Marker"), *(day_text(day) for day, _ in shown), tr("Trend")]]
    for key, marker in MARKERS.items() if measured else ():
        values = (getattr(markers, key) for _, markers in shown)
        texts = ["–" if value is None else f"{value:.{marker.decimals}f}" for value in values]
        trend = _DIRECTIONS[trends[key].direction] if key in trends and len(trends[key].days) > 1 else "–"
        rows.append([f"{tr(marker.name)} ({tr(marker.unit)})", *texts, trend])
    return rows


def score_table(scores: Sequence[Score]) -> Table:
    rows = [[day_text(score.taken), SCALES[score.scale].name, f"{score.total:g}"] for score in scores]
    return [[tr("Date"), tr("Questionnaire"), tr("Total")], *rows]
