from concurrent.futures import ThreadPoolExecutor
from itertools import permutations, product

import pytest
from django.db import connection
from django.db.models import RestrictedError

from annotation.judging.inbox import remarks
from annotation.judging.judgments import record_judgment
from annotation.judging.sessions import close_session, create_session
from annotation.models import Judgment
from lexicon_app.errors import UserError
from lexicon_app.lexicon.deciding import adjudicate, reopen
from lexicon_app.projects.lifecycle import erase_project
from lexicon_app.runs.lifecycle import remove_run
from lexicon_app.texts.editing import remove_corpus


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [
        ("correct correct", "confirmed"),
        ("incorrect", "rejected"),
        ("ambiguous ambiguous", "ambiguous"),
        ("correct incorrect", "disputed"),
        ("correct ambiguous", "disputed"),
        ("correct unsure", "confirmed"),
        ("unsure", "unjudged"),
    ],
)
def test_status(entries, speakers, judge, verdicts, status):
    for speaker, verdict in zip(speakers, verdicts.split(), strict=False):
        judge(speaker, entries[0], verdict)
    assert entries[0].status == status


def test_a_retry_counts_once_and_a_key_cannot_be_reused(entries, speakers, judge):
    first = judge(speakers[0], entries[0], "correct", key="k")
    assert judge(speakers[0], entries[0], "correct", key="k") == first
    assert judge(speakers[1], entries[0], "correct", key="k") != first
    with pytest.raises(UserError, match="already used"):
        judge(speakers[0], entries[1], "correct", key="k")
    assert Judgment.objects.count() == 2


def test_the_order_of_arrival_does_not_matter(entries, speakers, judge):
    answers = [(1, "correct"), (2, "undo"), (3, "incorrect")]
    orders = [*permutations(answers), *permutations(answers[:2])]
    for entry, order in zip(entries, orders, strict=False):
        for sequence, verdict in order:
            judge(speakers[0], entry, verdict, sequence=sequence)
        assert entry.status == ("rejected" if len(order) == 3 else "unjudged")


@pytest.mark.django_db(transaction=True)
def test_verdicts_and_their_retries_sent_together_count_once(project, session, entries, speakers):
    def send(job):
        speaker, (sequence, verdict), _ = job
        answer = {"verdict": verdict, "sequence": sequence, "key": verdict, "corrected_gloss": "face"}
        try:
            return record_judgment(speaker, entry=entries[0].uuid, **answer)[1]
        finally:
            connection.close()

    jobs = product(speakers, enumerate(["incorrect", "undo", "correct"]), range(2))
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(send, jobs)) == Judgment.objects.count() == 9
    assert project.entries.listed()[0].status == "confirmed"


def test_a_speaker_counts_once_across_sessions(project, session, entries, speakers, judge):
    entry, speaker = entries[0], speakers[0]
    judge(speaker, entry, "incorrect")
    close_session(session)
    create_session(project, entries=[entry])
    judge(speaker, entry, "unsure")
    assert entry.status == "rejected"
    judge(speaker, entry, "correct")
    assert judge(speaker, entry, "ambiguous", session=session.pk).late
    assert entry.status == "confirmed"


def test_a_late_verdict_overrides_an_older_sessions(project, session, entries, speakers, judge):
    judge(speakers[0], entries[0], "incorrect")
    close_session(recheck := create_session(project, entries=entries[:1]))
    assert judge(speakers[0], entries[0], "correct", session=recheck.pk).late
    assert entries[0].status == "confirmed"


def test_a_phones_note_reaches_the_inbox_though_a_linguist_tapped_meanwhile(
    project, owner, entries, speakers, judge
):
    judge(speakers[0], entries[0], "incorrect", sequence=3, assistant=owner)
    for sequence, note in enumerate(["first thought", "another dialect"], 1):
        judge(speakers[0], entries[0], "incorrect", sequence=sequence, note=note)
    assert [each.note for each in remarks(project)] == ["another dialect"]


def test_a_decision_outlasts_verdicts_until_it_is_taken_back(owner, entries, speakers, judge):
    entry = entries[0]
    judge(speakers[0], entry, "incorrect")
    adjudicate(entry, user=owner, decision="correct")
    judge(speakers[1], entry, "incorrect")
    assert (entry.status, entry.settled, entry.judgments.count()) == ("confirmed", True, 2)
    reopen(entry, user=owner)
    assert (entry.status, entry.settled, entry.project.changes.count()) == ("rejected", False, 2)


def test_a_correction_is_a_linked_entry_while_it_stands(project, entries, speakers, judge):
    correction = judge(speakers[0], entries[0], "incorrect", corrected_gloss="Face!").correction
    assert (correction.form, correction.gloss, correction.corrects) == ("mata", "face", entries[0])
    assert correction in project.entries.listed()
    judge(speakers[0], entries[0], "undo")
    assert correction not in project.entries.listed()


def test_an_unusable_correction_does_not_cost_the_verdict(entries, speakers, judge):
    judgment = judge(speakers[0], entries[0], "incorrect", corrected_gloss="???")
    assert (judgment.correction, judgment.corrected_gloss, entries[0].status) == (None, "???", "rejected")


def test_only_erasing_deletes_a_judgment(project, session, entries, speakers, judge):
    judge(speakers[0], entries[0], "correct", corrected_form="matta")
    remove_run(project.current_run)
    for corpus in project.corpora.all():
        remove_corpus(corpus)
    for row in (entries[0], session):
        with pytest.raises(RestrictedError):
            row.delete()
    assert list(Judgment.objects.values_list("form", "gloss")) == [("mata", "eye")]
    erase_project(project)
    assert not Judgment.objects.exists()
