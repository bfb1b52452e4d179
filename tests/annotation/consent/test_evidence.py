"""An entry goes with its only text, whatever became of the run or the first upload."""

import io
import zipfile

import pytest

from annotation.consent.erasing import erase_text
from annotation.consent.withdrawing import withdraw_text, withdraw_voice
from annotation.judging.judgments import record_judgment
from annotation.speakers.roster import add_speaker
from lexicon_app.archives.projects import project_stream
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.deciding import adjudicate
from lexicon_app.lexicon.regrouping import merge_lexemes
from lexicon_app.runs.lifecycle import remove_run
from lexicon_app.texts.editing import remove_corpus
from lexicon_app.texts.imports import import_records
from tests.grouped import add_texts, run_with, shown
from tests.released.contents import rows


@pytest.mark.parametrize("meanwhile", ["run removed", "uploaded again", "both"])
@pytest.mark.parametrize("hide", [erase_text, lambda *text: withdraw_text(*text, withdrawn=True)])
def test_a_confirmed_entry_goes_with_its_only_text(project, owner, meanwhile, hide):
    add_texts(project)
    run = run_with(project)
    for form, gloss in [("zandu", "secret"), ("makan", "eat")]:
        adjudicate(project.entries.get(form=form, gloss=gloss), user=owner, decision="correct")
    if meanwhile != "uploaded again":
        remove_run(run)
    if meanwhile != "run removed":
        remove_corpus(project.corpora.get(name="story"))
        add_texts(project, "story")
    project.refresh_from_db()
    assert b"zandu" in export(project, "lift")
    hide(project, project.corpora.get(name="story"))
    for name in ("lift", "csv", "mdf", "html", "words"):
        assert b"zandu" not in export(project, name) and b"makan" in export(project, name)


def test_a_word_is_hidden_once_only_a_withdrawn_text_has_it(project):
    add_texts(project)
    run_with(project)
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    assert not project.entries.get(form="makan", gloss="eats").withdrawn
    remove_corpus(project.corpora.get(withdrawn=False))
    assert project.entries.get(form="makan", gloss="eats").withdrawn
    assert not project.entries.get(form="kaki", gloss="foot").withdrawn


@pytest.mark.parametrize("hide", [erase_text, lambda *text: withdraw_text(*text, withdrawn=True)])
def test_a_judged_word_returns_with_its_text_while_another_stays_hidden(project, owner, hide):
    add_texts(project)
    run_with(project)
    for form, gloss in [("zandu", "secret"), ("makan", "eat")]:
        adjudicate(project.entries.get(form=form, gloss=gloss), user=owner, decision="correct")
    remove_corpus(project.corpora.get(name="talk"))
    hide(project, project.corpora.get(name="story"))
    assert not project.lexemes.filter(shown=True, status="confirmed")
    add_texts(project, "talk")
    assert [each.form for each in project.lexemes.filter(shown=True, status="confirmed")] == ["makan"]


def test_an_erased_texts_words_are_in_no_row(project):
    add_texts(project)
    run_with(project)
    erase_text(project, project.corpora.get(name="story"))
    assert not any(word in str(rows()) for word in ("zandu", "secret", "raja"))


def test_an_archive_leaves_out_withdrawn_words_that_people_worked_on(project, owner):
    add_texts(project)
    run_with(project)
    merge_lexemes(shown(project, "raja").lexeme, [shown(project, "besar").lexeme], user=owner)
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    with zipfile.ZipFile(io.BytesIO(b"".join(project_stream(project)))) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert b"besar" in content and not any(word in content for word in (b"zandu", b"raja", b"large"))


def test_a_voices_words_follow_them_after_their_text_was_removed(project, owner):
    add_texts(project)
    project.corpora.get(name="story").utterances.update(speaker="voice-1")
    run_with(project)
    adjudicate(project.entries.get(form="zandu", gloss="secret"), user=owner, decision="correct")
    remove_corpus(project.corpora.get(name="story"))
    for withdrawn in (True, False):
        withdraw_voice(project, "voice-1", withdrawn=withdrawn)
        assert (b"zandu" not in export(project, "csv")) == withdrawn


def test_a_correction_of_a_shown_word_stays_though_only_a_withdrawn_sentence_has_its_pair(project):
    add_texts(project)
    run_with(project)
    entry, speaker = project.entries.get(form="makan", gloss="eats"), add_speaker(project, name="speaker-1")
    record_judgment(speaker, entry=entry.uuid, verdict="incorrect", corrected_gloss="secret", any_entry=True)
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    assert not project.entries.get(form="makan", gloss="secret").withdrawn


def test_a_gloss_goes_with_the_only_translations_that_have_its_words(project):
    for name, translation in [("talk", "large bigwig"), ("story", "large bigamist")]:
        import_records(project, name=name, records=[Record("raja besar", translation)], spacing="words")
    run_with(project, [("besar", {"bigamist": ["besar"]})])
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    project.refresh_from_db()
    assert not project.entries.get(form="raja").withdrawn
    assert b"bigamist" not in export(project, "flextext")
