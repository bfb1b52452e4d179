"""A text's new version lacks what was withdrawn, or has pseudonyms for its names."""

import re

import pytest
from lxml import etree

from annotation.consent.erasing import erase_voice
from annotation.consent.withdrawing import name_voice, withdraw_text, withdraw_voice
from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Mapping, Record
from lexicon_app.models import Utterance
from lexicon_app.storage import files
from lexicon_app.texts import uploads
from lexicon_app.texts.editing import correct_utterance
from lexicon_app.texts.imports import import_records
from tests.lexicon_app.exports.originals import ANA, KEMI, STORIES, TALK, TURNS, add, missing, only, values


def saved(data):
    return etree.tostring(etree.fromstring(data, etree.XMLParser(remove_comments=True)))


def sentences():
    return [*Utterance.objects.values_list("id", "position", "transcription", "speaker", "source_id")]


def phrases(data):
    return [[each.get("guid") for each in text.iter("phrase")] for text in etree.fromstring(data)]


@pytest.mark.parametrize("voice, other, said", [(ANA, KEMI, b"zandu|secret"), (KEMI, ANA, b"[Nn]ala|sepa")])
def test_a_flex_export_that_was_worked_on_keeps_its_withdrawn_voice(project, voice, other, said):
    add(project, STORIES, "stories.flextext")
    correct_utterance(Utterance.objects.filter(speaker=voice).first(), translation="corrected")
    before = sentences()
    withdraw_voice(project, voice, withdrawn=True)
    for note in (b"Said by", b"Sung by"):
        data = re.sub(b"(Told|Said) by", note, saved(only(project, "flextext")))
        upload = uploads.hold_upload(project, "stories.flextext", data)
        preview = uploads.show_upload(upload)
        assert (preview.spared, preview.changes.removed) == (2, 0)
        uploads.accept_upload(upload, preview.fingerprint)
        assert sentences() == before and not re.search(said, only(project, "flextext"))
    withdraw_voice(project, voice, withdrawn=False)
    for name in (voice, other):
        name_voice(project, name, named=True)
    back = only(project, "flextext")
    assert phrases(back) == [["p1", "p2", "p3"], ["p4"]] and b"corrected" in back and b"Voice-" not in back
    assert back.count(f"Told by {voice}".encode()) == back.count(f"Sung by {other}".encode()) == 2


def table(*rows):
    return "\n".join("\t".join(row) for row in [("id", "speaker", "text", "translation"), *rows]).encode()


ROWS = [("1", "Ana", "oto", "yes"), ("2", "Ana", "zandu bori", "a secret"), ("3", "Ana", "hopi", "spirit")]
ROWS += [("4", "Kemi", "oto", "yes")]


def test_a_table_that_lacks_most_of_a_text_for_consent_updates_it_and_removes_none_of_that(project):
    add(project, table(*ROWS), "notes.tsv")
    before = sentences()
    withdraw_voice(project, "Ana", withdrawn=True)
    add(project, table(("1", *ROWS[3][1:]), ("2", "Kemi", "nala", "a secret")), "notes.tsv")
    now = sentences()
    assert [each[:4] for each in now[:4]] == [each[:4] for each in before]
    assert [each[4] for each in now] == [f"1-was{now[0][0]}", f"2-was{now[1][0]}", "3", "1", "2"]


@pytest.mark.parametrize("erased", [False, True])
@pytest.mark.parametrize("through", ["FLEx", "a table"])
def test_a_voices_sentences_that_return_with_no_speaker_stay_hidden(project, erased, through):
    rows = [*ROWS[1:], ("5", "Kemi", "nala kimo", "the dog sleeps"), ("6", "Kemi", "sepa", "child")]
    timed = [Record(said, meant, id, name, int(id), int(id) + 1) for id, name, said, meant in rows]
    import_records(project, name="notes.tsv", records=timed, spacing="words")
    data = re.sub(rb' (speaker|\w+-time-offset)="[^"]*"', b"", saved(only(project, "flextext")))
    correct_utterance(Utterance.objects.get(transcription="zandu bori"), transcription="sandu bori")
    erase_voice(project, "Ana") if erased else withdraw_voice(project, "Ana", withdrawn=True)
    for _ in range(2):
        if through == "FLEx":
            add(project, data.replace(b">spirit<", b">ghost<"), "back.flextext")
        else:
            records = [Record(*each[:3]) for each in timed]
            import_records(project, name="notes.tsv", records=records, spacing="words")
        assert [each.translation for each in Utterance.objects.visible(project)] == [
            row[3] for row in rows[2:]
        ]
        assert Utterance.objects.count() == len(rows)


