"""Large changes, here made large by turns of a few rows."""

import threading
from contextlib import suppress
from functools import partial
from itertools import count

import pytest
from django.db import transaction
from django.urls import reverse
from filelock import FileLock

from annotation.consent.erasing import erase_text, erase_voice
from annotation.consent.withdrawing import withdraw_text
from annotation.judging.judgments import record_judgment
from lexicon_app.formats.documents import Record
from lexicon_app.languages.switching import switch_language
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.models import Attestation, Entry, Parse, Project
from lexicon_app.projects import follow_ups
from lexicon_app.projects.lifecycle import finish_erasing_projects
from lexicon_app.runs.lifecycle import choose_run, make_current
from lexicon_app.storage import turns
from lexicon_app.texts.editing import remove_corpus
from lexicon_app.texts.staging import staged
from tests.lexicon_app.languages.steps import translate


class PowerCut(BaseException):
    pass


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(turns, "ROWS", 3)


def state(project):
    return [
        list(project.entries.order_by("id").values()),
        list(project.lexemes.order_by("id").values()),
        list(project.senses.order_by("id").values()),
        list(project.corpora.values_list("name", "size", "file")),
        list(project.runs.values_list("number", "words__form")),
        Attestation.objects.count(),
        Parse.objects.count(),
    ]


def cut_off(monkeypatch, change, after):
    """As it is about to begin a transaction, with `after` of them done."""
    locks, lock = count(), Project.lock

    def failing(project):
        if len(transaction.get_connection().atomic_blocks) == 1 and next(locks) == after:
            raise PowerCut
        lock(project)

    with monkeypatch.context() as patch, suppress(PowerCut):
        patch.setattr(Project, "lock", failing)
        change()


CHANGES = {
    "erase a voice": lambda project: erase_voice(project, "voice-2"),
    "erase a text": lambda project: erase_text(project, project.corpora.get(name="talk.tsv")),
    "remove a text": lambda project: remove_corpus(project.corpora.get(name="talk.tsv")),
    "show no run": lambda project: make_current(project, None),
}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", CHANGES)
def test_a_change_that_is_cut_off_again_and_again_ends_the_same(project, entries, monkeypatch, name):
    with monkeypatch.context() as patch, transaction.atomic():
        patch.setattr(turns, "ROWS", 1000)
        CHANGES[name](project)
        whole = state(project)
        transaction.set_rollback(True)
    cut_off(monkeypatch, partial(CHANGES[name], project), after=1)
    assert state(project) != whole
    for attempt in range(60):
        cut_off(monkeypatch, follow_ups.finish_interrupted, after=1 + attempt // 3)
    assert not Project.objects.get().follow_ups and state(project) == whole


@pytest.mark.django_db(transaction=True)
def test_a_switch_of_language_that_is_cut_off_again_and_again_loses_nothing(project, owner, monkeypatch):
    for form in ("air", "api", "batu", "mata"):
        add_pair(project, user=owner, form=form, gloss=f"{form} en", definition="English")
        translate(project, form, fr={"gloss": f"{form} fr", "definition": "French"})
    for tag, language in ("fr", "French"), ("en", "English"):
        cut_off(monkeypatch, partial(switch_language, project, tag), after=1)
        for attempt in range(30):
            cut_off(monkeypatch, follow_ups.finish_interrupted, after=1 + attempt // 3)
        assert not Project.objects.get().follow_ups and Entry.objects.count() == 8
        senses = project.senses.values_list("gloss", "definition", "lexeme__form")
        assert [row[:2] for row in senses] == [(f"{row[2]} {tag}", language) for row in senses] and senses


@pytest.fixture
def half_withdrawn(transactional_db, project, entries, session, monkeypatch):
    story = project.corpora.get(name="story.tsv")
    cut_off(monkeypatch, partial(withdraw_text, project, story, withdrawn=True), after=1)
    assert not Entry.objects.get(form="zandu").withdrawn


@pytest.mark.parametrize("reader", ["linguist", "phone"])
def test_the_next_request_finishes_a_withdrawal_before_it_reads(
    half_withdrawn, project, site, phone_of, speakers, reader
):
    if reader == "phone":
        answer = phone_of(speakers[0]).get(reverse("deck", args=[speakers[0].uuid])).text
    else:
        answer = site.get(reverse("lexicon", args=[project.pk])).text
    assert "mata" in answer and "zandu" not in answer


def test_a_verdict_waits_for_nothing_while_a_crowd_of_readers_is_turned_away(
    half_withdrawn, project, entries, api, phone_of, speakers, settings, monkeypatch
):
    monkeypatch.setattr(follow_ups, "_PATIENT", threading.Semaphore(0))
    address, verdict = (
        f"/api/v1/projects/{project.pk}/",
        {"entry": str(entries[0].uuid), "verdict": "correct"},
    )
    with FileLock(settings.DATA_DIR / f"project-{project.pk}.lock"):
        assert api.get(f"{address}entries/").status_code == 503
        assert api.post(f"{address}judgments/", verdict, "json").status_code == 201
        sent = phone_of(speakers[0]).post(f"/judge/{speakers[0].uuid}/verdicts/", verdict, "application/json")
        assert sent.status_code == 200


def between_turns(monkeypatch, deed, when):
    """Once, before the first turn at which `when` holds."""
    lock = Project.lock

    def interrupted(project):
        if when():
            monkeypatch.setattr(Project, "lock", lock)
            deed()
        lock(project)

    monkeypatch.setattr(Project, "lock", interrupted)


def test_a_correction_made_during_a_withdrawal_goes_with_its_word(project, entries, speakers, monkeypatch):
    correct = partial(
        record_judgment,
        speakers[0],
        entry=entries[10].uuid,
        verdict="incorrect",
        any_entry=True,
        corrected_gloss="rite",
    )
    between_turns(
        monkeypatch, correct, project.corpora.filter(withdrawn=True).exclude(project__follow_ups=[]).exists
    )
    withdraw_text(project, project.corpora.get(name="story.tsv"), withdrawn=True)
    assert Entry.objects.get(form="zandu", gloss="rite").withdrawn


def test_a_verdict_given_while_a_run_is_dropped_keeps_its_sense(project, entries, speakers, monkeypatch):
    run, last = project.current_run, entries[-1]
    confirm = partial(record_judgment, speakers[0], entry=last.uuid, verdict="correct", any_entry=True)
    between_turns(monkeypatch, confirm, project.entries.filter(sense=None).exists)
    make_current(project, None)
    assert project.lexemes.get(shown=True).senses.get() == last.sense
    choose_run(run)
    assert [entry.sense_id for entry in project.entries.listed()] == [entry.sense_id for entry in entries]


def test_a_long_upload_is_not_taken_for_an_erased_project(db):
    with staged([Record("mata"), Record("benu")]) as corpus:
        finish_erasing_projects()
        assert corpus.utterances.count() == 2
    assert not Project.objects.exists()
