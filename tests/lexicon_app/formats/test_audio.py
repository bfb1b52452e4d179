import io

import av
import numpy as np
import pytest
import soundfile

from lexicon_app.formats import audio
from lexicon_app.formats.documents import FormatError

RATE = 48_000


def sine(pitch, seconds=1):
    return np.sin(2 * np.pi * pitch * np.arange(seconds * RATE) / RATE) / 2


def encoded(samples, format, codec, *, film=False, options=None, quality=None):
    file = io.BytesIO()
    with av.open(file, "w", format, options=options) as container:
        stream = container.add_stream(codec, RATE, quality, layout="mono")
        if film:
            picture = container.add_stream("mpeg4", 5, width=16, height=16)
            frames = [av.VideoFrame(16, 16, "yuv420p") for _ in range(5 * len(samples) // RATE)]
            for frame in [*frames, None]:
                container.mux(picture.encode(frame))
        frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], "flt", "mono")
        frame.sample_rate, frame.pts = RATE, 0
        container.mux([*stream.encode(frame), *stream.encode()])
    return file


def wav(samples):
    file = io.BytesIO()
    soundfile.write(file, samples, RATE, format="WAV", subtype="FLOAT")
    return file


def clip(file, start, end):
    return soundfile.read(io.BytesIO(audio.mono_wav("take", file, (start, end), 24_000)))[0]


@pytest.mark.parametrize(
    ("format", "codec", "film"),
    [
        ("ipod", "aac", False),
        ("adts", "aac", False),
        ("ogg", "libopus", False),
        ("webm", "libopus", False),
        ("mp4", "aac", True),
        ("matroska", "flac", True),
    ],
)
def test_what_phones_and_cameras_save_is_cut_at_the_right_time(format, codec, film):
    file = encoded(np.concatenate([sine(200, 2), sine(400), sine(600)]), format, codec, film=film)
    assert audio.duration_ms("take", file) == pytest.approx(4000, abs=50)
    spectrum = np.abs(np.fft.rfft(clip(file, 2000, 3000), 24_000))
    assert spectrum.argmax() == 400 and max(spectrum[200], spectrum[600]) < spectrum[400] / 20


def test_a_variable_bit_rate_with_no_header_is_measured_and_cut_cleanly():
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, RATE)
    samples = np.concatenate([noise, sine(300, 7)])
    file = encoded(
        samples, "mp3", "libmp3lame", options={"write_xing": "0"}, quality={"abr": "1", "b": "96k"}
    )
    assert audio.duration_ms("take", file) == pytest.approx(8000, abs=60)
    assert np.abs(clip(file, 6000, 7000) - clip(file, 0, 8000)[6 * 24_000 : 7 * 24_000]).max() < 0.01


def test_a_loud_float_recording_is_turned_down_and_not_clipped():
    assert np.abs(clip(wav(sine(200) * 8), 0, 1000) - 2 * sine(200)[::2])[100:-100].max() < 0.03


def test_what_is_too_high_for_the_clip_is_filtered_out():
    assert np.abs(clip(wav(sine(18_000)), 100, 900)).max() < 0.001


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.wav").write_bytes(wav(sine(200)).getvalue())
    with pytest.raises(FormatError, match="not an audio or video recording"):
        audio.duration_ms("take", io.BytesIO(b"ffconcat version 1.0\nfile own.wav\n"))


def test_a_recording_that_was_cut_off_plays_as_far_as_it_goes():
    whole = wav(sine(200, 4)).getvalue()
    assert audio.duration_ms("take", io.BytesIO(whole[: len(whole) // 2])) == pytest.approx(2000, abs=5)