@pytest.mark.parametrize("erased", [False, True])
@pytest.mark.parametrize("meant", ["spirit", "ghost"])
def test_a_file_that_renames_a_withdrawn_voice_is_refused(project, erased, meant):
    add(project, table(*ROWS), "notes.tsv")
    erase_voice(project, "Ana") if erased else withdraw_voice(project, "Ana", withdrawn=True)
    before = sentences()
    with pytest.raises(UserError, match="“Ana”, who has withdrawn, to “Ana S”"):
        add(project, table(*ROWS[:2], ("3", "Ana S", "hopi", meant), ROWS[3]), "notes.tsv", replace=True)
    assert sentences() == before


def test_a_withdrawn_text_loses_no_sentence_to_an_update(project):
    corpus = add(project, table(*ROWS), "notes.tsv").corpus
    withdraw_text(project, corpus, withdrawn=True)
    assert add(project, table(*ROWS[1:]), "notes.tsv", replace=True).changes == (0, 0, 0, 4)


def test_a_copy_changes_no_withdrawn_sentence(project):
    records = [Record("oto", "yes", speaker="Ana"), Record("oto", "yes", speaker="Kemi")]
    records += [Record(text, speaker="Kemi") for text in ("nala kimo", "sepa bori")]
    corpus = import_records(project, name="notes", records=records, spacing="words").corpus
    withdraw_voice(project, "Ana", withdrawn=True)
    add(project, saved(only(project, "flextext")).replace(b">yes<", b">indeed<"), "back.flextext")
    assert [each.translation for each in corpus.utterances.all()] == ["yes", "indeed", "", ""]


@pytest.mark.parametrize("data, voice", [(TALK, ANA), (TURNS, "ZS")], ids=["tiers", "turns"])
@pytest.mark.parametrize("kept_as_sent", [False, True])
def test_a_voice_is_kept_though_an_export_came_back_before_it_was_withdrawn(
    project, data, voice, kept_as_sent
):
    add(project, data)
    add(project, first := saved(only(project)).replace(b"the dog", b"the hound"))
    if kept_as_sent:  # as earlier releases did
        project.corpora.update(file=files.store(first))
    withdraw_voice(project, voice, withdrawn=True)
    add(project, saved(only(project)).replace(b"the hound", b"the cur"))
    assert not re.search(b"zandu|secret", only(project))
    withdraw_voice(project, voice, withdrawn=False)
    back = only(project)
    assert b"the cur" in back and back.count(b"secret") == data.count(b"secret")


def test_the_linguists_own_elan_file_without_a_withdrawn_voice_keeps_it(project):
    add(project, TALK)
    withdraw_voice(project, ANA, withdrawn=True)
    root = etree.fromstring(TALK)
    for tier in root.xpath("TIER[@PARTICIPANT=$voice]", voice=ANA):
        root.remove(tier)
    add(project, etree.tostring(root))
    assert b"zandu" not in only(project)
    withdraw_voice(project, ANA, withdrawn=False)
    assert "* zandu luma" in values(only(project), "tx")


@pytest.mark.parametrize("tiers", [Mapping(), Mapping("tx@KMT + tx@Ana", "ft@KMT + ft@Ana")])
def test_names_come_back_after_an_export_did(project, tiers):
    data = TALK.replace(b'"gesture"', b'"gesture" ANNOTATOR="Ana"').replace(b"day 1", b"Kemi 1")
    add(project, data := re.sub(b'<TIER TIER_ID="ref@Benuli.*?</TIER>', b"", data), mapping=tiers)
    add(project, saved(only(project)).replace(b"the dog", b"the hound"))
    assert not re.search(b"(?i)talowe|kemi|sipuru|KMT", only(project))
    for name in (KEMI, ANA):
        name_voice(project, name, named=True)
    back = only(project).replace(b"the hound", b"the dog")
    lost = missing(etree.fromstring(saved(data)), etree.fromstring(back))
    assert lost is None, etree.tostring(lost)


def test_no_name_comes_back_that_the_next_export_would_not_know(project):
    add(project, TALK.replace(b"nods", b"nods to Benuli"))
    root = etree.fromstring(saved(only(project)))
    root.remove(root.xpath("TIER[not(ANNOTATION)]")[0])
    add(project, etree.tostring(root))
    assert b"Benuli" not in only(project)


def test_a_pseudonym_in_a_kept_file_gives_way_to_a_chosen_name(project):
    add(project, TALK)
    project.corpora.update(file=files.store(saved(only(project))))
    name_voice(project, KEMI, named=True)
    back = only(project)
    assert f'TIER_ID="ref@{KEMI}"'.encode() in back and b"Sipuru" not in back
