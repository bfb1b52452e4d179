import io
import re
import zipfile

from lxml import etree

from annotation.consent.withdrawing import withdraw_text
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.formats.wordlists import read_wordlist
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.lexicon.editing import edit_entry
from lexicon_app.lexicon.entries import add_entry
from lexicon_app.models import Entry, NamedVoice
from lexicon_app.runs import lifecycle
from lexicon_app.texts import editing
from lexicon_app.texts.imports import import_records


def test_every_format_downloads_with_the_best_entry_in_it(api, project, run):
    best = project.entries.listed().first()
    for name in set(EXPORTS) - {"pharaoh"}:
        response = api.get(f"/api/v1/projects/{project.pk}/exports/{name}/?status=kept")
        content = response.getvalue()
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                content = b"".join(map(archive.read, archive.namelist()))
        assert best.form.encode() in content, name
    assert export(project, "pharaoh").count(b"\n") == export(project, "parallel").count(b"\n") == 150


def test_lift_takes_new_confirmed_entries_with_stable_ids(api, project, run, finish):
    assert "only new entries" in api.get(f"/api/v1/projects/{project.pk}/exports/lift/").json()["detail"]
    new, known = project.entries.listed()[:2]
    sense = add_entry(project, form=new.form, gloss="Another sense")
    Entry.objects.filter(pk__in=[new.pk, known.pk, sense.pk]).update(status="confirmed")
    Entry.objects.filter(pk=known.pk).update(known=True)
    first = export(project, "lift")
    assert [word[:2] for word in read_wordlist("x.lift", first)] == [
        (new.form, new.gloss),
        (new.form, "Another sense"),
    ]
    finish(lifecycle.start_run(project, seed=1))
    ids = [
        etree.fromstring(data).xpath("//entry/@guid | //sense/@id")
        for data in (first, export(project, "lift"))
    ]
    assert len(ids[0]) == 3 and set(ids[0]) <= set(ids[1])


def test_rejected_and_doubtful_entries_can_be_left_out(project, run):
    best, worst = project.entries.listed().first(), project.entries.order_by("confidence").first()
    Entry.objects.filter(pk=best.pk).update(status="rejected")

    def pairs(**filters):
        return {word[:2] for word in read_wordlist("x.csv", export(project, "csv", **filters))}

    assert (best.form, best.gloss) not in pairs() and (worst.form, worst.gloss) in pairs()
    project.entries.exclude(pk=worst.pk).update(confidence=0.99)
    assert pairs() - pairs(min_confidence=0.7) == {(worst.form, worst.gloss)}


def test_voices_are_named_only_by_choice(project, corpus, run):
    corpus.utterances.update(speaker="speaker-1", recording="Speaker_2019.wav")
    assert not re.search(b"speaker-1|Speaker_", export(project, "flextext"))
    NamedVoice.objects.create(project=project, name="speaker-1")
    assert b"speaker-1" in export(project, "flextext")


def test_texts_go_out_whole_as_typed_and_with_edited_glosses(project, corpus, run, owner):
    entry = project.entries.listed().get(form="məreka", gloss="they")
    edit_entry(entry, user=owner, form=entry.form, gloss="3PL (they)", part_of_speech="", homonym=0)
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
