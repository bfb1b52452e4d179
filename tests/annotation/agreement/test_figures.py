import csv
import io
import re

import pytest
from django.urls import reverse

from annotation.agreement.figures import agreement
from annotation.agreement.precision import Point, precision_by_rank
from annotation.consent.withdrawing import withdraw_judge
from annotation.judging.sessions import close_session, create_session
from annotation.speakers.roster import add_speaker, update_speaker
from lexicon_app.lexicon.deciding import adjudicate

VERDICTS = {"c": "correct", "i": "incorrect", "a": "ambiguous", "u": "unsure"}


@pytest.fixture
def judged(entries, speakers, judge):
    for speaker, marks in zip(speakers, ["ccia-ci", "ciiu-ci"], strict=False):
        for entry, mark in zip(entries, marks, strict=False):
            if mark != "-":
                judge(speaker, entry, VERDICTS[mark])


def table(site, project, name, **query):
    response = site.get(reverse("agreement_csv", args=[project.pk, name]), query)
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def test_dont_know_group_sittings_and_decisions_stay_out(owner, project, entries, speakers, judge, judged):
    create_session(project, entries=entries, group=True)
    judge(speakers[2], entries[0], "incorrect")
    adjudicate(entries[1], user=owner, decision="correct")
    (pair,) = agreement(project).pairs
    assert pair.confusion == [[2, 1, 0], [0, 2, 0], [0, 0, 0]]
    assert (pair.cohen_kappa.n, pair.cohen_kappa.value) == (5, pytest.approx(8 / 13))
    assert entries[0].status == "disputed"


def test_only_a_withdrawal_changes_a_snapshot(project, session, entries, speakers, judge, judged):
    close_session(session)
    snapshot = agreement(project, session, at_closing=True)
    judge(speakers[0], entries[0], "undo")
    judge(speakers[2], entries[1], "correct")
    assert agreement(project, session, at_closing=True) == snapshot != agreement(project, session)
    withdraw_judge(project, speakers[1], withdrawn=True)
    assert not agreement(project, session, at_closing=True).pairs


def test_every_verdict_as_at_closing(site, project, session, entries, speakers, judge, judged):
    close_session(session)
    before = table(site, project, "judgments")
    judge(speakers[0], entries[0], "undo")
    assert table(site, project, "judgments", session=session.pk, snapshot="on") == before
    assert len(table(site, project, "judgments", session=session.pk)) == len(before) + 1


def test_many_pairs_come_in_pages_and_all_in_the_download(site, api, project, entries, judge):
    for number in range(22):
        judge(add_speaker(project, name=f"speaker-{number}"), entries[0], "correct")
    assert site.get(reverse("agreement", args=[project.pk])).text.count(" across</caption>") == 15
    first = api.get(f"/api/v1/projects/{project.pk}/agreement/").json()
    second = api.get(first["next"]).json()
    assert (len(first["pairs"]), second["next"]) == (200, None)
    assert len({(pair["first"], pair["second"]) for pair in first["pairs"] + second["pairs"]}) == 231
    assert len(table(site, project, "confusion")) == 3 * 231


def test_precision_is_over_judged_entries_and_bounds_the_rest(owner, project, entries, judged):
    precision = precision_by_rank(project.current_run)
    assert [point.k for point in precision.points] == [1, 2, 3, 4, 6, 7]
    top = precision.at(5)
    assert (top.judged, top.strict, top.lenient) == (4, 1.5 / 4, 2.5 / 4)
    assert (top.at_least, top.at_most, precision.disputed) == (1.5 / 5, 2.5 / 5, 1)
    adjudicate(entries[1], user=owner, decision="correct")
    assert precision_by_rank(project.current_run).at(5).strict == 2 / 4


def test_the_top_does_not_stand_for_ranks_that_were_hardly_judged(site, project, entries, speakers, judge):
    run = project.runs.create(number=2, status="done", sentence_count=1)
    for entry in entries[:10]:
        judge(speakers[0], entry, "correct")
    for ranks, even in ([*range(1, 10), 1000], [10]), (range(100, 1001, 100), [1000]):
        run.proposals.all().delete()
        for rank, entry in zip(ranks, entries, strict=False):
            run.proposals.create(entry=entry, rank=rank, score=1, confidence=1, frequency=1)
        shown = precision_by_rank(run).milestones
        assert [point.k for point in shown if point.representative] == even
        page = site.get(reverse("agreement", args=[project.pk]), {"run": run.pk}).text
        assert page.count("judged unevenly") == len(shown) - len(even)


