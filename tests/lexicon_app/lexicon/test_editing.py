import pytest
from django.urls import reverse
from lxml import html

from annotation.consent.withdrawing import withdraw_text
from lexicon_app.errors import OutOfDate, UserError
from lexicon_app.lexicon.concordance import examples, sense_examples
from lexicon_app.lexicon.deciding import adjudicate, decide_senses, reopen
from lexicon_app.lexicon.editing import add_pair, choose_example, edit_lexeme
from lexicon_app.lexicon.history import history, undo
from lexicon_app.lexicon.regrouping import merge_lexemes
from lexicon_app.lexicon.selection import select_entries, select_lexemes
from lexicon_app.texts.inventory import change_inventory
from tests.grouped import FAMILIES, add_texts, dictionary, run_with, shown, table


def sentences(project, current, place=0):
    meaning = current.meanings[place]
    return [example.text for example in sense_examples(project, [meaning], 9)[meaning.sense.pk]]


def fields_on(response):
    form = html.fromstring(response.text).xpath("//form[.//input[@name='another_form']]")[0]
    values = {}
    for name, value in form.form_values():
        values.setdefault(name, []).append(value)
    return values


@pytest.mark.parametrize("rejected", [0, 2, 5])
def test_the_next_page_skips_no_lexeme_after_some_were_rejected(
    site, project, owner, word, monkeypatch, rejected
):
    monkeypatch.setattr("lexicon_app.lexicon.views.workbench.ROWS", 5)
    url, forms = reverse("lexicon", args=[project.pk]), [lexeme.form for lexeme in select_lexemes(project)]
    first = html.fromstring(site.get(url).text)
    senses = [sense for form in forms[:rejected] for sense in word(form).senses]
    decide_senses(project, senses, user=owner, decision="incorrect")
    second = html.fromstring(site.get(url + first.xpath("//a[.='Next']/@href")[0]).text)
    assert second.xpath("//tbody//input/@aria-label") == forms[5:10]


def test_a_corrected_headword_loses_a_guessed_stem_and_keeps_a_typed_one(edit, word):
    edit("su", form="susu")
    edit("rumah", form="umah")
    edit("anak", stem="nak")
    edit("anak", form="anaq")
    assert [word(form).lexeme.stem for form in ("susu", "umah", "anaq")] == ["", "", "nak"]


def test_a_rejected_lexeme_is_seen_as_often_as_before(project, owner, word):
    decide_senses(project, word("makan").senses, user=owner, decision="incorrect")
    assert word("makan").forms == [("makan", 5), ("dimakan", 1)]
    assert word("makan").lexeme.frequency == 6


def test_no_edit_changes_an_exported_id(project, edit):
    def ids():
        return {(row["headword id"], row["sense id"]) for row in table(project)}

    before = ids()
    edit("sakit", homonym=2)
    edit("su", form="susu", sense={"gloss": "Cow's milk", "settle": True})
    assert ids() == before
    assert ("susu", "Cow's milk", "confirmed") in {
        (row["form"], row["gloss"], row["status"]) for row in table(project)
    }


def test_verdicts_stay_with_the_words_that_were_judged(project, edit, word, say):
    judgment = say("kucinɡ", "cat", "incorrect")
    edit("kucinɡ", sense={"gloss": "kitten"})
    judgment.entry.refresh_from_db()
    assert (judgment.entry.gloss, judgment.entry.status) == ("cat", "rejected")
    (meaning,) = word("kucinɡ").meanings
    assert (meaning.sense.gloss, meaning.sense.status) == ("kitten", "unjudged")
    assert meaning.forms == [("kucinɡ", 2), ("kucinɡku", 1)]


def test_examples_and_rank_survive_a_second_edit_and_one_back(project, edit, word):
    rank, before = select_entries(project, q="milk").get().rank, sentences(project, word("su"))
    edit("su", form="susu")
    edit("susu", sense={"gloss": "cream"})
    entry = select_entries(project, q="cream").get()
    assert (entry.rank, sentences(project, word("susu"))) == (rank, before) == (rank, ["anak makan su"])
    assert [example.text for example in examples(project, [entry], 3)[entry.pk]] == before
    edit("susu", form="su", sense={"gloss": "milk"})
    assert [str(entry) for entry in select_entries(project, q="su") if entry.rank == rank] == ["su ‘milk’"]


def test_examples_keep_their_capitals_and_name_their_text(site, project, word, owner):
    current = word("ikan")
    assert sentences(project, current)[0] == "Kucinɡ makan ikan."
    chosen = project.corpora.get(name="story").utterances.get(position=2)
    choose_example(current.meanings[0].sense, chosen, user=owner, chosen=True)
    assert table(project, q="ikan")[0]["example"] == "ikanɲa raja"
    assert "story, 2" in site.get(reverse("lexeme", args=[project.pk, current.lexeme.uuid])).text


