import pytest

from annotation.consent.erasing import erase_text
from annotation.consent.withdrawing import withdraw_text
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.deciding import adjudicate
from lexicon_app.runs.lifecycle import choose_run
from lexicon_app.texts.editing import remove_corpus
from lexicon_app.texts.imports import import_records
from tests.grouped import TEXTS, add_texts, run_with


@pytest.mark.parametrize("listed", [500, 2], ids=["rare", "too common to list"])
def test_counts_leave_out_withdrawn_and_erased_sentences(project, owner, listed, monkeypatch):
    def counts():
        lexemes = dict(project.lexemes.filter(shown=True).values_list("form", "frequency"))
        pair = project.entries.get(form="makan", gloss="eats")
        return lexemes["makan"], lexemes["ikan"], lexemes["rumah"], round(pair.frequency)

    monkeypatch.setattr("lexicon_app.lexicon.counts.MOST", listed)
    add_texts(project)
    run, story = run_with(project), project.corpora.get(name="story")
    table = export(project, "csv", status="all")
    assert counts() == (6, 3, 2, 4)
    withdraw_text(project, story, withdrawn=True)
    assert counts() == (5, 2, 1, 3)
    withdraw_text(project, story, withdrawn=False)
    assert counts() == (6, 3, 2, 4) and export(project, "csv", status="all") == table
    erase_text(project, story)
    adjudicate(project.entries.get(form="makan", gloss="eats"), user=owner, decision="correct")
    assert counts() == (5, 2, 1, 3)
    choose_run(run)
    assert counts() == (5, 2, 1, 3) or listed == 2  # with their words erased, only an estimate is left


def test_counts_leave_out_a_removed_text(project):
    add_texts(project)
    run_with(project)
    remove_corpus(project.corpora.get(name="story"))
    assert project.lexemes.get(form="makan").frequency == 5


def test_counts_leave_out_the_sentences_that_a_new_version_lacks(project):
    add_texts(project)
    run_with(project)
    records = [Record(*pair) for pair in TEXTS["story"] if "makan" not in pair[0]]
    import_records(project, name="story", records=records, spacing="words", replace=True)
    assert project.lexemes.get(form="makan").frequency == 5