@pytest.mark.parametrize("asked", [True, False])
def test_a_sample_after_a_session_on_the_top_reaches_further_down(site, project, entries, asked):
    """Right down to rank 100, and then one in four. What a linguist picked out is no sample."""
    run = project.runs.create(number=2, status="done", sentence_count=1)
    for rank in [*range(1, 101), *range(105, 501, 5)]:
        status = "confirmed" if rank <= 100 or rank % 20 == 10 else "rejected"
        theirs = status if asked or rank <= 100 else "unjudged"
        entry = project.entries.create(form=f"w{rank}", gloss="x", status=status, speakers_status=theirs)
        run.proposals.create(entry=entry, rank=rank, score=1, confidence=1, frequency=1)
    page = site.get(reverse("agreement", args=[project.pk]), {"run": run.pk}).text
    assert re.findall(r"about <strong>(\d+)%", page) == (["64", "40"] if asked else [])
    assert page.count("judged unevenly") == (0 if asked else 2)
    last = table(site, project, "precision", run=run.pk)[-1]
    assert (last["strict"][:4], float(last["strict_of_judged"])) == ("0.40" if asked else "", 120 / 180)
    strict, _, share = (line.split()[-1].split(",")[0] for line in re.findall(r'points="(.*?)"', page))
    assert (strict == share) == asked  # the chart goes as far down as the table


def test_each_run_is_measured_by_its_own_ranks(project, entries, judged):
    run = project.runs.create(number=2, status="done", sentence_count=1)
    for rank, entry in enumerate([entries[2], entries[0]], 1):
        run.proposals.create(entry=entry, rank=rank, score=1, confidence=1, frequency=1)
    assert [point.strict for point in precision_by_rank(run).points] == [0, 0.5]


def test_well_segmented_counts_only_incorrect_entries_that_were_asked_about(
    project, entries, speakers, judge
):
    said = [{"real_word": True}, {"real_word": True}, {"real_word": False}, {"reason": "wrong_cut"}, {}]
    for entry, details in zip(entries, said, strict=False):
        judge(speakers[0], entry, "incorrect", **details)
    judge(speakers[0], entries[6], "correct", real_word=True)
    precision = precision_by_rank(project.current_run)
    assert (precision.incorrect, precision.well_segmented.n, precision.well_segmented.value) == (5, 4, 0.5)


def test_the_page_shows_kappa_and_the_chart(site, project, judged):
    page = site.get(reverse("agreement", args=[project.pk])).text
    assert "<strong>0.62</strong>" in page
    assert page.count("<polyline") == 3


def test_downloads_use_pseudonyms_unless_a_speaker_chose_to_be_named(
    site, project, entries, speakers, judge, judged
):
    update_speaker(speakers[1], named=True)
    judge(speakers[0], entries[0], "correct", note="=1+1")
    kappa = next(row for row in table(site, project, "agreement") if row["statistic"] == "Cohen’s kappa")
    assert (kappa["first"], kappa["second"], float(kappa["value"])) == (
        "Judge 1",
        "speaker-2",
        pytest.approx(8 / 13),
    )
    log = table(site, project, "judgments")
    assert (log[0]["standing"], log[-1]["standing"], log[-1]["note"]) == ("False", "True", "'=1+1")
    for name in ("agreement", "confusion", "judgments", "precision", "segmentation"):
        rows = table(site, project, name)
        assert rows
        assert "speaker-1" not in str(rows)
    assert b'"Judge 1"' in site.get(reverse("time_csv", args=[project.pk])).getvalue()


def test_one_entry_stands_for_no_ten():
    assert [Point(k, 1, 1, 1, rank).representative for k, rank in [(1, 1), (10, 5), (10, 10)]] == [1, 0, 0]
