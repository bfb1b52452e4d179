import re
from collections import Counter
from functools import cache

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from annotation.consent.erasing import erase_voice
from annotation.consent.withdrawing import name_voice, withdraw_text, withdraw_voice
from lexicon_app.formats.documents import Mapping, Record
from lexicon_app.formats.texts import read_texts
from lexicon_app.formats.writers.originals.corrections import corrected
from lexicon_app.lexicon.glossing import gloss_word
from lexicon_app.models import Parse, Utterance
from lexicon_app.runs.lifecycle import queue_run
from lexicon_app.storage import files
from lexicon_app.texts import uploads
from lexicon_app.texts.editing import correct_utterance, set_words
from lexicon_app.texts.imports import append_records, import_files, import_records
from lexicon_app.texts.interlinear import lines
from lexicon_app.texts.transcribers import Transcribers
from tests.lexicon_app.exports.originals import (
    ANA,
    KEMI,
    STORIES,
    TALK,
    TURNS,
    add,
    eaf,
    export,
    given_back,
    missing,
    only,
    values,
)
from tests.shared_data import FOLDER, shared

REAL = sorted(
    str(path.relative_to(FOLDER))
    for pattern in ("eaf/*", "flextext/*", "reported/*.eaf", "reported/*.flextext")
    for path in (FOLDER / "formats").glob(pattern)
)
SMALL = [path for path in REAL if (FOLDER / path).stat().st_size < 400_000]
BOTH = pytest.mark.parametrize("data, format", [(TALK, "elan"), (STORIES, "flextext")], ids=["elan", "flex"])


def guess(project):
    """A run that takes the first word of each translation for the meaning of the sentence's first word."""
    run = queue_run(project)
    project.runs.filter(pk=run.pk).update(status="done")
    Parse.objects.bulk_create(
        Parse(
            run=run,
            number=utterance.pk,
            utterance=utterance,
            words=" ".join(word.form for word in words),
            links="0-0",
        )
        for utterance, words in lines(
            project, list(Utterance.objects.visible(project)), Transcribers(project)
        )
        if words and re.search("[a-z]", utterance.translation)
    )
    project.current_run = run
    project.save()


def name_everyone(project, data):
    for name in {
        *etree.fromstring(data).xpath("//@PARTICIPANT"),
        *(u.speaker for u in Utterance.objects.all()),
    }:
        name_voice(project, name, named=True)


@cache
def schema_named(name):
    return etree.XMLSchema(etree.parse(shared(f"formats/schemas/{name}.xsd")))


def faults(data):
    root = etree.fromstring(data)
    name = (
        "FlexInterlinear"
        if root.tag == "document"
        else "EAFv3.0"
        if root.get("FORMAT") == "3.0"
        else "EAFv2.8"
    )
    schema = schema_named(name)
    schema.validate(root)
    return Counter(error.message for error in schema.error_log)


def state(project):
    project.refresh_from_db()
    return project.revision, [*project.corpora.values()], [*Utterance.objects.values()]


def sentence(project, text):
    return Utterance.objects.get(corpus__project=project, transcription=text)


def edited(data):
    """As ELAN or FLEx saves it, with no comments."""
    return etree.tostring(etree.fromstring(data, etree.XMLParser(remove_comments=True)))


@pytest.mark.parametrize("path", REAL or ["formats/eaf"])
def test_a_real_file_goes_back_whole_and_returns_unchanged(project, owner, path):
    data, format = shared(path).read_bytes(), "elan" if path.endswith(".eaf") else "flextext"
    tiers = Mapping(glosses=None if path in SMALL else "")  # storing a large file's glosses takes seconds
    corpus = add(project, data, path.split("/")[-1], mapping=tiers, spacing="words").corpus
    first = corpus.utterances.first()
    word = re.search(r"[^\W\d]+\S*", first.transcription)
    gloss_word(first, user=owner, start=word.start(), text=word[0].rstrip(".,"), gloss="zebra")
    guess(project)
    unnamed = only(project, format)
    assert not faults(unnamed) - faults(data)
    name_everyone(project, data)
    whole = only(project, format)
    lost = missing(etree.fromstring(data), etree.fromstring(whole))
    assert lost is None, etree.tostring(lost)[:300]
    assert not faults(whole) - faults(data) and b"zebra" in whole
    before = state(project)[2]
    assert add(project, edited(unnamed), corpus.name, mapping=tiers).changes == (0, 0, 0, corpus.size)
    assert state(project)[2] == before
    tags = [
        Counter(each.tag for each in etree.fromstring(xml).iter("*"))
        for xml in (whole, only(project, format))
    ]
    assert tags[0] == tags[1]


