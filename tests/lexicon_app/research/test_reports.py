"""A comparison's report, beside its page and the API."""

import pytest
from django.urls import reverse
from lxml import html

from annotation.agreement.pooling import pool_session, precision_by_trial
from annotation.consent.withdrawing import withdraw_judge, withdraw_text
from annotation.judging.judgments import record_judgment
from lexicon_app.errors import UserError
from lexicon_app.languages.switching import switch_language
from lexicon_app.models import Run
from lexicon_app.research.comparisons import start_comparison
from lexicon_app.research.references import add_references
from lexicon_app.runs import lifecycle
from lexicon_app.texts.imports import import_file
from tests.references import FILES, PLANTED, QUICK

TOP = 10


@pytest.fixture
def start(project):
    import_file(project, name="planted.tsv", data=FILES["corpus"]).corpus.utterances.update(speaker="voice-1")
    add_references(project, words=("words.tsv", FILES["words"]), links=("links.tsv", FILES["links"]))
    return lambda **plan: start_comparison(
        project, models=["dpseg", "oracle"], options={"dpseg": QUICK}, **plan
    )


@pytest.fixture
def comparison(start, finish):
    comparison = start()
    for run in comparison.runs:
        finish(run)
    return comparison


@pytest.fixture
def judged(comparison, speakers):
    """The second speaker disputes the first entry."""
    cards = list(pool_session(comparison, top=TOP).cards.all())
    for card in cards:
        right = PLANTED.lexicon.get(card.entry.form) == card.entry.gloss
        record_judgment(speakers[0], entry=card.entry.uuid, verdict="correct" if right else "incorrect")
    best = comparison.trials.get(oracle=True).run.proposals.get(rank=1).entry
    record_judgment(speakers[1], entry=best.uuid, verdict="incorrect")


@pytest.fixture
def read(site, project):
    def page(comparison, route="comparison_report"):
        response = site.get(reverse(route, args=[project.pk, comparison.pk]))
        assert response.status_code == 200
        return html.fromstring(response.getvalue().decode())

    return page


def words(element):
    return " ".join(element.text_content().split())


def table(page, path):
    return [[words(cell) for cell in row] for row in page.xpath(f"{path}//tbody/tr")]


def bars(page, title):
    return {name: figure for name, _, figure in table(page, f"//section[h2='{title}']")}


def test_the_report_agrees_with_the_pages_and_the_api(project, comparison, judged, read, api):
    url = f"/api/v1/projects/{project.pk}/comparisons/{comparison.pk}"
    report, page = read(comparison), read(comparison, "comparison")
    dpseg, oracle = (
        {name: f"{100 * value:.1f}" for name, value in trial["scores"].items()}
        for trial in api.get(f"{url}/").json()["trials"]
    )
    names = [f"{unit}_{letter}" for unit in ("boundary", "token", "type") for letter in "prf"]
    assert table(report, "//*[@id='scores']")[0][:14] == [
        *("dpseg", "80", "80"),
        *(dpseg[name] for name in [*names, "aer", "diagonal_aer"]),
    ]
    assert table(page, "//*[@id='scores']")[0][1:5] == [f"{dpseg[name]}%" for name in [*names[2::3], "aer"]]
    for shown in (report, page):
        assert bars(shown, "Token F") == {"dpseg": f"{dpseg['token_f']}%"}
        assert bars(shown, "Alignment error rate") == {
            "dpseg": f"{dpseg['aer']}%",
            "oracle": f"{oracle['aer']}%",
            "diagonal": f"{dpseg['diagonal_aer']}%",
        }
    precision = table(report, "//*[@id='precision']")
    assert precision == table(read(comparison, "comparison_judging"), "//*[@id='precision']")
    depth = int(precision[0][1])
    assert depth >= TOP and precision == [
        [row["name"], str(point["judged"]), f"{point['strict']:.1%}", f"{point['lenient']:.1%}"]
        for row in api.get(f"{url}/precision/").json()
        for point in [[point for point in row["precision"]["points"] if point["k"] <= depth][-1]]
    ]
    assert table(html.fromstring(api.get(f"{url}/report/").getvalue()), "//*[@id='precision']") == precision


def test_it_stands_alone_and_holds_no_word_or_name(project, comparison, judged, read, site):
    project.name = project.language = '</title><script src="x">&amp;'
    project.save()
    report = read(comparison)
    assert project.name in report.findtext(".//title") and project.name in words(report.find(".//h1"))
    assert not report.xpath("//script | //form | //@href | //@src")
    assert "url(" not in report.findtext(".//style")
    said = words(report.body)
    assert not any(name in said for name in ("speaker-1", "speaker-2", "voice-1", "owner", "planted"))
    assert not {form for form in PLANTED.lexicon if len(form) > 3} & set(said.split())
    response = site.get(reverse("comparison_report", args=[project.pk, comparison.pk]))
    assert response["Content-Disposition"].startswith("attachment")


def test_withdrawn_verdicts_and_entries_leave_the_precision(project, comparison, judged, speakers, read):
    def oracle():
        return float(table(read(comparison), "//*[@id='precision']")[1][2].rstrip("%"))

    disputed = oracle()
    assert "has changed since" not in words(read(comparison))
    withdraw_judge(project, speakers[1], withdrawn=True)
    assert disputed < oracle() == 100
    withdraw_text(project, project.corpora.get(), withdrawn=True)
    report = read(comparison)
    assert not table(report, "//*[@id='precision']") and "has changed since" in words(report)


def test_after_a_switch_of_language_it_says_which_it_read(project, comparison, judged, read):
    before = table(read(comparison), "//*[@id='precision']")
    switch_language(project, "fr")
    for route in ("comparison_report", "comparison"):
        assert "read the translations in English. The models now use French" in words(read(comparison, route))
    assert table(read(comparison), "//*[@id='precision']") == before
    with pytest.raises(UserError, match="is in English"):
        pool_session(comparison)


def test_runs_that_wait_fail_or_are_removed(start, finish, read):
    comparison = start(sizes=[40, 80])
    small, oracle, large, last = comparison.runs.order_by("id")
    assert "0 of its 4 runs had finished" in words(read(comparison))
    finish(small), finish(oracle)
    # As a run that fails between saving its entries and publishing them.
    Run.objects.filter(pk=large.pk).update(status="failed", error="It quotes a sentence.", entry_count=5)
    report = read(comparison)
    assert [row[1] for row in table(report, "//*[@id='scores']")] == ["40", "40", "Failed", "Queued"]
    assert "2 of its 4 runs" in words(report) and "quotes" not in words(report)
    assert "Whole words, from 40 sentences" in words(report)
    lifecycle.remove_run(last)
    assert pool_session(comparison, top=TOP).cards.exists()
    assert [trial for trial, _ in precision_by_trial(comparison)] == [small.trial, oracle.trial]
    assert "still running" not in words(read(comparison))
    for run in (small, oracle, large):
        lifecycle.remove_run(run)
    assert not comparison.project.comparisons.exists()
