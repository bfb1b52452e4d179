"""Merging, splitting, and what later runs and withdrawals make of them."""

import pytest

from annotation.consent.withdrawing import withdraw_text
from induction.control import Control
from lexicon_app.errors import UserError
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.adoption import adopt_grouping
from lexicon_app.lexicon.concordance import examples, sense_examples
from lexicon_app.lexicon.deciding import decide_senses
from lexicon_app.lexicon.editing import choose_example
from lexicon_app.lexicon.history import undo
from lexicon_app.lexicon.regrouping import merge_lexemes, merge_senses, split_lexeme
from lexicon_app.lexicon.selection import select_entries
from lexicon_app.models import Utterance
from lexicon_app.runs import lifecycle
from lexicon_app.runs.inputs import read_inputs
from lexicon_app.texts.imports import import_records
from tests.grouped import FAMILIES, dictionary, run_with

UNGROUPED = [
    (form, {gloss: [form]}) for _, senses in FAMILIES for gloss, forms in senses.items() for form in forms
]


def test_a_merge_keeps_forms_and_counts_through_a_run_and_its_undoing(project, owner, word):
    before = dictionary(project)
    change = merge_lexemes(word("besar").lexeme, [word("raja").lexeme], user=owner)
    run_with(project)
    assert dict(word("besar").forms) == {"besar": 2, "raja": 2}
    assert not project.lexemes.filter(form="raja").exists()
    undo(change)
    assert dictionary(project) == before


def test_merged_senses_with_one_meaning_become_one_and_split_back_under_their_ids(project, owner, word):
    run_with(project, UNGROUPED)
    before = dictionary(project)
    merge_lexemes(word("ikan").lexeme, [word("ikanɲa").lexeme], user=owner)
    assert [meaning.forms for meaning in word("ikan").meanings] == [[("ikan", 2), ("ikanɲa", 1)]]
    split_lexeme(word("ikan").lexeme, user=owner, forms=["ikanɲa"])
    assert dictionary(project) == before


def test_a_chosen_example_goes_with_the_form_that_is_split_off(project, owner, word):
    def chosen(form):
        return {each.transcription for each in word(form).senses[0].examples.all()}

    bare, suffixed, both = "ikan dimakan kucinɡ", "ikanɲa raja", "ikan ikanɲa"
    import_records(project, name="more", records=[Record(both, "fish fish")], spacing="words")
    for utterance in Utterance.objects.filter(transcription__in=[bare, suffixed, both]):
        choose_example(word("ikan").senses[0], utterance, user=owner, chosen=True)
    _, change = split_lexeme(word("ikan").lexeme, user=owner, forms=["ikanɲa"])
    assert (chosen("ikan"), chosen("ikanɲa")) == ({bare, both}, {suffixed, both})
    undo(change)
    assert chosen("ikan") == {bare, suffixed, both}


def test_withdrawing_the_kept_side_of_a_merge_leaves_the_other(project, owner, word):
    merged = word("raja").lexeme
    merge_lexemes(merged, [word("besar").lexeme], user=owner)
    merge_senses(
        merged,
        sorted(
            (meaning.sense.uuid for meaning in word("raja").meanings),
            key=lambda id: project.senses.get(uuid=id).gloss != "large",
        ),
        user=owner,
    )
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    assert (word("besar").lexeme, [meaning.sense.gloss for meaning in word("besar").meanings]) == (
        merged,
        ["big"],
    )
    assert not any(text.encode() in export(project, "csv") for text in ("raja", "large"))
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=False)
    assert [meaning.sense.gloss for meaning in word("raja").meanings] == ["large"]


def test_no_run_joins_what_a_person_split_and_the_next_is_told(project, owner, word):
    hurt = word("sakit").meanings[1].sense
    homonym, _ = split_lexeme(word("sakit").lexeme, user=owner, senses=[hurt.uuid])
    split_lexeme(word("makan").lexeme, user=owner, forms=["dimakan"])
    before = dictionary(project)
    run_with(project)
    assert dictionary(project) == before and before[homonym.uuid][1][0][:2] == (hurt.uuid, "hurt")
    taught = {(lexeme.forms, lexeme.glosses) for lexeme in read_inputs(project, Control()).lexemes}
    assert taught == {
        (("sakit",), ("sick",)),
        (("sakit",), ("hurt",)),
        (("makan",), ("eat",)),
        (("dimakan",), ("eat",)),
    }
    assert export(project, "mdf").count(b"\\hm ") == 2


def test_splitting_off_the_headword_or_everything(project, owner, word):
    with pytest.raises(UserError, match="but not all"):
        split_lexeme(word("makan").lexeme, user=owner, forms=["makan", "dimakan"])
    split_lexeme(word("makan").lexeme, user=owner, forms=["makan"])
    assert (word("makan").forms, word("dimakan").forms) == ([("makan", 5)], [("dimakan", 1)])


