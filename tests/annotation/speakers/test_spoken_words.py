import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from annotation.consent.withdrawing import withdraw_judge
from annotation.speakers.spoken_words import audio_of, files_by_form, save_word, spoken_forms, spoken_word
from lexicon_app.errors import UserError
from lexicon_app.exports.dictionary import headwords
from lexicon_app.exports.sounds import with_sounds
from lexicon_app.formats.writers.content import Dictionary, Languages
from lexicon_app.lexicon.articles import article
from lexicon_app.lexicon.editing import add_lexeme, edit_lexeme
from lexicon_app.lexicon.history import undo
from lexicon_app.lexicon.regrouping import merge_lexemes
from lexicon_app.lexicon.selection import lexeme_of
from tests.grouped import reword
from tests.planted import sound


def test_a_corrected_entry_keeps_its_place_and_its_recording(project, owner, entries, speakers):
    save_word(entries[0], speaker=speakers[0], upload=sound())
    reword(entries[0], "face", user=owner)
    first = project.entries.listed()[0]
    assert (first.gloss, spoken_word(first).speaker) == ("face", speakers[0])


def test_a_corrected_headword_keeps_its_recording_until_it_has_its_own(project, owner, entries, speakers):
    save_word(entries[0], speaker=speakers[0], upload=sound())
    first, lexeme = spoken_word(entries[0]), lexeme_of(entries[0])
    for form in ("tóko", "tókó"):
        edit_lexeme(lexeme, user=owner, version=article(lexeme).version, form=form)
        corrected = project.entries.get(form=form)
        assert spoken_word(corrected) == first and files_by_form(project)[form] == first.file.name
        assert spoken_forms(project, [form, "unsaid"]) == {form}
    save_word(corrected, speaker=speakers[1], upload=sound(pitch=220))
    save_word(entries[0], speaker=speakers[0], upload=sound(pitch=330))
    own = spoken_word(corrected)
    assert own.speaker == speakers[1] and files_by_form(project)["tókó"] == own.file.name


def test_a_recording_outlasts_the_undoing_of_its_headwords_correction(project, owner, entries, speakers):
    lexeme = lexeme_of(entries[0])
    edit_lexeme(lexeme, user=owner, version=article(lexeme).version, form="tóko")
    save_word(article(lexeme).meanings[0].face, speaker=speakers[0], upload=sound())
    said = files_by_form(project)["tóko"]
    undo(project.changes.get())
    assert files_by_form(project).get(entries[0].form) == said == spoken_word(entries[0]).file.name


@pytest.mark.parametrize("respelt", ["bware", ""])
def test_a_headword_that_is_corrected_back_keeps_the_newest_work(project, owner, speakers, respelt):
    lexeme = add_lexeme(project, user=owner, form="bváre", senses=[{"gloss": "knife"}], spelling="bvale")
    save_word(article(lexeme).meanings[0].face, speaker=speakers[0], upload=sound())
    edit_lexeme(lexeme, user=owner, version=article(lexeme).version, form="bvári", spelling=respelt)
    save_word(article(lexeme).meanings[0].face, speaker=speakers[0], upload=sound(pitch=220))
    newest = files_by_form(project)["bvári"]
    edit_lexeme(lexeme, user=owner, version=article(lexeme).version, form="bváre")
    current = article(lexeme)
    assert (current.spelling.text if current.spelling else "") == respelt
    assert files_by_form(project)["bváre"] == spoken_word(current.meanings[0].face).file.name == newest


@pytest.mark.parametrize(("form", "heard"), [("oyuru", True), ("ayúru", False)])
def test_a_variant_that_becomes_the_headword_is_heard_if_only_marks_differ(
    project, owner, speakers, form, heard
):
    lexeme = add_lexeme(project, user=owner, form="oyúru", senses=[{"gloss": "woman"}], forms=[form])
    save_word(project.entries.get(form="oyúru"), speaker=speakers[0], upload=sound())
    edit_lexeme(lexeme, user=owner, version=article(lexeme).version, form=form)
    dictionary = Dictionary("", Languages(), headwords(project, {"q": form, "status": "all"}))
    (word,) = with_sounds(dictionary, files_by_form(project)).headwords
    assert (word.form, bool(word.sound)) == (form, heard)


def test_a_merged_headword_can_still_be_heard(site, project, owner, entries, speakers):
    merged = next(entry for entry in entries if lexeme_of(entry) != lexeme_of(entries[0]))
    save_word(merged, speaker=speakers[0], upload=sound())
    merge_lexemes(kept := lexeme_of(entries[0]), [lexeme_of(merged)], user=owner)
    page = html.fromstring(site.get(reverse("lexeme", args=[project.pk, kept.uuid])).text)
    assert [site.get(url).getvalue() for url in page.xpath("//audio/@src")] == [audio_of(merged)]


def test_a_new_recording_replaces_the_old_and_a_bad_one_does_not(press, entries, speakers):
    entry = entries[0]
    press("record_word", entry, speaker=speakers[0].pk, audio=sound())
    old = spoken_word(entry).file.name
    press("record_word", entry, speaker=speakers[0].pk, audio=sound(pitch=220))
    assert not default_storage.exists(old)
    kept = audio_of(entry)
    assert (
        "not an audio"
        in press("record_word", entry, speaker=speakers[0].pk, audio=SimpleUploadedFile("a.wav", b"no")).text
    )
    with pytest.raises(UserError, match="too long"):
        save_word(entry, speaker=speakers[0], upload=sound(seconds=31))
    assert audio_of(entry) == kept != b""
    press("remove_word", entry, word=spoken_word(entry).pk)
    assert audio_of(entry) == b""


@pytest.mark.parametrize("withdrawn", [True, False])
def test_one_speaker_never_records_over_another(project, press, entries, speakers, withdrawn):
    entry = entries[0]
    save_word(entry, speaker=speakers[0], upload=sound())
    first = audio_of(entry)
    withdraw_judge(project, speakers[0], withdrawn=withdrawn)
    save_word(entry, speaker=speakers[1], upload=sound(pitch=220))
    second = spoken_word(entry)
    assert second.speaker == speakers[1]
    for _ in ("a tab", "another tab"):
        press("remove_word", entry, word=second.pk)
    withdraw_judge(project, speakers[0], withdrawn=False)
    assert audio_of(entry) == first


def test_each_speakers_recording_can_be_heard_and_deleted(site, project, press, entries, speakers):
    entry, heard = entries[0], []
    for speaker, pitch in zip(speakers, (220, 330), strict=False):
        save_word(entry, speaker=speaker, upload=sound(pitch=pitch))
        heard.insert(0, audio_of(entry))
    page = html.fromstring(site.get(reverse("lexeme", args=[project.pk, lexeme_of(entry).uuid])).text)
    forms = page.xpath("//form[audio]")
    assert [site.get(form.find("audio").get("src")).content for form in forms] == heard
    earlier = forms[1].find("audio").get("src")
    withdraw_judge(project, speakers[0], withdrawn=True)
    assert site.get(earlier).status_code == 404
    withdraw_judge(project, speakers[0], withdrawn=False)
    press("remove_word", entry, word=forms[1].fields["word"])
    assert not speakers[0].spoken_words.exists() and audio_of(entry) == heard[0]
