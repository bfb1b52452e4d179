"""A table that went out as an ELAN or FLExText file, and comes back."""

import re

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from lxml import etree

from lexicon_app.formats.documents import Mapping, Record
from lexicon_app.lexicon.glossing import forget_choice, gloss_word
from lexicon_app.models import WordAnalysis
from lexicon_app.texts import uploads
from lexicon_app.texts.editing import correct_utterance, set_words
from lexicon_app.texts.imports import import_files, import_records
from lexicon_app.texts.interlinear import lines
from lexicon_app.texts.recordings import add_recordings
from lexicon_app.texts.revisions import Changes, stored_utterances
from lexicon_app.texts.transcribers import Transcribers
from tests.lexicon_app.exports.originals import STORIES, add, given_back, only
from tests.lexicon_app.lexicon.test_glossed_texts import TABLE
from tests.planted import sound


def saved(data):
    return etree.tostring(etree.fromstring(data, etree.XMLParser(remove_comments=True)), encoding="utf-8")


def shown(corpus):
    return [row.shown for row in stored_utterances(corpus)]


def test_it_corrects_its_text_which_keeps_its_morphemes_and_later_corrections(project, owner):
    corpus = add(project, TABLE.encode(), "dogs.tsv", spacing="words").corpus
    before, morphemes = shown(corpus), list(WordAnalysis.objects.values_list("uuid", "morphemes"))
    data = saved(only(project)).replace(b"dog sees", b"dog looks")
    correct_utterance(corpus.utterances.get(position=3), transcription="sepa kimo", translation="baby sleeps")
    imported = uploads.accept_upload(uploads.hold_upload(project, "from-elan.eaf", data))
    assert imported.changes == Changes(updated=1, unchanged=3)
    before[1:3] = before[1]._replace(translation="dog looks"), before[2]._replace(translation="baby sleeps")
    assert shown(project.corpora.get(file=corpus.file.name, format="TSV")) == before
    assert list(WordAnalysis.objects.values_list("uuid", "morphemes")) == morphemes
    assert add(project, data).changes == Changes(unchanged=4)
    assert add(project, TABLE.encode(), "dogs.tsv").changes == Changes(unchanged=4)
    assert shown(project.corpora.get()) == before


@pytest.mark.parametrize(
    "spacing, text, corrected",
    [
        ("phonemes", "n a ts a k i m o", "n a ts a k u ts o"),
        ("phonemes", "n a ts a # k i m o", "n a ts a # k u ts o"),
        ("none", "natsakimo", "natsakutso"),
    ],
)
def test_its_spaces_are_not_the_texts_and_other_recordings_stay(project, spacing, text, corrected):
    records = [Record(text, "the dog sleeps", "1", recording="a.wav")]
    records += [Record(text[:size], f"a {size}", f"s{size}", recording="a.wav") for size in (1, 3, 6)]
    records += [Record(text[::-1], "the child", "9", recording="b.wav", spelling="omik")]
    corpus = import_records(project, name="notes", records=records, spacing=spacing).corpus
    set_words(corpus.utterances.get(position=1), ["natsa", "kimo"])
    data = saved(given_back(project, "elan")["a.eaf"])
    assert add(project, data).changes == Changes(unchanged=4)
    add(project, data.replace(b"natsa kimo", b"natsa kutso"))
    assert shown(project.corpora.get()) == [records[0]._replace(transcription=corrected), *records[1:]]
    assert add(project, data, replace=False).corpus != corpus


@pytest.mark.parametrize("format", ["elan", "flextext"])
@pytest.mark.parametrize("last", [("sepa kumo", "baby dozes"), ("sepa kimo", "child sleeps")])
def test_a_file_older_than_a_correction_leaves_it(project, format, last):
    records = [Record("nala kimo", "dog sleeps"), Record("nala bori", "dog sees")]
    records += [Record("sepa kimo", "child sleeps"), Record("sepa bori", "child sees")]
    corpus = import_records(project, name="dogs", records=records, spacing="words").corpus
    sentence = corpus.utterances.get(position=3)
    correct_utterance(sentence, transcription="sepa kima", translation="baby sleeps")
    (data,) = given_back(project, format).values()
    correct_utterance(sentence, transcription=last[0], translation=last[1])
    for _ in range(2):
        upload = uploads.hold_upload(
            project, f"dogs.{format}", saved(data).replace(b"dog sees", b"dog looks")
        )
        preview = uploads.show_upload(upload)
        assert (preview.outdated, preview.at_stake) == (1, 0)
        uploads.accept_upload(upload)
        assert [each[:2] for each in shown(corpus)[1:3]] == [("nala bori", "dog looks"), last]


