import socket
import struct

import av
import numpy as np
import pytest
from scipy import signal

from sottovoce.audio.decode import Decoder, check_readable, read_clip
from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE
from sottovoce.audio.write import write_audio
from sottovoce.errors import Cancelled, SottovoceError


@pytest.fixture
def speech(consultation):
    return consultation.samples[: 12 * RATE]


def encode(path, tracks, codec, rate, form=None, options=None, video=False, skip=range(0)):
    """`skip` names the tenths of a second that a call dropped."""
    with av.open(path, "w", format=form, options=options) as container:
        picture = container.add_stream("mpeg4", rate=1, width=32, height=32) if video else None
        streams = [container.add_stream(codec, rate=rate, layout="mono") for _ in tracks]
        for stream in streams:
            stream.bit_rate = 64_000
        for stream, samples in zip(streams, tracks, strict=True):
            frame = av.AudioFrame.from_ndarray(signal.resample_poly(samples, rate, RATE)[None], "flt", "mono")
            frame.rate, frame.pts = rate, 0
            packets = [*stream.encode(frame), *stream.encode(None)]
            container.mux([p for p in packets if int(p.pts * p.time_base * 10) not in skip])
        if picture:
            container.mux([*picture.encode(av.VideoFrame(32, 32, "yuv420p")), *picture.encode(None)])
    return path


def decode(path):
    decoder = Decoder(path)
    return np.concatenate(list(decoder.blocks())), decoder


def likeness(samples, speech, reach=0.1):
    """The best correlation within `reach` seconds of no delay."""
    match = np.abs(signal.correlate(samples, speech)) / np.linalg.norm(samples) / np.linalg.norm(speech)
    return match[np.abs(signal.correlation_lags(len(samples), len(speech))) <= reach * RATE].max()


@pytest.mark.parametrize(
    ("name", "codec", "rate", "extra"),
    [
        ("a.mp3", "libmp3lame", 44_100, {}),
        ("a.m4a", "aac", 44_100, {}),
        ("a.wma", "wmav2", 44_100, {}),
        ("a.opus", "libopus", 48_000, {}),
        ("no duration.webm", "libopus", 48_000, {"options": {"live": "1"}}),
        ("call.mp4", "aac", 48_000, {"video": True}),
        ("call.mov", "pcm_s16be", 48_000, {"video": True}),
        ("TELEPHONE.WAV", "pcm_mulaw", 8_000, {}),
        ("adpcm.wav", "adpcm_ima_wav", 22_050, {}),
        ("really aac.mp3", "aac", 16_000, {"form": "mp4"}),
        ("Müller #2.flac", "flac", 96_000, {}),
    ],
)
def test_what_recorders_save(tmp_path, speech, name, codec, rate, extra):
    samples, decoder = decode(encode(tmp_path / name, [speech], codec, rate, **extra))
    assert abs(len(samples) - len(speech)) < 0.1 * RATE
    assert likeness(samples, speech) > 0.6
    assert decoder.notes == []


@pytest.mark.parametrize("rate", [8_000, 11_025, 16_000, 44_100, 48_000])
@pytest.mark.parametrize("length", [3, 801, 176_001])
def test_the_length_is_exact(saved, rate, length):
    assert read_clip(saved(np.full(length, 0.1), rate=rate)).length == round(length * RATE / rate)


@pytest.mark.parametrize("gains", [(1, -1), (0, 1), (1, 1), (0, 0, 1, 0, 0, 0), (0,) * 9 + (1,)])
def test_speech_survives_any_wiring(saved, speech, gains):
    samples, decoder = decode(saved(np.outer(speech, gains)))
    assert likeness(samples, speech, 0) > 0.99
    assert samples.std() > 0.09 * speech.std()
    assert len(decoder.channel_levels) == len(gains)


def test_amr(tmp_path):
    frame = b"\x3c" + np.random.default_rng(0).bytes(31)  # 20 ms; there is no encoder at hand
    (tmp_path / "a.amr").write_bytes(b"#!AMR\n" + 100 * frame)
    assert read_clip(tmp_path / "a.amr").length == 2 * RATE


def test_every_track_is_heard(tmp_path, speech):
    samples, _ = decode(encode(tmp_path / "screen.mp4", [np.zeros(RATE, np.float32), speech], "aac", RATE))
    assert likeness(samples, speech) > 0.9


