"""A person's analysis of a word stays with that word, or is plainly outdated."""

import pytest
from django.urls import reverse
from lxml import html

from annotation.consent.erasing import erase_text
from annotation.consent.withdrawing import withdraw_text
from lexicon_app.errors import UserError
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.concordance import sense_examples
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.lexicon.glossing import gloss_word
from lexicon_app.lexicon.history import undo
from lexicon_app.lexicon.regrouping import merge_lexemes, split_lexeme
from lexicon_app.lexicon.sense_choices import sense_choices
from lexicon_app.models import Utterance, WordAnalysis
from lexicon_app.texts.editing import correct_utterance, set_words
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.inventory import change_inventory
from lexicon_app.texts.passages import passages
from lexicon_app.texts.transcribers import Transcribers
from tests.grouped import TEXTS, run_with
from tests.lexicon_app.lexicon.conftest import read, sentence


def test_here_is_only_here_and_outlasts_a_run(project, gloss):
    first = gloss("house big", "besar", "Grand")
    assert gloss("house big", "besar", "Grand").uuid == first.uuid and WordAnalysis.objects.count() == 1
    run_with(project)
    assert read("house big")[1] == ("besar", "Grand", "chosen")
    assert read("child big")[1] == ("besar", "big", "guess")
    assert b'"humanApproved">Grand' in export(project, "flextext")


def test_everywhere_overrules_the_run_but_no_analysis_and_can_be_undone(project, gloss):
    gloss("child eats milk", "makan", "drink")
    gloss("Budi eats", "makan", "dine", everywhere=True)
    assert read("secret eats")[1] == ("makan", "dine", "confirmed")
    assert read("child eats milk")[1] == ("makan", "drink", "chosen")
    gloss("Budi eats", "makan", "eat", everywhere=True)
    assert read("secret eats")[1] == ("makan", "eat", "confirmed")
    undo(project.changes.first())
    assert read("secret eats")[1] == ("makan", "dine", "confirmed")


def test_a_word_can_join_another_lexemes_sense(gloss, word):
    gloss("foot hurts", "kaki", sense=word("anak").meanings[0].sense.uuid)
    assert read("foot hurts")[0] == ("kaki", "child", "chosen") and "kaki" in word("anak").other_forms


def test_it_moves_with_a_correction_and_is_outdated_only_while_its_word_differs(gloss):
    gloss("child eats milk", "makan", "drink")
    for text, expected in [
        ("ma anak makan su", ["drink"]),
        ("ma anak makani su", []),
        ("ma anak minum su", []),
        ("anak makan su", ["drink"]),
    ]:
        correct_utterance(sentence("child eats milk"), transcription=text)
        assert [gloss for _, gloss, source in read("child eats milk") if source == "chosen"] == expected
    set_words(sentence("child eats milk"), ["anak", "ma", "kan", "su"])
    assert "chosen" not in {source for *_, source in read("child eats milk")}
    with pytest.raises(UserError, match="changed"):
        gloss("child eats milk", "makan", "drink")


def test_it_survives_a_new_upload_which_is_not_allowed_to_drop_it_unasked(project, gloss):
    gloss("house big", "besar", "grand")
    records = [Record(text.replace("rumah", "itu rumah"), meaning) for text, meaning in TEXTS["talk"]]
    import_records(project, name="talk", records=records)
    assert read("house big")[2] == ("besar", "grand", "chosen")
    with pytest.raises(UserError, match="1 of them"):
        import_records(project, name="talk", records=[row for row in records if "itu" not in row[0]])


def test_it_follows_phonemes_merges_splits_and_glosses(project, owner, gloss, word, edit):
    gloss("house large", "raja", "large")
    change_inventory(project, multigraphs=["ah"], merges={"j": "y"})
    assert read("house large")[1] == ("raya", "large", "chosen")
    change_inventory(project, merges={})
    merge_lexemes(word("besar").lexeme, [word("raja").lexeme], user=owner)
    split_lexeme(word("besar").lexeme, user=owner, forms=["raja"])
    edit("raja", sense={"gloss": "royal"})
    assert read("house large")[1] == ("raja", "royal", "chosen")


def test_a_rejected_sense_is_not_shown(gloss, say):
    gloss("foot hurts", "kaki", "leg")
    say("kaki", "leg", "incorrect")
    assert read("foot hurts")[0][1] != "leg"


def test_a_rejected_sense_takes_no_new_form(project, gloss, say):
    say("kaki", "foot", "incorrect")
    with pytest.raises(UserError, match="rejected"):
        gloss("house big", "besar", sense=project.entries.get(form="kaki", gloss="foot").sense.uuid)


def test_it_goes_with_its_text(project, gloss):
    gloss("secret eats", "zandu", "hidden name")
    story = project.corpora.get(name="story")
    withdraw_text(project, story, withdrawn=True)
    assert all(b"hidden name" not in export(project, name) for name in ("flextext", "csv"))
    erase_text(project, story)
    assert not WordAnalysis.objects.exists() and b"hidden name" not in export(project, "csv")


def test_without_word_breaks_it_overrules_the_runs_cuts(project, owner, corpus, run):
    utterance = corpus.utterances.first()
    before, text = read(utterance.translation), utterance.transcription[2:7]
    gloss_word(utterance, user=owner, start=2, text=text, gloss="piece")
    after = read(utterance.translation)
    assert after[1] == (text.replace(" ", ""), "piece", "chosen") and after[-1] == before[-1]