@pytest.mark.parametrize("path", SMALL or ["formats/eaf"])
def test_a_real_file_takes_corrections(project, path):
    data, format = shared(path).read_bytes(), "elan" if path.endswith(".eaf") else "flextext"
    corpus = add(project, data, "text", mapping=Mapping(glosses=""), spacing="words").corpus
    name_everyone(project, data)
    for utterance in corpus.utterances.exclude(translation="")[:3]:
        words = ["xo", *utterance.transcription.split()[1:], "xa"]
        correct_utterance(
            utterance, transcription=" ".join(words), translation=f"{utterance.translation} then"
        )
    back = only(project, format)
    read = read_texts("text", back, Mapping(**corpus.mapping)).records
    assert [each[:2] for each in read] == list(corpus.utterances.values_list("transcription", "translation"))
    assert not (faults(back) - faults(data)).keys() - faults(data).keys()


@pytest.mark.parametrize("name", ["chol_two_speakers", "shaman_text_on_ref_tier"])
def test_a_real_file_loses_a_withdrawn_voice_and_nothing_of_the_other(project, name):
    data = shared(f"formats/eaf/{name}.eaf").read_bytes()
    first, second = sorted(set(add(project, data).corpus.utterances.values_list("speaker", flat=True)))
    withdraw_voice(project, first, withdrawn=True)
    back = only(project)
    kept = etree.fromstring(data).xpath("TIER[@PARTICIPANT=$voice]//@ANNOTATION_ID", voice=second)
    theirs = "TIER[not(starts-with(@TIER_ID, 'fieldlex'))]//@ANNOTATION_ID"
    assert etree.fromstring(back).xpath(theirs) == kept and not faults(back) - faults(data)
    add(project, edited(back))
    assert etree.fromstring(only(project)).xpath(theirs) == kept
    withdraw_voice(project, first, withdrawn=False)
    back = only(project)
    assert set(etree.fromstring(back).xpath(theirs)) == set(etree.fromstring(data).xpath(theirs))
    assert not faults(back) - faults(data)


def test_elan_gets_corrections_in_place_and_guesses_apart(project, owner):
    add(project, TALK)
    correct_utterance(sentence(project, "nala kimo tesu"), transcription="nala kimu tesu")
    correct_utterance(sentence(project, "sepa kimo tesu"), translation="the child is sleeping")
    gloss_word(sentence(project, "nala kimu tesu"), user=owner, start=10, text="tesu", gloss="sleep")
    guess(project)
    back = only(project)
    assert values(back, "tx")[0] == "nala kimu tesu" and values(back, "ft")[1] == "the child is sleeping"
    assert values(back, "fieldlex-words")[:3] == ["nala", "kimu", "tesu"]
    assert (values(back, "fieldlex-gloss"), set(values(back, "fieldlex-guess"))) == (["sleep"], {"the"})
    root = etree.fromstring(back)
    highest = max(int(id[1:]) for id in root.xpath("//@ANNOTATION_ID"))
    assert int(root.findtext("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']")) == max(highest, 40)
    assert b"<!-- checked with Voice-" in back and not faults(back)


def test_flex_gets_corrected_words_and_glosses(project, owner):
    add(project, STORIES, "stories.flextext")
    correct_utterance(sentence(project, "Nala kimo tesu"), transcription="Nala ki mo tesu")
    correct_utterance(sentence(project, "sepa bori luma"), translation="the child sees the house")
    gloss_word(sentence(project, "sepa bori luma"), user=owner, start=5, text="bori", gloss="see")
    set_words(sentence(project, "zandu wanu"), ["zan", "du", "wanu"])
    guess(project)
    root = etree.fromstring(only(project, "flextext"))
    first, _, third, fourth = root.iter("phrase")
    assert [(word.get("guid"), word[0].text) for word in first.iter("word")] == [
        *[("w10", "Nala"), (None, "ki"), (None, "mo"), ("w12", "tesu"), (None, ".")]
    ]
    glosses = [(item.text, item.get("analysisStatus")) for item in third.iterfind(".//item[@type='gls']")]
    assert glosses == [("the", "guess"), ("see", "humanApproved"), ("the child sees the house", None)]
    assert fourth[-1].text == "Fieldlex: zan ‘the?’ du wanu" and root.xpath("*/@guid") == ["t1", "t2"]


def test_no_pseudonym_overwrites_what_flex_has(project):
    def merged():
        """What FLEx sets from a text with a GUID."""
        fields = "*/item/text() | //media/@location | //phrase[@media-file]/@speaker"
        return set(etree.fromstring(only(project, "flextext")).xpath(fields))

    add(project, STORIES, "stories.flextext")
    add(project, STORIES.replace(b"Sipuru/talowe", b"day"), "stories.flextext")
    name_voice(project, ANA, named=True)
    assert merged() == {"A secret", "file:///day.wav", ANA}
    add(project, STORIES, "stories.flextext")
    assert merged() == {"A secret", ANA}  # the second text declares no media
    assert add(project, edited(only(project, "flextext")), "stories.flextext").changes == (0, 0, 0, 4)
    assert Utterance.objects.values_list("speaker", "recording")[0] == (KEMI, "talowe.wav")


