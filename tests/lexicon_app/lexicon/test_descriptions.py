"""A sense's part of speech, definition and other languages, through corrections and merges."""

import pytest
from lxml import etree

from lexicon_app.errors import UserError
from lexicon_app.exports.content import export
from lexicon_app.lexicon.history import history, undo
from lexicon_app.lexicon.regrouping import merge_senses
from lexicon_app.texts.word_lists import import_word_list
from tests.grouped import table


def test_each_sense_has_its_own_part_of_speech(project, edit, word):
    sick, hurt = (meaning.sense.uuid for meaning in word("sakit").meanings)
    edit(
        "sakit", senses=[{"id": sick, "part_of_speech": "adjective"}, {"id": hurt, "part_of_speech": "verb"}]
    )
    assert [row["part of speech"] for row in table(project, q="sakit")] == ["adjective", "verb"]
    lift = etree.fromstring(export(project, "lift", status="kept", q="sakit"))
    assert lift.xpath("//sense/grammatical-info/@value") == ["adjective", "verb"]


@pytest.fixture
def described(edit, word):
    """The ids of two senses of one word, each with a part of speech and a definition."""
    sick, hurt = (sense.uuid for sense in word("sakit").senses)
    edit("sakit", senses=[{"id": sick, "part_of_speech": "adjective", "definition": "unwell"}])
    edit("sakit", senses=[{"id": hurt, "part_of_speech": "verb", "definition": "to ache"}])
    return sick, hurt


def descriptions(project):
    return [(row["gloss"], row["part of speech"], row["definition"]) for row in table(project, q="sakit")]


def test_merged_senses_keep_both_parts_of_speech_and_repeat_neither(project, owner, edit, word, described):
    lexeme, before = word("sakit").lexeme, descriptions(project)
    change = merge_senses(lexeme, described, user=owner)
    assert descriptions(project) == [("sick", "adjective; verb", "unwell; to ache")]
    undo(change)
    assert descriptions(project) == before
    merge_senses(lexeme, described, user=owner)
    edit("sakit", senses=[{"gloss": "ache", "part_of_speech": "verb"}])
    merge_senses(lexeme, [sense.uuid for sense in word("sakit").senses], user=owner)
    assert descriptions(project) == [("sick", "adjective; verb", "unwell; to ache")]


def test_parts_of_speech_that_are_too_long_to_join_are_not_merged(project, owner, edit, word, described):
    edit("sakit", sense={"part_of_speech": "a" * 40})
    with pytest.raises(UserError, match="too long to join"):
        merge_senses(word("sakit").lexeme, described, user=owner)
    assert len(descriptions(project)) == 2


def test_a_save_that_joins_two_senses_keeps_what_it_says_of_each(project, edit, described):
    sick, hurt = described
    edit(
        "sakit",
        senses=[{"id": sick, "gloss": "hurt", "definition": "ill"}, {"id": hurt, "definition": "sore"}],
    )
    assert descriptions(project) == [("hurt", "adjective; verb", "ill; sore")]


@pytest.mark.parametrize("second", ["sick", "ache"])
def test_a_sense_is_not_swallowed_by_the_save_that_renames_it(project, edit, described, second):
    (sick, hurt), before = described, descriptions(project)
    with pytest.raises(UserError, match="Change ‘hurt’ first"):
        edit("sakit", senses=[{"id": sick, "gloss": "hurt"}, {"id": hurt, "gloss": second}])
    assert descriptions(project) == before


@pytest.mark.parametrize("correction", [{"form": "susu"}, {"sense": {"gloss": "cow's milk"}}])
def test_a_correction_keeps_a_word_lists_part_of_speech(project, edit, correction):
    import_word_list(project, name="list.tsv", data=b"form\tgloss\tpos\nsu\tmilk\tnoun\n")
    assert [row["part of speech"] for row in table(project, q="milk")] == ["noun"]
    edit("su", **correction)
    assert [row["part of speech"] for row in table(project, q="milk")] == ["noun"]


@pytest.mark.parametrize("correction", [{"form": "susu"}, {"sense": {"gloss": "cow's milk"}}])
def test_a_correction_keeps_a_word_lists_other_languages(project, edit, word, correction):
    import_word_list(project, name="list.tsv", data=b"form\tgloss\tFrench\nsu\tmilk\tlait\n")
    edit("su", **correction)
    assert word(correction.get("form", "su")).meanings[0].others["fr"]["gloss"] == "lait"


@pytest.mark.parametrize("typed", ["noun", "verb"])
def test_a_word_lists_part_of_speech_can_be_removed(project, edit, word, typed):
    import_word_list(project, name="list.tsv", data=b"form\tgloss\tpos\nsu\tmilk\tnoun\n")
    if typed != "noun":
        edit("su", sense={"part_of_speech": typed})
    edit("su", sense={"part_of_speech": ""})
    assert [row["part of speech"] for row in table(project, q="milk")] == [""]
    step = history(word("su").lexeme)[0]
    assert step.details == ["Removed the part of speech"]
    undo(step.change)
    assert [row["part of speech"] for row in table(project, q="milk")] == [typed]
