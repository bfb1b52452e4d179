"""Pages, the API and exports agree on what a word means."""

import pytest
from django.urls import reverse
from lxml import etree, html

from induction.lemmas import lemma_key
from lexicon_app.exports.content import export
from lexicon_app.lexicon.concordance import sense_examples
from lexicon_app.lexicon.deciding import adjudicate, decide_senses
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.runs import lifecycle
from lexicon_app.texts.inventory import change_inventory
from lexicon_app.texts.word_lists import import_word_list


@pytest.fixture
def glosses(site, api, project, first_run):
    """Of a form in the first text, with whether FLEx is told that a person approved it."""

    def find(form):
        project.refresh_from_db()
        text = project.corpora.get(name="talk")
        page = html.fromstring(site.get(reverse("corpus", args=[project.pk, text.pk])).text)
        on_page = [
            word[1].text or ""
            for word in page.xpath("//*[@class='interlinear']/button")
            if word[0].text == form
        ]
        rows = api.get(f"/api/v1/projects/{project.pk}/corpora/{text.pk}/utterances/").json()["results"]
        by_api = [word["gloss"] for row in rows for word in row["words"] if word["form"] == form]
        words = etree.fromstring(export(project, "flextext"))[0].xpath(
            ".//word[item[@type='txt']=$form]", form=form
        )
        exported = [
            (word.findtext("item[@type='gls']") or "", "humanApproved" in word.xpath("item/@analysisStatus"))
            for word in words
        ]
        assert on_page == by_api == [gloss for gloss, _ in exported]
        return exported

    return find


def test_a_guess_is_the_senses_lemma(glosses):
    assert set(glosses("makan")) == {("eat", False)}


def test_only_the_form_that_was_judged_is_approved(glosses, say):
    say("makan", "eat", "correct")
    assert (set(glosses("makan")), glosses("dimakan")) == ({("eat", True)}, [("eat", False)])


def test_a_form_that_was_corrected_is_not_approved(glosses, edit):
    edit("su", form="susu", sense={"settle": True})
    assert glosses("su") == [("milk", False)]


def test_a_corrected_gloss_is_shown_even_if_the_old_one_was_rejected(glosses, edit, say):
    say("su", "milk", "incorrect")
    edit("su", sense={"gloss": "cream", "settle": True})
    assert glosses("su") == [("cream", True)]


@pytest.mark.parametrize("gloss", ["eat", "eats"])
def test_a_rejected_gloss_is_shown_nowhere(glosses, say, gloss):
    say("makan", gloss, "incorrect")
    assert set(glosses("makan")) == set(glosses("dimakan")) == {("", False)}


def test_a_confirmed_sense_comes_before_a_guess_but_is_not_approved_there(project, owner, glosses, word):
    decide_senses(project, [word("sakit").meanings[0].sense], user=owner, decision="correct")
    assert glosses("sakit") == [("sick", True), ("sick", False)]
    decide_senses(project, [word("sakit").meanings[1].sense], user=owner, decision="correct")
    assert glosses("sakit") == [("sick", True), ("hurt", True)]


def test_verdicts_hold_under_lemmas_and_rejected_pairs_stay_away(project, corpus, finish, owner):
    finish(lifecycle.start_run(project))
    project.refresh_from_db()
    inflected = next(
        entry
        for entry in project.entries.listed()
        if entry.gloss.endswith("ing")
        and " " not in entry.gloss
        and entry.gloss not in ("morning", "evening")
    )
    adjudicate(inflected, user=owner, decision="incorrect")
    lemma = lemma_key("en")(inflected.gloss)
    run = finish(lifecycle.start_run(project, options={"lemmas": True}))
    assert (
        lemma != inflected.gloss
        and not run.proposals.filter(entry__form=inflected.form, entry__gloss=lemma).exists()
    )
    best = run.proposals.order_by("rank")[0].entry
    adjudicate(best, user=owner, decision="correct")
    project.refresh_from_db()
    words = etree.fromstring(export(project, "flextext"))
    assert words.xpath(".//word[item=$form]/item[@analysisStatus='humanApproved']", form=best.form)
    assert not words.xpath(
        ".//word[item=$form]/item[.=$a or .=$b]", form=inflected.form, a=lemma, b=inflected.gloss
    )


def test_the_monolingual_list_follows_peoples_work(site, project, owner, say):
    say("su", "milk", "incorrect")
    say("sakit", "hurt", "incorrect")
    say("sakit", "sick", "correct")
    add_pair(project, user=owner, form="api", gloss="fire")
    page = html.fromstring(site.get(reverse("words", args=[project.pk])).text).xpath(
        "//a[@class='ipa']/text()"
    )
    assert set(page) == set(export(project, "words").decode().split())
    assert {"api", "sakit", "kaki"} <= set(page) and "su" not in page


def test_a_listed_headword_makes_its_lexeme_known(project, word):
    import_word_list(project, name="list.tsv", data=b"form\tgloss\nikan\tfish\nsakit\tsick\n")
    assert [word(form).lexeme.known for form in ("ikan", "sakit", "anak")] == [True, True, False]
    assert [meaning.sense.known for meaning in word("sakit").meanings] == [True, False]
    unlisted, new = (export(project, "csv", kind=kind).decode() for kind in ("unlisted", "new"))
    assert '"sakit","hurt"' in unlisted and '"ikan","fish"' not in unlisted
    assert '"sakit","hurt"' not in new and '"anak","child"' in new


def test_a_speakers_correction_has_the_sentences_of_what_it_corrects(project, word, say):
    say("su", "milk", "incorrect", corrected_form="susu", corrected_gloss="cream")
    (meaning,) = word("susu").meanings
    (example,) = sense_examples(project, [meaning], 3)[meaning.sense.pk]
    assert example.text == "anak makan su"


def test_a_typed_tone_keeps_no_word_from_its_meaning_while_tone_is_ignored(project, owner, glosses):
    change_inventory(project, ignore_tone=True)
    add_pair(project, user=owner, form="sú", gloss="milk", settle=True)
    assert glosses("su") == [("milk", True)]
