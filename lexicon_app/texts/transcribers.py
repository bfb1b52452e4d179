"""How a project's texts and word lists are divided into phonemes."""

from collections.abc import Iterable
from dataclasses import replace

from induction.corpus import Sentence
from induction.reading import Reading
from induction.transcription import Inventory, Transcriber
from lexicon_app.models import Project, Utterance


class Transcribers:
    """One for each corpus. They share the symbols of those that space their phonemes."""

    def __init__(self, project: Project, inventory: Inventory | None = None) -> None:
        inventory = inventory or project.inventory
        corpora = list(project.corpora.defer("skipped"))
        symbols = sorted({symbol for corpus in corpora for symbol in corpus.reading.symbols})
        self._by_corpus = {
            corpus.pk: Transcriber(replace(corpus.reading, symbols=symbols), inventory) for corpus in corpora
        }
        # A form may come from any of the texts, so what is a letter in one is kept.
        readings = [corpus.reading for corpus in corpora]
        self.word_reading = Reading(
            letters="".join(sorted({mark for reading in readings for mark in reading.letters})),
            keep_case=any(reading.keep_case for reading in readings),
            sampa=any(reading.sampa for reading in readings),
            symbols=symbols,
        )
        self.word = Transcriber(self.word_reading, inventory).word

    def __getitem__(self, corpus_id: int) -> Transcriber:
        return self._by_corpus[corpus_id]

    def sentence(self, utterance: Utterance) -> Sentence:
        return self[utterance.corpus_id].sentence(
            utterance.transcription, utterance.translation, utterance.valid_cuts
        )


def project_sentences(project: Project, transcribers: Transcribers) -> Iterable[tuple[int, Sentence]]:
    """By utterance id, those that are not withdrawn and have phonemes."""
    fields = ("id", "corpus", "transcription", "translation", "hand_cuts", "cuts_outdated")
    for id, corpus, transcription, translation, cuts, outdated in Utterance.objects.visible(
        project
    ).values_list(*fields):
        sentence = transcribers[corpus].sentence(transcription, translation, None if outdated else cuts)
        if sentence.phonemes:
            yield id, sentence