def test_a_save_from_an_older_version_is_refused_with_both_values(project, edit, word, owner):
    old = word("anak")
    edit("anak", sense={"definition": "a young person"})
    changes = [{"id": old.meanings[0].sense.uuid, "definition": "offspring"}]
    with pytest.raises(OutOfDate, match=r"“offspring”.*“a young person”"):
        edit_lexeme(old.lexeme, user=owner, version=old.version, senses=changes)
    assert word("anak").meanings[0].sense.definition == "a young person"


def test_a_spelling_that_was_predicted_meanwhile_refuses_no_save(project, word, owner):
    old = word("anak")
    project.spellings.create(form="anak", text="anaq", predicted=True, typed=False)
    edit_lexeme(old.lexeme, user=owner, version=old.version, stem="nak")
    assert word("anak").lexeme.stem == "nak"


def test_going_back_to_a_finished_merge_shows_where_the_word_went(site, project, word):
    url, into = reverse("merge_lexeme", args=[project.pk, word("anak").lexeme.uuid]), word("ikan").lexeme
    site.post(url, {"into": into.pk})
    for again in (site.get(url, follow=True), site.post(url, {"into": word("makan").lexeme.pk}, follow=True)):
        assert "merged into ikan already" in again.text


def test_an_older_page_keeps_what_was_typed_and_what_a_colleague_saved(site, project, edit, word):
    current = word("anak")
    url, sense = reverse("lexeme", args=[project.pk, current.lexeme.uuid]), current.meanings[0].sense.uuid
    old = fields_on(site.get(url))
    edit("anak", stem="nak", sense={"gloss": "kid"})
    refused = site.post(url, old | {f"{sense}-part_of_speech": "noun"})
    assert refused.status_code == 409 and not word("anak").meanings[0].sense.part_of_speech
    assert site.post(url, fields_on(refused)).status_code == 302
    saved = word("anak")
    assert (saved.lexeme.stem, saved.meanings[0].sense.gloss, saved.meanings[0].sense.part_of_speech) == (
        "nak",
        "kid",
        "noun",
    )


def test_a_page_that_changes_nothing_settles_nothing(site, project, word, say):
    say("anak", "child", "correct")
    url = reverse("lexeme", args=[project.pk, word("anak").lexeme.uuid])
    site.post(url, fields_on(site.get(url)))
    assert not project.changes.exists()
    site.post(url, fields_on(site.get(url)) | {"form": "anaʔ", "another_form": "anaku"})
    assert (word("anaʔ").lexeme.status, dict(word("anaʔ").forms)) == ("confirmed", {"anaʔ": 3, "anaku": 0})


@pytest.mark.parametrize("together", [True, False])
def test_a_run_does_not_bring_back_a_corrected_form_under_its_new_gloss(project, edit, word, together):
    if together:
        edit("rumah", form="rumaah", sense={"gloss": "housing"})
    else:
        edit("rumah", form="rumaah")
        edit("rumaah", sense={"gloss": "housing"})
    assert not any("Added" in detail for detail in history(word("rumaah").lexeme)[0].details)
    run_with(project, [("rumaah", {"housing": ["rumah"]}), *FAMILIES[:4]])
    assert word("rumaah").forms == [("rumaah", 2)]
    assert sorted(sentences(project, word("rumaah"))) == ["rumah besar", "rumah raja"]
    assert not select_entries(project).filter(form="rumah").exists()


def test_an_inflected_gloss_does_not_list_a_form_that_people_write_otherwise(project, owner):
    change_inventory(project, ignore_tone=True)
    add_texts(project)
    add_pair(project, user=owner, form="mákan", gloss="eat")
    run_with(project)  # which also ranks makan ‘eats’
    assert dict(shown(project, "mákan").forms) == {"mákan": 5, "dimakan": 1}


def test_correcting_into_another_sense_leaves_no_duplicate(project, edit, word):
    edit("sakit", sense={"gloss": "hurt"})
    assert [(meaning.sense.gloss, meaning.forms) for meaning in word("sakit").meanings] == [
        ("hurt", [("sakit", 2)])
    ]
    edit("raja", form="besar", sense={"gloss": "big"})
    assert [row["gloss"] for row in table(project) if row["form"] in ("besar", "raja")] == ["big"]


def test_adding_a_pair_that_was_merged_or_corrected_edits_no_other(project, owner, edit, word):
    merge_lexemes(word("besar").lexeme, [word("raja").lexeme], user=owner)
    add_pair(project, user=owner, form="raja", gloss="large", part_of_speech="adjective")
    edit("su", form="susu")
    add_pair(project, user=owner, form="su", gloss="milk", part_of_speech="noun")
    parts = {(row["form"], row["gloss"]): row["part of speech"] for row in table(project)}
    assert [
        parts[pair] for pair in [("besar", "big"), ("besar", "large"), ("susu", "milk"), ("su", "milk")]
    ] == ["", "adjective", "", "noun"]


