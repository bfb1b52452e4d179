"""How a project's texts and word lists are divided into phonemes."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from induction.corpus import Sentence, spell
from induction.inventory import Inventory
from induction.lengths import is_too_long
from induction.reading import Reading
from induction.transcription import Transcriber
from lexicon_app.models import Corpus, Project, Utterance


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
        self._corpora = {corpus.pk: corpus for corpus in corpora}
        self._project, self._forms = project, Transcriber(self.word_reading, inventory)
        self.typed = self._forms.typed

    def word(self, form: str) -> tuple[str, ...]:
        """An entry's form. With y → j and j → dʒ, only the texts tell whether it is older than the rules."""
        spelt = self._forms.word(form)
        if not self._forms.inventory.is_chained or (typed := self.typed(form)) == spelt:
            return spelt
        return typed if spell(spelt) not in self._said and spell(typed) in self._said else spelt

    @cached_property
    def toned(self) -> "Transcribers":
        """As if tone were not ignored."""
        inventory = self._forms.inventory
        return (
            Transcribers(self._project, replace(inventory, ignore_tone=False))
            if inventory.ignore_tone
            else self
        )

    @cached_property
    def _said(self) -> str:
        return "\n".join(spell(sentence.phonemes) for _, sentence in project_sentences(self._project, self))

    def corpus(self, corpus_id: int) -> Corpus:
        if corpus_id not in self._corpora:
            raise Corpus.DoesNotExist  # it was added or removed between two queries
        return self._corpora[corpus_id]

    def __getitem__(self, corpus_id: int) -> Transcriber:
        return self._by_corpus[self.corpus(corpus_id).pk]

    def sentence(self, utterance: Utterance) -> Sentence:
        return self[utterance.corpus_id].sentence(
            utterance.transcription, utterance.translation, utterance.valid_cuts
        )


def project_sentences(
    project: Project, transcribers: Transcribers, among: Iterable[int] | None = None
) -> Iterable[tuple[int, Sentence]]:
    """By utterance id, those that are not withdrawn, have phonemes and are not too long."""
    fields = ("id", "corpus", "transcription", "translation", "hand_cuts", "cuts_outdated")
    utterances = Utterance.objects.all() if among is None else Utterance.objects.filter(pk__in=among)
    for id, corpus, transcription, translation, cuts, outdated in utterances.visible(project).values_list(
        *fields
    ):
        sentence = transcribers[corpus].sentence(transcription, translation, None if outdated else cuts)
        if is_too_long(sentence):
            continue
        if sentence.phonemes:
            yield id, sentence._replace(text=corpus)
