"""What assessing and training give, as plain values. Scores are on the BDI-II scale unless named otherwise."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
from safetensors import SafetensorError, safe_open

from sottovoce.depression.scales import SCALES
from sottovoce.errors import SottovoceError
from sottovoce.locations import resource

FORMAT_VERSION = 1
MODEL_SUFFIX = ".safetensors"
ESTIMATORS = ("content", "ivector")
"""The first is the default."""

CAUTION = "An estimate from speech is not a diagnosis and does not screen for risk."


@dataclass(frozen=True)
class Markers:
    """How the patient spoke. A marker is None where the recording holds too little to measure it."""

    speech_seconds: float
    pause_percent: float | None = None
    pause_spread_seconds: float | None = None
    answer_delay_seconds: float | None = None
    speech_rate: float | None = None
    articulation_rate: float | None = None
    loudness_db: float | None = None
    loudness_range_db: float | None = None
    pitch_range_semitones: float | None = None


@dataclass(frozen=True)
class MarkerLabel:
    name: str
    unit: str
    decimals: int
    meaning: str

    def text(self, value: float | None) -> str:
        return "not measured" if value is None else f"{value:.{self.decimals}f} {self.unit}"


MARKERS = {
    "pause_percent": MarkerLabel("Share of pauses", "%", 0, "Time in pauses of 0.25 s or more, within own turns"),
    "pause_spread_seconds": MarkerLabel("Spread of pauses", "s", 2, "Standard deviation of the pauses' lengths"),
    "answer_delay_seconds": MarkerLabel("Delay before answering", "s", 2, "Median silence after the other speaker"),
    "speech_rate": MarkerLabel("Speech rate", "syllables/s", 1, "Counting the pauses"),
    "articulation_rate": MarkerLabel("Articulation rate", "syllables/s", 1, "Leaving out the pauses"),
    "loudness_db": MarkerLabel("Loudness", "dBFS", 0, "Median level of syllables; depends on the microphone"),
    "loudness_range_db": MarkerLabel("Loudness range", "dB", 1, "10th to 90th percentile of the syllables' levels"),
    "pitch_range_semitones": MarkerLabel("Pitch range", "semitones", 1, "10th to 90th percentile of the pitch"),
}
"""By field of `Markers`, in the order to show them."""


@dataclass(frozen=True)
class Estimate:
    bdi: float
    low: float
    high: float
    """With `low`, the 90% interval."""
    curve_positions: tuple[int, ...]
    """The middle of each window of speech, in samples of the recording."""
    curve_values: tuple[float, ...]
    band: str | None
    """The name of one of `scales.BANDS`, only from a validated model on familiar speech."""
    familiar: bool
    record: str
    """The model's record on people it never heard, in one sentence."""
    notes: tuple[str, ...] = ()
    native_scale: str | None = None
    """The key in `scales.SCALES` of the questionnaire that the model learned from, where that is not the BDI-II."""
    native_value: float | None = None
    unanchored_bdi: float | None = None
    """The value from speech alone, where earlier totals have moved `bdi`."""
    model_id: str = ""


@dataclass(frozen=True)
class Assessment:
    markers: Markers
    estimate: Estimate | None = None
    declined: str | None = None
    """Why there is no estimate although a model was given."""


@dataclass(frozen=True)
class Validation:
    """Every figure is from people whom the model had not heard, and counts each person equally."""

    estimator: str
    people: int
    visits: int
    rmse: float
    mae: float
    baseline_rmse: float
    """Of always guessing the training mean."""
    sex_baseline_rmse: float
    """Of guessing the training mean for the person's sex, where that is recorded."""
    correlation: float
    auc: float | None
    """For telling scores of 14 or more from the rest; None where all are on one side."""
    p_value: float
    """Of so large a gain over guessing arising by chance."""
    coverage: float
    """The share of true scores inside their 90% interval."""
    half_width: float
    validated: bool
    verdict: str
    """Why it is or is not validated, in one sentence."""
    notes: tuple[str, ...] = ()
    true: tuple[float, ...] = ()
    predicted: tuple[float, ...] = ()
    """With `true`, one value a visit. A model file holds neither."""
    failures: tuple[str, ...] = ()
    """A line for each recording that could not be used. Nor does a model file hold these."""


@dataclass(frozen=True)
class Anchoring:
    """What one earlier total is worth, as measured on held-out people with several visits."""

    weight: float
    half_width: float


@dataclass(frozen=True)
class ModelCard:
    format_version: int
    id: str
    """A digest of the weights."""
    estimator: str
    scales: tuple[str, ...]
    """The keys in `scales.SCALES` of the training labels."""
    speech_minutes: float
    validation: Validation
    without_sex: Validation | None = None
    """For a model with a part for each sex: the record of the part that serves when sex is not recorded."""
    anchoring: Anchoring | None = None
    demonstration: bool = False
    notice: str = ""

    @property
    def record(self) -> str:
        return self.record_of(self.validation)

    def record_of(self, held_out: Validation) -> str:
        standing = "validated" if held_out.validated else "not validated"
        standing = "a research demonstration, not for clinical use" if self.demonstration else standing
        guessing = min(held_out.baseline_rmse, held_out.sex_baseline_rmse)
        return (
            f"This model is {standing}: on {held_out.people} people it had never heard, it was typically off by "
            f"{held_out.rmse:.1f} BDI-II points, against {guessing:.1f} for guessing the average."
        )

    @property
    def link_note(self) -> str | None:
        linked = " and ".join(SCALES[scale].name for scale in self.scales if scale != "bdi")
        if not linked:
            return None
        return (
            f"The model learned from {linked} totals linked to the BDI-II scale. "
            "The link is an approximation that holds for groups and often fails for one person."
        )


def starter_path() -> Path:
    return resource("weights", "starter" + MODEL_SUFFIX)


def is_model(path: Path) -> bool:
    """Whether a file has a card, of any format version."""
    try:
        with safe_open(path, "np") as file:
            return "card" in (file.metadata() or {})
    except (SafetensorError, OSError):
        return False


def read_card(path: Path) -> ModelCard:
    if not path.is_file():
        raise SottovoceError(f"There is no model file {path}. Choose one that 'sottovoce train' wrote, or 'starter'.")
    try:
        with safe_open(path, "np") as file:
            text = (file.metadata() or {})["card"]
        if (version := msgspec.json.decode(text, type=dict)["format_version"]) != FORMAT_VERSION:
            raise SottovoceError(
                f"{path.name} has model format {version}, and this Sottovoce reads format {FORMAT_VERSION}. "
                "Update Sottovoce, or train the model again."
            )
        return msgspec.json.decode(text, type=ModelCard)
    except (SafetensorError, KeyError, msgspec.DecodeError) as error:
        raise SottovoceError(
            f"{path.name} is damaged, or is not a depression model. Choose a file that 'sottovoce train' wrote."
        ) from error
