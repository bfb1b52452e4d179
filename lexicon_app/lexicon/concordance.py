"""The sentences in which an entry occurs, with its form and gloss marked."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from django.db.models import Q

from induction.translations import translation_spans, translation_words
from lexicon_app.models import Entry, Parse, Project, Proposal, Run, Utterance
from lexicon_app.models.corpora import visible_in
from lexicon_app.storage.bulk import id_batches

Pieces = list[tuple[str, bool]]  # stretches of text, and whether each is marked

_SPARE = 3  # some of an entry's sentences may have been withdrawn or corrected


class Example(NamedTuple):
    utterance: Utterance
    words: Pieces
    translation: Pieces

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.words)


def examples(
    project: Project, entries: Sequence[Entry], limit: int, skip: int = 0
) -> dict[int, list[Example]]:
    """By entry id, clearest first, from the latest run that proposed the entry or the one it corrects."""
    sources = {entry.pk: [entry.pk, *filter(None, [entry.corrects_id])] for entry in entries}
    proposals = _latest_proposals(list(chain.from_iterable(sources.values())))
    wanted: dict[int, list[tuple[int, int]]] = {}
    for entry in entries:
        run, occurrences = next((proposals[id] for id in sources[entry.pk] if id in proposals), (0, ""))
        numbers = occurrences.split()[skip : skip + limit * _SPARE]
        wanted[entry.pk] = [(run, int(number)) for number in numbers]
    parses = _parses(project, chain.from_iterable(wanted.values()))
    return {
        entry.pk: [
            _mark(parse, entry)
            for parse in [parses[key] for key in wanted[entry.pk] if key in parses][:limit]
        ]
        for entry in entries
    }


def _latest_proposals(entry_ids: list[int]) -> dict[int, tuple[int, str]]:
    found = {}
    for batch in id_batches(entry_ids):
        rows = Proposal.objects.filter(entry__in=batch).exclude(occurrences="")
        # A comparison's runs give examples only for entries that no ordinary run proposed.
        rows = rows.alias(ordinary=Q(run__kind=Run.Kind.LEXICON)).order_by("ordinary", "id")
        for entry, run, occurrences in rows.values_list("entry", "run", "occurrences"):
            found[entry] = (run, occurrences)
    return found


def _parses(project: Project, keys: Iterable[tuple[int, int]]) -> dict[tuple[int, int], Parse]:
    by_run: dict[int, list[int]] = {}
    for run, number in sorted(set(keys)):
        by_run.setdefault(run, []).append(number)
    visible = (
        Parse.objects.filter(visible_in(project, "utterance__")).exclude(words="").select_related("utterance")
    )
    return {
        (run, parse.number): parse
        for run, numbers in by_run.items()
        for batch in id_batches(numbers)
        for parse in visible.filter(run=run, number__in=batch)
    }


def _mark(parse: Parse, entry: Entry) -> Example:
    words = parse.words.split()
    translation = parse.utterance.translation
    gloss = entry.gloss.split()
    tokens = translation_words(translation)
    places = {
        start + offset
        for start in range(len(tokens))
        if tokens[start : start + len(gloss)] == gloss
        for offset in range(len(gloss))
    }
    # A lemma is not spelt as in the sentence, so the links say where it is.
    linked = {place for word, place in parse.pairs if words[word] == entry.form}
    spans = [span for place, span in enumerate(translation_spans(translation)) if place in (places or linked)]
    return Example(parse.utterance, _mark_form(parse.words, entry.form), _pieces(translation, spans))


def _mark_form(words: str, form: str) -> Pieces:
    """As a whole word where it is one, else across the run's cuts."""
    whole = [match for match in re.finditer(r"\S+", words) if match[0] == form]
    matches = whole or re.finditer(" ?".join(map(re.escape, form)), words)
    return _pieces(words, [match.span() for match in matches])


def _pieces(text: str, spans: list[tuple[int, int]]) -> Pieces:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [piece for piece in [*pieces, (text[done:], False)] if piece[0]]
