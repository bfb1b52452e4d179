from types import SimpleNamespace

import pytest
from django.urls import reverse

from annotation.agreement.pooling import judged_depth, pool_session, precision_by_trial
from annotation.agreement.precision import Point
from annotation.judging.judgments import record_judgment
from annotation.judging.sessions import create_session
from lexicon_app.errors import UserError
from lexicon_app.lexicon.deciding import adjudicate
from lexicon_app.research.comparisons import remove_comparison, start_comparison
from lexicon_app.research.references import add_references
from lexicon_app.texts.imports import import_file
from tests.references import FILES, PLANTED, QUICK

TOP = 15


@pytest.fixture
def comparison(project, finish):
    import_file(project, name="planted.tsv", data=FILES["corpus"])
    add_references(project, words=("words.tsv", FILES["words"]))
    comparison = start_comparison(project, models=["dpseg", "oracle"], options={"dpseg": QUICK})
    with pytest.raises(UserError, match="Wait until"):
        pool_session(comparison)
    for run in comparison.runs:
        finish(run)
    return comparison


def tops(comparison):
    proposals = (trial.run.proposals.filter(rank__lte=TOP) for trial in comparison.trials.all())
    return [set(rows.values_list("entry__form", "entry__gloss")) for rows in proposals]


def test_a_shared_entry_is_dealt_once_and_never_again(comparison):
    first, second = tops(comparison)
    session = pool_session(comparison, top=TOP)
    dealt = list(session.cards.values_list("entry__form", "entry__gloss"))
    assert first & second and sorted(dealt) == sorted(first | second)
    with pytest.raises(UserError, match="open already"):
        pool_session(comparison, top=TOP)


def test_entries_that_wait_in_another_session_are_pooled_too(project, comparison, speakers):
    create_session(project, entries=project.entries.all()[:20], speakers=speakers[:1])
    dealt = pool_session(comparison, top=TOP).cards.values_list("entry__form", "entry__gloss")
    assert set(dealt) == set.union(*tops(comparison))


def test_a_linguists_decisions_are_not_the_speakers(project, owner, comparison, speakers):
    def strict():
        return {each.points[-1].strict for _, each in precision_by_trial(comparison) if each.points}

    first = [trial.run.proposals.get(rank=1).entry for trial in comparison.trials.all()]
    for entry in first:
        adjudicate(entry, user=owner, decision="correct")
    assert not strict() and {card.entry for card in pool_session(comparison, top=1).cards.all()} == set(first)
    for speaker, verdict, share in [(speakers[0], "incorrect", 0), (speakers[1], "correct", 1)]:
        for entry in first:
            record_judgment(speaker, entry=entry.uuid, verdict=verdict)
        assert strict() == {share}


def test_the_oracle_is_listed_as_itself(project, comparison, site, api):
    run = comparison.trials.get(oracle=True).run
    page = site.get(reverse("agreement", args=[project.pk]), {"run": run.pk}).text
    assert f"run {run.number} (oracle)" in page
    assert "Model oracle" in site.get(reverse("run", args=[project.pk, run.pk])).text
    listed = api.get(f"/api/v1/projects/{project.pk}/runs/").json()["results"]
    assert {row["model"] for row in listed} == {"dpseg", "oracle"}
    assert api.post(f"/api/v1/projects/{project.pk}/runs/", {"model": "oracle"}).status_code == 400


def test_one_round_of_verdicts_scores_every_run_and_outlives_the_comparison(project, comparison, api, site):
    root = f"/api/v1/projects/{project.pk}"
    url = f"{root}/comparisons/{comparison.pk}"
    size = api.post(f"{url}/session/", {"top": TOP}).json()["size"]
    for card in api.get(f"{root}/cards/").json()["results"]:
        verdict = "correct" if PLANTED.lexicon.get(card["form"]) == card["gloss"] else "incorrect"
        assert api.post(f"{root}/judgments/", {"entry": card["entry"], "verdict": verdict}).status_code == 201
    points = [row["precision"]["points"][TOP - 1] for row in api.get(f"{url}/precision/").json()]
    assert [(point["k"], point["strict"]) for point in points] == [
        (TOP, len(top & PLANTED.lexicon.items()) / TOP) for top in tops(comparison)
    ]
    assert (
        site.get(reverse("comparison_judging", args=[project.pk, comparison.pk])).text.count("<polyline") == 2
    )
    remove_comparison(comparison)
    assert project.sessions.get().judgments.count() == size


@pytest.mark.parametrize(
    ("judged", "depth"), [([range(1, 11), range(9, 51)], 0), ([range(1, 11), range(2, 51)], 10)]
)
def test_runs_are_compared_only_where_each_has_most_of_its_entries_judged(judged, depth):
    points = [[Point(k, count, 0, 0, 0) for count, k in enumerate(ranks, 1)] for ranks in judged]
    assert judged_depth([SimpleNamespace(points=each) for each in points]) == depth
