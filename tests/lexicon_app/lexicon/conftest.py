import pytest

from annotation.judging.judgments import record_judgment
from annotation.speakers.roster import add_speaker
from lexicon_app.lexicon.editing import edit_lexeme
from lexicon_app.lexicon.glossing import gloss_word
from lexicon_app.models import Utterance
from lexicon_app.texts.interlinear import lines
from lexicon_app.texts.transcribers import Transcribers
from tests.grouped import add_texts, run_with, shown


def sentence(translation):
    return Utterance.objects.get(translation=translation)


def read(translation):
    utterance = sentence(translation)
    project = utterance.corpus.project
    (line,) = lines(project, [utterance], Transcribers(project))
    return [(word.form, word.gloss, word.meaning.source) for word in line.words]


@pytest.fixture
def gloss(owner, first_run):
    def choose(translation, text, gloss="", **choices):
        utterance = sentence(translation)
        start = utterance.transcription.index(text)
        return gloss_word(utterance, user=owner, start=start, text=text, gloss=gloss, **choices)

    return choose


@pytest.fixture
def first_run(project):
    add_texts(project)
    return run_with(project)


@pytest.fixture
def word(project, first_run):
    return lambda form: shown(project, form)


@pytest.fixture
def edit(owner, word):
    """Changes the lexeme with this headword. `sense` holds changes to its first sense."""

    def change(headword, /, sense=None, **values):
        current = word(headword)
        if sense:
            values["senses"] = [{"id": current.meanings[0].sense.uuid, **sense}]
        edit_lexeme(current.lexeme, user=owner, version=current.version, **values)

    return change


@pytest.fixture
def say(project, first_run):
    """A speaker's verdict on a pair."""
    speakers = [add_speaker(project, name=f"speaker-{number}") for number in (1, 2)]

    def record(form, gloss, verdict, speaker=0, **details):
        entry = project.entries.get(form=form, gloss=gloss)
        return record_judgment(
            speakers[speaker], entry=entry.uuid, verdict=verdict, any_entry=True, **details
        )[0]

    return record
