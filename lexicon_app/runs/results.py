"""A run's outcome as rows. They are written in turns, and nothing shows them until the run is done."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.conf import settings
from django.db.models import Model, Q, QuerySet

from induction.corpus import spell
from induction.lemmas import lemma_key
from induction.lexemes import Grouping
from induction.occurrences import MOST
from induction.pipeline import Outcome
from induction.translations import wordings
from lexicon_app.lexicon.entries import bring_back
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.models import (
    Attestation,
    Entry,
    FoundWord,
    Parse,
    Proposal,
    ProposedForm,
    ProposedSense,
    Run,
)
from lexicon_app.models.entries import IN_USE, LONGEST_GLOSS, PINNED
from lexicon_app.projects.follow_ups import finish
from lexicon_app.runs.inputs import Inputs
from lexicon_app.runs.lifecycle import discard_results
from lexicon_app.runs.proposals import Pair, ranked_pairs, ranked_senses, word_glosses
from lexicon_app.runs.workers.attempts import Abandoned
from lexicon_app.storage import bulk, room
from lexicon_app.storage.disk import require_space
from lexicon_app.storage.search import search_key
from lexicon_app.storage.turns import batches, turn
from lexicon_app.texts import long_sentences
from lexicon_app.texts.transcribers import Transcribers, project_sentences

_STOPPED = (Run.Status.CANCELLED, Run.Status.FAILED)


class Results:
    def __init__(self, run: Run, inputs: Inputs, outcome: Outcome, grouping: Grouping | None = None) -> None:
        self.run, self.inputs, self.project = run, inputs, run.project
        key = lemma_key(self.project.gloss_tag)
        self.pairs = ranked_pairs(outcome, inputs, key)
        pinned = list(
            self.project.entries.in_use()
            .filter(PINNED, withdrawn=False)
            .order_by("-id")
            .values_list("form", "gloss")
        )
        # People's entries by the form that today's inventory gives them, so that none is judged again.
        self.aliases = {
            (spell(inputs.transcribers.word(form)), gloss): (form, gloss)
            for form, gloss in pinned
            if " " not in form
        }
        self.aliases |= {pair: pair for pair in pinned}
        self.senses = ranked_senses(outcome, grouping, [*self.pairs, *self.aliases], key) if grouping else []
        self.sources = self._sources(key)
        worded = wordings([inputs.translations[id] for id in inputs.sentences])
        self.wordings = {pair: worded(pair[1])[:LONGEST_GLOSS] for pair in self.pairs}
        self.wordings |= {
            pair: sense.wording for sense in self.senses for pair in sense.forms if pair[1] == sense.main[1]
        }
        self.new_entries = {pair: (uuid.uuid4().hex, search_key(*pair)) for pair in self.wordings}
        doubt = (
            [0.0] * len(outcome.words) if outcome.analysis.doubt is None else outcome.analysis.doubt.tolist()
        )
        columns = zip(
            inputs.sentences,
            map(" ".join, outcome.words),
            outcome.pharaoh(),
            word_glosses(outcome, grouping, key),
            doubt,
            strict=True,
        )
        self.parses = [(run.pk, number, *row) for number, row in enumerate(columns)]
        self.words = [(run.pk, rank, *row) for rank, row in enumerate(outcome.word_list(), 1)]
        self.summary = {
            "word_count": len(self.words),
            "lexeme_count": len({sense.lexeme for sense in self.senses} or {form for form, _ in self.pairs}),
            "revision": inputs.revision,
            "snapshot": inputs.digest(),
            "sentence_count": len(self.parses),
            "warning": f"{outcome.warning} {long_sentences.run_warning(run.project)}".strip(),
            "trace": [float(value) for value in outcome.analysis.trace],
            "affixes": [[affix.text, affix.prefix, affix.lexemes] for affix in grouping.affixes]
            if grouping
            else [],
        }

    def save(self) -> None:
        require_space(settings.DATA_DIR, room.SPARE_SPACE)
        # What an earlier attempt left, or a run that was stopped while it saved.
        own = Q(pk=self.run.pk, attempt=self.run.attempt)
        discard_results(self.project, self.project.runs.filter(own | Q(status__in=_STOPPED)))
        fields = ("run", "number", "utterance", "words", "links", "glosses", "doubt")
        for parses in batches(self.parses):
            with self._turn():
                bulk.insert(Parse, fields, self._current(parses))
        self._insert(FoundWord, ("run", "rank", "form", "frequency"), self.words)
        ids = self._save_entries()
        count = self._save_pairs(ids)
        self._save_senses(ids)
        seen = set(self.inputs.judged) & set(ids.values())
        self._insert(Run.seen.through, ("run", "entry"), ((self.run.pk, id) for id in seen))
        with self._turn():
            Run.objects.filter(pk=self.run.pk).update(entry_count=count, **self.summary)
        finish(self.project)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """A withdrawal cancels the run, which must then add no more words."""
        with turn(self.project):
            if (
                not Run.objects.filter(pk=self.run.pk, attempt=self.run.attempt)
                .exclude(status__in=_STOPPED)
                .exists()
            ):
                raise Abandoned
            yield

    def _insert(self, model: type[Model], fields: Sequence[str], rows: Iterable[bulk.Row]) -> None:
        for batch in batches(list(rows)):
            with self._turn():
                bulk.insert(model, fields, batch)

    def _sources(self, key: Callable[[str], str]) -> dict[Pair, set[tuple[int, str]]]:
        """The texts and voices that attest each pair: those that translate it so, if any do.

        The others have only its form, and must not keep a gloss in view whose words were withdrawn.
        """
        translations = [self.inputs.translations[id] for id in self.inputs.sentences]
        of_sentence = [self.inputs.sources[id] for id in self.inputs.sentences]
        found = [(pair, ranked.sentences) for pair, ranked in self.pairs.items()]
        found += [(pair, form.sentences) for sense in self.senses for pair, form in sense.forms.items()]
        sources: dict[Pair, set[tuple[int, str]]] = defaultdict(set)
        for pair, sentences in found:
            sources[pair].update(map(of_sentence.__getitem__, sentences))
        worded: dict[Pair, set[tuple[int, str]]] = defaultdict(set)
        for pair, sentences in found:
            words, said = set(key(pair[1]).split()), worded[pair]
            for at in sentences if len(sources[pair]) > 1 else ():
                if of_sentence[at] not in said and words.issubset(key(translations[at]).split()):
                    said.add(of_sentence[at])
        return {pair: worded[pair] or every for pair, every in sources.items()}

    def _current(self, parses: Sequence[bulk.Row]) -> Sequence[bulk.Row]:
        """Empty for an utterance that changed during the run, and none for one that was removed."""
        if self.project.revision == self.inputs.revision:
            return parses
        now = dict(project_sentences(self.project, Transcribers(self.project), [row[2] for row in parses]))
        return [
            row if now[id][:2] == self.inputs.sentences[id][:2] else (*row[:3], "", "", "", 0.0)
            for row in parses
            if (id := row[2]) in now
        ]

    def _save_entries(self) -> dict[Pair, int]:
        """The id for each pair. A new entry and its attestations come together, for a withdrawal to find."""
        stored = _entry_ids(self.project.entries.all())
        aliases = {pair: stored[theirs] for pair, theirs in self.aliases.items() if theirs in stored}
        ids = stored | aliases
        for pairs in batches(list(dict.fromkeys([*self.new_entries, *self.sources]))):
            with self._turn():
                if new := [pair for pair in pairs if pair not in ids]:
                    ids |= self._add_entries(new)
                self._reword([ids[pair] for pair in pairs])
                self._attest([(ids[pair], *source) for pair in pairs for source in self.sources[pair]])
        return ids

    def _add_entries(self, pairs: Sequence[Pair]) -> dict[Pair, int]:
        """A speaker's correction may have made one meanwhile."""
        forms = {form for form, _ in pairs}
        namesakes = self.project.entries.filter(form__in=forms)
        present = _entry_ids(namesakes)
        known = set(self.project.known_words.filter(form__in=forms).values_list("form", "gloss"))
        rows = (
            (self.project.pk, *pair, *self.new_entries[pair], self._wording(pair), pair in known)
            for pair in pairs
            if pair not in present
        )
        bulk.insert(Entry, ("project", "form", "gloss", "uuid", "search_key", "wording", "known"), rows)
        ids = _entry_ids(namesakes)
        return {pair: ids[pair] for pair in pairs}

    def _reword(self, ids: Sequence[int]) -> None:
        rows = Entry.objects.filter(~PINNED, pk__in=ids).values_list("form", "gloss", "wording", "id")
        reworded = [
            (self._wording((form, gloss)), id)
            for form, gloss, wording, id in rows
            if (form, gloss) in self.wordings and wording != self._wording((form, gloss))
        ]
        bulk.update(Entry, ["wording"], reworded)
        sum_up_entries(self.project, [id for _, id in reworded])

    def _wording(self, pair: Pair) -> str:
        return "" if self.wordings[pair] == pair[1] else self.wordings[pair]

    def _save_pairs(self, ids: dict[Pair, int]) -> int:
        rows: dict[int, tuple[object, ...]] = {}
        for pair, (*figures, sentences) in self.pairs.items():
            rows.setdefault(ids[pair], (self.run.pk, ids[pair], len(rows) + 1, *figures, _listed(sentences)))
        fields = ("run", "entry", "rank", "score", "confidence", "frequency", "loan", "occurrences")
        self._insert(Proposal, fields, rows.values())
        return len(rows)

    def _save_senses(self, ids: dict[Pair, int]) -> None:
        senses: list[tuple[object, ...]] = []
        forms: dict[int, tuple[object, ...]] = {}
        for sense in self.senses:
            if (main := ids[sense.main]) in forms:
                continue
            senses.append(
                (self.run.pk, len(senses) + 1, sense.lexeme, main, sense.stem, sense.kind, sense.confidence)
            )
            for pair, form in sense.forms.items():
                if id := ids.get(pair):
                    forms.setdefault(id, (self.run.pk, len(senses), id, form.tokens, _listed(form.sentences)))
        self._insert(ProposedSense, ("run", "rank", "lexeme", "entry", "stem", "kind", "confidence"), senses)
        self._insert(ProposedForm, ("run", "sense", "entry", "tokens", "occurrences"), forms.values())

    def _attest(self, attestations: Sequence[tuple[int, int, str]]) -> None:
        """A withdrawn entry that is found in a sentence still shown comes back."""
        texts = set(self.project.corpora.values_list("id", flat=True))
        found = {row for row in attestations if row[1] in texts}
        ids = {entry for entry, _, _ in found}
        stored = Attestation.objects.filter(entry__in=ids).values_list("entry", "corpus", "voice")
        bulk.insert(Attestation, ("entry", "corpus", "voice"), sorted(found.difference(stored)))
        bring_back(self.project, ids)


def _entry_ids(entries: QuerySet[Entry]) -> dict[Pair, int]:
    return {
        (form, gloss): id for form, gloss, id in entries.filter(IN_USE).values_list("form", "gloss", "id")
    }


def _listed(sentences: Sequence[int]) -> str:
    return " ".join(map(str, sentences[:MOST]))