def test_a_text_with_a_name_before_a_sentence_is_not_merged_over_the_linguists(project):
    name = b'<word><item type="txt" lang="qaa">Kemi</item></word><word><item type="punct">:</item></word>'
    said = b'<item type="txt" lang="qaa">Kemi: Nala kimo tesu.</item><words>' + name
    add(project, STORIES.replace(b"<words>", said, 1), "stories.flextext")
    back = only(project, "flextext")
    named, other = etree.fromstring(back).iter("interlinear-text")
    assert b"Kemi" not in back and not named.xpath("@guid | paragraphs//@guid") and other.get("guid") == "t2"
    for voice in (KEMI, ANA, "Kemi"):
        name_voice(project, voice, named=True)
    assert etree.fromstring(only(project, "flextext")).xpath("*/@guid") == ["t1", "t2"]


@BOTH
def test_no_voice_is_named_unless_by_choice(project, data, format):
    add(project, data)
    everything = str(given_back(project, format))
    assert not re.search("(?i)talowe|kemi|sipuru|benuli|KMT|\\bana\\b", everything)
    assert "An analysis by Voice-" in everything or "Told by Voice-" in everything
    assert not faults(only(project, format))
    name_voice(project, KEMI, named=True)
    everything = str(given_back(project, format))
    assert KEMI in everything and "Sipuru" not in everything


@pytest.mark.parametrize(
    "data, format, voice, kept",
    [(TALK, "elan", ANA, b"nods"), (TURNS, "elan", "ZS", b"laughs"), (STORIES, "flextext", ANA, b"Told by")],
    ids=["tiers", "turns", "flex"],
)
def test_a_withdrawn_or_erased_voice_is_on_no_tier(project, data, format, voice, kept):
    add(project, data)
    guess(project)
    whole = only(project, format)
    withdraw_voice(project, voice, withdrawn=True)
    back = only(project, format)
    assert not re.search(b"zandu|secret|checked with", back) and kept in back and not faults(back)
    withdraw_voice(project, voice, withdrawn=False)
    assert only(project, format) == whole
    erase_voice(project, voice)
    back = only(project, format)
    assert not re.search(b"zandu|secret", back) and b"sepa" in back and kept not in back
    add(project, data, replace=True)
    back = only(project, format)
    assert not re.search(b"zandu|secret", back) and kept in back


def test_a_name_inside_a_tiers_word_is_no_name(project):
    tiers = [("transcription@TRN", "timed", [("a1", 0, "nala kimo")], "", "Tran"), ("analysis", "timed", [])]
    add(project, eaf(*tiers, media="TRN.wav"), "TRN.eaf")
    import_records(project, name="other", records=[Record("mata", speaker="Ana")])
    withdraw_voice(project, "Ana", withdrawn=True)
    ((name, back),) = given_back(project, "elan").items()
    assert b'"transcription@Voice-' in back and b'lysis"' in back and "TRN" not in f"{name}{back}"
    assert add(project, edited(back), name).changes == (0, 0, 0, 1)


def test_a_voice_is_withdrawn_from_a_file_that_was_read_without_it(project):
    add(project, TALK, mapping=Mapping("tx@KMT", "ft@KMT"))
    assert b"zandu" in only(project)
    other = import_records(project, name="other", records=[Record("mata", speaker=ANA)]).corpus
    withdraw_voice(project, ANA, withdrawn=True)
    assert not re.search(b"zandu|secret", only(project)) and other.size == 1


def test_a_file_that_is_also_a_withdrawn_text_is_not_given_back(project):
    corpus = add(project, TALK, mapping=Mapping("tx@KMT", "ft@KMT")).corpus
    twin = import_records(project, name="twin", records=[Record("zandu bori wanu")]).corpus
    project.corpora.filter(pk=twin.pk).update(file=corpus.file.name, format="ELAN")  # as 0.1.0 allowed
    withdraw_text(project, twin, withdrawn=True)
    assert b"zandu" not in only(project)


@BOTH
def test_an_untouched_export_changes_nothing(project, data, format):
    corpus = add(project, data).corpus
    import_records(project, name="more", records=[Record("mata luma", "eye of the house", speaker=KEMI)])
    append_records(corpus, [Record("wanu wanu", "rivers")])
    correct_utterance(corpus.utterances.first(), transcription="nala bori", translation="a dog sees")
    withdraw_voice(project, ANA, withdrawn=True)
    before, exported = state(project), given_back(project, format)
    assert b"wanu wanu" in b"".join(exported.values()) and len(exported) == (3 if format == "elan" else 1)
    import_files(project, name="export", data=export(project, format))
    for name, content in exported.items():
        uploads.accept_upload(uploads.hold_upload(project, name, content))
    assert state(project) == before and files.load(corpus.file.name) == data


