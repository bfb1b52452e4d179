import pytest

from annotation.models import Judgment
from annotation.speakers.roster import add_speaker


@pytest.fixture
def root(project):
    return f"/api/v1/projects/{project.pk}/"


def test_from_speakers_to_agreement(api, root, entries):
    names = ["speaker-1", "speaker-2"]
    for name in names:
        assert api.post(root + "speakers/", {"name": name}).status_code == 201
    session = api.post(root + "sessions/", {"size": 3, "speakers": names}, format="json").json()
    for name, verdicts in zip(
        names, ["correct correct incorrect", "correct incorrect incorrect"], strict=True
    ):
        for entry, verdict in zip(entries, verdicts.split(), strict=False):
            saved = api.post(
                root + "judgments/", {"entry": entry.uuid, "verdict": verdict, "speaker": name}
            ).json()
            assert (saved["session"], saved["assistant"], saved["standing"]) == (session["id"], "owner", True)
    figures, here = api.get(root + "agreement/").json(), f"{root}sessions/{session['id']}/"
    assert figures["pairs"][0]["cohen_kappa"]["value"] == pytest.approx(0.4)
    assert [row["answered"] for row in api.get(here + "progress/").json()] == [3, 3]
    assert api.get(here + "snapshot/").status_code == 400
    assert api.post(here + "close/").json()["closed"]
    assert api.get(here + "snapshot/").json() == figures
    assert api.post(root + "decisions/", {"entry": entries[1].uuid, "decision": "correct"}).status_code == 201
    assert [point["strict"] for point in api.get(root + "precision/").json()["points"]] == [1, 1, 2 / 3]


def test_a_linguist_needs_no_session_and_a_retry_counts_once(api, root, entries, speakers):
    verdict = {"entry": entries[0].uuid, "verdict": "correct", "speaker": "speaker-1", "key": "k"}
    assert [api.post(root + "judgments/", verdict).status_code for _ in range(2)] == [201, 200]
    assert (
        "no speaker called" in api.post(root + "judgments/", verdict | {"speaker": "typo"}).json()["detail"]
    )
    (saved,) = api.get(root + "judgments/", {"speaker": "speaker-1"}).json()["results"]
    assert saved["real_word"] is None


def test_a_session_on_listed_entries(api, root, entries):
    plan = {"entries": [str(entry.uuid) for entry in entries[5:7]]}
    assert api.post(root + "sessions/", plan, format="json").json()["size"] == 2
    assert {card["entry"] for card in api.get(root + "cards/").json()["results"]} == set(plan["entries"])
    plan["entries"].append("00000000-0000-4000-8000-000000000000")
    assert api.post(root + "sessions/", plan, format="json").status_code == 400


def test_a_speakers_token_reaches_only_their_own(api_for, member, root, project, entries, judge):
    namesake = add_speaker(project, name="speaker-1")
    judge(namesake, entries[0], "incorrect")
    add_speaker(project, name="speaker-2")
    api, verdict = api_for(member("speaker-1", "speaker")), {"entry": entries[0].uuid, "verdict": "correct"}
    assert api.post(root + "judgments/", verdict | {"speaker": "speaker-2"}).status_code == 403
    assert api.post(root + "judgments/", verdict).status_code == 201
    assert [row["verdict"] for row in api.get(root + "judgments/").json()["results"]] == ["correct"]
    assert Judgment.objects.filter(speaker=namesake).count() == 1
    assert set(api.get(root + "cards/").json()["results"][0]) == {"session", "entry", "form", "gloss"}
    for path in ("agreement/", "precision/", "sessions/", "speakers/"):
        assert api.get(root + path).status_code == 403


def test_a_code_is_made_and_revoked(api, client, root, speakers):
    url = f"{root}speakers/{speakers[0].pk}/code/"
    code = api.post(url).json()
    assert client.get("/join/", code).status_code == 302
    assert api.delete(url).status_code == 204
    assert client.get("/join/", code).status_code == 400
