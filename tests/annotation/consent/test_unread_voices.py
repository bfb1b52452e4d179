"""A voice that a file holds, though none of its sentences were taken from that file."""

import pytest
from django.core.files.storage import default_storage

from annotation.consent.erasing import erase_voice
from annotation.consent.withdrawing import withdraw_voice
from lexicon_app.archives.projects import project_stream
from lexicon_app.formats.documents import Mapping, Record
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.recordings import add_recordings
from lexicon_app.texts.uploads import hold_upload
from tests.lexicon_app.archives.test_withdrawn import found_in
from tests.lexicon_app.exports.originals import ANA, TALK, TURNS, add
from tests.planted import sound

SKIPPED_ROW = f"speaker\ttranscription\ttranslation\nKemi\tnala kimo\tthe dog\n{ANA}\t\ta secret\n".encode()
OWN_COLUMN = b"transcription\ttranslation\tsaid by Sipuru\nnala kimo\tthe dog\ta secret\n"


@pytest.fixture(autouse=True)
def her_own_text(project):
    import_records(project, name="other", records=[Record("mata", speaker=ANA)])


@pytest.mark.parametrize(
    "data, mapping",
    [
        (TALK, Mapping("tx@KMT", "ft@KMT")),
        (SKIPPED_ROW, Mapping()),
        (OWN_COLUMN, Mapping("transcription", "translation")),
    ],
    ids=["tier", "row", "column"],
)
def test_the_file_is_left_out_of_an_archive_and_erased(
    project, data, mapping, django_capture_on_commit_callbacks
):
    corpus = add(project, data, "talk", mapping=mapping).corpus
    unrelated = add(project, TURNS.replace(b"secret", b"tale"), "turns").corpus
    assert not corpus.utterances.filter(speaker=ANA).exists()
    withdraw_voice(project, ANA, withdrawn=True)
    assert found_in(b"".join(project_stream(project)), ["secret", "nala kimo", "a tale"]) == [
        "nala kimo",
        "a tale",
    ]
    assert default_storage.exists(corpus.file.name)
    with django_capture_on_commit_callbacks(execute=True):
        erase_voice(project, ANA)
    assert not default_storage.exists(corpus.file.name) and default_storage.exists(unrelated.file.name)
    assert corpus.utterances.count() == corpus.size


@pytest.mark.parametrize("voice, heard", [(ANA, True), ("Benuli", False)])
def test_the_recording_goes_unless_their_tier_is_empty(project, voice, heard):
    add(project, TALK, mapping=Mapping("tx@KMT", "ft@KMT"))
    add_recordings(project, [sound("day 1.wav", seconds=8)])
    erase_voice(project, voice)
    assert project.recordings.exists() != heard and not project.corpora.exclude(file="").exists()


def test_a_file_that_waits_in_the_preview_goes_too(project):
    hold_upload(project, "talk.tsv", SKIPPED_ROW)
    hold_upload(project, "turns.eaf", TURNS)
    erase_voice(project, ANA)
    assert project.uploads.get().name == "turns.eaf"