def test_a_confirmed_sense_keeps_its_forms_and_is_offered_more(project, word, say):
    run_with(project, [("ikan", {"fish": ["ikan"]}), *FAMILIES[:2]])
    say("ikan", "fish", "correct")
    say("makan", "eat", "correct")
    run_with(project, [("ikanɲa", {"fish": ["ikanɲa", "ikan"]}), ("makan", {"eat": ["makan"]})])
    assert (dict(word("ikan").forms), dict(word("makan").forms)) == (
        {"ikan": 2, "ikanɲa": 1},
        {"makan": 5, "dimakan": 0},
    )


def test_a_rejected_inflection_does_not_hide_its_lexeme(project, first_run, word, say):
    run_with(project, [])
    say("kucinɡku", "cats", "incorrect")
    lifecycle.choose_run(first_run)
    assert (word("kucinɡ").lexeme.status, word("kucinɡ").forms[0]) == ("unjudged", ("kucinɡ", 2))


def test_a_sense_that_was_rejected_under_an_inflection_is_so_when_its_run_returns(project, say):
    records = [Record("tidur su", "sleep milk"), Record("tidur anak", "sleeps child")]
    import_records(project, name="more", records=records, spacing="words")
    run = run_with(project, [("tidur", {"sleep": ["tidur"]})])
    say("tidur", "sleeps", "incorrect")
    before = dictionary(project)
    assert project.lexemes.get(form="tidur").status == "rejected"
    adopt_grouping(project, None)
    adopt_grouping(project, run)
    assert dictionary(project) == before


def test_choosing_a_run_again_brings_back_all_that_it_showed(project, first_run, corpus, finish, edit):
    def everything():
        entries = list(select_entries(project))
        found = examples(project, entries, 3)
        return dictionary(project), [
            (str(entry), entry.rank, [item.words for item in found[entry.pk]]) for entry in entries
        ]

    first = finish(lifecycle.start_run(project))
    edit("məreka", sense={"gloss": "them"})
    project.refresh_from_db()
    before = everything()
    finish(lifecycle.start_run(project, model="ibm"))
    lifecycle.choose_run(first)
    project.refresh_from_db()
    assert everything() == before
    assert select_entries(project, q="them").get(form="məreka").rank


def test_confirmed_senses_keep_examples_when_the_only_run_is_removed(project, owner, first_run, word):
    decide_senses(project, [word("makan").meanings[0].sense], user=owner, decision="correct")
    lifecycle.remove_run(first_run)
    project.refresh_from_db()
    (meaning,) = word("makan").meanings
    assert project.lexemes.filter(shown=True).count() == 1
    assert "ikan dimakan kucinɡ" in [
        example.text for example in sense_examples(project, [meaning], 9)[meaning.sense.pk]
    ]


def test_a_correction_takes_no_examples_from_a_run_that_is_not_in_use(project, first_run, edit):
    edit("su", sense={"gloss": "cream"})
    import_records(project, name="more", records=[Record("su baru", "cream new")], spacing="words")
    run_with(project)
    lifecycle.choose_run(first_run)
    project.refresh_from_db()
    entry = project.entries.get(form="su", gloss="cream")
    assert [example.text for example in examples(project, [entry], 9)[entry.pk]] == ["anak makan su"]


def test_a_headword_stays_among_the_forms_when_a_rejected_sense_is_merged_in(project, owner, word):
    sick, hurt = word("sakit").senses
    decide_senses(project, [hurt], user=owner, decision="incorrect")
    decide_senses(project, [sick], user=owner, decision="ambiguous")
    merge_senses(sick.lexeme, [sick.uuid, hurt.uuid], user=owner)
    assert list(dict(word("sakit").forms)) == ["sakit"]


@pytest.mark.parametrize("senses", [{"big": ["besar", "raja"]}, {"big": ["besar"], "large": ["raja"]}])
def test_undoing_a_merge_parts_what_a_run_added_because_of_it(project, owner, word, senses):
    change = merge_lexemes(word("besar").lexeme, [word("raja").lexeme], user=owner)
    import_records(project, name="more", records=[Record("anak raja", "child big")], spacing="words")
    run_with(project, [("besar", senses), *(each for each in FAMILIES if each[0] not in ("besar", "raja"))])
    seen = dict(word("besar").forms)
    undo(change)
    assert word("besar").forms == [("besar", seen["besar"])]
    assert word("raja").forms == [("raja", seen["raja"])]


@pytest.mark.parametrize("head", ["besar", "raja"])
def test_a_run_that_learnt_an_undone_merge_adds_no_form_of_the_other_word(project, owner, word, head):
    change = merge_lexemes(word("besar").lexeme, [word("raja").lexeme], user=owner)
    run = run_with(project, [(head, {"big": ["besar"], "large": ["raja"]})])
    undo(change)
    decide_senses(project, word("besar").senses + word("raja").senses, user=owner, decision="correct")
    adopt_grouping(project, run)
    assert (word("besar").forms, word("raja").forms) == ([("besar", 2)], [("raja", 2)])