def test_times_that_were_aligned_in_elan_outlast_the_tables_next_version(project):
    corpus = add(project, TABLE.encode(), "dogs.tsv", spacing="words").corpus
    add(project, re.sub(rb'(TIME_VALUE="\d+)0"', rb'\1"', saved(only(project))))
    aligned = [each[4:6] for each in shown(corpus)]
    changes = add(project, TABLE.replace("dog sees", "dog looks").encode(), "dogs.tsv").changes
    assert changes == Changes(updated=1, unchanged=3) and aligned[0] == (0, 500)
    assert [each[4:6] for each in shown(corpus)] == aligned


@pytest.mark.parametrize("format", ["elan", "flextext"])
def test_a_copy_undoes_nothing_that_the_table_has_changed_since(project, format):
    def update(*pairs):
        records = [Record(*pair) for pair in [("nala bori", "dog sees"), ("sepa bori", "child sees"), *pairs]]
        return import_records(project, name="dogs", records=records, spacing="words", replace=True).corpus

    update(("nala kimo", "dog sleeps"), ("sepa kimo", "child sleeps"), ("tesu lomi", "rain falls"))
    (data,) = given_back(project, format).values()
    corpus = update(*(later := [("nala kimo", "hound sleeps"), ("sepa kumo", "child sleeps")]))
    changes = add(project, saved(data).replace(b"dog sees", b"dog looks"), f"dogs.{format}").changes
    assert changes == Changes(updated=1, unchanged=3) and [each[:2] for each in shown(corpus)[2:]] == later
    assert shown(update(("nala kimo", "dog sleeps"), later[1]))[2].translation == "dog sleeps"


def test_a_sentence_with_a_recording_of_its_own_takes_no_times(project):
    corpus = add(project, TABLE.encode(), "dogs.tsv", spacing="words").corpus
    add_recordings(project, [sound(f"dogs_{corpus.utterances.first().label}.wav")])
    add(project, re.sub(rb'(TIME_VALUE="\d+)0"', rb'\1"', saved(only(project))))
    assert [each.end_ms for each in shown(corpus)[:2]] == [None, 1000]


def test_a_sentence_that_both_changed_says_what_is_at_stake(project):
    sentence = add(project, TABLE.encode(), "dogs.tsv", spacing="words").corpus.utterances.get(position=2)
    data = saved(only(project)).replace(b"dog sees", b"dog looks")
    correct_utterance(sentence, translation="dog watches")
    assert uploads.show_upload(uploads.hold_upload(project, "dogs.eaf", data)).at_stake == 1


def test_a_table_that_returns_from_flex_gains_its_corrections_and_glosses(project):
    table = "id\ttranscription\ttranslation\tspelling\tstart\tend\n"
    table += "a1\tn a l a k i m o\tthe dog sleeps\tnalla kimo\t1\t2\n"
    table += "a2\ts e p a b o r i !\tthe child sees\tseppa bori\t2\t3\n"
    corpus = add(project, table.encode(), "notes.tsv").corpus
    before = shown(corpus)
    words = [
        f"<word><item type='txt' lang='xx'>{form}</item><item type='gls' lang='en'>{gloss}</item></word>"
        for form, gloss in [("nala", "dog"), ("kimo", "sleep"), ("sepa", "child"), ("bori", "look")]
    ]
    phrases = "".join(
        f"<phrase guid='g{at}'><words>{words[at]}{words[at + 1]}</words>"
        f"<item type='gls' lang='en'>{translation}</item></phrase>"
        for at, translation in [(0, "the dog sleeps"), (2, "the child looks")]
    )
    data = f"<document><interlinear-text><phrases>{phrases}</phrases></interlinear-text></document>".encode()
    for changes in (Changes(updated=1, unchanged=1), Changes(unchanged=2)):
        assert uploads.accept_upload(uploads.hold_upload(project, "story.flextext", data)).changes == changes
    add(project, table.encode(), "notes.tsv")
    assert shown(project.corpora.get()) == [before[0], before[1]._replace(translation="the child looks")]
    glosses = WordAnalysis.objects.order_by("utterance", "start").values_list("entry__form", "entry__gloss")
    assert list(glosses) == [("nala", "dog"), ("kimo", "sleep"), ("sepa", "child"), ("bori", "look")]


