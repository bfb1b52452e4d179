"""Sequences of ordinary steps, taken through pages and endpoints alone."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon_app.models import Run
from tests.sample import sample_rows


def table(rows):
    return "\n".join(map("\t".join, [("transcription", "translation"), *rows])).encode()


def sample(size):
    return [row[1:3] for row in sample_rows()[:size]]


@pytest.fixture
def call(api, project):
    def send(method, path, data=None, format="json"):
        return getattr(api, method)(f"/api/v1/projects/{project.pk}/{path}", data, format=format)

    return send


@pytest.fixture
def upload(call):
    return lambda name, rows: call(
        "post", "corpora/", {"file": SimpleUploadedFile(name, table(rows))}, format="multipart"
    )


@pytest.fixture
def sentences(call):
    return lambda text: call("get", f"corpora/{text['id']}/utterances/?page_size=1000").json()["results"]


@pytest.fixture
def find_words(call, finish):
    return lambda: finish(Run.objects.get(pk=call("post", "runs/", {}).json()["id"])).pk


@pytest.fixture
def say(call):
    call("post", "speakers/", {"name": "speaker-1"})

    def judge(entry, verdict, **more):
        sent = {"entry": entry["id"], "speaker": "speaker-1", "verdict": verdict, **more}
        assert call("post", "judgments/", sent).status_code == 201

    return judge


@pytest.fixture
def correct(call):
    def respell(entry, form):
        path = f"lexemes/{entry['lexeme']}/"
        lexeme = call("get", path).json()
        senses = [{"id": lexeme["senses"][0]["id"], "settle": True}]
        assert (
            call("patch", path, {"version": lexeme["version"], "form": form, "senses": senses}).status_code
            == 200
        )

    return respell


def test_the_editor_shows_marked_words_after_a_letter_is_corrected(site, project, call, upload, sentences):
    (sentence,) = sentences(upload("story.tsv", [("diamakangula", "he eats sugar")]).json())
    call("patch", f"utterances/{sentence['id']}/", {"words": ["dia", "makan", "gula"]})
    call("patch", f"utterances/{sentence['id']}/", {"transcription": "dijamakangula"})
    assert (
        'name="cuts" value="4 9"'
        in site.get(f"/projects/{project.pk}/texts/sentences/{sentence['id']}/").text
    )


def test_a_multigraph_joins_no_two_words(call, upload, sentences):
    text = upload("story.tsv", [("makan gula", "eat sugar"), ("bunga itu", "that flower")]).json()
    call("patch", "inventory/", {"multigraphs": ["ng"]})
    assert [sentence["phonemes"] for sentence in sentences(text)] == [[*"makangula"], [*"bu", "ng", *"aitu"]]


def test_a_confirmed_entry_goes_with_its_only_text_after_its_run(
    site, project, call, upload, find_words, say
):
    upload("sample.tsv", sample(60))
    text = upload("story.tsv", [(f"zandu {form}", f"secret {gloss}") for form, gloss in sample(8)]).json()
    run = find_words()
    say(call("get", "entries/?q=secret").json()["results"][0], "correct")
    call("delete", f"runs/{run}/")
    assert b"secret" in call("get", "exports/csv/").getvalue()
    site.post(
        f"/projects/{project.pk}/settings/consent/change/",
        {"kind": "text", "id": text["id"], "action": "withdraw"},
    )
    assert b"secret" not in call("get", "exports/csv/").getvalue()


def test_a_run_is_not_scored_on_the_verdicts_that_taught_it(call, upload, find_words, say):
    upload("sample.tsv", sample(60))
    first = find_words()
    for entry, verdict in zip(
        call("get", "entries/").json()["results"][:2], ["correct", "incorrect"], strict=True
    ):
        say(entry, verdict)
    second = find_words()
    assert call("get", f"precision/?run={first}").json()["points"][-1]["strict"] == 0.5
    assert call("get", f"precision/?run={second}").json()["points"] == []


def test_a_repeated_comparison_is_not_credited_with_a_correction(
    call, upload, finish, find_words, say, correct
):
    def compare():
        comparison = call("post", "comparisons/", {"models": ["joint"]}).json()
        finish(Run.objects.get(pk=comparison["trials"][0]["run"]["id"]))
        return comparison["id"]

    def precision(comparison):
        return call("get", f"comparisons/{comparison}/precision/").json()[0]["precision"]["points"][-1][
            "strict"
        ]

    upload("sample.tsv", sample(60))
    find_words()
    first = compare()
    right, wrong = call("get", "entries/").json()["results"][:2]
    say(right, "correct")
    say(wrong, "incorrect")
    assert precision(first) == 0.5
    correct(wrong, "zandu")
    assert precision(compare()) == 0.5
