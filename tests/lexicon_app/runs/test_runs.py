import subprocess
import sys

import pytest
from django.urls import reverse

from annotation.models import Judgment
from induction.pipeline import induce
from lexicon_app.errors import UserError
from lexicon_app.models import Run, Utterance
from lexicon_app.runs import lifecycle
from lexicon_app.runs.workers.supervisor import Supervisor
from lexicon_app.runs.workers.sweeper import MOST_ATTEMPTS, SILENT_SWEEPS, Sweeper, requeue
from lexicon_app.texts import editing, inventory
from lexicon_app.texts.word_lists import import_word_list


@pytest.fixture
def judge(api, project):
    api.post(f"/api/v1/projects/{project.pk}/speakers/", {"name": "speaker-1"})

    def post(entry, verdict):
        posted = {"entry": entry.uuid, "verdict": verdict, "speaker": "speaker-1"}
        assert api.post(f"/api/v1/projects/{project.pk}/judgments/", posted, format="json").status_code == 201

    return post


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something after the model has worked and before the result is published."""

    def arrange(action):
        def induce_then_act(*args, **kwargs):
            outcome = induce(*args, **kwargs)
            action()
            return outcome

        monkeypatch.setattr("lexicon_app.runs.job.induce", induce_then_act)

    return arrange


def ranked(project):
    return list(project.entries.listed().values_list("form", "gloss", "rank"))


def test_a_run_is_repeatable_and_keeps_its_entries_ids(project, run, finish):
    before = ranked(project), set(project.entries.values_list("uuid"))
    again = finish(lifecycle.start_run(project))
    assert (ranked(project), set(project.entries.values_list("uuid"))) == before
    assert again.snapshot == run.snapshot and again.project.current_run == again
    assert "too few to trust" in run.warning


def test_a_task_delivered_twice_publishes_once(run, finish):
    assert (finish(run).attempt, run.proposals.count()) == (1, run.entry_count)


def test_a_cancelled_run_publishes_nothing(project, corpus, finish, meanwhile):
    run = lifecycle.start_run(project)
    meanwhile(lambda: lifecycle.cancel_run(run))
    assert finish(run).status == "cancelled"
    assert not project.entries.exists() and not run.parses.exists()


def test_an_attempt_that_was_replaced_publishes_nothing(project, corpus, finish, meanwhile):
    run = lifecycle.start_run(project)
    meanwhile(lambda: Run.objects.update(attempt=2))
    assert finish(run).status == "running" and not project.entries.exists()


def test_a_corpus_edited_during_a_run_loses_only_those_parses(project, corpus, finish, meanwhile):
    first, second = corpus.utterances.all()[:2]

    def edit():
        editing.correct_utterance(first, transcription="a p i", translation="fire")
        Utterance.objects.filter(pk=second.pk).delete()

    meanwhile(edit)
    run = finish(lifecycle.start_run(project))
    assert run.parses.exclude(words="").count() == 148 and not first.parses.get().words


def test_a_failed_run_says_why(site, project, corpus, finish, meanwhile):
    meanwhile(lambda: bytearray(2**60))
    run = finish(lifecycle.start_run(project))
    assert b"ran out of memory" in site.get(f"/projects/{project.pk}/runs/{run.pk}/").content


def test_a_missing_worker_is_reported(site, api, project, corpus):
    run = lifecycle.start_run(project)
    assert b"No worker is running" in site.get(f"/projects/{project.pk}/runs/{run.pk}/progress/").content
    assert api.get(f"/api/v1/projects/{project.pk}/runs/{run.pk}/").json()["worker_missing"]
    assert site.get("/healthz").status_code == 503


def test_the_sweeper_requeues_only_silent_runs_and_gives_up_in_the_end(project, corpus):
    silent, lively, hopeless = (lifecycle.start_run(project) for _ in range(3))
    Run.objects.update(status="running", attempt=1)
    Run.objects.filter(pk=hopeless.pk).update(attempt=MOST_ATTEMPTS)
    sweeper = Sweeper()
    for beat in range(SILENT_SWEEPS + 1):
        Run.objects.filter(pk=lively.pk).update(heartbeat=beat)
        sweeper.sweep()
    assert dict(Run.objects.values_list("id", "status")) == {
        silent.pk: "queued",
        lively.pk: "running",
        hopeless.pk: "failed",
    }


def test_stopping_the_laptop_never_fails_a_run(project, corpus):
    lifecycle.start_run(project)
    supervisor = Supervisor("unused")
    supervisor.worker = subprocess.Popen([sys.executable, "-c", ""])
    Run.objects.update(status="running", attempt=MOST_ATTEMPTS)
    supervisor.close()
    requeue(Run.objects.all())  # as the next start does
    assert Run.objects.get().status == "queued"


def test_a_run_needs_sentences_and_real_options(api, project):
    with pytest.raises(UserError, match="Upload a text"):
        lifecycle.start_run(project)
    api.post(
        f"/api/v1/projects/{project.pk}/corpora/", {"utterances": [{"transcription": "api"}]}, format="json"
    )
    refused = api.post(f"/api/v1/projects/{project.pk}/runs/", {"options": {"max_forms": 0}}, format="json")
    assert "max_forms must be a whole number from 1" in refused.json()["detail"]


def test_verdicts_inform_the_next_run_and_survive_everything(project, corpus, run, finish, judge):
    good, bad = project.entries.listed()[:2]
    judge(good, "correct")
    judge(bad, "incorrect")
    second = finish(lifecycle.start_run(project, seed=1))
    assert second.proposals.filter(entry=good).exists() and not second.proposals.filter(entry=bad).exists()
    lifecycle.remove_run(second)
    assert Run.objects.get().project.current_run == run
    lifecycle.remove_run(Run.objects.get())
    editing.remove_corpus(corpus)
    assert Judgment.objects.count() == 2
    assert {(entry, entry.status) for entry in project.entries.listed()} == {
        (good, "confirmed"),
        (bad, "rejected"),
    }


def test_merging_symbols_orphans_no_judgment(project, run, finish, judge):
    judged = project.entries.listed().filter(form__contains="ə").first()
    judge(judged, "correct")
    inventory.merge_symbols(project, "ə", "e")
    assert finish(lifecycle.start_run(project)).proposals.filter(entry=judged).exists()
    assert not project.entries.filter(form=judged.form.replace("ə", "e"), gloss=judged.gloss).exists()


def test_hand_cuts_hold_in_the_next_run(api, project, corpus, finish):
    utterance = corpus.utterances.get(source_id="2")
    words = ["mər", "ekaməmbaŋunrum", "ahbaru"]
    url = f"/api/v1/projects/{project.pk}/utterances/"
    assert api.patch(f"{url}{utterance.pk}/", {"words": ["wrong"]}, format="json").status_code == 400
    assert api.patch(f"{url}{utterance.pk}/", {"words": words}, format="json").json()["cut_by_hand"]
    assert finish(lifecycle.start_run(project)).parses.get(utterance=utterance).words.split() == words
    suggested = [item["id"] for item in api.get(f"{url}suggestions/").json()]
    assert len(suggested) == 20 and utterance.pk not in suggested


def test_a_word_list_tells_known_entries_from_new(project, run, finish):
    entry = project.entries.listed().first()
    import_word_list(
        project, name="list.tsv", data=f"form\tgloss\n{entry.form}\t{entry.gloss.upper()}!\n".encode()
    )
    finish(lifecycle.start_run(project))
    assert list(project.entries.filter(known=True)) == [entry]


def test_verdicts_calibrate_the_confidences(api, project, run, judge):
    def good_left():
        return api.get(f"/api/v1/projects/{project.pk}/entries/outlook/").json()["good_left"]

    entries = list(project.entries.listed()[:20])
    for entry in entries:
        judge(entry, "correct")
    hopeful = good_left()
    for entry in entries:
        judge(entry, "incorrect")
    assert good_left() < hopeful / 2


def test_verdicts_on_the_top_alone_do_not_say_how_many_are_left(api, project, run, judge):
    entries = list(project.entries.listed())
    for chosen, informed in (entries[:20], False), (entries[20 :: len(entries) // 40], True):
        for entry in chosen:
            judge(entry, "correct" if entry.confidence > 0.5 else "incorrect")
        assert api.get(f"/api/v1/projects/{project.pk}/entries/outlook/").json()["informed"] is informed


def test_lemmas_gloss_with_dictionary_forms(project, corpus, finish):
    finish(lifecycle.start_run(project, options={"lemmas": True}))
    glosses = {word for gloss in project.entries.values_list("gloss", flat=True) for word in gloss.split()}
    assert "be" in glosses and not {"is", "are"} & glosses


def test_a_failed_run_is_run_again_as_it_was(site, project, corpus):
    failed = lifecycle.start_run(project, model="dpseg", options={"max_forms": 2}, seed=7)
    Run.objects.update(status="failed", error="It broke.")
    for url in (f"/projects/{project.pk}/", f"/projects/{project.pk}/runs/{failed.pk}/"):
        page = site.get(url).text
        assert "It broke." in page and f'name="like" value="{failed.pk}"' in page
    form = site.get(f"/projects/{project.pk}/runs/new/?like={failed.pk}").context["form"]
    assert (form["max_forms"].value(), form["seed"].value()) == (2, 7)
    site.post(f"/projects/{project.pk}/runs/", {"like": failed.pk})
    assert list(Run.objects.values_list("model", "options", "seed")) == [("dpseg", failed.options, 7)] * 2


def test_the_overview_follows_the_first_run(site, project, corpus):
    run = lifecycle.start_run(project)
    page = site.get(f"/projects/{project.pk}/").text
    assert f'data-poll="/projects/{project.pk}/runs/{run.pk}/progress/"' in page
    assert "are ready" not in page


@pytest.mark.parametrize("page", ["project", "lexicon"])
def test_a_runs_count_of_translations_is_not_given_as_todays(project, run, site, page):
    assert f"When {run} read the texts: Only" in site.get(reverse(page, args=[project.pk])).text


def test_a_page_that_waits_is_told_of_the_end_in_the_same_answer(project, site, monkeypatch):
    run = lifecycle.queue_run(project)
    monkeypatch.setattr("time.sleep", lambda _: project.runs.update(status="done"))
    assert site.get(f"/projects/{project.pk}/runs/{run.pk}/progress/").status_code == 204


def test_the_default_models_options_are_checked_without_numba():
    check = "from induction.pipeline import check_options; check_options('joint', {}); import sys"
    subprocess.run([sys.executable, "-c", f"{check}; assert 'numba' not in sys.modules"], check=True)
