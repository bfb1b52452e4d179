"""Finding entries in the texts themselves, where no run has."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from induction.corpus import spell
from induction.lemmas import lemma_key
from lexicon_app.models import Entry, Project, Utterance
from lexicon_app.storage.search import matching
from lexicon_app.texts.transcribers import Transcribers

_FEW = 30  # forms; for more, one pass over the texts is quicker than the search index


def sentences_with(
    project: Project, entries: Sequence[Entry], utterances: QuerySet[Utterance]
) -> dict[int, list[Utterance]]:
    """By entry id, those of the utterances that hold both the form and, in its language, the gloss."""
    found: dict[int, list[Utterance]] = {}
    for language in {entry.language for entry in entries}:
        found |= _search(
            project, [each for each in entries if each.language == language], utterances, language
        )
    return found


def only_withdrawn_sentences_have(project: Project, entry: Entry) -> bool:
    if not (project.withdrawn_voices.exists() or project.corpora.filter(withdrawn=True).exists()):
        return False
    hidden, visible = Utterance.objects.withdrawn(project), Utterance.objects.visible(project)
    return bool(
        sentences_with(project, [entry], hidden)[entry.pk]
        and not sentences_with(project, [entry], visible)[entry.pk]
    )


def _search(
    project: Project, entries: Sequence[Entry], utterances: QuerySet[Utterance], language: str
) -> dict[int, list[Utterance]]:
    forms = {entry.form for entry in entries}
    # The index has the text as typed, which spells a form only while no symbol is read as another.
    if len(forms) <= _FEW and not project.inventory.merges and not project.inventory.ignore_tone:
        utterances = utterances.filter(reduce(or_, (matching(form, Utterance) for form in forms)))
    transcribers, key = Transcribers(project), lemma_key(language or project.gloss_tag)
    glosses = {entry.pk: key(entry.gloss) for entry in entries}
    wanted = {gloss.partition(" ")[0] for gloss in glosses.values()}
    with_word = defaultdict(list)
    translated = Q(other_translations__isnull=False) if language else ~Q(translation="")
    for utterance in utterances.filter(translated):
        translation = key(utterance.translation_in(language))
        if words := wanted.intersection(translation.split()):
            phonemes = spell(transcribers[utterance.corpus_id].phonemes(utterance.transcription))
            for word in words:
                with_word[word].append((utterance, phonemes, f" {translation} "))

    def find(entry: Entry) -> list[Utterance]:
        gloss = glosses[entry.pk]
        if not (rows := with_word[gloss.partition(" ")[0]]):
            return []
        stored = entry.form.replace(" ", "").strip("-=")
        read = spell(transcribers.word(stored)) or stored  # phonemes may have been merged since
        return [
            row
            for row, phonemes, translation in rows
            if (stored in phonemes or read in phonemes) and f" {gloss} " in translation
        ]

    return {entry.pk: find(entry) for entry in entries}
