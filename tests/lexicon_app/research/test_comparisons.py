import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.consent.withdrawing import withdraw_text, withdraw_voice
from lexicon_app.errors import REFUSALS, UserError
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.concordance import examples
from lexicon_app.models import Reference, Role, Run
from lexicon_app.research.comparisons import remove_comparison, start_comparison, start_tuning, trials_of
from lexicon_app.research.references import add_references, reference_counts
from lexicon_app.runs import lifecycle
from lexicon_app.texts.editing import correct_utterance, set_cuts
from lexicon_app.texts.imports import import_file, import_records
from lexicon_app.texts.word_lists import import_word_list
from tests.references import FILES, PLANTED, QUICK, WORDS, table
from tests.sample import sample_rows


@pytest.fixture
def text(project):
    return import_file(project, name="planted.tsv", data=FILES["corpus"]).corpus


@pytest.fixture
def referenced(project, text):
    add_references(project, words=("words.tsv", FILES["words"]), links=("links.tsv", FILES["links"]))


@pytest.fixture
def compare(project, finish):
    def start(*models, **plan):
        options = {"dpseg": QUICK} if "dpseg" in models else {}
        comparison = start_comparison(project, models=models, options=options, **plan)
        assert {finish(run).error for run in comparison.runs} == {""}
        project.refresh_from_db()
        return list(trials_of(comparison))

    return start


def words(trial):
    return list(trial.run.parses.order_by("number").values_list("words", flat=True))


def test_a_comparison_is_scored_and_leaves_the_lexicon_alone(project, referenced, compare):
    dpseg, oracle, _, noisy = compare("dpseg", "oracle", error_rates=[0, 0.2])
    assert words(oracle) == WORDS != words(noisy)
    assert dpseg.scores["token_f"] < oracle.scores["token_f"] == 1
    assert oracle.scores["aer"] < noisy.scores["aer"]
    assert project.current_run is None and not project.entries.listed().exists()
    assert oracle.run.proposals.exists() and not noisy.run.proposals.exists()
    with pytest.raises(UserError):
        lifecycle.choose_run(noisy.run)


def test_the_lexicon_keeps_its_own_examples(project, text, finish, compare):
    run = finish(lifecycle.start_run(project))
    entries = list(project.entries.listed())
    before = examples(project, entries, 3)
    compare("ibm")
    assert project.current_run == run and examples(project, entries, 3) == before


def test_hand_cuts_are_references_and_no_model_sees_them_or_known_words(project, text, compare):
    (before,) = compare("dpseg")
    for utterance, cuts in zip(text.utterances.all()[:30], PLANTED.word_starts, strict=False):
        set_cuts(utterance, cuts)
    import_word_list(project, name="known.tsv", data=FILES["dictionary"])
    after, oracle = compare("dpseg", "oracle")
    assert words(after) == words(before) and "scored" not in before.scores
    assert after.scores["scored"] == 30 and words(oracle) == WORDS[:30]


def test_graphemes_read_the_spelling_and_only_a_comparison_hides_its_spaces(project, finish, compare):
    records = [Record(text, gloss, id, spelling=spelling) for id, text, gloss, spelling in sample_rows()[:60]]
    import_records(project, name="sample.tsv", records=records)
    (trial,) = compare("dpseg", graphemes=True)
    assert words(trial)[1].replace(" ", "") == "merekamembangunrumahbaru" and trial.scores["token_f"] < 0.9
    run = finish(lifecycle.start_run(project, options={"graphemes": True}))
    assert run.parses.get(number=1).words == "mereka membangun rumah baru"


def test_withdrawn_sentences_are_neither_read_nor_shown(project, text, referenced, compare, site, api):
    first = text.utterances.first()
    text.utterances.filter(pk=first.pk).update(speaker="speaker-1")
    (earlier,) = compare("oracle")
    withdraw_voice(project, "speaker-1", withdrawn=True)
    assert add_references(project, words=("words.tsv", FILES["words"])) == len(WORDS) - 1
    assert words(compare("oracle")[0]) == WORDS[1:]
    comparison = earlier.comparison_id
    assert "Sentence s1<" in site.get(reverse("comparison_sentences", args=[project.pk, comparison])).text
    url = f"/api/v1/projects/{project.pk}/comparisons/{comparison}/utterances/{first.pk}/"
    assert api.get(url).status_code == 404
    page = reverse("trial", args=[project.pk, comparison, earlier.pk])
    form = next(iter(PLANTED.lexicon))
    assert form in site.get(page).text
    withdraw_text(project, text, withdrawn=True)
    assert form not in site.get(page).text


def test_a_reference_lapses_with_its_sentence_and_links_with_their_words(project, text, referenced):
    first = text.utterances.first()
    correct_utterance(first, transcription=first.transcription, translation="other words")
    add_references(
        project,
        words=("words.tsv", table(("id", "words"), ("s1", WORDS[1].replace(" ", "", 1)), ("s2", WORDS[2]))),
    )
    counts = reference_counts(project)
    assert (counts["uploaded"], counts["linked"]) == (len(WORDS) - 1, len(WORDS) - 2)


@pytest.mark.parametrize(
    ("kind", "row", "cause"),
    [
        ("words", ("s1", "other words"), "id s1: the words “other words” do not spell"),
        ("words", ("nowhere", "a b"), "no sentence with this id"),
        ("links", ("s1", "0-0 40-1"), "40-1 lies outside"),
    ],
)
def test_a_bad_reference_file_changes_nothing(project, referenced, kind, row, cause):
    before = list(Reference.objects.values())
    good = ("s0", {"words": WORDS[0], "links": "0?0"}[kind])
    with pytest.raises(REFUSALS, match=cause):
        add_references(project, **{kind: ("bad.tsv", table(("id", kind), good, row))})
    assert list(Reference.objects.values()) == before


