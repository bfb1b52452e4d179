from collections import Counter

import pytest
from django.urls import reverse

from annotation.judging.deck import unanswered
from annotation.judging.progress import session_progress, time_log
from annotation.judging.sessions import choose_entries, close_session, create_session
from annotation.speakers.roster import add_speaker
from lexicon_app.errors import UserError
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.projects.lifecycle import create_project


def test_known_settled_judged_and_dealt_entries_are_left_out(project, entries):
    for entry, change in zip(
        entries, [{"known": True}, {"decision": "ambiguous"}, {"speakers_status": "confirmed"}], strict=False
    ):
        project.entries.filter(pk=entry.pk).update(**change)
        sum_up_entries(project, [entry.pk])
    session = create_session(project, entries=[entries[3]])
    assert choose_entries(project, size=2) == entries[4:6]
    assert choose_entries(project, size=2, include_judged=True) == entries[2:4]
    close_session(session)
    assert choose_entries(project, size=2) == entries[3:5]


def test_a_sample_has_one_entry_from_each_band_of_ranks(project, entries):
    sample = choose_entries(project, selection="sample", size=4)
    assert sorted((entry.rank - 1) // 3 for entry in sample) == [0, 1, 2, 3]
    assert len(choose_entries(project, selection="sample", size=99)) == 12


def test_cards_do_not_come_in_rank_order(session, entries, speakers):
    order = [card.entry for card in unanswered(speakers[0])]
    assert order != entries
    assert set(order) == set(entries)


def test_entries_are_shared_evenly_and_every_pair_overlaps(project, entries, speakers):
    session = create_session(project, entries=entries * 2, speakers=speakers, overlap=0.5)
    holders = [frozenset(card.speaker for card in entry.cards.all()) for entry in entries]
    assert Counter(map(len, holders)) == {1: 6, 2: 6}
    assert len({pair for pair in holders if len(pair) == 2}) == 3
    assert [row.cards for row in session_progress(session)] == [6, 6, 6]


def test_impossible_sessions_are_refused(owner, project, entries, speakers):
    stranger = add_speaker(create_project(owner, name="Other"), name="speaker-9")
    for plan, message in [
        ({"entries": []}, "no entries"),
        ({"entries": entries, "overlap": 0.2}, "Choose the speakers"),
        ({"entries": entries, "speakers": speakers[:1], "overlap": 0.2}, "at least two"),
        ({"entries": entries, "speakers": [stranger]}, "only this project"),
    ]:
        with pytest.raises(UserError, match=message):
            create_session(project, **plan)
    assert not project.sessions.exists()


def test_progress_and_time(project, session, entries, speakers, judge):
    judge(speakers[0], entries[0], "correct", seconds=4)
    judge(speakers[0], entries[0], "undo")
    close_session(session)
    judge(speakers[0], entries[1], "unsure", seconds=9999)
    assert session_progress(session) == [(speakers[0], 12, 1, 1, 184)]
    assert [(row["answers"], row["time"]) for row in time_log(project)] == [(1, 184)]
    judge(speakers[0], entries[1], "correct", seconds=2)
    assert [(row["answers"], row["time"]) for row in time_log(project)] == [(1, 186)]
    judge(speakers[0], entries[2], "correct")
    judge(speakers[0], entries[2], "undo")
    assert session_progress(session) == [(speakers[0], 12, 1, 1, 186)]


def test_progress_keeps_answers_on_cards_since_corrected_or_set_aside(
    project, session, entries, speakers, judge
):
    for entry in entries[:3]:
        judge(speakers[0], entry, "correct")
    judge(speakers[1], entries[2], "correct")
    project.entries.filter(pk=entries[0].pk).update(replaced_by=entries[5])
    project.entries.filter(pk=entries[1].pk).update(withdrawn=True)
    for language in ("", "en"):
        project.entries.update(language=language)
        assert [(row.answered, row.cards) for row in session_progress(session)][:2] == [(2, 11), (1, 10)]


def test_one_button_lets_members_judge(site, signed_in, member, project, entries):
    site.post(reverse("quick_session", args=[project.pk]))
    for client in (site, signed_in(member("speaker-1", "speaker"))):
        seat = client.get(reverse("judge", args=[project.pk])).url
        assert client.get(seat + "deck/").json()["left"] == 12


def test_planning_a_session(site, project, entries, speakers):
    url, plan = reverse("new_session", args=[project.pk]), {"selection": "top", "size": 4, "overlap": "0.5"}
    assert "Choose the speakers" in site.post(url, plan).text
    page = site.post(url, plan | {"speakers": [each.pk for each in speakers[:2]]}, follow=True)
    assert page.text.count("0 of 3") == 2
