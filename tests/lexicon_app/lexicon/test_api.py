import pytest

from lexicon_app.lexicon.deciding import adjudicate, reopen
from tests.grouped import FAMILIES, run_with


@pytest.fixture
def root(project, first_run):
    return f"/api/v1/projects/{project.pk}/lexemes/"


@pytest.fixture
def find(api, root):
    return lambda form: next(row for row in api.get(root).json()["results"] if row["form"] == form)


def test_lexemes_come_best_first_with_their_senses_and_forms(api, root, project):
    first = api.get(root).json()["results"][0]
    assert (first["form"], first["forms"]) == (
        "makan",
        [{"form": "makan", "count": 5}, {"form": "dimakan", "count": 1}],
    )
    assert api.get(f"{root}{first['id']}/examples/?limit=2").json()[1]["words"] == "ikan dimakan kucinɡ"
    story = project.corpora.get(name="story").pk
    assert {row["form"] for row in api.get(root, {"text": story}).json()["results"]} == {
        "makan",
        "ikan",
        "rumah",
        "raja",
        "zandu",
    }
    assert [row["form"] for row in api.get(root, {"kind": "names"}).json()["results"]] == ["budi"]
    assert api.get(f"{root}outlook/").json()["unjudged"] == 12


def test_creating_and_editing(api, root):
    senses = [{"gloss": "fire", "part_of_speech": "noun", "settle": True}, {"gloss": "flame"}]
    made = api.post(
        root, {"form": "api", "forms": ["apiɲa"], "spelling": "Api", "senses": senses}, format="json"
    ).json()
    assert (made["status"], made["spelling"], len(made["forms"]), len(made["senses"])) == (
        "confirmed",
        "Api",
        2,
        2,
    )
    change = {
        "version": made["version"],
        "senses": [{"id": made["senses"][1]["id"], "definition": "its tongue"}],
    }
    assert (
        api.patch(f"{root}{made['id']}/", change, format="json").json()["senses"][1]["definition"]
        == "its tongue"
    )
    stale = api.patch(f"{root}{made['id']}/", {"version": made["version"], "stem": "ap"}, format="json")
    assert (stale.status_code, stale.json()["differences"]) == (
        409,
        [{"field": "Stem", "yours": "ap", "current": ""}],
    )
    homonym = api.post(
        root, {"form": "api", "homonym": 2, "senses": [{"gloss": "bee"}]}, format="json"
    ).json()
    assert homonym["id"] != made["id"]


def test_merging_and_splitting(api, root, find):
    kept, merged = find("besar"), find("raja")
    assert (
        len(
            api.post(f"{root}{kept['id']}/merge/", {"lexemes": [merged["id"]]}, format="json").json()[
                "senses"
            ]
        )
        == 2
    )
    assert api.get(f"{root}{merged['id']}/").json()["id"] == kept["id"]
    stale = {"forms": ["raja"], "version": kept["version"]}
    assert api.post(f"{root}{kept['id']}/split/", stale, format="json").status_code == 409
    assert (
        api.post(f"{root}{kept['id']}/split/", {"forms": ["raja"]}, format="json").json()["id"]
        == merged["id"]
    )


def test_a_pair_names_no_lexeme_that_has_left_the_dictionary(project, owner, api, first_run):
    entry = project.entries.get(form="su", gloss="milk")
    adjudicate(entry, user=owner, decision="incorrect")
    run_with(project, FAMILIES[:2])
    reopen(entry, user=owner)
    shown = api.get(f"/api/v1/projects/{project.pk}/entries/{entry.uuid}/").json()
    assert (shown["lexeme"], shown["sense"]) == (None, None)
