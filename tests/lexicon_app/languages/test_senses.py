import pytest
from django.urls import reverse

from lexicon_app.formats.documents import Mapping
from lexicon_app.languages.switching import switch_language
from lexicon_app.lexicon.deciding import decide_senses
from lexicon_app.lexicon.history import history, undo
from lexicon_app.lexicon.regrouping import merge_senses
from lexicon_app.texts.word_lists import import_word_list, remove_word_list
from tests.grouped import shown
from tests.lexicon_app.languages.steps import glosses, translate

pytestmark = pytest.mark.usefixtures("bilingual")

# Model-written.
LIFT = """<lift version="0.13"><entry id="a"><lexical-unit><form lang="qaa"><text>anak</text></form>
</lexical-unit><sense><gloss lang="en"><text>child</text></gloss><gloss lang="fr"><text>enfant</text></gloss>
<gloss lang="pt-BR"><text>criança</text></gloss>
<definition><form lang="fr"><text>être jeune</text></form></definition></sense></entry></lift>""".encode()
MDF = "\\lx anak\n\\ge child\n\\gn enfant\n\\dn être jeune\n\\gr criança\n".encode()
TABLE = "form\tgloss\tFrench\tmeaning 2\nanak\tchild\tenfant\tcriança\n".encode()


@pytest.mark.parametrize(
    ("data", "named", "definition"),
    [
        (LIFT, None, "être jeune"),
        (MDF, {"gn": "fr", "gr": "pt-BR"}, "être jeune"),
        (TABLE, {"meaning 2": "pt-BR"}, ""),
    ],
)
def test_a_word_list_gives_its_other_languages_while_it_is_there(project, data, named, definition):
    word_list = import_word_list(project, name="list", data=data, chosen=Mapping(languages=named))
    assert shown(project, "anak").meanings[0].others == {
        "fr": {"gloss": "enfant", "definition": definition},
        "pt-BR": {"gloss": "criança", "definition": ""},
    }
    translate(project, "anak", fr="gamin", pt="")
    assert glosses(project, "anak") == {"fr": "gamin"}
    remove_word_list(word_list)
    assert shown(project, "anak").meanings[0].others == {"fr": {"gloss": "gamin", "definition": ""}}


def test_the_page_saves_them_with_history_and_refuses_a_stale_save(site, project):
    current = shown(project, "anak")
    id, url = current.meanings[0].sense.uuid, reverse("lexeme", args=[project.pk, current.lexeme.uuid])
    form = {"version": current.version, "senses": id}
    for name, value in {"form": "anak", "homonym": 0, f"{id}-gloss": "child"}.items():
        form |= {name: value, f"initial-{name}": value}
    page = site.post(url, form | {f"{id}-gloss:fr": "enfant"}, follow=True).text
    assert "Set the French gloss to “enfant”" in page and glosses(project, "anak") == {"fr": "enfant"}
    page = site.post(url, form | {f"{id}-gloss:fr": "gamin"}).text
    assert "nothing was saved" in page and "<td>gamin</td>" in page and "<td>enfant</td>" in page
    undo(history(current.lexeme)[0].change)
    assert glosses(project, "anak") == {}


def test_the_api_reads_and_writes_them(api, project):
    base = f"/api/v1/projects/{project.pk}/lexemes/"
    sense = {"gloss": "water", "other_meanings": {"fra": {"gloss": "eau"}, "tpi": {"gloss": "wara"}}}
    made = api.post(base, {"form": "air", "senses": [sense]}, format="json").json()

    def change(version, **others):
        senses = [{"id": made["senses"][0]["id"], "other_meanings": others}]
        return api.patch(f"{base}{made['id']}/", {"version": version, "senses": senses}, format="json")

    now = change(made["version"], fr={"definition": "à boire"}).json()
    assert now["senses"][0]["other_meanings"] == {
        "fr": {"gloss": "eau", "definition": "à boire"},
        "tpi": {"gloss": "wara", "definition": ""},
    }
    assert change(made["version"], fr={"gloss": "flotte"}).status_code == 409
    assert change(now["version"], en={"gloss": "rain"}).status_code == 400


def test_of_two_merged_senses_glosses_the_second_stays_in_the_definition(project, owner):
    senses = [meaning.sense for meaning in shown(project, "sakit").meanings]
    for sense, gloss in zip(senses, ["malade", "avoir mal"], strict=True):
        project.senses.filter(pk=sense.pk).update(other_meanings={"fr": {"gloss": gloss}})
    merge_senses(senses[0].lexeme, [sense.uuid for sense in senses], user=owner)
    french = shown(project, "sakit").meanings[0].others["fr"]
    assert french == {"gloss": "malade", "definition": "malade; avoir mal"}


def test_a_merge_takes_nothing_over_from_an_earlier_change_of_language(project, owner):
    senses = shown(project, "sakit").senses
    decide_senses(project, senses, user=owner, decision="correct")
    for tag in ("fr", "en"):
        switch_language(project, tag)
    merge_senses(senses[0].lexeme, [sense.uuid for sense in senses], user=owner)
    assert "English" not in str(history(senses[0].lexeme)[0].details)


def test_merged_senses_keep_them(project, owner):
    translate(project, "sakit", fr={"gloss": "malade", "definition": "souffrant"})
    current = shown(project, "sakit")
    merge_senses(current.lexeme, [each.sense.uuid for each in reversed(current.meanings)], user=owner)
    assert shown(project, "sakit").meanings[0].others == {
        "fr": {"gloss": "malade", "definition": "souffrant"}
    }