def test_an_entry_from_the_api_has_a_history_and_outlasts_a_speakers_undo(api, project, word, say):
    say("su", "milk", "incorrect", corrected_form="susu")
    api.post(f"/api/v1/projects/{project.pk}/entries/", {"form": "susu", "gloss": "milk"})
    say("su", "milk", "undo")
    assert [step.change.action for step in history(word("susu").lexeme)] == ["added"]


def test_an_edited_entry_is_no_longer_in_dispute(site, api, project, edit, word, say):
    say("anak", "child", "correct")
    say("anak", "child", "incorrect", speaker=1)
    edit("anak", sense={"gloss": "baby"})
    assert word("anak").lexeme.status == "unjudged"
    assert "Nothing to settle" in site.get(reverse("disagreements", args=[project.pk])).text
    assert api.get(f"/api/v1/projects/{project.pk}/precision/").json()["disputed"] == 0


@pytest.mark.parametrize(
    ("typed", "form"),
    [
        ("rumah  sakit", "rumah sakit"),
        ("gula", "ɡula"),
        ("Gulali", "ɡulali"),
        ("r u m a h", "rumah"),
        ("-ku", "-ku"),
    ],
)
def test_a_typed_form_is_read_as_the_texts_are(project, owner, first_run, typed, form):
    assert add_pair(project, user=owner, form=typed, gloss="anything").form == form


def test_correcting_a_form_keeps_its_typed_spelling_which_search_finds(project, edit, word):
    edit("su", spelling="Soesoe")
    edit("su", form="susu")
    assert word("susu").spelling.text == "Soesoe"
    assert [lexeme.form for lexeme in select_lexemes(project, q="soes")] == ["susu"]
    assert [entry.form for entry in select_entries(project, q="soes")] == ["susu"]


def test_another_form_becomes_the_headword_and_none_is_lost(edit, word):
    edit("makan", form="dimakan")
    assert dict(word("dimakan").forms) == {"makan": 5, "dimakan": 1}
    edit("dimakan", forms=["dimakan", "memakan"])
    assert dict(word("dimakan").forms) == {"dimakan": 1, "memakan": 0}
    assert word("dimakan").lexeme.status == "unjudged"


def test_changes_are_undone_from_the_last_back(project, owner, edit):
    before = dictionary(project)
    edit("su", form="susu", sense={"gloss": "cream", "settle": True})
    edit("susu", senses=[{"gloss": "breast"}], forms=["susu", "susuɲa"])
    add_pair(project, user=owner, form="api", gloss="fire", settle=True)
    with pytest.raises(UserError, match="changed again"):
        undo(project.changes.last())
    for change in project.changes.all():
        undo(change)
        undo(change)
    assert dictionary(project) == before
    assert not project.entries.listed().filter(form__in=["susu", "api"]).exists()


def test_a_lexeme_that_was_only_spelt_outlasts_the_next_run(project, word, edit):
    edit("su", spelling="soo")
    run_with(project, FAMILIES[:2])
    assert word("su").spelling.text == "soo"


def test_a_definition_outlasts_the_rejection_of_its_sense(project, owner, word, edit):
    entry = word("su").meanings[0].face
    adjudicate(entry, user=owner, decision="incorrect")
    edit("su", sense={"definition": "of a goat"})
    reopen(entry, user=owner)
    run_with(project, FAMILIES[:2])
    assert word("su").meanings[0].sense.definition == "of a goat"


def test_adding_a_form_takes_back_no_rejection(owner, word, edit):
    adjudicate(word("su").meanings[0].face, user=owner, decision="incorrect")
    edit("su", forms=["susu"])
    assert word("su").lexeme.status == "rejected"


@pytest.mark.parametrize("rejected", [False, True])
def test_removing_a_form_says_why_a_rejected_lexeme_still_lists_it(project, owner, site, word, rejected):
    merge_lexemes(word("besar").lexeme, [word("raja").lexeme], user=owner)
    if rejected:
        decide_senses(project, word("besar").senses, user=owner, decision="incorrect")
    current = word("besar")
    url = reverse("rearrange_lexeme", args=[project.pk, current.lexeme.uuid])
    page = site.post(url, {"action": "remove", "version": current.version, "forms": ["raja"]}, follow=True)
    assert ("raja" in word("besar").other_forms, "raja is rejected" in page.text) == (rejected, rejected)


