"""Questionnaire totals, their approximate links to the BDI-II, and its severity bands."""

from dataclasses import dataclass

import numpy as np

from sottovoce.errors import SottovoceError


@dataclass(frozen=True)
class Scale:
    name: str
    totals: tuple[float, ...]
    bdi: tuple[float, ...]
    """The BDI-II value at each of `totals`. Straight lines join them."""

    @property
    def lowest(self) -> float:
        return self.totals[0]

    @property
    def highest(self) -> float:
        return self.totals[-1]

    def to_bdi(self, total: float) -> float:
        if not self.lowest <= total <= self.highest:
            raise SottovoceError(
                f"{total:g} is outside the {self.name} scale, {self.lowest:g} to {self.highest:g}. Correct the total."
            )
        return float(np.interp(total, self.totals, self.bdi))

    def from_bdi(self, bdi: float) -> float:
        return float(np.interp(bdi, self.bdi, self.totals))


SCALES = {
    "bdi": Scale("BDI-II", (0, 63), (0, 63)),
    # 1.4 + 1.7 x PHQ-9 follows the tables of Wahl et al. (2014) up to 20. From there a line runs to both maxima.
    "phq9": Scale("PHQ-9", (0, 20, 27), (1.4, 35.4, 63)),
    # The PHQ-8 shares the PHQ-9's cut-offs, so it takes the same line as far as it goes.
    "phq8": Scale("PHQ-8", (0, 20, 24), (1.4, 35.4, 51.2)),
    # No published link is known for the SDS: this one joins the two scales' severity edges.
    "sds_index": Scale("SDS index", (25, 53, 63, 73, 100), (0, 14, 20, 29, 63)),
}
"""By the name of the manifest column that holds each."""

BDI = SCALES["bdi"]


@dataclass(frozen=True)
class Band:
    name: str
    lowest: int
    highest: int


BANDS = (Band("minimal", 0, 13), Band("mild", 14, 19), Band("moderate", 20, 28), Band("severe", 29, 63))


def band_of(bdi: float) -> Band:
    """The band of the value as it is shown, rounded to a whole number."""
    return next((band for band in BANDS if round(bdi) <= band.highest), BANDS[-1])
