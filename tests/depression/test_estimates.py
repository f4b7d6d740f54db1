import json
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from sottovoce.audio.decode import read_clip
from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import Span
from sottovoce.depression.assessment import assess_conversation
from sottovoce.depression.model import load_model
from sottovoce.depression.phrasing import Conversation
from sottovoce.depression.results import Assessment, read_card, starter_path
from sottovoce.errors import SottovoceError
from sottovoce.locations import resource
from tests.depression.synthetic import Style, interview, person


def estimate(conversation, model, **choices):
    return assess_conversation(conversation, model, device="cpu", **choices).estimate


@pytest.fixture(scope="module")
def model(validated):
    return load_model(validated)


@pytest.fixture(scope="module")
def unwell():
    return interview(person(100, 32), answers=2, phrases=3)[0]


def test_a_validated_model_on_familiar_speech_gives_a_band(model, unwell):
    assessment = assess_conversation(unwell, model, device="cpu")
    found = assessment.estimate
    assert found.low < 1.4 + 1.7 * 16 < found.high
    assert found.familiar and found.band in ("moderate", "severe")
    assert found.native_scale == "phq9" and found.native_value == pytest.approx((found.bdi - 1.4) / 1.7)
    assert "linked to the BDI-II" in found.notes[0] and "validated: on 32 people" in found.record
    assert msgspec.json.decode(msgspec.json.encode(assessment), type=Assessment) == assessment


def test_no_band_without_validation_or_from_a_demonstration(model, unwell):
    failed = replace(model.card.validation, validated=False)
    for card in (replace(model.card, validation=failed), replace(model.card, demonstration=True)):
        assert estimate(unwell, replace(model, card=card)).band is None


def test_speech_unlike_the_training_data_is_marked_and_gets_no_band(model):
    audio = Clip(read_clip(resource("sample", "consultation.opus")).read(Span.from_seconds(0, 25)))
    found = estimate(Conversation(audio, [Span(0, audio.length)]), model)
    assert not found.familiar and found.band is None
    assert any("unlike" in note for note in found.notes)


def test_what_the_interviewer_sounds_like_changes_nothing(model, unwell):
    other = interview(person(100, 32), answers=2, phrases=3, interviewer=Style(hertz=110, semitones=1))[0]
    assert other.patient == unwell.patient
    assert estimate(other, model).bdi == pytest.approx(estimate(unwell, model).bdi, abs=0.5)


def test_the_curve_lies_in_the_patients_turns(model):
    conversation, truth = interview(person(100, 32), answers=3)
    found = estimate(conversation, model)
    assert len(found.curve_values) == np.ceil(truth.speech_seconds / 5) - 3
    assert np.mean(found.curve_values) == pytest.approx(found.bdi)
    assert all(any(turn.start <= at < turn.end for turn in conversation.patient) for at in found.curve_positions)


def test_the_persons_sex_chooses_the_part_and_its_record(model, unwell):
    line = model.weights.lines["all"]
    lines = {"all": line, "f": np.r_[0 * line[:-1], 5], "m": np.r_[0 * line[:-1], 22]}
    card = replace(model.card, without_sex=replace(model.card.validation, validated=False))
    by_sex = replace(model, card=card, weights=replace(model.weights, lines=lines))
    assert [estimate(unwell, by_sex, sex=sex).band for sex in ("f", "m", None)] == ["minimal", "moderate", None]


def test_a_model_file_holds_no_name_and_nobodys_score(validated):
    assert b"Person" not in validated.read_bytes()
    card = read_card(validated)
    assert card.format_version == 1 and card.validation.true == card.validation.predicted == ()


def test_a_damaged_foreign_or_newer_model_is_refused(validated, tmp_path):
    data, path = validated.read_bytes(), tmp_path / "model"
    for content in (b"", b"\x80\x04pickle", data[:-100], data[:-4] + b"\1\2\3\4"):
        path.write_bytes(content)
        with pytest.raises(SottovoceError, match="damaged"):
            load_model(path)
    with safe_open(validated, "np") as file:
        card = json.loads(file.metadata()["card"]) | {"format_version": 2}
    save_file(load_file(validated), tmp_path / "newer", {"card": json.dumps(card)})
    with pytest.raises(SottovoceError, match="format 2"):
        load_model(tmp_path / "newer")


def test_the_starter_is_a_small_demonstration_that_says_so(unwell):
    found = estimate(unwell, load_model(starter_path()))
    assert starter_path().stat().st_size < 3e6
    assert found.band is None and not found.familiar and found.native_scale == "sds_index"
    assert "research demonstration" in found.record