def test_a_removed_comparisons_number_is_not_given_again(project, text, site):
    removed = start_comparison(project, models=["joint"])
    page = reverse("comparison", args=[project.pk, removed.pk])
    remove_comparison(removed)
    assert site.get(page).status_code == 404
    assert str(start_comparison(project, models=["joint"])) == "Comparison 2"
    assert "Comparison 1" not in site.get(reverse("research", args=[project.pk])).text


def test_a_comparison_is_queued_whole_or_not_at_all(project, text, monkeypatch):
    monkeypatch.setattr(lifecycle, "MOST_WAITING", 2)
    with pytest.raises(UserError, match="waiting already"):
        start_comparison(project, models=["joint", "ibm", "pyp"])
    assert not project.runs.exists() and not project.comparisons.exists()


def test_tuned_options_reach_a_normal_run_and_a_comparison(project, referenced, finish, site):
    tuning = start_tuning(project, model="dpseg", held=QUICK, rounds=3)
    assert finish(tuning.run).status == "done"
    tuning.refresh_from_db()
    assert len(tuning.scores) == 3 and tuning.options.keys() > QUICK.keys()
    site.post(reverse("tuning", args=[project.pk, tuning.pk]), {"use": ""})
    compared = start_comparison(project, models=["dpseg"], tuned=True).runs.get()
    for run in (project.runs.get(kind=Run.Kind.LEXICON), compared):
        assert run.options.items() >= tuning.options.items()


def test_the_form_reads_lists_of_numbers_and_keeps_them_after_a_refusal(project, text, site):
    url, fields = (
        reverse("research", args=[project.pk]),
        {"sizes": "20, 40 1000", "error_rates": "0, 10%", "seed": 0},
    )
    refused = site.post(url, fields | {"models": ["oracle"]}).text
    assert "needs reference words" in refused and "20, 40 1000" in refused
    assert "one number or two" in site.post(url, fields | {"models": ["ibm"], "sizes": "1,500"}).text
    site.post(url, fields | {"models": ["ibm"]})
    assert [(trial.size, trial.error_rate) for trial in project.comparisons.get().trials.all()] == [
        (size, rate) for rate in (0, 0.1) for size in (20, 40, None)
    ]


def test_through_the_api(project, text, api, finish):
    root = f"/api/v1/projects/{project.pk}"
    files = {kind: SimpleUploadedFile(f"{kind}.tsv", FILES[kind]) for kind in ("words", "links")}
    assert api.post(f"{root}/references/", files).json()["linked"] == len(WORDS)
    plan = {"models": ["oracle", "ibm"], "confusions": "\ta\te\na\t9\t1\ne\t1\t9\n"}
    started = api.post(f"{root}/comparisons/", plan, format="json").json()
    url = f"{root}/comparisons/{started['id']}/"
    assert started["active"]
    finish(Run.objects.get(pk=started["trials"][0]["run"]["id"]))
    oracle, ibm = api.post(f"{url}cancel/").json()["trials"]
    assert (oracle["name"], ibm["run"]["status"]) == ("oracle, 10% errors", "cancelled")
    assert oracle["scores"]["errors"] == pytest.approx(0.1, abs=0.03)
    reference, _ = api.get(f"{url}utterances/{text.utterances.first().pk}/").json()
    assert [(word["form"], word["gloss"]) for word in reference["words"]] == [
        (form, PLANTED.lexicon[form]) for form in WORDS[0].split()
    ]
    tuning = api.post(f"{root}/tunings/", {"model": "dpseg"}, format="json").json()
    for address in (url, f"{root}/tunings/{tuning['id']}/", f"{root}/references/"):
        assert api.delete(address).status_code == 204
    assert not project.runs.exists() and not Reference.objects.exists()


@pytest.mark.parametrize(("role", "status"), [(Role.LINGUIST, 200), (Role.SPEAKER, 403), (None, 404)])
def test_research_is_for_the_projects_linguists(
    project, referenced, member, signed_in, api_for, role, status
):
    comparison, tuning = start_comparison(project, models=["ibm"]), start_tuning(project, model="dpseg")
    user = member("visitor", role)
    site, api = signed_in(user), api_for(user)
    pages = ["", "references/", "tuning/", f"tuning/{tuning.pk}/"]
    parts = [
        "",
        "progress/",
        "scores.csv",
        "report.html",
        "sentences/",
        "judging/",
        f"runs/{comparison.runs.get().pk}/",
    ]
    for page in [*pages, *(f"{comparison.pk}/{part}" for part in parts)]:
        assert site.get(f"/projects/{project.pk}/research/{page}").status_code == status, page
    ends = [f"comparisons/{comparison.pk}/{part}" for part in ("precision", "report")]
    for end in ("comparisons", "tunings", "references", *ends):
        assert api.get(f"/api/v1/projects/{project.pk}/{end}/").status_code == status, end


def test_what_is_under_way_is_not_started_again(project, referenced):
    for start, same, other in [
        (start_tuning, {"model": "dpseg", "held": QUICK}, {"rounds": 3}),
        (start_comparison, {"models": ["dpseg", "pyp"], "sizes": [20, 40]}, {"error_rates": [0.1]}),
    ]:
        first = start(project, **same)
        assert start(project, **same) == first
        assert first not in [start(project, **same, **other), start(project, **same, seed=1)]
        project.runs.update(status=Run.Status.CANCELLED)
        assert start(project, **same) != first
