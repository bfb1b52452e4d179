"""A seeded project of any size, with one entry for two utterances and one judgment for each."""

import io
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import chain
from typing import Any

import numpy as np
import soundfile
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.utils import timezone

from annotation.judging import outcomes, picking, sessions
from annotation.models import Judgment
from annotation.speakers import roster, spoken_words
from induction.analysis import Analysis, Candidate
from induction.control import Control
from induction.corpus import encode
from induction.lexicon import extract
from induction.pipeline import Outcome
from induction.scores import segmentation_scores
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.concordance import examples
from lexicon_app.lexicon.regrouping import mark_lexemes
from lexicon_app.lexicon.selection import select_lexemes
from lexicon_app.models import Corpus, Project, Run, Spelling, Trial, Tuning
from lexicon_app.projects import accounts
from lexicon_app.projects.lifecycle import create_project
from lexicon_app.research import comparisons
from lexicon_app.runs import lifecycle
from lexicon_app.runs.inputs import Inputs, read_inputs
from lexicon_app.runs.results import Results
from lexicon_app.storage import bulk
from lexicon_app.texts import editing, recordings, uploads, word_lists
from lexicon_app.texts.imports import import_records

Row = Sequence[str]  # an id, a transcription, a translation, and the reference words
AddTexts = Callable[[Project, Sequence[Record], Sequence[Row]], Corpus]  # gives the longest

SPEAKERS, JUDGES_AN_ENTRY, SESSION = 10, 4, 100
_TRIAL = 2000  # sentences, which give as many entries as a trial keeps


def _one_text(project: Project, records: Sequence[Record], rows: Sequence[Row]) -> Corpus:
    return import_records(project, name="text.tsv", records=records).corpus


