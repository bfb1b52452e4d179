"""Cards for senses, the inbox, and figures that no later work flatters."""

import pytest
from django.db.models.functions import Lower
from django.urls import reverse

from annotation.agreement.precision import precision_by_rank
from annotation.consent.withdrawing import withdraw_text
from annotation.judging.deck import next_cards
from annotation.judging.inbox import remarks
from annotation.judging.judgments import record_judgment
from annotation.judging.sessions import choose_entries, close_session, plan_session
from annotation.judging.tables import judgments_csv, time_csv
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.confidence import confirmed_by_speakers, lexeme_outlook
from lexicon_app.lexicon.deciding import adjudicate
from lexicon_app.lexicon.editing import add_pair, edit_lexeme
from lexicon_app.lexicon.regrouping import mark_lexemes
from lexicon_app.lexicon.spellings import type_spelling
from lexicon_app.models import Utterance
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.word_lists import import_word_list
from tests.grouped import add_texts, run_with, shown


@pytest.fixture(autouse=True)
def first_run(project):
    add_texts(project)
    return run_with(project)


def asked(session):
    close_session(session)
    return {card.entry.form for card in session.cards.all()}


def test_a_sense_gets_one_card_with_its_other_forms_and_a_name_gets_none(project, speakers):
    plan_session(project)
    cards = {(face.entry.form, face.entry.gloss): face.other_forms for face in next_cards(speakers[0])}
    assert len(cards) == 12 and cards["makan", "eat"] == ["dimakan"] and ("budi", "budi") not in cards
    assert asked(plan_session(project, include_names=True)) == {"budi"}


def test_a_guessed_name_is_left_out_only_where_capitals_tell_and_never_unsaid(project, site, owner):
    def chosen():
        return {entry.form for entry in choose_entries(project)}

    page = site.post(reverse("quick_session", args=[project.pk]), follow=True)
    assert "left out as names: 1" in page.text
    plan = {"selection": "top", "size": 5, "q": "zandu", "include_judged": "on"}
    page = site.post(reverse("new_session", args=[project.pk]), plan, follow=True)
    assert "1 entry" in page.text and "left out as names" not in page.text
    project.sessions.all().delete()
    Utterance.objects.update(translation=Lower("translation"))
    assert "budi" in chosen()
    mark_lexemes(project, [project.lexemes.get(form="su")], user=owner, kind="name")
    assert {"budi", "su"} & chosen() == {"budi"}


def test_a_session_of_ranked_pairs_shows_no_other_forms(project, speakers):
    plan_session(project, selection="pairs", size=1)
    (face,) = next_cards(speakers[0])
    assert (str(face.entry), face.other_forms) == ("makan ‘eats’", [])


def test_a_session_opens_on_a_filter_of_the_list(site, project):
    import_word_list(project, name="list.tsv", data=b"form\tgloss\nikan\ttuna\nrumah\thouse\n")
    story = project.corpora.get(name="story").pk
    assert asked(plan_session(project, text=story, kind="unlisted")) == {"makan", "ikan", "raja", "zandu"}
    form = site.get(reverse("new_session", args=[project.pk]), {"text": story, "kind": "new"}).context["form"]
    site.post(
        reverse("new_session", args=[project.pk]),
        {"selection": "top", "size": 9, "text": form["text"].value(), "kind": form["kind"].value()},
    )
    assert asked(project.sessions.first()) == {"makan", "raja", "zandu"}


def test_a_correction_waits_in_the_inbox_until_it_is_made(site, project, say):
    lexeme = shown(project, "su").lexeme
    judgment = say("su", "milk", "incorrect", corrected_form="susu", note="<b>twice</b>")
    say("anak", "child", "correct")
    assert "&lt;b&gt;twice" in site.get(reverse("inbox", args=[project.pk])).text
    for _ in range(2):
        site.post(reverse("handle_remark", args=[project.pk, judgment.pk]), {"outcome": "corrected"})
    corrected = shown(project, "susu")
    assert (corrected.lexeme, corrected.lexeme.status, corrected.forms) == (
        lexeme,
        "confirmed",
        [("susu", 1)],
    )
    assert not remarks(project) and project.changes.count() == 1


def test_the_inbox_says_what_has_been_done_meanwhile(site, project, say, speakers):
    first = say("su", "milk", "incorrect", corrected_form="susu")
    record_judgment(
        speakers[1], entry=first.entry.uuid, verdict="incorrect", corrected_gloss="cream", any_entry=True
    )
    url = reverse("handle_remark", args=[project.pk, first.pk])
    assert "since been corrected to susu" in site.post(url, {"outcome": "corrected"}, follow=True).text
    page = site.post(url, {"outcome": "read"}, follow=True).text
    assert "had been dealt with" in page and "left as it is" not in page