def test_a_rejected_row_does_not_head_a_merge(project, owner, site, word):
    adjudicate(word("raja").meanings[0].face, user=owner, decision="incorrect")
    ticked = [word("raja"), word("besar")]
    rows = {"lexemes": [each.lexeme.uuid for each in ticked], "versions": [each.version for each in ticked]}
    site.post(reverse("act_on_rows", args=[project.pk, "merge"]), rows)
    assert word("besar").lexeme == ticked[1].lexeme


def test_rejecting_a_sense_that_an_inflection_had_confirmed_rejects_it(project, owner, word, say):
    say("dimakan", "eat", "correct")
    decide_senses(project, [word("makan").meanings[0].sense], user=owner, decision="incorrect")
    assert project.senses.get(gloss="eat").status == "rejected"


def test_a_stem_is_saved_under_a_headword_that_stands_in_for_a_withdrawn_one(project, edit, word):
    edit("ikan", form="ikanɲa")
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    edit("ikan", stem="ika")
    assert word("ikan").lexeme.shown_stem == "ika"


def test_spellings_and_examples_are_undone(project, edit, word, owner):
    def undo_last():
        change, details, _ = next(step for step in history(word("su").lexeme) if step.undoable)
        undo(change)
        return details

    project.spellings.create(form="su", text="soe", predicted=True)
    edit("su", spelling="soo")
    edit("su", spelling="sou")
    sense, sentence = word("su").meanings[0].sense, project.corpora.first().utterances.get(position=5)
    for chosen in (True, False):
        choose_example(sense, sentence, user=owner, chosen=chosen)
    assert undo_last() == ["Dropped an example of su ‘milk’"] and sense.examples.get() == sentence
    assert undo_last() == ["Chose an example of su ‘milk’"] and not sense.examples.exists()
    assert undo_last() == ["Spelt su as “sou”"] and word("su").spelling.text == "soo"
    undo_last()
    assert list(project.spellings.values_list("text", "predicted", "typed")) == [("soe", True, False)]


def test_a_removed_form_no_longer_finds_its_lexeme_but_a_rejected_word_is_found(project, owner, edit, word):
    lexeme = select_lexemes(project, q="dimakan").get()
    edit("makan", forms=["makan"])
    assert not select_lexemes(project, q="dimakan")
    decide_senses(project, [word("makan").meanings[0].sense], user=owner, decision="incorrect")
    assert select_lexemes(project, q="makan", status="rejected").get() == lexeme


@pytest.mark.parametrize("typed", ["bisí", "ma55ka31", "ma˥ka"])
def test_typed_tones_are_kept_while_tone_is_ignored(project, owner, word, edit, typed):
    change_inventory(project, ignore_tone=True)
    assert add_pair(project, user=owner, form=typed, gloss="we").form == typed
    edit("raja", form="rájà")
    run_with(project)
    assert word("rájà").lexeme.form == "rájà" and not select_entries(project).filter(form="raja")


def test_the_history_names_an_added_form_and_a_new_headword(project, word, edit):
    edit("ikan", forms=["ikan", "ikanɲa", "iwak"])
    assert history(word("ikan").lexeme)[0].details == ["Added iwak ‘fish’"]
    edit("ikan", form="iwak")
    assert history(word("iwak").lexeme)[0].details == ["Made iwak the headword"]


def test_the_history_names_no_withdrawn_headword(project, word, edit):
    edit("ikan", form="ikanɲa")
    assert history(word("ikanɲa").lexeme)[0].details == ["Made ikanɲa the headword"]
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    assert history(word("ikan").lexeme)[0].details == []


def test_the_history_names_no_stem_of_a_withdrawn_headword(project, word, edit):
    edit("ikan", form="ikanɲa", stem="kanɲ")
    assert "Set the stem to “kanɲ”" in history(word("ikanɲa").lexeme)[0].details
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    assert history(word("ikan").lexeme)[0].details == ["Set the stem"]


def test_adding_a_pair_again_overwrites_nothing(project, owner, word, edit):
    for part_of_speech in ("", "noun", "noun", ""):
        add_pair(project, user=owner, form="kerja", gloss="work", part_of_speech=part_of_speech)
    with pytest.raises(UserError, match="part of speech “noun”"):
        add_pair(project, user=owner, form="kerja", gloss="work", part_of_speech="verb")
    edit("kerja", sense={"definition": "paid labour"})
    with pytest.raises(UserError, match="definition “paid labour”"):
        edit("kerja", senses=[{"gloss": "work", "definition": "to function"}])
    (meaning,) = word("kerja").meanings
    assert (meaning.sense.part_of_speech, meaning.sense.definition) == ("noun", "paid labour")


def test_a_definition_for_another_senses_form_is_refused_and_not_dropped(project, owner, word):
    current, new = word("makan"), {"gloss": "eats", "definition": "has a meal"}
    with pytest.raises(UserError, match="as a form of the sense ‘eat’"):
        edit_lexeme(current.lexeme, user=owner, version=current.version, senses=[new])