@transaction.atomic
def build(owner: User, rows: Sequence[Row], add_texts: AddTexts = _one_text) -> Project:
    project, chance = create_project(owner, name="Benchmark"), random.Random(0)
    records = [Record(row[1], row[2], row[0], speaker=f"voice-{chance.randrange(8)}") for row in rows]
    corpus = add_texts(project, records, rows)
    results = prepare(lifecycle.queue_run(project), rows)
    publish(results)
    lifecycle.make_current(project, results.run)
    _judge(project, len(rows) // JUDGES_AN_ENTRY, chance)
    pairs = list(project.entries.order_by("rank").values_list("form", "gloss"))
    word_lists.import_word_list(project, name="list.tsv", data=table(("form", "gloss"), pairs[9::10]))
    spellings = ((project.pk, form, form.upper(), True) for form in dict(pairs))
    bulk.insert(Spelling, ("project", "form", "text", "predicted"), spellings)
    for utterance in corpus.utterances.all()[:25]:
        editing.set_cuts(utterance, [1])
        text = utterance.transcription
        utterance.slips.create(transcription=text, start=0, typed=text[0], reading="a", probability=0.9)
    mark_lexemes(project, [select_lexemes(project)[0]], user=owner, kind="name")
    _record(project)
    _research(project, rows)
    accounts.invite(project, "speaker")
    project.memberships.create(user=User.objects.create(username=f"linguist-{project.pk}"), role="linguist")
    uploads.hold_upload(project, "new.tsv", text_file(rows[:20]))
    return project


def table(header: Sequence[str], rows: Sequence[Row]) -> bytes:
    return "".join("\t".join(row[: len(header)]) + "\n" for row in [header, *rows]).encode()


def text_file(rows: Sequence[Row]) -> bytes:
    return table(("id", "transcription", "translation"), rows)


def sound(name: str, seed: int = 0) -> ContentFile:
    """A second of noise, which packs as badly as speech."""
    buffer = io.BytesIO()
    soundfile.write(buffer, np.random.default_rng(seed).normal(0, 0.1, 16000), 16000, format="WAV")
    return ContentFile(buffer.getvalue(), name)


def prepare(run: Run, rows: Sequence[Row]) -> Results:
    return Results(run, *_analysed(run.project, rows))


def _analysed(project: Project, rows: Sequence[Row]) -> tuple[Inputs, Outcome]:
    """In place of a model: the reference words, each linked to the same place in the translation."""
    inputs = read_inputs(project, Control())
    inputs = replace(inputs, sentences=dict(list(inputs.sentences.items())[: len(rows)]))
    cuts, links, counts = [], [], Counter[tuple[str, str]]()
    for number, (sentence, row) in enumerate(zip(inputs.sentences.values(), rows, strict=True)):
        words = row[3].split()
        starts = set(np.cumsum([0, *map(len, words)]).tolist())
        cuts += [at in starts for at in np.cumsum([0, *map(len, sentence.phonemes[:-1])]).tolist()]
        pairs = list(zip(words, sentence.translation, strict=False))
        links += [(number, place, place) for place in range(len(pairs))]
        counts.update(pairs)
    chance = np.random.default_rng(0)
    ranked = (Candidate(*pair, len(pair[0]), count, count, 0) for pair, count in counts.most_common())
    chosen = extract(ranked, max_glosses=8, max_forms=100)[: len(rows) // 2]
    lexicon = [item._replace(confidence=1 - rank / len(chosen)) for rank, item in enumerate(chosen)]
    analysis = Analysis(np.array(cuts), np.array(links), lexicon, doubt=chance.random(len(rows)))
    return inputs, Outcome(encode(list(inputs.sentences.values())), analysis, lexicon)


def publish(results: Results) -> None:
    results.save()
    Run.objects.filter(pk=results.run.pk).update(status=Run.Status.DONE, seconds=1)


def _judge(project: Project, count: int, chance: random.Random) -> None:
    """Closed sessions on the best entries, then an open one for everybody."""
    people = [roster.add_speaker(project, name=f"speaker-{number}") for number in range(1, SPEAKERS + 1)]
    entries = list(project.entries.listed()[:count])
    rows: list[tuple[Any, ...]] = []
    for first in range(0, count, SESSION):
        dealt = entries[first : first + SESSION]
        judges = [people[(first // SESSION + turn) % SPEAKERS] for turn in range(JUDGES_AN_ENTRY)]
        session = sessions.create_session(project, entries=dealt, speakers=judges)
        sessions.close_session(session)
        day = connection.ops.adapt_datetimefield_value(timezone.now() - timedelta(days=first // 1000))
        for entry in dealt:
            usual = "correct" if chance.random() < (entry.confidence or 0) else "incorrect"
            for judge in judges:
                verdict = usual if chance.random() < 0.9 else chance.choice(["ambiguous", "incorrect"])
                card = (entry.pk, judge.pk, session.pk, str(len(rows)), 1)
                rows.append((*card, verdict, entry.form, entry.gloss, day, day, 3.0))
    fields = ("entry", "speaker", "session", "key", "sequence", "verdict", "form", "gloss")
    bulk.insert(Judgment, (*fields, "given", "received", "seconds"), rows)
    outcomes.refresh_statuses(project, project.entries.all())
    picking.add_picked(project, sessions.choose_entries(project))


def _record(project: Project) -> None:
    """Sound for the first card, and for the examples of that card and of the best entry."""
    entries = [project.entries.listed()[0], project.sessions.all()[0].cards.order_by("id")[0].entry]
    shown = chain.from_iterable(examples(project, entries, 3).values())
    recordings.add_recordings(project, [sound(f"{item.utterance.source_id}.wav") for item in shown])
    for entry in entries:
        spoken_words.save_word(entry, speaker=project.speakers.all()[0], upload=sound("word.wav"))


def _research(project: Project, rows: Sequence[Row]) -> None:
    """Three models that found the same."""
    inputs, outcome = _analysed(project, rows[:_TRIAL])
    words = [row[3].split() for row in rows[:_TRIAL]]
    scores = {
        "sentences": len(words),
        "scored": len(words),
        "errors": 0,
        "vocabulary": len(outcome.word_list()),
    }
    for run in comparisons.start_comparison(project, models=["joint", "dpseg", "ibm"]).runs.all():
        publish(Results(run, replace(inputs, judged=[]), outcome))
        Trial.objects.filter(run=run).update(scores=scores | segmentation_scores(outcome.words, words))
    tuning: Tuning = comparisons.start_tuning(project, model="dpseg")
    lifecycle.cancel_run(tuning.run)
