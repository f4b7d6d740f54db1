import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper, save

from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE, Span
from sottovoce.errors import SottovoceError
from sottovoce.speakers.diarize import diarize
from sottovoce.speakers.embedding import load_embedder
from sottovoce.speakers.likeness import DIFFERENT_PEOPLE, SAME_PERSON, likeness
from sottovoce.speakers.onnx_embedder import filterbank
from sottovoce.speakers.turns import Turn


def onnx_file(path, name="feats", bands=80, pooled=True):
    """A model of the standard shape. Its embedding is the spread of the ripple that harmonics leave in each band."""
    ripple = np.diff(np.eye(bands, dtype=np.float32), 2)
    nodes = [helper.make_node("MatMul", [name, "ripple"], ["ripples" if pooled else "embs"])]
    nodes += [helper.make_node("ReduceL2", ["ripples"], ["embs"], axes=[1], keepdims=0)] if pooled else []
    inputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["B", "T", bands])]
    outputs = [helper.make_tensor_value_info("embs", TensorProto.FLOAT, None)]
    graph = helper.make_graph(nodes, "speaker", inputs, outputs, [numpy_helper.from_array(ripple, "ripple")])
    save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 14)]), path)
    return path


@pytest.fixture(scope="module", params=[None, "feats", "x"])
def embedder(request, tmp_path_factory):
    return load_embedder(request.param and onnx_file(tmp_path_factory.mktemp("onnx") / "model.onnx", request.param))


def test_a_voice_is_nearest_to_itself_at_any_level(embedder, line):
    rows = embedder.embed([line(0), line(1), line(2) * 0.05, line(5) * 0.05])
    assert np.linalg.norm(rows, axis=1) == pytest.approx(1, abs=1e-5)
    assert (rows[:2] @ rows[2:].T).argmax(axis=1).tolist() == [0, 1]


def test_a_row_does_not_depend_on_the_other_clips(embedder, line):
    clips = [line(0)[: RATE // 2], line(1), np.zeros(0, np.float32), line(2)[:50], np.zeros(RATE, np.float32)]
    rows = embedder.embed(clips)
    assert np.isfinite(rows).all()
    assert rows[0] == pytest.approx(embedder.embed(clips[:1])[0], abs=1e-4)


def test_a_users_model_finds_the_speakers(tmp_path, consultation, script):
    spans = [Span.from_seconds(turn["start"], turn["end"]) for turn in script["turns"]]
    result = diarize(consultation, spans, load_embedder(onnx_file(tmp_path / "model.onnx")))
    assert [turn.speaker for turn in result.turns] == [turn["speaker"] for turn in script["turns"]]


def test_the_filterbank_is_kaldis():
    """The values are those of kaldi-native-fbank 1.23, with a Hamming window and no dither."""
    bands = filterbank(0.1 * np.sin(np.arange(1600) ** 2 / 1200), np.hamming(400))
    assert bands.shape == (8, 80)
    assert bands[3, ::16] == pytest.approx([8.04, 9.971, 11.691, 23.365, 14.439], abs=0.01)


def test_a_file_that_is_no_speaker_model_is_refused(tmp_path):
    (tmp_path / "text.onnx").write_text("not a model")
    wrong = [onnx_file(tmp_path / "40.onnx", bands=40), onnx_file(tmp_path / "frames.onnx", pooled=False)]
    for path in (*wrong, tmp_path / "text.onnx", tmp_path / "absent.onnx"):
        with pytest.raises(SottovoceError, match=path.name):
            load_embedder(path)


def test_likeness_tells_a_kept_voice_from_a_changed_one_and_leaves_out_a_silenced_one(line):
    def recording(*parts):
        return Clip(np.concatenate([np.resize(part, 7 * RATE) for part in parts]))

    turns = [Turn(span, speaker) for speaker, span in enumerate(Span(0, 21 * RATE).split(7 * RATE))]
    original, copy = recording(line(3), line(0), line(9)), recording(line(7), line(9), np.zeros(1))
    scores = likeness(original, copy, turns, load_embedder())
    assert scores.keys() == {0, 1}
    assert scores[0] > (SAME_PERSON + DIFFERENT_PEOPLE) / 2 > scores[1]
