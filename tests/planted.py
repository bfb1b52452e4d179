"""A small finished run whose ranks and sentences are known, made without a model."""

import io

import numpy as np
import soundfile
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon_app.formats.documents import Record
from lexicon_app.models import Entry, Utterance
from lexicon_app.runs.lifecycle import make_current
from lexicon_app.storage import files
from lexicon_app.texts.imports import import_records

WORDS = {
    "mata": "eye",
    "tʰalo": "water",
    "kɛ́mi": "fish",
    "ŋuru": "canoe",
    "sipo": "child",
    "lawe": "river",
    "t͡ʃoka": "fire",
    "benu": "house",
    "daːri": "moon",
    "wuli": "rain",
    "zandu": "secret",  # only in the story, and only from voice-2
    "hopi": "spirit",  # likewise
}
FORMS = list(WORDS)


def plant(project):
    """The entries by rank. Each of the first ten is in three sentences of `talk.tsv`."""
    texts = {
        "talk.tsv": ("voice-1", [[FORMS[(start + step) % 10] for step in range(3)] for start in range(10)]),
        "story.tsv": ("voice-2", [["zandu", "mata"], ["hopi", "zandu"]]),
    }
    run = project.runs.create(number=1, status="done", sentence_count=12, entry_count=len(WORDS))
    sentences = []
    for name, (voice, rows) in texts.items():
        records = [
            Record("".join(row), " ".join(map(WORDS.get, row)), f"{name[0]}{number}", voice)
            for number, row in enumerate(rows)
        ]
        corpus = import_records(project, name=name, records=records, file=files.store(name.encode())).corpus
        for utterance, row in zip(corpus.utterances.all(), rows, strict=True):
            links = " ".join(f"{place}-{place}" for place in range(len(row)))
            run.parses.create(number=len(sentences), utterance=utterance, words=" ".join(row), links=links)
            sentences.append(row)
    for rank, (form, gloss) in enumerate(WORDS.items(), 1):
        run.proposals.create(
            entry=Entry.objects.create(project=project, form=form, gloss=gloss),
            rank=rank,
            score=1 / rank,
            confidence=0.987 / rank,
            frequency=3,
            occurrences=" ".join(str(number) for number, row in enumerate(sentences) if form in row),
        )
    sources = dict(run.parses.values_list("number", "utterance"))
    for proposal in run.proposals.all():
        found = Utterance.objects.filter(
            pk__in=[sources[int(number)] for number in proposal.occurrences.split()]
        )
        for corpus, voice in set(found.values_list("corpus", "speaker")):
            proposal.entry.attestations.create(corpus_id=corpus, voice=voice)
    make_current(project, run)
    return list(project.entries.listed())


def sound(name="word.wav", seconds=0.2, pitch=440):
    buffer = io.BytesIO()
    tone = 0.3 * np.sin(2 * np.pi * pitch * np.arange(round(8000 * seconds)) / 8000)
    soundfile.write(buffer, tone, 8000, format=name.rpartition(".")[2])
    return SimpleUploadedFile(name, buffer.getvalue())
