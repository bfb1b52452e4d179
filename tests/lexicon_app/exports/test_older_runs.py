"""Phonemes were read otherwise when the run was made."""

import pytest

from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.glossing import gloss_word
from lexicon_app.models import Utterance
from lexicon_app.texts.cutter import Cutter
from lexicon_app.texts.editing import set_words
from lexicon_app.texts.imports import import_records, reread
from lexicon_app.texts.inventory import change_inventory
from lexicon_app.texts.passages import passages
from lexicon_app.texts.transcribers import Transcribers
from tests.grouped import run_with

# Model-written.
PAIRS = [("Ngá ídzωlí.", "I worry"), ("mwána ωbvé", "child good")]


@pytest.fixture(params=[{"ignore_tone": True}, {"merges": {"ω": "o"}}], ids=["tone", "merge"], autouse=True)
def _undone(request, project):
    corpus = import_records(
        project, name="t", records=[Record(*pair) for pair in PAIRS], spacing="words"
    ).corpus
    change_inventory(project, **request.param)
    run_with(project, [])
    change_inventory(project, ignore_tone=False, merges={})
    corpus.chosen_reading = {"spacing": "none"}  # so that only the run has cut them
    reread(corpus)


def test_an_export_has_each_sentence_as_it_was_typed(project):
    given = export(project, "flextext").decode()
    assert all(f">{typed}<" in given for typed, _ in PAIRS)


def test_marked_sentences_and_the_runs_are_spelt_alike(project):
    set_words(Utterance.objects.last(), ["mwána", "ωbvé"])
    assert export(project, "parallel").decode() == "ngá ídzωlí ||| i worry\nmwána ωbvé ||| child good\n"


def test_the_editor_offers_the_runs_cuts(project):
    first = Utterance.objects.first()
    cutter = Cutter(first, Transcribers(project)[first.corpus_id])
    assert cutter.spaced(cutter.gaps(first.parses.get().words.split())) == "ngá ídzωlí"


def test_a_word_can_be_glossed_and_its_neighbour_keeps_the_runs_guess(project, owner):
    last = Utterance.objects.last()
    piece = passages(project, [last], Transcribers(project))[0].pieces[0]
    gloss_word(last, user=owner, start=piece.start, text=piece.text, gloss="baby")
    first, second = passages(project, [last], Transcribers(project))[0].pieces
    assert (first.text, first.word.gloss, second.text, second.word.linked) == (
        "mwána",
        "baby",
        "ωbvé",
        "good",
    )
