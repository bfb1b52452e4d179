import pytest
from django.db import connection

from annotation.consent.erasing import erase_text
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.lexicon.selection import select_entries
from lexicon_app.storage import search
from lexicon_app.storage.search import fold
from lexicon_app.texts import editing
from lexicon_app.texts.imports import append_records, import_records

ODD = [Record('ʔa"b%c_', "it's \\ (NEAR) *", "odd"), Record("ŋá", "", "short"), Record("x", "𝒛", "last")]


def found(corpus, query):
    return list(editing.search_utterances(corpus, query))


@pytest.mark.parametrize("many", [3, 1000])
def test_the_index_finds_what_reading_every_sentence_finds(corpus, monkeypatch, many):
    monkeypatch.setattr(search, "_MANY", many)
    append_records(corpus, ODD)
    utterances = list(corpus.utterances.all())
    texts = [fold(text) for row in [*utterances[:2], *ODD] for text in (row.transcription, row.translation)]
    queries = {text[at : at + size] for text in texts for at in range(len(text)) for size in (1, 2, 3, 6)}
    for query in queries | {"zq", "zqzq", '"', '"""'}:
        expected = [
            row for row in utterances if query in fold(row.transcription) or query in fold(row.translation)
        ]
        assert found(corpus, query) == expected, query


def test_the_index_follows_corrections_and_new_uploads(project):
    corpus = import_records(project, name="a", records=[Record("kumba", "river", "1")]).corpus
    editing.correct_utterance(corpus.utterances.get(), transcription="kombe", translation="river")
    assert [len(found(corpus, query)) for query in ("kumb", "komb", "om", "um")] == [0, 1, 1, 0]
    import_records(project, name="a", records=[Record("kumba", "stream", "1")])
    assert [len(found(corpus, query)) for query in ("river", "stream")] == [0, 1]
    entry = add_pair(project, user=None, form="kómbe", gloss="river")
    assert list(select_entries(project, q="komb")) == list(select_entries(project, q="r")) == [entry]


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has no such table")
def test_an_erased_text_leaves_nothing_in_the_index(project):
    def indexed():
        blocks = connection.cursor().execute("SELECT block FROM lexicon_app_utterance_search_data").fetchall()
        return any("ʘǂ".encode() in block for (block,) in blocks)

    corpus = import_records(project, name="a", records=[Record("aʘǂa", "a secret")]).corpus
    assert indexed()
    erase_text(project, corpus)
    assert not indexed()
