import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.spoken_words import audio_of, save_word, spoken_word
from lexicon_app.errors import UserError
from tests.annotation.planted import sound


@pytest.fixture
def press(site, project):
    return lambda route, entry, **fields: site.post(
        reverse(route, args=[project.pk, entry.uuid]), fields, follow=True
    )


def test_a_disagreement_is_listed_until_it_is_settled(site, project, press, entries, speakers, judge):
    judge(speakers[0], entries[0], "correct")
    judge(speakers[1], entries[0], "incorrect", reason="other_dialect", note="<b>upriver</b>")
    listing = site.get(reverse("disagreements", args=[project.pk])).text
    assert "Another dialect" in listing
    assert "&lt;b&gt;upriver" in listing
    assert (
        "Nothing to settle" in press("decide_entry", entries[0], decision="correct", listing="disputed").text
    )
    page = site.get(reverse("entry", args=[project.pk, entries[0].uuid])).text
    assert all(text in page for text in ("Settled as correct", "speaker-1", "speaker-2"))


def test_a_new_gloss_makes_a_linked_entry_and_leaves_the_verdicts(project, press, entries, speakers, judge):
    old = entries[0]
    judge(speakers[0], old, "incorrect")
    page = press("edit_entry", old, form="mata", gloss="Face", part_of_speech="noun", homonym=2)
    new = project.entries.get(gloss="face")
    old.refresh_from_db()
    assert (new.corrects, new.status, new.part_of_speech, new.homonym) == (old, "unjudged", "noun", 2)
    assert (old.gloss, old.merged_into, old.judgments.count()) == ("eye", new, 1)
    assert all(text in page.text for text in ("Corrected from", "speaker-1"))


def test_an_edit_can_be_edited_back(project, press, entries):
    press("edit_entry", entries[0], form="matta", gloss="eye", homonym=0)
    press("edit_entry", project.entries.get(form="matta"), form="mata", gloss="eye", homonym=0)
    assert list(project.entries.listed()) == entries


def test_a_corrected_entry_keeps_its_place_and_its_recording(project, press, entries, speakers):
    save_word(entries[0], speaker=speakers[0], upload=sound())
    press("edit_entry", entries[0], form="mata", gloss="face", homonym=0)
    first = project.entries.listed()[0]
    assert (first.gloss, spoken_word(first).speaker) == ("face", speakers[0])


def test_describing_an_entry_makes_no_other(project, press, entries):
    assert (
        "part of speech to noun"
        in press("edit_entry", entries[0], form="mata", gloss="eye", part_of_speech="noun", homonym=0).text
    )
    assert project.entries.count() == 12


def test_merges_redirect_in_one_step_and_can_be_undone(site, project, press, entries):
    first, second, third = entries[:3]
    assert "kɛ́mi" in site.get(reverse("merge_entry", args=[project.pk, first.uuid]), {"q": "fish"}).text
    press("merge_entry", first, into=second.pk)
    press("merge_entry", second, into=third.pk)
    assert set(third.merged.all()) == {first, second}
    assert press("merge_entry", third, into=third.pk).status_code == 400
    press("unmerge_entry", first)
    assert list(project.entries.listed()[:2]) == [first, third]


def test_adding_an_entry(site, project):
    page = site.post(reverse("add_entry", args=[project.pk]), {"form": "ɲa ma", "gloss": "Meat"}, follow=True)
    assert "Added by hand" in page.text
    assert str(project.entries.listed().get()) == "ɲama ‘Meat’"


def test_a_new_recording_replaces_the_old_and_a_bad_one_does_not(press, entries, speakers):
    entry = entries[0]
    press("record_word", entry, speaker=speakers[0].pk, audio=sound())
    old = spoken_word(entry).file.name
    press("record_word", entry, speaker=speakers[0].pk, audio=sound(pitch=220))
    assert not default_storage.exists(old)
    kept = audio_of(entry)
    assert (
        "not a WAV"
        in press("record_word", entry, speaker=speakers[0].pk, audio=SimpleUploadedFile("a.wav", b"no")).text
    )
    with pytest.raises(UserError, match="too long"):
        save_word(entry, speaker=speakers[0], upload=sound(seconds=31))
    assert audio_of(entry) == kept != b""
    press("remove_word", entry)
    assert audio_of(entry) == b""
