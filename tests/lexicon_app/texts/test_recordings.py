import io

import numpy as np
import pytest
import soundfile
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon_app.formats.documents import FormatError, Record
from lexicon_app.texts import recordings
from lexicon_app.texts.imports import import_records

RATE = 48_000


def sound(name):
    """A second each of 200, 400 and 600 Hz."""
    wave = np.concatenate(
        [np.sin(2 * np.pi * pitch * np.arange(RATE) / RATE) / 2 for pitch in (200, 400, 600)]
    )
    buffer = io.BytesIO()
    soundfile.write(buffer, np.column_stack([wave, wave]), RATE, format=name.rsplit(".")[-1])
    return SimpleUploadedFile(name, buffer.getvalue())


def utterance(project, name="story.eaf", **fields):
    return import_records(
        project, name=name, records=[Record("api", "fire", **fields)]
    ).corpus.utterances.get()


@pytest.mark.parametrize("name", ["Take 1.wav", "take 1.flac", "TAKE 1.mp3", "story.wav"])
def test_a_clip_is_the_utterances_own_stretch(site, project, name):
    spoken = utterance(project, start_ms=1000, end_ms=2000, recording="Take 1.WAV")
    recordings.add_recordings(project, [sound(name)])
    url = f"/projects/{project.pk}/texts/sentences/{spoken.pk}/audio/"
    samples, rate = soundfile.read(io.BytesIO(site.get(url).content))
    assert len(samples) == rate and np.abs(np.fft.rfft(samples)).argmax() == 400
    part = site.get(url, headers={"Range": "bytes=0-3"})
    assert (part.status_code, part.content) == (206, b"RIFF")


def test_a_recording_can_be_named_after_its_utterance(project):
    spoken, silent = utterance(project, source_id="s7"), utterance(project, "other.tsv", source_id="s8")
    (recording,) = recordings.add_recordings(project, [sound("S7.wav")])
    assert recordings.playable(project, [spoken, silent]) == {spoken.pk}
    assert recordings.utterance_counts(project) == {recording.pk: 1}


def test_a_path_inside_a_file_is_never_opened(project, tmp_path):
    (path := tmp_path / "private.wav").write_bytes(sound("private.wav").read())
    assert recordings.clip(project, utterance(project, recording=str(path))) == b""


def test_one_bad_recording_stores_none(project, settings):
    with pytest.raises(FormatError, match=r"notes\.wav: this is not"):
        recordings.add_recordings(project, [sound("good.wav"), SimpleUploadedFile("notes.wav", b"text")])
    assert not project.recordings.exists() and not list(settings.MEDIA_ROOT.glob("*"))


def test_an_id_that_two_texts_share_needs_the_texts_name(project):
    frog, rain = (utterance(project, name, source_id="1") for name in ("frog.tsv", "rain.tsv"))
    recordings.add_recordings(project, [sound("1.wav"), sound("rain_1.wav")])
    assert recordings.playable(project, [frog, rain]) == {rain.pk}
