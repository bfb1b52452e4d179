import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.db import connection

from annotation.consent.erasing import erase_judge, erase_text, erase_voice
from annotation.consent.withdrawing import name_voice, withdraw_judge, withdraw_text, withdraw_voice
from annotation.models import Judgment
from annotation.speakers.roster import update_speaker
from lexicon_app.archives import consent, kept_backups
from lexicon_app.archives.backups import save_backup
from lexicon_app.archives.projects import project_stream
from lexicon_app.archives.restoring import restore
from lexicon_app.formats.documents import Record
from lexicon_app.models import Utterance
from lexicon_app.storage import consent_notes, files
from lexicon_app.texts.editing import remove_corpus
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.recordings import add_recordings
from tests.planted import sound

pytestmark = pytest.mark.django_db(transaction=True)


def found_under(folder, traces):
    content = b""
    for path in filter(Path.is_file, folder.rglob("*")):
        if path.suffix == ".fieldlex":
            with ZipFile(path) as archive:
                content += b"".join(map(archive.read, archive.namelist()))
        else:
            content += path.name.encode() + path.read_bytes()
    return [trace for trace in traces if trace.encode() in content]


def test_what_was_withdrawn_or_unnamed_since_stays_so(project, entries, speakers, data):
    name_voice(project, "voice-1", named=True)
    update_speaker(speakers[2], named=True)
    save_backup(data / "saved")
    withdraw_text(project, project.corpora.get(name="story.tsv"), withdrawn=True)
    withdraw_voice(project, "recorded later", withdrawn=True)
    name_voice(project, "voice-1", named=False)
    update_speaker(speakers[2], named=False)
    for speaker in speakers[:2]:
        withdraw_judge(project, speaker, withdrawn=True)
    withdraw_judge(project, speakers[0], withdrawn=False)
    before = consent_notes.names()
    b"".join(project_stream(project))  # which erases them, but only in its copy
    assert restore(data / "saved").withheld == 5 and consent_notes.names() == before
    assert list(project.entries.listed()) == entries[:10]
    assert list(project.speakers.values_list("withdrawn", "named")) == [(0, 0), (1, 0), (0, 0)]
    assert project.withdrawn_voices.get().name == "recorded later" and not project.named_voices.exists()
    withdraw_text(project, project.corpora.get(name="story.tsv"), withdrawn=False)
    assert list(project.entries.listed()) == entries


@pytest.mark.parametrize("erased", ["text", "voice"])
def test_what_is_erased_leaves_the_kept_backups_and_no_restore_brings_it_back(
    project, entries, speakers, judge, data, erased, tmp_path_factory, monkeypatch
):
    monkeypatch.setattr(kept_backups, "CROWDED", 0)
    only_backed_up, told = add_recordings(project, [sound("t0.wav"), sound("s0.wav", pitch=220)])
    judge(speakers[0], entries[0], "correct")
    judge(speakers[1], entries[0], "incorrect", note="of the judge")
    kept = kept_backups.keep("restore")
    save_backup(downloaded := tmp_path_factory.mktemp("stick") / "saved")
    only_backed_up.delete()
    files.release([only_backed_up.file.name])
    erase_judge(project, speakers[1])
    if erased == "text":
        erase_text(project, project.corpora.get(name="story.tsv"))
    else:
        erase_voice(project, "voice-2")
    # Under the same name, but another text.
    import_records(project, name="story.tsv", records=[Record("lulu", "moon")])
    later = kept_backups.keep("hourly")
    traces = ["zandu", "speaker-2", "of the judge", told.file.name]
    assert found_under(data, traces) == traces

    consent.erase_from_kept_backups()
    assert found_under(data, traces) == [] and not consent.erasures_waiting()
    for backup in (kept, downloaded):
        assert restore(backup).lost == 0
        assert found_under(data, traces) == []
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as live:
            assert b"zandu" not in live.serialize()
        assert Judgment.objects.get().speaker == speakers[0] and files.load(only_backed_up.file.name)
    restore(later)
    assert Utterance.objects.visible(project).filter(transcription="lulu").exists()


@pytest.mark.parametrize(
    "name, words, removed, left",
    [
        ("notes.tsv", ["lulu", "bulan"], True, ["notes.tsv"]),
        ("renamed.tsv", ["api", "air", "batu", "kayu"], True, []),
        ("twice.tsv", ["api", "air", "batu"], False, ["notes.tsv"]),
    ],
)
def test_an_erased_text_is_known_in_a_backup_by_its_sentences(project, data, name, words, removed, left):
    def add(name, words):
        return import_records(project, name=name, records=[Record(word, "x") for word in words]).corpus

    first = add("notes.tsv", ["api", "air", "batu"])
    save_backup(data / "saved")
    if removed:
        remove_corpus(first)
    erase_text(project, add(name, words))
    restore(data / "saved")
    assert list(project.corpora.values_list("name", "withdrawn")) == [(name, False) for name in left]


def test_a_backup_that_cannot_be_rewritten_stays_whole_until_it_can(project, speakers, monkeypatch):
    kept = kept_backups.keep("start")
    before = kept.read_bytes()
    erase_judge(project, speakers[1])
    with monkeypatch.context() as full, pytest.raises(OSError, match="too full"):
        full.setattr(consent, "SPARE_SPACE", 10**18)
        consent.erase_from_kept_backups()
    assert kept.read_bytes() == before and consent.erasures_waiting()
    consent.erase_from_kept_backups()
    assert found_under(kept.parent, ["speaker-1", "speaker-2"]) == ["speaker-1"]
