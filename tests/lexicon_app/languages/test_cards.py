import pytest
from django.urls import reverse

from annotation.judging.sessions import plan_session
from annotation.judging.tables import judgments_csv
from annotation.models import Judgment, Speaker
from tests.lexicon_app.languages.steps import translate


@pytest.fixture
def card(project, bilingual, speakers, phone_of):
    translate(project, "rumah", fr="maison")
    plan_session(project)
    phone = phone_of(speakers[0])

    def get(form, accepted="", **fields):
        Speaker.objects.update(**{"language": "", "translation_language": ""} | fields)
        hand = phone.get(reverse("deck", args=[speakers[0].uuid]), headers={"Accept-Language": accepted})
        return next(card for card in hand.json()["cards"] if card["form"] == form)

    return get


def test_a_card_has_what_there_is_in_the_speakers_language(card):
    shown = card("rumah", language="fr")
    assert (shown["gloss"], shown["language"], shown["shown_gloss"]) == ("house", "en", "maison")
    assert [(each["language"], each["translation"][0]) for each in shown["examples"]] == [
        ("fr", ["maison", True]),
        ("en", ["house", True]),
    ]
    assert [card(form, language="fr")["shown_language"] for form in ("su", "raja")] == ["fr", ""]


def test_whose_language_it_is(card):
    assert card("rumah", "ru, fr-CA;q=0.8, en;q=0.5")["shown_gloss"] == "maison"
    assert card("rumah", "fr", language="es")["shown_gloss"] == ""
    assert card("rumah", language="es", translation_language="fr")["shown_gloss"] == "maison"


def test_a_verdict_keeps_what_was_shown_and_a_meaning_typed_on_it_makes_no_entry(
    project, card, speakers, phone_of
):
    shown = card("rumah", language="fr")
    translate(project, "rumah", fr="case")
    sent = {name: shown[name] for name in ("entry", "shown_language", "shown_gloss")}
    sent |= {"verdict": "incorrect", "corrected_gloss": "grenier"}
    phone_of(speakers[0]).post(reverse("verdicts", args=[speakers[0].uuid]), sent, "application/json")
    judgment = Judgment.objects.get()
    assert (judgment.gloss, judgment.shown_gloss, judgment.corrected_gloss) == ("house", "maison", "grenier")
    assert not project.entries.filter(gloss="grenier").exists()
    assert judgments_csv(project).decode().rstrip().endswith('"fr","maison","en"')


def test_a_speakers_page_sets_their_language(site, project, bilingual, speakers):
    fields = {"name": "speaker-1", "consent": "spoken", "translation_language": "fr"}
    site.post(reverse("speaker", args=[project.pk, speakers[0].pk]), fields)
    assert Speaker.objects.get(name="speaker-1").translation_language == "fr"