def test_a_tag_that_is_not_utf8(saved, speech):
    path = saved(speech)
    data, tag = (
        path.read_bytes(),
        b"LIST" + struct.pack("<I", 18) + b"INFOINAM" + struct.pack("<I", 6) + b"M\xfcll\xe9\0",
    )
    path.write_bytes(b"RIFF" + struct.pack("<I", len(data) - 8 + len(tag)) + data[8:36] + tag + data[36:])
    assert read_clip(path).length == len(speech)


@pytest.mark.parametrize("written", [0, 2 * RATE])
def test_sizes_that_the_recorder_never_updated(saved, speech, written):
    path = saved(speech)
    data = bytearray(path.read_bytes())
    data[4:8], data[40:44] = struct.pack("<I", written and written + 36), struct.pack("<I", written)
    path.write_bytes(data)
    assert read_clip(path).length == len(speech)


@pytest.mark.parametrize(("name", "codec"), [("a.mp3", "libmp3lame"), ("a.flac", "flac")])
@pytest.mark.parametrize("junk", [bytes(4000), np.random.default_rng(0).bytes(4000)], ids=["zeros", "noise"])
def test_damage_is_reported_and_shifts_nothing(tmp_path, speech, name, codec, junk):
    path = encode(tmp_path / name, [speech], codec, 44_100)
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 3] + junk + data[len(data) // 3 + len(junk) :])
    samples, decoder = decode(path)
    assert "damaged" in decoder.notes[0]
    assert likeness(samples[7 * RATE :], speech[7 * RATE :], 0.06) > 0.9


def test_a_dropout_in_a_call_shifts_nothing(tmp_path, speech):
    samples, decoder = decode(encode(tmp_path / "call.webm", [speech], "libopus", 48_000, skip=range(30, 40)))
    assert sum(span.seconds for span in decoder.lost) == pytest.approx(1, abs=0.05)
    assert likeness(samples[7 * RATE :], speech[7 * RATE :], 0.02) > 0.8


def test_clipping_and_an_early_end_are_noted(saved, speech):
    assert "clipped" in decode(saved((speech * 20).clip(-1, 1)))[1].notes[0]
    path = saved(speech, "cut.flac")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert "incomplete" in decode(path)[1].notes[-1]


def test_values_that_are_not_numbers_become_silence(saved, speech):
    broken = speech.copy()
    broken[100:102] = np.nan, np.inf
    assert np.isfinite(read_clip(saved(broken, subtype="FLOAT")).samples).all()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"minutes of the meeting", "not a recording"), (b"\x03dss" + bytes(2000), "DSS")],
    ids=["empty", "text", "dictation"],
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(SottovoceError, match=cause):
        read_clip(tmp_path / "a.wav")


def test_half_copied_and_silent_films_are_refused(tmp_path, speech):
    path = encode(tmp_path / "a.m4a", [speech], "aac", RATE)
    path.write_bytes(path.read_bytes()[:30_000])
    with pytest.raises(SottovoceError, match="incomplete"):
        read_clip(path)
    with pytest.raises(SottovoceError, match="no sound"):
        read_clip(encode(tmp_path / "a.mp4", [], "aac", RATE, video=True))


def test_over_24_hours_is_refused_from_the_header(saved):
    with pytest.raises(SottovoceError, match="24 hours"):
        check_readable(saved(np.zeros(25 * 3600 * 10), rate=10))


def test_a_playlist_opens_no_connection(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.mp3"
        (tmp_path / "a.m3u8").write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n{address}\n#EXT-X-ENDLIST\n")
        with pytest.raises(SottovoceError):
            read_clip(tmp_path / "a.m3u8")
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("suffix", ["wav", "flac"])
def test_a_written_file_is_whole_or_absent(tmp_path, speech, suffix):
    def cancel(stage, done):
        raise Cancelled

    path = tmp_path / "out" / f"copy.{suffix}"
    with pytest.raises(Cancelled):
        write_audio(Clip(speech), path, cancel)
    assert list(path.parent.iterdir()) == []
    write_audio(Clip(speech), path)
    assert read_clip(path).samples == pytest.approx(speech, abs=1e-4)