def test_a_correction_that_is_turned_down_leaves_the_lexicon(site, project, say):
    judgment = say("anak", "child", "incorrect", corrected_gloss="goat")
    assert shown(project, "anak").lexeme.gloss == "goat"
    site.post(reverse("handle_remark", args=[project.pk, judgment.pk]), {"outcome": "read"})
    assert [meaning.sense.gloss for meaning in shown(project, "anak").meanings] == ["child"]


def test_a_correction_in_the_communitys_spelling_is_not_taken_for_phonemes(site, project, say):
    type_spelling(project, "kucinɡ", "koetjing")
    type_spelling(project, "ikanɲa", "ikannja")
    assert say("kucinɡ", "cat", "incorrect", corrected_form="Ikannja").correction.form == "ikanɲa"
    judgment = say("kucinɡ", "cat", "correct", corrected_form="kutjing")
    assert not judgment.correction and not project.entries.filter(form__startswith="kutj").exists()
    fields = {"outcome": "spelling", "spelling": "koetjing"}
    site.post(reverse("handle_remark", args=[project.pk, judgment.pk]), fields)
    assert shown(project, "kucinɡ").spelling.text == "kutjing"


def test_a_model_is_not_credited_with_a_correction(project, owner, say, first_run):
    say("su", "milk", "incorrect")
    current = shown(project, "su")
    senses = [{"id": current.meanings[0].sense.uuid, "settle": True}]
    edit_lexeme(current.lexeme, user=owner, version=current.version, form="susu", senses=senses)
    again = run_with(project)
    again.seen.clear()  # as for a comparison's run
    assert all(point.correct == 0 for run in (first_run, again) for point in precision_by_rank(run).points)
    assert precision_by_rank(first_run).points and not again.proposals.filter(entry__form="susu").exists()


def test_a_run_is_scored_only_on_verdicts_that_it_did_not_see(project, say, first_run):
    say("anak", "child", "correct")
    second = run_with(project)
    assert lexeme_outlook(project).judged == 0
    say("rumah", "house", "incorrect")
    assert (precision_by_rank(first_run).points[-1].strict, precision_by_rank(second).points[-1].strict) == (
        0.5,
        0,
    )
    assert (precision_by_rank(second).seen, lexeme_outlook(project).judged) == (1, 1)


def test_a_linguists_decision_is_not_counted_as_the_speakers(project, owner, say):
    say("anak", "child", "correct")
    adjudicate(project.entries.get(form="rumah"), user=owner, decision="correct")
    assert (confirmed_by_speakers(project), lexeme_outlook(project).confirmed) == (1, 2)


@pytest.mark.parametrize("selection", ["top", "pairs"])
def test_speakers_are_asked_about_a_glossed_headword_only_by_choice(project, selection):
    import_word_list(project, name="list", data=b"form\tgloss\nanak\t3SG\nkaki\tleg\n")
    import_word_list(project, name="forms", data=b"form\nrumah\n")

    def asked(**filters):
        return {entry.form for entry in choose_entries(project, selection=selection, **filters)}

    assert "rumah" in asked() and "anak" in asked(kind="unlisted") - asked()
    add_pair(project, user=None, form="anak", gloss="puppy")
    assert "anak" in asked()


def test_precision_is_of_the_ranking_that_speakers_were_asked_about(project, site, api, say, first_run):
    for sense in first_run.senses.order_by("rank")[:4]:
        say(sense.entry.form, sense.entry.gloss, "incorrect" if sense.rank == 1 else "correct")
    page = reverse("agreement", args=[project.pk])
    assert site.get(page).context["precision"].points[-1][:3] == (4, 4, 3)
    assert site.get(page, {"ranking": "pairs"}).context["precision"].points[-1].k > 4
    points = api.get(reverse("api-precision", args=[project.pk]), {"ranking": "senses"}).json()["points"]
    assert (points[-1]["k"], points[-1]["strict"]) == (4, 0.75)


def test_the_logs_name_nobody_in_a_note_or_a_sessions_name(project, speakers):
    project.speakers.filter(pk=speakers[0].pk).update(name="Kemi Tálowe")
    import_records(project, name="talk 2", records=[Record("anak", "child", speaker="Sipuru")])
    entry = plan_session(project, name="Monday with Kemi").cards.first().entry
    record_judgment(
        speakers[0], entry=entry.uuid, verdict="correct", note="Talowe says ask Sipuru", seconds=2
    )
    logs = (judgments_csv(project) + time_csv(project)).decode()
    assert logs.count("Monday with Judge 1") == 2 and "Judge 1 says ask Voice-" in logs


def test_the_list_of_projects_counts_as_the_overview_does(project, site):
    assert "12 lexemes from 12 sentences" in site.get(reverse("projects")).text
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    assert "10 lexemes from 9 sentences" in site.get(reverse("projects")).text
