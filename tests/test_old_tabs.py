"""A page that was opened before another saved changes only what was changed on it."""

import pytest
from django.urls import reverse
from lxml import html

from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.lexicon.selection import lexeme_of
from lexicon_app.texts.imports import import_records

CASES = {
    "speaker": ({"consent": "written", "consent_note": "archive only", "named": "on"}, {"language": "es"}),
    "edition": ({"title": "Kamus", "alphabet": "a b ng"}, {"forward": "Kata"}),
    "settings": ({"language_tag": "mdw"}, {"language": "Mboshi"}),
}


def fields(site, url, having):
    return fields_in(site.get(url), having)


def fields_in(page, having):
    (form,) = html.fromstring(page.text).xpath("//form[.//*[@name=$name]]", name=having)
    blank = dict.fromkeys(form.xpath(".//input[@type='hidden']/@name"), "")  # which a browser sends too
    return blank | dict(form.form_values()) | {"csrfmiddlewaretoken": ""}


@pytest.mark.parametrize("page", CASES)
def test_an_old_tab_undoes_nothing(site, project, speakers, page):
    url = reverse(page, args=[project.pk, *[speakers[0].pk] * (page == "speaker")])
    first, second = CASES[page]
    old = fields(site, url, *second)
    assert site.post(url, old | first).status_code == site.post(url, old | second).status_code == 302
    now = fields(site, url, *second)
    assert {name: now.get(name, "").strip() for name in first | second} == first | second
    assert site.post(url, now | dict.fromkeys(second, "")).status_code == 302
    assert not fields(site, url, *second).get(*second)


def test_an_old_tab_keeps_later_multigraphs(site, project, corpus):
    url = reverse("phonemes", args=[project.pk])
    old = fields(site, url, "multigraphs")
    for typed in ("ng mb", "ts ng"):
        site.post(url, old | {"multigraphs": typed})
    now = fields(site, url, "multigraphs")
    assert sorted(now["multigraphs"].split()) == ["mb", "ng", "ts"]
    site.post(url, now | {"multigraphs": "ts"})
    assert fields(site, url, "multigraphs")["multigraphs"] == "ts"


def test_an_old_tab_keeps_ignored_tone_and_brings_back_no_multigraph(site, project, corpus):
    url = reverse("phonemes", args=[project.pk])
    site.post(url, fields(site, url, "multigraphs") | {"multigraphs": "mb"})
    old = fields(site, url, "multigraphs")
    site.post(url, old | {"multigraphs": "", "ignore_tone": "on"})
    site.post(url, old | {"multigraphs": "mb ts"})
    now = fields(site, url, "multigraphs")
    assert (now["multigraphs"], now.pop("ignore_tone", "")) == ("ts", "on")
    site.post(url, now)
    assert "ignore_tone" not in fields(site, url, "multigraphs")


def test_a_gloss_typed_before_the_language_changed_is_not_taken_for_the_new_one(site, project):
    record = Record("nala", "dog", other_translations={"fr": "chien"})
    corpus = import_records(project, name="a", records=[record], spacing="words").corpus
    add, text = reverse("add_entry", args=[project.pk]), reverse("corpus", args=[project.pk, corpus.pk])
    word = {
        "form": "nala",
        "text": "nala",
        "start": 0,
        "utterance": corpus.utterances.get().pk,
        "gloss": "dog",
    }
    old = {
        add: fields(site, add, "gloss"),
        reverse("gloss_word", args=[project.pk]): fields(site, text, "language"),
    }
    site.post(reverse("languages", args=[project.pk]), {"action": "use", "language": "fr"})
    for url, sent in old.items():
        assert "language was changed" in site.post(url, sent | word).text
    assert not project.entries.exists()


@pytest.mark.parametrize("change", [{"action": "remove"}, {"action": "retag", "tag": "pt"}])
def test_what_was_typed_in_a_language_that_has_gone_is_given_back(site, project, owner, change):
    corpus = import_records(project, name="a", records=[Record("nala", "dog")], spacing="words").corpus
    entry = add_pair(project, user=owner, form="nala", gloss="dog")
    languages = reverse("languages", args=[project.pk])
    site.post(languages, {"action": "add", "tag": "es"})
    boxes = {
        reverse("lexeme", args=[project.pk, lexeme_of(entry).uuid]): f"{entry.sense.uuid}-gloss:es",
        reverse("utterance", args=[project.pk, corpus.utterances.get().pk]): "language:es",
    }
    old = {url: fields(site, url, box) for url, box in boxes.items()}
    site.post(languages, change | {"language": "es"})
    for url, box in boxes.items():
        assert "save again: “perro”" in site.post(url, old[url] | {box: "perro"}).text
        assert site.post(url, old[url]).status_code == 302


def test_an_old_tab_keeps_how_a_text_is_read(site, project, corpus):
    url = reverse("corpus", args=[project.pk, corpus.pk])
    old = fields(site, url, "letters")
    for change in ({"letters": "?", "spacing": "some"}, {"keep_case": "on"}):
        site.post(url, old | change)
    assert "changed to “?”" in site.post(url, old | {"letters": "!"}).text
    reading = project.corpora.get().reading
    assert (reading.letters, reading.spacing, reading.keep_case) == ("?", "some", True)


@pytest.mark.parametrize(
    "page, box", [("speaker", "consent_note"), ("edition", "alphabet"), ("settings", "language")]
)
def test_an_old_tab_is_shown_what_it_would_replace(site, project, speakers, page, box):
    url = reverse(page, args=[project.pk, *[speakers[0].pk] * (page == "speaker")])
    old = fields(site, url, box)
    for _ in ("a click", "a second click"):
        assert site.post(url, old | {box: "newer"}).status_code == 302
    refusal = site.post(url, old | {box: "mine"})
    assert "“newer”" in refusal.text and fields(site, url, box)[box].strip() == "newer"
    assert site.post(url, fields_in(refusal, box)).status_code == 302
    assert fields(site, url, box)[box].strip() == "mine"


def test_an_old_tab_gives_no_role_back(site, project, member):
    membership = member("colleague", "owner").memberships.get()
    url = reverse("member", args=[project.pk, membership.pk])
    (form,) = html.fromstring(site.get(reverse("members", args=[project.pk])).text).xpath(
        "//form[@action=$url]", url=url
    )
    old = dict(form.form_values())
    assert [site.post(url, old | {"role": "speaker"}).status_code for _ in range(2)] == [302, 302]
    assert "changed to speaker" in site.post(url, old).text
    assert project.memberships.get(pk=membership.pk).role == "speaker"


def test_an_old_list_of_disagreements_overturns_no_decision(site, project, entries):
    url = reverse("decide_entry", args=[project.pk, entries[0].uuid])
    site.post(url, {"decision": "correct", "listing": "disputed"})
    page = site.post(url, {"decision": "incorrect", "listing": "disputed", "note": "a loan"}, follow=True)
    assert "settled as confirmed meanwhile" in page.text and "a loan" in page.text
    assert project.entries.get(pk=entries[0].pk).decision == "confirmed"
