import io
import re
from zipfile import ZipFile

import pytest
from django.urls import reverse

from annotation.consent.withdrawing import withdraw_text
from annotation.judging.judgments import record_judgment
from annotation.judging.sessions import plan_session
from annotation.models import Judgment
from annotation.speakers.spoken_words import files_by_form, save_word, spoken_word
from induction.control import Control
from lexicon_app.archives.checks import check_values
from lexicon_app.archives.contents import carried
from lexicon_app.archives.projects import import_project, project_stream
from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Mapping, Record
from lexicon_app.languages.retagging import remove_language, retag
from lexicon_app.languages.switching import switch_language
from lexicon_app.lexicon.deciding import adjudicate
from lexicon_app.lexicon.editing import add_pair, edit_lexeme
from lexicon_app.lexicon.history import undo
from lexicon_app.models import Utterance
from lexicon_app.runs.inputs import read_inputs
from lexicon_app.runs.lifecycle import choose_run, queue_run
from lexicon_app.texts.editing import correct_utterance, search_utterances
from lexicon_app.texts.imports import import_file, import_records
from lexicon_app.texts.interlinear import lines
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.word_lists import import_word_list
from tests.grouped import dictionary, run_with, shown
from tests.lexicon_app.languages.steps import glosses, translate
from tests.planted import sound

IN_FRENCH = [
    ("anak", {"enfant": ["anak"]}),
    ("makan", {"manger": ["makan"]}),
    ("zandu", {"secret": ["zandu"]}),
]


@pytest.fixture
def say(project, speakers):
    def record(form, gloss, verdict, language="", **details):
        entry = project.entries.get(form=form, gloss=gloss, language=language)
        return record_judgment(speakers[0], entry=entry.uuid, verdict=verdict, any_entry=True, **details)[0]

    return record


def senses(project):
    return {form: [sense[1:3] for sense in found] for form, found in dictionary(project).values()}


def texts(project):
    rows = Utterance.objects.filter(corpus__project=project)
    return list(rows.values_list("translation", "other_translations", "uploaded_as", "search_key"))


def test_there_and_back_loses_nothing_and_mixes_nothing(project, bilingual, say, owner):
    for pair, verdict in [
        (("anak", "child"), "correct"),
        (("zandu", "secret"), "correct"),
        (("su", "milk"), "incorrect"),
    ]:
        say(*pair, verdict)
    add_pair(project, user=owner, form="air", gloss="water", definition="to drink")
    translate(project, "air", fr={"gloss": "eau", "definition": "à boire"})
    translate(project, "su", fr="lait")
    first = Utterance.objects.first()
    correct_utterance(
        first, translation="Cat eats fishes.", other_translations={"fr": "Chat mange poissons."}
    )
    later = run_with(project)
    choose_run(bilingual)
    before = dictionary(project), texts(project), list(Judgment.objects.values())
    waiting = queue_run(project)

    switch_language(project, "fr")
    assert (project.gloss_tag, project.other_tags, project.current_run) == ("fr", ["en"], None)
    assert project.runs.get(pk=waiting.pk).status == "cancelled"
    assert [corpus.translated for corpus in project.corpora.all()] == [4, 1]
    assert search_utterances(first.corpus, "poissons").get() == first
    assert senses(project) == {"air": [("eau", "unjudged")]} and glosses(project, "air") == {"en": "water"}
    assert shown(project, "air").meanings[0].sense.definition == "à boire"
    inputs = read_inputs(project, Control())
    assert {pair.gloss for pair in inputs.known} == {""} and not inputs.rejected
    for refused in (lambda: choose_run(later), lambda: undo(project.changes.first())):
        with pytest.raises(UserError, match="English"):
            refused()

    switch_language(project, "en")
    assert (dictionary(project), texts(project)) == before[:2]
    switch_language(project, "fr")
    for utterance in Utterance.objects.filter(translation=""):
        correct_utterance(utterance, translation=" ".join("mot" for _ in utterance.transcription.split()))
    run_with(project, IN_FRENCH)
    # The two languages spell this gloss alike, and it is still another question.
    assert senses(project)["zandu"] == [("secret", "unjudged")]
    assert shown(project, "anak").lexeme.uuid in before[0]
    say("zandu", "secret", "incorrect")
    french = dictionary(project)
    check_values([field for model in carried() for field in model._meta.concrete_fields])

    switch_language(project, "en")
    assert dictionary(project) == before[0] and list(Judgment.objects.values())[:3] == before[2]
    assert [row[0] for row in texts(project)] == [row[0] for row in before[1]]
    assert Utterance.objects.get(transcription="kaki sakit").others == {"fr": "mot mot"}
    assert (
        project.current_run == bilingual and shown(project, "air").meanings[0].sense.definition == "to drink"
    )
    switch_language(project, "fr")
    assert dictionary(project) == french


