"""The short cuts that keep large projects quick give the same answers as the long way."""

from dataclasses import asdict
from unittest.mock import Mock

import numpy as np
import pytest
from django.core.cache import cache
from django.db import connection, transaction

from annotation.judging.judgments import record_judgment
from annotation.models import Card, Judgment
from annotation.speakers.roster import add_speaker
from benchmarks.site import fieldwork, projects
from benchmarks.site.calls import calls
from benchmarks.site.timing import statements
from induction.calibration import calibrate
from induction.reading import detect_reading
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon import confidence
from lexicon_app.lexicon.confidence import lexeme_outlook, outlook
from lexicon_app.lexicon.deciding import adjudicate, reopen
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.lexicon.entries import FormReader
from lexicon_app.lexicon.history import undo
from lexicon_app.lexicon.regrouping import merge_lexemes
from lexicon_app.models import Entry, Parse, Project, Proposal, Utterance
from lexicon_app.projects.lifecycle import erase_project
from lexicon_app.storage import bulk
from lexicon_app.texts import inventory
from lexicon_app.texts.imports import append_records, import_records
from tests.grouped import reword
from tests.sample import sample_rows


def seeded(owner, size, seed=projects):
    """The sample, with each sentence cut into words of four phonemes."""
    rows = []
    for id, transcription, translation, _ in sample_rows()[:size]:
        phonemes = transcription.split()
        words = ["".join(phonemes[start : start + 4]) for start in range(0, len(phonemes), 4)]
        rows.append([id, transcription, translation, " ".join(words)])
    return seed.build(owner, rows)


def test_no_request_makes_more_queries_in_a_larger_project(owner, site):
    def counts(size):
        counted = {}
        with transaction.atomic():
            for call in calls(seeded(owner, size, fieldwork)):
                # In the small project, a search and a second page are empty.
                if not call.whole and not any(map(call.label.__contains__, ("schema", "q=", "page=2"))):
                    cache.clear()
                    with statements() as sent:
                        status = call.send(site)
                    counted[call.label] = len(sent) if status < 400 else None
            transaction.set_rollback(True)
        return {label: count for label, count in counted.items() if count}

    small, large = counts(60), counts(600)
    assert len(small) > 120
    grown = {label: large[label] - count for label, count in small.items()}
    assert {label: more for label, more in grown.items() if more > 5} == {}  # an empty list saves five


def test_the_outlook_follows_every_change_at_once(owner):
    project = seeded(owner, 200)
    first, second = project.entries.listed().filter(status="unjudged", known=False)[:2]
    before = outlook(project)
    speaker = add_speaker(Project.objects.get(), name="new")
    record_judgment(speaker, entry=first.uuid, verdict="correct", any_entry=True)
    assert outlook(project)[1:4] == (before.judged + 1, before.confirmed + 1, before.unjudged - 1)
    adjudicate(second, user=owner, decision="incorrect")
    assert outlook(project)[1:4] == (before.judged + 2, before.confirmed + 1, before.unjudged - 2)
    reopen(second, user=owner)
    assert outlook(project).unjudged == before.unjudged - 1
    waiting = lexeme_outlook(project).unjudged
    into, other = project.lexemes.filter(shown=True, status="unjudged", known=False).order_by("rank")[:2]
    change = merge_lexemes(into, [other], user=owner)
    assert lexeme_outlook(project).unjudged == waiting - 1
    undo(change)
    assert lexeme_outlook(project).unjudged == waiting


def test_a_calibration_on_thinned_verdicts_is_close_to_that_on_all(project):
    chance = np.random.default_rng(0)
    given = chance.random(5 * confidence._MOST_FITTED).round(2)
    right = chance.random(len(given)) < given**2
    rows = (
        (project.pk, f"{number:032x}", str(number), "", "", value, "confirmed" if good else "rejected")
        for number, (value, good) in enumerate(zip(given.tolist(), right, strict=True))
    )
    bulk.insert(
        Entry,
        ("project", "uuid", "form", "gloss", "search_key", "confidence", "status"),
        rows,
    )
    grid = np.linspace(0, 1, 21)
    assert outlook(project).calibration.apply(grid) == pytest.approx(
        calibrate(given, right).apply(grid), abs=0.01
    )


def test_appending_to_a_large_corpus_keeps_its_counts_and_symbols(project):
    records = [Record(transcription, translation, id) for id, transcription, translation, _ in sample_rows()]
    corpus = import_records(project, name="sample", records=records).corpus
    for record in [
        Record("a p i", "fire"),
        Record("a p i"),
        records[0]._replace(translation=""),
        Record("a ɓ i"),
    ]:
        revision = Project.objects.get().revision
        append_records(corpus, [record])
        corpus.refresh_from_db()
        texts, translations = zip(*corpus.utterances.values_list("transcription", "translation"), strict=True)
        assert (corpus.size, corpus.translated) == (len(texts), sum(map(bool, translations)))
        assert asdict(corpus.reading) == asdict(detect_reading(texts))
        assert Project.objects.get().revision > revision


def test_a_typed_form_has_every_sentence_read_only_for_a_phoneme_that_the_first_ones_lack(
    project, monkeypatch
):
    records = [*(Record("a p i", "fire", str(number)) for number in range(600)), Record("ɡ a ɓ ɛ", "dog")]
    import_records(project, name="long", records=records)
    monkeypatch.setattr(inventory, "_count", counting := Mock(wraps=inventory._count))
    assert add_pair(project, user=None, form="p a p i", gloss="father").form == "papi"
    assert not counting.called
    assert add_pair(project, user=None, form="gaε", gloss="pup").form == "ɡaɛ"
    read = FormReader(project, ["api"])
    assert (read("gi"), read.has_symbols("ɓa"), read.has_symbols("ka")) == ("ɡi", True, False)


def test_api_pages_cover_a_list_once_and_count_it_when_asked(project, api):
    forms = [add_pair(project, user=None, form=f"form{letter}", gloss="gloss").form for letter in "abcde"]
    address = f"/api/v1/projects/{project.pk}/entries/?page_size=2&order=form"
    pages = [api.get(address).json()]
    while pages[-1]["next"]:
        pages.append(api.get(pages[-1]["next"]).json())
    assert [entry["form"] for page in pages for entry in page["results"]] == forms
    assert [page["count"] for page in pages] == [None, None, 5]
    assert api.get(pages[2]["previous"]).json() == pages[1]
    assert api.get(f"{address}&count=true").json()["count"] == 5
    assert api.get(f"{address}&page=4").status_code == 404


@pytest.mark.parametrize("copies", [0, 1, 100, 101])
def test_bulk_rows_come_back_as_they_were(corpus, copies):
    texts = ["", '"a",b', "\\.", "\\N\t\r\n%s", "ŋ"]
    rows = [
        (corpus.pk, 0, text, "", start) for text, start in zip(texts, [None, 0, 1, 2, 3], strict=True)
    ] * copies
    fields = ("corpus", "position", "transcription", "search_key", "start_ms")
    bulk.insert(Utterance, fields, rows)
    assert list(corpus.utterances.filter(position=0).order_by("id").values_list(*fields)) == rows


def test_erasing_a_project_takes_all_its_rows_and_no_others(owner):
    def sizes():
        return {model: model.objects.count() for model in (Utterance, Entry, Parse, Proposal, Card, Judgment)}

    seeded(owner, 60)
    before, erased = sizes(), seeded(owner, 100)
    entry = erased.entries.listed()[0]
    reword(entry, "new", user=owner)
    erase_project(erased)
    connection.check_constraints()
    assert sizes() == before