def test_glosses_that_return_from_flex_unchanged_stay_the_linguists(project, owner):
    records = [Record("nala kimo tesu", "the dog sleeps now"), Record("sepa kimo", "the child sleeps")]
    first, second = import_records(
        project, name="notes", records=records, spacing="words"
    ).corpus.utterances.all()
    chosen = gloss_word(first, user=owner, start=0, text="nala", gloss="dog")
    gloss_word(first, user=owner, start=5, text="kimo", gloss="sleep", everywhere=True)
    gloss_word(second, user=owner, start=0, text="sepa", gloss="boy")
    data = b"".join(given_back(project, "flextext").values()).replace(b">boy<", b">girl<")
    uploads.accept_upload(uploads.hold_upload(project, "notes.flextext", data))
    assert [each.gloss for each in WordAnalysis.objects.filter(uploaded=True)] == ["girl"]
    forget_choice(first, chosen.uuid)
    gloss_word(first, user=owner, start=5, text="kimo", gloss="doze", everywhere=True)
    now = lines(project, [first, second], Transcribers(project))
    assert [[word.gloss for word in line.words] for line in now] == [["", "doze", ""], ["boy", "doze"]]


def test_only_the_linguists_own_spaces_are_a_change(project):
    texts = ["nala kimo / tesu bori", "sepa [laughs out loud] kimo ...", "luma wanu tesu", "bori nala"]
    corpus = import_records(project, name="notes", records=[*map(Record, texts)], spacing="words").corpus
    data = saved(only(project))
    assert b"[laughs out loud]" in data
    add(project, data.replace(b"luma wanu", b"lumawanu").replace(b"bori nala", b"ani oto"))
    assert shown(corpus) == [*map(Record, [*texts[:2], "lumawanu tesu", texts[3], "ani oto"])]


def test_a_glottal_stop_or_a_word_break_from_flex_is_a_correction(project):
    texts = ["nala kimo, tesu.", "sepa ba'u bori", "luma wanu tesu", "bori na'la"]
    corpus = import_records(project, name="notes", records=[*map(Record, texts)], spacing="words").corpus
    back = ["nala kimo tesu", "se'pa ba'u bori", "lumawanu tesu", texts[3]]
    phrases = "".join(f"<phrase><item type='txt' lang='xx'>{text}</item></phrase>" for text in back)
    data = f"<document><interlinear-text><phrases>{phrases}</phrases></interlinear-text></document>".encode()
    uploads.accept_upload(uploads.hold_upload(project, "notes", data))
    assert shown(corpus) == [*map(Record, [texts[0], *back[1:]])]


def two_tables(project):
    for name, words in [("dogs", "nala kimo tesu bori"), ("rivers", "sepa luma wanu oto")]:
        rows = "".join(f"{' '.join(word * 2)}\tthe {name} {at}\n" for at, word in enumerate(words.split()))
        add(project, f"transcription\ttranslation\n{rows}".encode(), f"{name}.tsv")


def sizes(project):
    return dict(project.corpora.values_list("name", "size"))


@pytest.mark.parametrize("way", ["api", "page"])
def test_each_text_of_a_whole_export_returns_to_its_own(project, site, api, way):
    two_tables(project)
    add(project, STORIES, "stories.flextext")
    before = sizes(project)
    data = saved(only(project, "flextext"))
    data = data.replace(b"rivers 2", b"streams").replace(b"secret river", b"brook")
    for _ in range(2):
        file = ContentFile(data, "from FLEx.flextext")
        if way == "api":
            assert api.post(f"/api/v1/projects/{project.pk}/corpora/", {"file": file}).status_code == 201
        else:
            site.post(reverse("upload", args=[project.pk]), {"files": file})
            for upload in project.uploads.all():
                uploads.accept_upload(upload)
        assert sizes(project) == before
    assert shown(project.corpora.get(name="rivers.tsv"))[2].translation == "the streams"
    assert shown(project.corpora.get(name="stories.flextext"))[3].translation == "the brook"


def test_a_new_text_among_returning_ones_is_added_alone(project):
    two_tables(project)
    root = etree.fromstring(only(project, "flextext"))
    root.extend(etree.fromstring(STORIES))
    import_files(project, name="all.flextext", data=etree.tostring(root))
    assert sizes(project) == {"dogs.tsv": 4, "rivers.tsv": 4, "all.flextext": 4}


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("format, tier", [("flextext", None), ("flextext", "txt:und"), ("elan", "tx")])
def test_a_copy_is_known_under_any_name_and_with_a_chosen_tier(project, format, tier, edited):
    corpus = add(project, TABLE.encode(), "dogs.tsv", spacing="words").corpus
    data = only(project, format)
    data = saved(data).replace(b"dog sees", b"dog looks") if edited else data
    imported = add(project, data, "other name", mapping=Mapping(tier))
    assert (imported.corpus, imported.changes.updated, sizes(project)) == (corpus, edited, {"dogs.tsv": 4})
    assert add(project, data, "other name", replace=False).corpus != corpus


def test_a_text_that_only_has_a_short_tables_sentence_is_no_copy(project):
    import_records(project, name="notes", records=[Record("zandu bori")])
    import_files(project, name="stories.flextext", data=STORIES)
    assert sizes(project) == {"notes": 1, "stories.flextext": 4}