@BOTH
def test_the_api_previews_a_file_and_its_export_without_storing_them(project, api, data, format):
    def changes(content):
        url = f"/api/v1/projects/{project.pk}/corpora/preview/"
        return api.post(url, {"file": SimpleUploadedFile("a", content)}).json()["changes"]

    size = changes(data)["added"]
    assert add(project, data).corpus.size == size == changes(only(project, format))["unchanged"]


@pytest.mark.parametrize(
    "data, voice, other", [(TALK, ANA, KEMI), (TURNS, "ZS", "KT")], ids=["tiers", "turns"]
)
def test_an_export_that_was_worked_on_keeps_its_voices(project, data, voice, other):
    corpus = add(project, data).corpus
    guess(project)
    withdraw_voice(project, voice, withdrawn=True)
    first = only(project)
    changes = add(project, edited(first).replace(b"the dog", b"the hound"), "renamed.eaf").changes
    assert "Fieldlex's own tiers" in str(project.corpora.get().skipped)
    assert changes == (0, 1, 0, 2) and {each.speaker for each in corpus.utterances.all()} == {voice, other}
    again = only(project)
    assert b"hound" in again and again.count(b"<TIER ") <= first.count(b"<TIER ") and b"zandu" not in again
    assert b"secret" not in again and not faults(again)
    withdraw_voice(project, voice, withdrawn=False)
    whole = only(project)
    assert b"hound" in whole and not faults(whole)
    for word in (b"secret", b"zandu bori", b"zandu luma"):  # on every tier that had it
        assert whole.count(word) == data.count(word)
    withdraw_voice(project, other, withdrawn=True)
    assert not re.search("nala|sepa", str(given_back(project, "elan")))


def test_a_tier_that_the_linguist_hung_from_ours_stays_until_its_voice_is_withdrawn(project):
    add(project, TURNS)
    root = etree.fromstring(edited(only(project)))
    (word,) = root.xpath("//REF_ANNOTATION[ANNOTATION_VALUE='zandu']/@ANNOTATION_ID")
    own = eaf(("pos", "under", [("a99", word, "noun")], "fieldlex-words"))
    root.findall("TIER")[-1].addnext(etree.fromstring(own).find("TIER"))
    add(project, etree.tostring(root))
    back = only(project)
    assert values(back, "pos") == ["noun"] and values(back, "fieldlex-words").count("zandu") == 1
    withdraw_voice(project, "ZS", withdrawn=True)
    assert not re.search(b"zandu|noun", only(project)) and not faults(only(project))


def test_a_sentence_that_was_removed_does_not_come_back(project):
    corpus = add(project, TALK).corpus
    import_records(project, name=corpus.name, records=[Record("nala kimo tesu")], replace=True)
    assert b"zandu" not in only(project)


def test_what_an_earlier_release_read_otherwise_is_left_alone(project):
    corpus = add(project, TURNS).corpus
    corpus.utterances.filter(position=1).update(translation="‘the dog sleeps’", transcription="nala")
    assert values(only(project), "tx")[0].endswith(": nala kimo")
    project.corpora.update(mapping={"transcription": "a tier by another name"})
    assert values(only(project), "tx")[0] == "nala"


def test_a_flex_text_names_the_projects_writing_system(project):
    add(project, STORIES, "stories.flextext")
    project.refresh_from_db()
    assert project.language_tag == etree.fromstring(STORIES).find(".//item[@type='txt']").get("lang") != "und"


def test_a_new_elan_file_names_its_recording_unescaped(project):
    import_records(project, name="a", records=[Record("mata", recording="día 1.wav")])
    assert 'MEDIA_URL="file:///día 1.wav" RELATIVE_MEDIA_URL="./día 1.wav"'.encode() in only(project)


@pytest.mark.parametrize(
    "pieces, read, now, written",
    [
        (["BM: a <p:> b"], "a b", "c b", ["BM: c <p:> b"]),
        (["‘a b’"], "a b", "c a d", ["‘c a d’"]),
        (["a", "b", "c"], "a b c", "a c d", ["a", "", "c d"]),
    ],
)
def test_a_correction_changes_only_its_own_words(pieces, read, now, written):
    assert corrected(pieces, read, now) == written


WORDS = st.lists(st.sampled_from(["a", "b", "ab", "c"]), min_size=1, max_size=5).map(" ".join)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(WORDS, min_size=1, max_size=3), WORDS)
def test_corrected_pieces_spell_the_correction(pieces, now):
    assert " ".join(corrected(pieces, " ".join(pieces), now)).split() == now.split()