def test_a_sense_is_asked_about_by_the_same_form_in_each_language(project, bilingual):
    translate(project, "makan", fr="manger")
    sense = shown(project, "makan").meanings[0].sense
    for form in "akan", "zakan":
        sense.main = project.entries.create(form=form, gloss=sense.gloss, sense=sense, held=True)
    sense.save()
    for tag in "fr", "en", "fr", "en":
        switch_language(project, tag)
        assert shown(project, "makan").meanings[0].face.form == "zakan"


def test_a_gloss_that_is_corrected_meanwhile_is_a_new_question(project, bilingual, say):
    say("anak", "child", "correct")
    translate(project, "anak", fr="enfant")
    id = shown(project, "anak").meanings[0].sense.uuid
    switch_language(project, "fr")
    say("anak", "enfant", "incorrect")
    translate(project, "anak", en="kid")
    switch_language(project, "en")
    sense = shown(project, "anak").meanings[0].sense
    assert (sense.uuid, sense.gloss, sense.status, glosses(project, "anak")) == (id, "kid", "unjudged", {})
    assert project.entries.get(gloss="child").status == "confirmed"


def test_a_verdict_on_its_way_stays_with_its_language(project, bilingual, say, speakers, phone_of):
    plan_session(project)
    switch_language(project, "fr")
    cards = phone_of(speakers[0]).get(reverse("deck", args=[speakers[0].uuid])).json()["cards"]
    assert {card["language"] for card in cards} == {"en"}
    correction = say("rumah", "house", "incorrect", "en", corrected_gloss="home").correction
    say("anak", "child", "correct", "en")
    assert correction.language == "en" and senses(project) == {}
    switch_language(project, "en")
    assert senses(project)["anak"] == [("child", "confirmed")]
    assert sorted(senses(project)["rumah"]) == [("home", "unjudged"), ("house", "rejected")]


def test_what_was_carried_or_set_aside_is_withdrawn_with_its_text(project, bilingual, owner):
    typed = add_pair(project, user=owner, form="zanduma", gloss="secret")
    translate(project, "zandu", fr="mystère")
    switch_language(project, "fr")
    assert "zandu" in senses(project)
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    assert senses(project) == {} and project.entries.get(pk=typed.pk).withdrawn


def test_an_archive_brings_back_what_was_set_aside(transactional_db, project, bilingual, say, owner):
    say("anak", "child", "correct")
    say("zandu", "secret", "correct")
    translate(project, "anak", fr="enfant")
    translate(project, "zandu", fr="mystère")
    before = senses(project), texts(project)
    switch_language(project, "fr")
    copy = import_project(
        owner, file=io.BytesIO(b"".join(project_stream(project, with_withdrawn=True)))
    ).project
    assert senses(copy) == {"anak": [("enfant", "unjudged")], "zandu": [("mystère", "unjudged")]}
    switch_language(copy, "en")
    assert (senses(copy), texts(copy)) == before
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    with ZipFile(io.BytesIO(b"".join(project_stream(project, with_withdrawn=False)))) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert b"enfant" in content and not re.search(b"secret|myst", content)


