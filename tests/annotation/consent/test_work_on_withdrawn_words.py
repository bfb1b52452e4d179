"""Where people's work meets what is withdrawn, the work stays and the words go."""

import pytest
from django.urls import reverse

from annotation.consent.erasing import erase_judge, erase_text, erase_voice
from annotation.consent.withdrawing import withdraw_judge, withdraw_text, withdraw_voice
from annotation.judging.deck import next_cards
from annotation.judging.judgments import record_judgment
from annotation.judging.sessions import create_session
from annotation.speakers.roster import add_speaker
from lexicon_app.lexicon.deciding import adjudicate
from lexicon_app.lexicon.editing import add_pair, edit_lexeme
from lexicon_app.lexicon.glossing import gloss_word
from lexicon_app.lexicon.history import undo
from lexicon_app.lexicon.spellings import type_spelling
from lexicon_app.models import Attestation, Utterance
from lexicon_app.texts.editing import remove_corpus
from lexicon_app.texts.imports import import_file
from lexicon_app.texts.inventory import change_inventory
from lexicon_app.texts.word_lists import import_word_list, remove_word_list
from tests.grouped import add_texts, dictionary, run_with, shown
from tests.released.contents import rows


@pytest.fixture(autouse=True)
def withdraw(project):
    add_texts(project)
    run_with(project)
    return lambda withdrawn=True: withdraw_text(
        project, project.corpora.get(name="story"), withdrawn=withdrawn
    )


@pytest.fixture
def edit(project, owner):
    def change(headword, **values):
        current = shown(project, headword)
        edit_lexeme(current.lexeme, user=owner, version=current.version, **values)

    return change


@pytest.mark.parametrize("added", [{"senses": [{"gloss": "hidden"}]}, {"forms": ["zandu", "sandu"]}])
def test_what_was_added_to_a_word_goes_and_returns_with_it(project, edit, withdraw, added):
    edit("zandu", **added)
    before = dictionary(project)
    withdraw()
    assert not any(word in str(dictionary(project)) for word in ("zandu", "secret"))
    withdraw(False)
    assert dictionary(project) == before


def test_a_word_stays_if_its_correction_is_found_only_in_a_withdrawn_text(project, edit, withdraw):
    edit(
        "besar",
        form="raja",
        senses=[{"id": shown(project, "besar").meanings[0].sense.uuid, "gloss": "large"}],
    )
    withdraw()
    assert shown(project, "raja").lexeme.gloss == "large"
    undo(project.changes.first())
    assert "raja" not in str(dictionary(project)) and shown(project, "besar")


@pytest.mark.parametrize("gloss", ["large", "king"])
def test_a_withdrawn_word_that_is_added_by_hand_stays(project, owner, withdraw, gloss):
    withdraw()
    add_pair(project, user=owner, form="raja", gloss=gloss)
    withdraw_voice(project, "someone else", withdrawn=True)
    assert shown(project, "raja")


def test_a_meaning_stays_with_a_word_that_outlasts_its_withdrawn_text(project, owner, withdraw):
    withdraw()
    for gloss in ("large", "king"):
        add_pair(project, user=owner, form="raja", gloss=gloss)
    before = dictionary(project)
    withdraw_voice(project, "someone else", withdrawn=True)
    assert "king" in str(before) and dictionary(project) == before


def test_an_undo_hides_nothing_that_has_been_restored(project, owner, withdraw):
    withdraw()
    add_pair(project, user=owner, form="raja", gloss="large")
    withdraw(False)
    undo(project.changes.first())
    assert shown(project, "raja")


def test_a_corrected_word_returns_with_its_text(project, edit, withdraw):
    edit("zandu", form="sandu")
    withdraw()
    remove_corpus(project.corpora.get(name="story"))
    add_texts(project, "story")
    run_with(project)
    assert shown(project, "sandu")


