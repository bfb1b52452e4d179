import io
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.consent.erasing import erase_judge
from annotation.consent.withdrawing import withdraw_judge
from annotation.judging import inbox
from annotation.judging.seats import Seat
from annotation.models import SpokenNote
from lexicon_app.archives.projects import import_project
from lexicon_app.storage import files
from tests.planted import sound


@pytest.fixture
def judgment(judge, speakers, entries):
    return judge(speakers[0], entries[0], "ambiguous")


@pytest.fixture
def say(phone_of, speakers, judgment):
    phone = phone_of(*speakers)
    return lambda audio, speaker=speakers[0]: phone.post(
        Seat(speaker).url("spoken_notes"), {"key": judgment.key, "audio": audio}
    )


def test_a_note_is_heard_in_the_inbox_and_counts_once(site, project, owner, judgment, say):
    inbox.handle(judgment, user=owner, outcome="read")
    assert say(sound()).json() == {"key": judgment.key}
    address, stored = (
        reverse("spoken_note", args=[project.pk, judgment.pk]),
        SpokenNote.objects.get().file.name,
    )
    assert address in site.get(reverse("inbox", args=[project.pk])).text
    inbox.handle(judgment, user=owner, outcome="read")
    before = default_storage.listdir("")
    assert say(sound()).json() == say(sound(pitch=220)).json() == {"key": judgment.key}
    assert site.get(address).content == files.load(stored)
    assert not inbox.remarks(project) and default_storage.listdir("") == before


def test_a_bad_note_is_refused(say, speakers):
    assert "not an audio" in say(SimpleUploadedFile("note", b"no")).json()["detail"]
    assert say(sound(), speakers[1]).status_code == say("").status_code == 400
    assert not SpokenNote.objects.exists()


def test_a_note_goes_where_its_speaker_goes(
    site, project, owner, speakers, judgment, say, django_capture_on_commit_callbacks
):
    say(sound())
    stored, address = SpokenNote.objects.get().file.name, reverse("download_archive", args=[project.pk])
    whole = site.get(address).getvalue()
    withdraw_judge(project, speakers[0], withdrawn=True)
    assert site.get(reverse("spoken_note", args=[project.pk, judgment.pk])).status_code == 404
    assert stored not in str(ZipFile(io.BytesIO(site.get(address).getvalue())).namelist())
    with django_capture_on_commit_callbacks(execute=True):
        erase_judge(project, speakers[0])
    assert not SpokenNote.objects.exists() and not default_storage.exists(stored)
    import_project(owner, file=io.BytesIO(whole))
    assert files.load(SpokenNote.objects.get().file.name).startswith(b"RIFF")
