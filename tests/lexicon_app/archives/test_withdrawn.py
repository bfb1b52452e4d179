import io
from zipfile import ZipFile

import pytest
from django.db.models import Q
from django.urls import reverse

from annotation.consent.withdrawing import withdraw_judge, withdraw_text, withdraw_voice
from annotation.speakers.roster import update_speaker
from annotation.speakers.spoken_words import save_word
from lexicon_app.archives.projects import import_project
from lexicon_app.formats.documents import Record
from lexicon_app.models import Spelling, Utterance
from lexicon_app.storage import files
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.recordings import add_recordings, recordings_of
from tests.planted import sound
from tests.released.contents import rows


def found_in(archive, traces):
    with ZipFile(io.BytesIO(archive)) as opened:
        content = b"".join(map(opened.read, opened.namelist()))
    return [trace for trace in traces if trace.encode() in content]


@pytest.mark.parametrize("withdrawn", ["text", "voice"])
def test_an_archive_holds_what_was_withdrawn_only_if_its_owner_asks(
    site, api, owner, project, entries, speakers, judge, withdrawn, django_capture_on_commit_callbacks
):
    story = project.corpora.get(name="story.tsv")
    kept, told = add_recordings(project, [sound("t0.wav"), sound("s0.wav", pitch=220)])
    judge(speakers[0], entries[0], "correct")
    judge(speakers[0], entries[10], "correct", note="of the story")
    judge(speakers[1], entries[0], "incorrect", note="of the judge", corrected_gloss="eyelid")
    save_word(entries[1], speaker=speakers[1], upload=sound(pitch=330))
    Spelling.objects.create(project=project, form="zandu", text="xandoo", predicted=False, typed=True)
    withdraw_judge(project, speakers[1], withdrawn=True)
    if withdrawn == "text":
        withdraw_text(project, story, withdrawn=True)
    else:
        withdraw_voice(project, "voice-2", withdrawn=True)
    stored = [story.file.name, told.file.name, speakers[1].spoken_words.get().file.name]
    traces = [
        "zandu",
        "hopi",
        "xandoo",
        "voice-2",
        "speaker-2",
        "of the story",
        "of the judge",
        "eyelid",
        *stored,
    ]
    page, endpoint = reverse("download_archive", args=[project.pk]), f"/api/v1/projects/{project.pk}/archive/"
    before = rows()

    with django_capture_on_commit_callbacks(execute=True):
        archive = site.get(page).getvalue()
    assert found_in(archive, traces) == found_in(api.get(endpoint).getvalue(), traces) == []
    assert rows() == before and all(map(files.load, stored))
    for client, url in [(site, page), (api, endpoint)]:
        assert found_in(client.get(url, {"withdrawn": "true"}).getvalue(), traces) == traces
    assert 'value="false" checked' in site.get(reverse("archive", args=[project.pk])).text

    copy, lost = import_project(owner, file=io.BytesIO(archive))
    assert [entry.uuid for entry in copy.entries.listed()] == [entry.uuid for entry in entries[:10]]
    assert copy.speakers.get(name="speaker-1").judgments.get().entry.status == "confirmed"
    assert (lost, copy.recordings.get().file) == (0, kept.file)


def test_rows_that_erasing_knows_nothing_of_are_left_out_too(site, project, entries, monkeypatch):
    monkeypatch.setattr(Spelling, "WITHDRAWN", Q(text="xandoo"), raising=False)
    for form, text in [("zandu", "xandoo"), ("mata", "matah")]:
        Spelling.objects.create(project=project, form=form, text=text, predicted=False)
    archive = site.get(reverse("download_archive", args=[project.pk])).getvalue()
    assert found_in(archive, ["xandoo", "matah"]) == ["matah"]


def test_no_label_or_note_keeps_a_withdrawn_name(site, owner, project, entries, speakers, session, judge):
    import_records(project, name="own", records=[Record("mata", speaker="Kemi Talowe")])
    said = Record("lawe", source_id="KT_01", speaker="Ana Talowe", recording="at Kemis.wav")
    for name in ("with Kemi.tsv", "with kemi.tsv", "for Benuli.tsv"):
        import_records(
            project, name=name, records=[said], file=files.store(f"KT_01 {name}".encode()), replace=False
        )
    add_recordings(project, [sound("at Kemis.wav")])
    update_speaker(speakers[1], name="Benuli")
    project.sessions.update(name="Benuli's morning")
    judge(speakers[0], entries[0], "correct", note="Kemi and Benuli agree")
    withdraw_voice(project, "Kemi Talowe", withdrawn=True)
    withdraw_judge(project, speakers[1], withdrawn=True)
    archive = site.get(reverse("download_archive", args=[project.pk])).getvalue()
    assert found_in(archive, ["Kemi", "kemi", "KT_", "Benuli", "Ana Talowe"]) == ["Ana Talowe"]
    copy, _ = import_project(owner, file=io.BytesIO(archive))
    sentences = Utterance.objects.visible(copy).filter(speaker="Ana Talowe")
    assert len(sentences) == 3 and recordings_of(copy, sentences)