@pytest.mark.parametrize("way", ["uploaded glosses", "a gloss by hand", "adding it"])
def test_a_correction_returns_however_its_word_does(project, api, owner, edit, withdraw, way):
    judge, entry = add_speaker(project, name="speaker-1"), project.entries.get(form="zandu")
    said, _ = record_judgment(
        judge, entry=entry.uuid, verdict="ambiguous", corrected_gloss="hidden", any_entry=True
    )
    withdraw()
    gloss = "gloss" if way == "uploaded glosses" else "note"
    table = f"transcription\ttranslation\t{gloss}\nzandu besar\tsecret big\tsecret big"
    import_file(project, name="later.tsv", data=table.encode())
    if way == "a gloss by hand":
        gloss_word(
            Utterance.objects.get(transcription="zandu besar"),
            user=owner,
            start=0,
            text="zandu",
            gloss="secret",
        )
    elif way == "adding it":
        add_pair(project, user=owner, form="zandu", gloss="secret")
    assert api.get(f"/api/v1/projects/{project.pk}/entries/{said.correction.uuid}/").status_code == 200


def test_a_withdrawn_word_that_is_glossed_in_another_text_returns_as_its_lexeme(project, owner, withdraw):
    before = shown(project, "zandu").lexeme
    withdraw()
    import_file(project, name="later.tsv", data=b"transcription\ttranslation\nzandu besar\tsecret big")
    later = Utterance.objects.get(transcription="zandu besar")
    gloss_word(later, user=owner, start=0, text="zandu", gloss="secret")
    assert list(project.lexemes.filter(form="zandu")) == [before]


def test_a_withdrawn_form_that_is_typed_in_stays(project, edit, withdraw):
    withdraw()
    edit("ikan", forms=["ikan", "ikanɲa"])
    withdraw_voice(project, "someone else", withdrawn=True)
    assert "ikanɲa" in shown(project, "ikan").other_forms


@pytest.mark.parametrize("way", ["as a word", "as a form"])
def test_a_new_pair_that_is_typed_in_stays_though_a_withdrawn_sentence_has_it(
    project, owner, edit, withdraw, way
):
    withdraw()
    if way == "as a word":
        add_pair(project, user=owner, form="raja", gloss="house")
    else:
        add_pair(project, user=owner, form="pondok", gloss="house")
        edit("pondok", forms=["pondok", "raja"])
    before = dictionary(project)
    withdraw_voice(project, "someone else", withdrawn=True)
    assert "raja" in str(before) and dictionary(project) == before


def test_a_new_pair_that_a_shown_sentence_has_too_goes_with_that(project, owner, withdraw):
    withdraw()
    import_file(project, name="later.tsv", data=b"transcription\ttranslation\nrumah raja\thouse large")
    add_pair(project, user=owner, form="raja", gloss="house")
    withdraw_text(project, project.corpora.latest("id"), withdrawn=True)
    assert "raja" not in str(dictionary(project))


def test_a_word_list_keeps_a_withdrawn_word_only_while_it_is_there(project, withdraw):
    withdraw()
    word_list = import_word_list(project, name="known.csv", data=b"form,gloss\nzandu,secret")
    assert shown(project, "zandu")
    remove_word_list(word_list)
    assert "zandu" not in str(dictionary(project))


@pytest.mark.parametrize("confirmed_by_them", [False, True])
def test_a_judges_correction_leaves_the_cards_with_them(project, api, confirmed_by_them):
    judge, other = (add_speaker(project, name=name) for name in ("speaker-1", "speaker-2"))
    entry = project.entries.get(form="su", gloss="milk")
    said, _ = record_judgment(
        judge, entry=entry.uuid, verdict="incorrect", corrected_gloss="whey", any_entry=True
    )
    create_session(project, entries=[said.correction])
    if confirmed_by_them:
        record_judgment(judge, entry=said.correction.uuid, verdict="correct")
    for withdrawn in (True, False, True):
        withdraw_judge(project, judge, withdrawn=withdrawn)
        withdraw_voice(project, "someone else", withdrawn=True)
        answer = api.get(f"/api/v1/projects/{project.pk}/entries/{said.correction.uuid}/")
        places = [bool(next_cards(other)), "whey" in str(dictionary(project)), answer.status_code == 200]
        assert places == [not withdrawn] * 3
    erase_judge(project, judge)
    assert "whey" not in str(rows())