def test_word_lists_are_read_again_and_an_unnamed_column_keeps_its_language(project, bilingual):
    both = "form\tEnglish\tFrench\nanak\tchild\tenfant\n"
    import_word_list(project, name="both", data=both.encode())
    import_word_list(project, name="one", data=b"form\tgloss\nsu\tmilk\n")
    for tag, expected in [("fr", {"anak": "enfant", "su": ""}), ("en", {"anak": "child", "su": "milk"})]:
        switch_language(project, tag)
        assert dict(project.known_words.values_list("form", "gloss")) == expected
        import_word_list(project, name="one", data=b"form\tgloss\nsu\tmilk\n")
        assert dict(project.known_words.values_list("form", "gloss")) == expected


def test_a_switch_that_is_refused_leaves_the_project_open_and_as_it_was(project, bilingual, say):
    say("anak", "child", "correct")
    translate(project, "anak", fr="enfant")
    import_word_list(project, name="one", data=b"form\tgloss\nsu\tmilk\n")
    before = dictionary(project), glosses(project, "anak")
    project.word_lists.update(file="lost")
    with pytest.raises(UserError, match="was lost"):
        switch_language(project, "fr")
    project.refresh_from_db()
    assert (project.gloss_tag, project.follow_ups) == ("en", [])
    assert (dictionary(project), glosses(project, "anak")) == before


def test_a_files_glosses_follow_and_it_can_be_uploaded_again(project):
    data = "\\ref 1\n\\tx nala kimo\n\\mb nala kimo\n\\ge dog sleep\n\\gf chien dormir\n"
    data += "\\ft the dog sleeps\n\\ftf le chien dort\n\n\\ref 2\n\\tx sepa\n\\ft a house\n"
    named = Mapping(languages={"\\ftf": "fr"})
    corpus = import_file(project, name="t", data=data.encode(), mapping=named, spacing="words").corpus

    def line():
        first = lines(project, list(corpus.utterances.all()), Transcribers(project))[0]
        return [word.gloss for word in first.words], first.utterance.translation

    for tag, expected in [
        ("fr", (["chien", "dormir"], "le chien dort")),
        ("en", (["dog", "sleep"], "the dog sleeps")),
    ]:
        switch_language(project, tag)
        assert line() == expected
        assert import_file(project, name="t", data=data.encode()).changes.unchanged == 2
        assert line() == expected


def test_a_new_version_of_a_text_that_lacks_the_language_is_not_mixed_in(project, bilingual):
    rows = "transcription\ttranslation\nnala kimo\tdog sleeps\n"
    import_file(project, name="t", data=rows.encode())
    switch_language(project, "fr")
    corpus = import_file(project, name="t", data=f"{rows}sepa\thouse\n".encode()).corpus
    assert corpus.translated == 0 and corpus.utterances.last().others == {"en": "house"}


def test_a_tier_that_an_earlier_release_dropped_comes_with_the_next_upload(project):
    data = b"transcription\tEnglish\tFrench\nnala kimo\tthe dog\tle chien\n"
    import_file(project, name="t", data=data, mapping=Mapping(languages={"French": ""}))
    project.corpora.update(mapping={"transcription": "transcription", "translation": "English"})
    switch_language(project, "fr")
    sentence = import_file(project, name="t", data=data).corpus.utterances.get()
    assert (sentence.translation, sentence.others) == ("le chien", {"en": "the dog"})


def test_a_script_that_goes_on_in_the_earlier_language_mixes_nothing_in(project):
    english = "The dog is in the house and it sleeps. She was with his child, and they are happy."
    pair = {"name": "t", "data": b"nala kimo\n", "translations": ("t.en", english.encode())}
    import_file(project, **pair)
    switch_language(project, "fr")
    assert import_file(project, **pair).changes.unchanged == 1
    with pytest.raises(UserError, match="other_translations"):
        import_records(project, name="more", records=[Record("sepa", english)])


