"""What making a speaker's correction does to the dictionary, and what undoing it does."""

import pytest
from django.urls import reverse
from lxml import html

from annotation.judging.inbox import handle, remarks
from lexicon_app.lexicon.deciding import adjudicate
from lexicon_app.lexicon.history import undo
from lexicon_app.lexicon.spellings import type_spelling
from lexicon_app.lexicon.summaries import sum_up_project
from tests.grouped import add_texts, dictionary, reword, run_with, shown


@pytest.fixture(autouse=True)
def first_run(project):
    add_texts(project)
    return run_with(project)


def glosses(project, form):
    return {sense.gloss: sense.status for sense in shown(project, form).senses}


def test_a_corrected_form_goes_under_every_inflection_of_its_gloss(project, owner, say):
    lexeme = shown(project, "makan").lexeme
    assert project.entries.filter(form="makan", sense__lexeme=lexeme).count() > 1
    handle(say("makan", "eat", corrected_form="makana"), user=owner, outcome="corrected")
    for _ in range(2):
        now = shown(project, "makana")
        assert (now.lexeme, now.lexeme.status, now.other_forms) == (lexeme, "confirmed", ["dimakan"])
        run_with(project)


def test_a_waiting_correction_does_not_keep_the_old_headword(project, owner, say):
    lexeme = shown(project, "su").lexeme
    say("su", "milk", speaker=1, corrected_gloss="cream")
    handle(say("su", "milk", corrected_form="susu"), user=owner, outcome="corrected")
    assert shown(project, "susu").lexeme == lexeme


@pytest.mark.parametrize("together", [True, False])
def test_each_sense_stands_under_the_form_that_it_was_given(project, owner, say, together):
    lexeme = shown(project, "sakit").lexeme
    second = together and say("sakit", "hurt", corrected_form="sakita")
    handle(say("sakit", "sick", corrected_form="sakita"), user=owner, outcome="corrected")
    if not together:
        run_with(project)
        assert glosses(project, "sakita") == {"sick": "confirmed"}
        assert glosses(project, "sakit") == {"hurt": "unjudged"}
    handle(second or say("sakit", "hurt", corrected_form="sakita"), user=owner, outcome="corrected")
    assert glosses(project, "sakita") == {"sick": "confirmed", "hurt": "confirmed"}
    assert (shown(project, "sakita").lexeme, shown(project, "sakita").other_forms) == (lexeme, [])


def test_only_a_spelling_that_the_inbox_showed_is_replaced(site, project, say):
    def form():
        page = html.fromstring(site.get(reverse("inbox", args=[project.pk])).text)
        (found,) = page.xpath("//form[button/@value='spelling']")
        return found.action, {**found.fields, "outcome": "spelling"}, found.getparent().text_content()

    say("anak", "child", corrected_form="anaka")
    url, early, _ = form()
    type_spelling(project, "anak", "Anaq")
    site.post(url, early)
    assert project.spellings.get(form="anak").text == "Anaq"
    url, fields, words = form()
    assert "Anaq" in words
    site.post(url, fields)
    assert project.spellings.get(form="anak").text == "anaka" and not remarks(project)
    undo(project.changes.first())
    assert project.spellings.get(form="anak").text == "Anaq" and remarks(project)


def test_an_undone_correction_is_back_in_the_inbox_and_leaves_no_form(project, owner, say):
    other = say("anak", "child", corrected_gloss="goat")
    said = [say("su", "milk", speaker=speaker, corrected_form="susu") for speaker in (0, 1)]
    handle(other, user=owner, outcome="corrected")
    before = dictionary(project)
    for judgment in said:
        handle(judgment, user=owner, outcome="corrected")
    run_with(project)
    # A real run may find a confirmed form in the texts, and pairs it with its gloss's inflections.
    sense = shown(project, "susu").senses[0]
    project.entries.create(form="susu", gloss="milks", sense=sense)
    project.entries.filter(form="susu").update(tokens=0, sense_rank=1, sense_confidence=0.5)
    project.entries.filter(form="susu", gloss="milk").update(tokens=1)
    sum_up_project(project)
    undo(project.changes.first())
    assert dictionary(project) == before and set(remarks(project)) == set(said)
    for judgment in said:
        handle(judgment, user=owner, outcome="read")
    assert not project.lexemes.filter(form="susu").exists()


def test_a_correction_that_was_made_is_not_said_to_be_left(site, project, say):
    said = say("su", "milk", corrected_form="susu")
    url = reverse("inbox", args=[project.pk]) + f"{said.pk}/"
    for outcome in ("corrected", "back", "read"):
        page = site.post(url, {"outcome": outcome}, follow=True).text
    assert "stays corrected" in page and "left as it is" not in page


@pytest.mark.parametrize("meanwhile", ["rejected", "reworded"])
def test_a_correction_overrules_nothing_that_the_inbox_did_not_show(site, project, owner, say, meanwhile):
    said, url = say("su", "milk", corrected_form="susu"), reverse("inbox", args=[project.pk])

    def seen():
        return {
            "outcome": "corrected",
            "seen": html.fromstring(site.get(url).text).xpath("//*[@name='seen']/@value"),
        }

    old = seen()
    if meanwhile == "rejected":
        adjudicate(said.correction, user=owner, decision="incorrect")
    else:
        reword(said.entry, "cream", user=owner)
    before = dictionary(project)
    assert (
        "meanwhile" in site.post(f"{url}{said.pk}/", old, follow=True).text and dictionary(project) == before
    )
    site.post(f"{url}{said.pk}/", seen())
    assert glosses(project, "susu") == {"milk": "confirmed"}