def page_of(site, corpus):
    page = html.fromstring(site.get(reverse("corpus", args=[corpus.project_id, corpus.pk])).text)
    words = [(word[0].text, word[1].text, word[1].get("class")) for word in page.find_class("word")]
    return words, " ".join(page.text_content().split())


def test_confirmed_words_gloss_a_new_text_with_no_run(site, project, gloss):
    gloss("house big", "rumah", "house", everywhere=True)
    spaced = import_records(project, name="new", records=[Record("rumah baru", "new")], spacing="words")
    words, text = page_of(site, spaced.corpus)
    assert words == [("rumah", "house", "confirmed"), ("baru", None, "")] and "1 of 2 words" in text
    records = [Record("iturumahbaru", "those houses are new"), Record("harumahal", "dear perfume")]
    words, text = page_of(site, import_records(project, name="heard", records=records, spacing="none").corpus)
    assert words == [("rumah", "house", "lexeme")] and "2 sentences are not cut" in text


def test_an_outdated_analysis_is_shown_until_it_is_forgotten(site, project, gloss):
    analysis = gloss("foot hurts", "kaki", "leg")
    correct_utterance(analysis.utterance, transcription="kuku sakit")
    assert "kaki ‘leg’ is no longer a word here" in page_of(site, analysis.utterance.corpus)[1]
    url, asked = reverse("gloss_word", args=[project.pk]), {"utterance": analysis.utterance_id}
    stale = site.post(url, asked | {"start": 0, "text": "kaki", "gloss": "leg"})
    assert stale.status_code == 400 and "no such word" in stale.json()["error"]
    site.post(url, asked | {"forget": analysis.uuid})
    assert "no longer" not in page_of(site, analysis.utterance.corpus)[1]


def test_a_sentence_is_an_example_of_the_sense_that_was_chosen_in_it(project, gloss, word):
    gloss("child big", "anak", "puppy")
    meanings = word("anak").meanings
    found = sense_examples(project, meanings, 9)
    assert {each.sense.gloss: {shown.text for shown in found[each.sense.pk]} for each in meanings} == {
        "child": {"anak sakit", "anak makan su"},
        "puppy": {"anak besar"},
    }


def test_the_api_reads_chooses_and_forgets_a_words_sense(api, project, first_run):
    base = f"/api/v1/projects/{project.pk}"
    url = f"{base}/utterances/{sentence('child sick').pk}/glosses/"
    before = api.get(url).json()
    assert [(word["start"], word["text"], word["gloss"]) for word in before][1] == (5, "sakit", "sick")
    offered = {each["gloss"]: each["sense"] for each in api.get(f"{base}/senses/?form=sakit").json()}
    assert offered["sick"] == before[1]["sense"]
    chosen = api.post(url, {"start": 5, "text": "sakit", "sense": offered["hurt"]}, format="json").json()[1]
    assert (chosen["gloss"], chosen["basis"], chosen["sense"]) == ("hurt", "chosen", offered["hurt"])
    for wrong in ({"start": 4, "text": "sakit", "gloss": "ill"}, {"start": 5, "text": "sakit"}):
        assert api.post(url, wrong, format="json").status_code == 400
    assert api.delete(f"{url}?choice={chosen['choice']}").status_code == 204
    assert api.get(url).json() == before


def test_a_gloss_in_a_sentence_that_no_run_has_cut_is_exported(project, gloss):
    import_records(project, name="new", records=[Record("anakbesarsekali", "very big child")], spacing="none")
    gloss("very big child", "besar", "Grand")
    phrase = html.fromstring(export(project, "flextext")).xpath("//phrase")[-1]
    assert [word.xpath("item/text()") for word in phrase.iter("word")] == [
        ["anak"],
        ["besar", "Grand"],
        ["sekali"],
    ]


def test_it_is_not_outdated_by_a_run_that_read_the_text_otherwise(project, owner):
    import_records(project, name="tones", records=[Record("bísílédzá", "we eat")], spacing="none")
    utterance = sentence("we eat")
    gloss_word(utterance, user=owner, start=0, text="bísí", gloss="we")
    change_inventory(project, ignore_tone=True)
    set_words(utterance, ["bisi", "ledza"])
    run_with(project, [("bisi", {"we": ["bisi"]})])
    Utterance.objects.update(hand_cuts=None)
    change_inventory(project, ignore_tone=False)
    (passage,) = passages(project, [sentence("we eat")], Transcribers(project))
    assert not passage.outdated and (passage.pieces[0].text, passage.pieces[0].word.gloss) == ("bísí", "we")


@pytest.mark.parametrize("everywhere", [False, True])
@pytest.mark.parametrize("headword", ["besaar", "bésar"])
def test_a_word_takes_the_sense_of_a_headword_written_otherwise(
    project, owner, gloss, edit, word, headword, everywhere
):
    if headword == "besaar":
        edit("besar", form=headword)
    else:
        change_inventory(project, ignore_tone=True)
        add_pair(project, user=owner, form=headword, gloss="big", settle=True)
        run_with(project)
    sense = word(headword).meanings[0].sense
    assert sense_choices(project, form="besar")[0].sense == sense.uuid
    for choice in ({"gloss": "big"}, {"sense": sense.uuid}):
        assert gloss("house big", "besar", everywhere=everywhere, **choice).entry.sense == sense
        assert word(headword).forms == [(headword, 2)] and not project.lexemes.filter(form="besar")
    run_with(project)
    assert word(headword).forms == [(headword, 2)]
    if everywhere:
        assert word(headword).lexeme.status == "confirmed"
        run_with(project, [("besar", {"bi": ["besar"]})])
        assert read("child big")[1] == ("besar", "big", "confirmed")
