from importlib import import_module

from django.apps import apps
from django.db import connection

from lexicon_app.formats.documents import Mapping
from lexicon_app.models import Project
from lexicon_app.texts.imports import import_file, read_file
from lexicon_app.texts.word_lists import import_word_list

# Model-written.
ENGLISH = ["The dog is in the house and it sleeps.", "She was with his child, and they are happy."]
FRENCH = ["Le chien est dans la maison et il dort.", "Elle est avec les enfants qui ne sont pas contents."]


def add(project, name, sentences, header="translation", times=5, **choices):
    rows = [f"{name}{'ka' * row} nala\t{text}\n" for row, text in enumerate(sentences * times)]
    data = f"transcription\t{header}\n{''.join(rows)}".encode()
    return import_file(project, name=name, data=data, **choices).corpus


def tag(project):
    return Project.objects.get(pk=project.pk).gloss_tag


def translated(corpus):
    return corpus.utterances.exclude(translation="").count()


def test_a_project_left_at_english_takes_its_translations_language(project):
    import_word_list(project, name="list", data=b"form\tEnglish\tFrench\nnala\tdog\tchien\n")
    assert translated(add(project, "one", FRENCH)) == 10 and tag(project) == "fr"
    assert project.known_words.get().gloss == "chien"


def test_a_short_text_is_in_the_language_that_its_tier_names(project):
    add(project, "one", ["O cão dorme.", "A casa caiu."], header="Portuguese", times=1)
    assert tag(project) == "pt"


def test_two_sentences_can_tell_but_two_words_cannot(project):
    add(project, "one", ["die", "pas"], times=1)
    assert tag(project) == "en"
    add(project, "two", FRENCH, times=1)
    assert tag(project) == "fr"


def test_another_language_is_mixed_in_only_when_chosen(project):
    add(project, "one", ENGLISH)
    left = add(project, "two", FRENCH)
    assert translated(left) == 0 and "is in “fr”" in left.doubts[-1]
    assert left.utterances.first().others == {"fr": FRENCH[0]}
    mixed = add(project, "three", FRENCH, mapping=Mapping(translation="translation"))
    assert translated(mixed) == 10 and "will be mixed" in mixed.doubts[-1] and tag(project) == "en"
    assert translated(add(project, "three", FRENCH)) == 10


def test_a_tier_that_was_called_english_is_not_relabelled(project):
    add(project, "one", ["dog", "house"], header="English", times=1)
    assert translated(add(project, "two", FRENCH)) == 0 and tag(project) == "en"


def test_glosses_in_a_further_language_are_read_only_when_chosen(project):
    add(project, "one", ENGLISH)
    record = "\\ref {}\n\\tx nala kimo\n\\mb nala kimo\n\\g chien maison\n\\ft " + FRENCH[0] + "\n"
    data = "".join(map(record.format, range(12))).encode()
    assert not read_file(project, "two", data).glossing.words
    assert read_file(project, "two", data, Mapping(glosses="g")).glossing.words


def test_a_chosen_language_stays(project):
    project.gloss_tag = "fr-CA"
    project.save()
    assert translated(add(project, "one", ENGLISH)) == 0
    assert translated(add(project, "two", FRENCH)) == 10 and tag(project) == "fr-CA"


def test_an_older_project_is_tagged_on_upgrading(project):
    add(project, "one", FRENCH)
    Project.objects.update(gloss_tag="en")
    migration = import_module("lexicon_app.migrations.0013_translation_languages")
    migration.name_languages(apps, connection.schema_editor())
    assert tag(project) == "fr"
