import html
import io
import re
import zipfile

from lxml import etree

from annotation.consent.withdrawing import withdraw_text
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.formats.wordlists import read_wordlist
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.lexicon.deciding import decide_senses
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.lexicon.selection import select_senses
from lexicon_app.models import NamedVoice
from lexicon_app.runs import lifecycle
from lexicon_app.texts import editing
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.word_lists import import_word_list
from tests.grouped import add_texts, reword, run_with, shown


def test_every_format_downloads_with_the_best_entry_in_it(api, project, run):
    best = select_senses(project)[0].lexeme
    for name in set(EXPORTS) - {"pharaoh"}:
        response = api.get(f"/api/v1/projects/{project.pk}/exports/{name}/?status=kept")
        content = response.getvalue()
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                content = b"".join(map(archive.read, archive.namelist()))
        assert best.form.encode() in content, name
    assert export(project, "pharaoh").count(b"\n") == export(project, "parallel").count(b"\n") == 150


def test_lift_takes_new_confirmed_entries_with_stable_ids(api, project, run, finish, owner):
    assert "only confirmed senses" in api.get(f"/api/v1/projects/{project.pk}/exports/lift/").json()["detail"]
    senses = select_senses(project)[:2]
    new, known = (sense.face for sense in senses)
    decide_senses(project, senses, user=owner, decision="correct")
    add_pair(project, user=owner, form=new.form, gloss="Another sense", settle=True)
    import_word_list(project, name="list.tsv", data=f"form\tgloss\n{known.form}\t{known.gloss}\n".encode())
    first = export(project, "lift")
    assert [word[:2] for word in read_wordlist("x.lift", first)] == [
        (new.form, new.definition),
        (new.form, "Another sense"),
    ]
    finish(lifecycle.start_run(project, seed=1))
    ids = [
        etree.fromstring(data).xpath("//entry/@guid | //sense/@id")
        for data in (first, export(project, "lift"))
    ]
    assert len(ids[0]) == 3 and set(ids[0]) <= set(ids[1])


def test_rejected_and_doubtful_entries_can_be_left_out(project, owner):
    add_texts(project)
    run_with(project)
    decide_senses(project, shown(project, "makan").lexeme.senses.all(), user=owner, decision="incorrect")

    def pairs(**filters):
        return {word[:2] for word in read_wordlist("x.csv", export(project, "csv", **filters))}

    assert ("makan", "eat") in pairs(status="all") - pairs()
    project.senses.update(confidence=0.99)
    project.senses.filter(gloss="secret").update(confidence=0.1)
    assert pairs() - pairs(min_confidence=0.7) == {("zandu", "secret")}


def test_the_page_counts_what_each_download_will_hold(site, project):
    add_texts(project)
    run_with(project)
    address = f"/projects/{project.pk}/lexicon/"
    assert "12 lexemes, 13 senses" in " ".join(site.get(f"{address}export/").text.split())
    assert "1 lexeme, 2 senses" in " ".join(site.get(f"{address}export/?q=sakit").text.split())
    link = re.search(r'href="([^"]*export/csv/[^"]*)"', site.get(f"{address}?q=sakit").text)[1]
    listed = read_wordlist("x.csv", site.get(html.unescape(link)).getvalue())
    assert [word[:2] for word in listed] == [("sakit", "sick"), ("sakit", "hurt")]


def test_an_empty_export_says_why_and_keeps_the_filters(site, project):
    add_texts(project)
    run_with(project)
    response = site.get(f"/projects/{project.pk}/lexicon/export/csv/?q=zzz", follow=True)
    assert "nothing to export" in response.text and response.redirect_chain[0][0].endswith("export/?q=zzz")


def test_voices_are_named_only_by_choice(project, corpus, run):
    corpus.utterances.update(speaker="kemi-1", recording="Kemi_2019.wav")
    assert not re.search(b"kemi-1|Kemi_", export(project, "flextext"))
    NamedVoice.objects.create(project=project, name="kemi-1")
    assert b"kemi-1" in export(project, "flextext")


def test_texts_go_out_whole_as_typed_and_with_edited_glosses(project, corpus, run, owner):
    entry = project.entries.listed().get(form="məreka", gloss="they")
    reword(entry, "3PL (they)", user=owner)
    editing.correct_utterance(corpus.utterances.first(), transcription="a p i")
    import_records(project, name="words", records=[Record("Ini rumah-ɲa baru.", "This is new.")])
    first, second = etree.fromstring(export(project, "flextext"))
    assert len(first.findall(".//phrase")) == 150 and "3PL (they)" in first.xpath(".//word/item/text()")
    assert second.xpath(".//phrase/item[@type='txt']/text()") == ["Ini rumah-ɲa baru."]
    assert "ini rumahɲa baru |||".encode() in export(project, "parallel")


def test_a_withdrawn_text_takes_its_words_even_after_it_was_edited(project, corpus, finish):
    secret = import_records(project, name="secret", records=[Record("q o q o x i", "hiddenname")] * 5).corpus
    finish(lifecycle.start_run(project))
    project.refresh_from_db()
    assert b"hiddenname" in export(project, "csv")
    for utterance in secret.utterances.all():
        editing.correct_utterance(utterance, translation="Hiddenname")
    withdraw_text(project, secret, withdrawn=True)
    assert b"hiddenname" not in export(project, "csv")
