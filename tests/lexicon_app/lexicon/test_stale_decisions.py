"""Nothing is settled over a status that the page did not show."""

import pytest
from django.urls import reverse
from lxml import html

from lexicon_app.lexicon.deciding import adjudicate
from tests.test_old_tabs import fields, fields_in


@pytest.fixture
def page(project, word):
    current = word("anak")
    return reverse("lexeme", args=[project.pk, current.lexeme.uuid]), current.meanings[0].sense.uuid


@pytest.mark.parametrize(("name", "status"), [("definition", "disputed"), ("gloss", "unjudged")])
def test_keeping_it_confirmed_settles_no_later_dispute(site, word, say, page, name, status):
    url, sense = page
    say("anak", "child", "correct")
    old = fields(site, url, "stem")
    say("anak", "child", "incorrect", speaker=1)
    assert site.post(url, old | {f"{sense}-{name}": "kid"}).status_code == 302
    (saved,) = word("anak").senses
    assert (getattr(saved, name), saved.status) == ("kid", status)


def test_nor_does_saving_again_after_a_refusal(site, word, say, edit, page):
    url, sense = page
    say("anak", "child", "correct")
    old = fields(site, url, "stem")
    say("anak", "child", "incorrect", speaker=1)
    edit("anak", stem="nak")
    refused = site.post(url, old | {f"{sense}-definition": "kid"})
    assert site.post(url, fields_in(refused, "stem")).status_code == 302
    assert [(each.definition, each.status) for each in word("anak").senses] == [("kid", "disputed")]


def test_a_ticked_box_overrules_a_rejection_only_once_it_is_seen(site, word, say, page):
    url, sense = page
    old = fields(site, url, "stem")
    say("anak", "child", "incorrect")
    refused = site.post(url, old | {f"{sense}-settle": "on"})
    assert (refused.status_code, word("anak").lexeme.status) == (409, "rejected")
    site.post(url, fields_in(refused, "stem"))
    assert word("anak").lexeme.status == "confirmed"


@pytest.mark.parametrize(("action", "code"), [("reject", 400), ("accept", 200), ("name", 200)])
def test_a_row_is_shown_anew_and_not_overruled(site, project, word, say, action, code):
    id = str(word("anak").lexeme.uuid)
    row = html.fromstring(site.get(reverse("lexicon", args=[project.pk])).text).get_element_by_id(id)
    seen = [f"{each.get('data-sense')}:{each.get('data-status')}" for each in row.xpath(".//*[@data-sense]")]
    say("anak", "child", "correct")
    posted = {"lexemes": id, "versions": row.get("data-version"), "seen": seen}
    answer = site.post(reverse("act_on_rows", args=[project.pk, action]), posted)
    assert (answer.status_code, word("anak").lexeme.status) == (code, "confirmed")
    assert 'data-status="confirmed"' in answer.json()["rows"][id]


@pytest.mark.parametrize("name", ["lexeme", "entry"])
@pytest.mark.parametrize("decision", ["correct", "reopen"])
def test_nor_do_a_pages_buttons_overrule(site, project, owner, word, name, decision):
    current = word("anak")
    entry = current.meanings[0].face
    adjudicate(entry, user=owner, decision="ambiguous")
    url = reverse(name, args=[project.pk, (entry if name == "entry" else current.lexeme).uuid])
    (form,) = html.fromstring(site.get(url).text).xpath("//form[.//*[@name='decision']]")
    adjudicate(entry, user=owner, decision="incorrect")
    posted = dict(form.form_values()) | {"decision": decision}
    answer = site.post(form.action, posted, headers={"Referer": url}, follow=True)
    assert "has become rejected" in answer.text and word("anak").lexeme.status == "rejected"