def test_the_overview_counts_no_sentence_of_a_withdrawn_voice(project, site):
    Utterance.objects.filter(corpus__name="story").update(speaker="voice-1")
    withdraw_voice(project, "voice-1", withdrawn=True)
    assert "<dt>sentences</dt><dd>9</dd>" in "".join(site.get(f"/projects/{project.pk}/").text.split())


def test_a_word_goes_with_its_second_upload_after_phonemes_were_merged(project, withdraw):
    remove_corpus(project.corpora.get(name="story"))
    add_texts(project, "story")
    change_inventory(project, merges={"z": "s"})
    withdraw()
    assert "zandu" not in str(dictionary(project))


def test_a_word_goes_with_its_text_though_an_update_dropped_its_voice(project, withdraw):
    story = Utterance.objects.filter(corpus__name="story")
    story.filter(transcription="zandu makan").delete()
    story.update(speaker="voice-1")
    for withdrawn in (True, False):
        withdraw(withdrawn)
        assert ("zandu" in str(dictionary(project))) != withdrawn


def test_a_word_stays_erased_with_a_voice_that_an_update_renamed(project):
    Utterance.objects.filter(corpus__name="story").update(speaker="voice-1")
    adjudicate(project.entries.get(form="zandu"), user=None, decision="correct")
    erase_voice(project, "voice-1")
    withdraw_voice(project, "someone else", withdrawn=True)
    assert "zandu" not in str(dictionary(project))


def test_a_definition_outlasts_erasure_though_only_a_verdict_held_its_word(project, edit):
    judge, entry = add_speaker(project, name="speaker-1"), project.entries.get(form="zandu")
    record_judgment(judge, entry=entry.uuid, verdict="correct", any_entry=True)
    edit("zandu", senses=[{"id": entry.sense.uuid, "definition": "not to be told"}])
    erase_judge(project, judge)
    erase_text(project, project.corpora.get(name="story"))
    assert "zandu" not in str(dictionary(project))
    add_texts(project, "story")
    run_with(project)
    assert shown(project, "zandu").senses[0].definition == "not to be told"


def test_a_meaning_given_to_a_removed_texts_word_goes_with_its_voice(project, edit):
    Utterance.objects.filter(corpus__name="story").update(speaker="voice-1")
    Attestation.objects.filter(corpus__name="story").update(voice="voice-1")
    edit("zandu", senses=[{"gloss": "hidden"}])
    remove_corpus(project.corpora.get(name="story"))
    project.entries.get(form="zandu", gloss="secret").attestations.create(
        corpus=project.corpora.get(), voice="voice-1"
    )
    withdraw_voice(project, "voice-1", withdrawn=True)
    assert "zandu" not in str(dictionary(project))


def test_an_old_tab_of_a_withdrawn_sentence_says_that_nothing_was_saved(project, site, withdraw):
    sentence = Utterance.objects.filter(corpus__name="story").first()
    withdraw()
    page = site.post(reverse("utterance", args=[project.pk, sentence.pk]), {"transcription": "zandu"})
    assert page.status_code == 404 and "withdrawn" in page.text and "Nothing was saved" in page.text


@pytest.mark.parametrize(("judged", "typed"), [("su", {}), ("zandu", {"corrected_form": "su"})])
def test_spelling_a_form_takes_up_no_meaning_that_a_judge_gave_it(project, owner, judged, typed):
    judge, entry = add_speaker(project, name="speaker-1"), project.entries.filter(form=judged).first()
    record_judgment(
        judge, entry=entry.uuid, verdict="incorrect", corrected_gloss="whey", any_entry=True, **typed
    )
    type_spelling(project, "su", "soo", user=owner)
    assert "whey" in str(dictionary(project))
    withdraw_judge(project, judge, withdrawn=True)
    assert project.entries.get(gloss="whey").withdrawn
    erase_judge(project, judge)
    assert "whey" not in str(rows()) and shown(project, "su").spelling.text == "soo"