def test_a_wrong_tag_is_corrected_with_all_that_it_names(project, bilingual, say):
    say("anak", "child", "correct", shown_language="fr")
    translate(project, "anak", fr="enfant")
    before = dictionary(project)
    retag(project, "en", "pcm")
    retag(project, "fr", "ht")
    assert dictionary(project) == before and glosses(project, "anak") == {"ht": "enfant"}
    assert Utterance.objects.first().others == {"ht": "Chat mange poisson."}
    assert Judgment.objects.get().shown_language == "ht"
    with pytest.raises(UserError, match="mixed"):
        retag(project, "pcm", "ht")
    with pytest.raises(UserError, match="stays"):
        remove_language(project, "ht")


def test_the_page_counts_what_lacks_a_language_and_the_api_tells_a_change_from_a_correction(
    site, api, project, bilingual, say
):
    say("anak", "child", "correct")
    url = reverse("languages", args=[project.pk])
    page = " ".join(site.get(url).text.split())
    assert "5 sentences have it, and 7 lack it" in page and "1 sense would be out of sight" in page
    page = site.post(url, {"action": "use", "language": "fr"}, follow=True).text
    assert "Sentences with no translation into it: 7" in page

    def tags(tag):
        shown = api.patch(f"/api/v1/projects/{project.pk}/", {"gloss_tag": tag}, format="json").json()
        return shown["gloss_tag"], shown["other_tags"]

    assert tags("en") == ("en", ["fr"]) and tags("en-GB") == ("en-GB", ["fr"])
    assert senses(project)["anak"] == [("child", "confirmed")]


def test_a_lexeme_that_was_set_aside_says_so(project, bilingual, site):
    kept, hidden = (
        reverse("lexeme", args=[project.pk, shown(project, form).lexeme.uuid]) for form in ("su", "zandu")
    )
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    switch_language(project, "fr")
    assert "is in English, and set aside" in site.get(kept).text
    assert "Nothing was saved" in site.post(kept, {"form": "suu"}).text
    assert "no such page" in site.get(hidden).text
    switch_language(project, "en")
    assert site.get(kept).status_code == 200


def test_a_headword_that_is_corrected_meanwhile_stays_so_and_keeps_its_recording(
    project, bilingual, speakers
):
    translate(project, "anak", fr="enfant")
    save_word(shown(project, "anak").meanings[0].face, speaker=speakers[0], upload=sound())
    said = files_by_form(project)["anak"]
    switch_language(project, "fr")
    current = shown(project, "anak")
    edit_lexeme(current.lexeme, user=None, version=current.version, form="anaq")
    assert files_by_form(project)["anaq"] == said
    assert spoken_word(shown(project, "anaq").meanings[0].face).file.name == said
    switch_language(project, "en")
    assert (shown(project, "anaq").lexeme.gloss, shown(project, "anaq").forms) == ("child", [("anaq", 3)])


def test_forms_that_are_added_or_removed_meanwhile_stay_so(project, bilingual, say):
    def set_forms(*forms):
        current = shown(project, "makan")
        edit_lexeme(current.lexeme, user=None, version=current.version, forms=forms)

    def forms_in(tag):
        switch_language(project, tag)
        return sorted(shown(project, "makan").other_forms)

    say("makan", "eat", "correct")
    translate(project, "makan", fr="manger")
    assert forms_in("fr") == ["dimakan"]
    set_forms("makanan")
    assert forms_in("en") == forms_in("fr") == forms_in("en") == ["makanan"]
    assert senses(project)["makan"] == [("eat", "confirmed")]
    set_forms("dimakan")
    assert forms_in("fr") == forms_in("en") == ["dimakan"]
    adjudicate(project.entries.get(form="makanan", gloss="eat"), user=None, decision="correct")
    assert (forms_in("fr"), forms_in("en")) == (["dimakan"], ["dimakan", "makanan"])
