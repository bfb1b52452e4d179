"""A run's outcome as rows. They are prepared beforehand, so that the transaction only writes."""

import uuid
from collections import defaultdict
from collections.abc import Sequence

from induction.corpus import spell
from induction.lemmas import lemma_key
from induction.lexemes import Grouping
from induction.occurrences import MOST
from induction.pipeline import Outcome
from induction.translations import wordings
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
from lexicon_app.models.entries import LONGEST_GLOSS, PINNED
from lexicon_app.runs.inputs import Inputs
from lexicon_app.runs.proposals import Pair, ranked_pairs, ranked_senses, word_glosses
from lexicon_app.signals import evidence_changed
from lexicon_app.storage import bulk
from lexicon_app.storage.search import search_key
from lexicon_app.texts import long_sentences
from lexicon_app.texts.transcribers import Transcribers, project_sentences


class Results:
    def __init__(self, run: Run, inputs: Inputs, outcome: Outcome, grouping: Grouping | None = None) -> None:
        self.run, self.inputs, self.project = run, inputs, run.project
        key = lemma_key(self.project.gloss_tag)
        self.pairs = ranked_pairs(outcome, inputs, key)
        pinned = list(
            self.project.entries.filter(PINNED, withdrawn=False).order_by("-id").values_list("form", "gloss")
        )
        # People's entries by the form that today's inventory gives them, so that none is judged again.
        self.aliases = {
            (spell(inputs.transcribers.word(form)), gloss): (form, gloss)
            for form, gloss in pinned
            if " " not in form
        }
        self.aliases |= {pair: pair for pair in pinned}
        self.senses = ranked_senses(outcome, grouping, [*self.pairs, *self.aliases], key) if grouping else []
        self.sources = self._sources()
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
        """With the project locked."""
        fields = ("run", "number", "utterance", "words", "links", "glosses", "doubt")
        bulk.insert(Parse, fields, self._current_parses())
        bulk.insert(FoundWord, ("run", "rank", "form", "frequency"), self.words)
        ids = self._save_entries()
        count = self._save_pairs(ids)
        self._save_senses(ids)
        self._save_attestations(ids)
        seen = set(self.inputs.judged) & set(ids.values())
        bulk.insert(Run.seen.through, ("run", "entry"), ((self.run.pk, id) for id in seen))
        Run.objects.filter(pk=self.run.pk).update(entry_count=count, **self.summary)

    def _sources(self) -> dict[Pair, set[tuple[int, str]]]:
        """The texts and voices that attest each pair."""
        of_sentence = [self.inputs.sources[id] for id in self.inputs.sentences]
        found = [(pair, ranked.sentences) for pair, ranked in self.pairs.items()]
        found += [(pair, form.sentences) for sense in self.senses for pair, form in sense.forms.items()]
        sources: dict[Pair, set[tuple[int, str]]] = defaultdict(set)
        for pair, sentences in found:
            sources[pair].update(map(of_sentence.__getitem__, sentences))
        return sources

    def _current_parses(self) -> list[tuple[object, ...]]:
        """Empty for an utterance that changed during the run, and none for one that was removed."""
        if self.project.revision == self.inputs.revision:
            return list(self.parses)
        now, then = dict(project_sentences(self.project, Transcribers(self.project))), self.inputs.sentences
        return [
            row if now[id][:2] == then[id][:2] else (*row[:3], "", "", "", 0.0)
            for row in self.parses
            if (id := row[2]) in now
        ]

    def _save_entries(self) -> dict[Pair, int]:
        """The id for each pair, after adding the pairs that are new."""
        ids = self._entry_ids()
        known = set(self.project.known_words.values_list("form", "gloss"))
        rows = (
            (self.project.pk, *pair, *values, self._wording(pair), pair in known)
            for pair, values in self.new_entries.items()
            if pair not in ids
        )
        bulk.insert(Entry, ("project", "form", "gloss", "uuid", "search_key", "wording", "known"), rows)
        unworded = self.project.entries.filter(~PINNED).values_list("form", "gloss", "wording", "id")
        reworded = [
            (self._wording((form, gloss)), id)
            for form, gloss, wording, id in unworded
            if (form, gloss) in self.wordings and wording != self._wording((form, gloss))
        ]
        bulk.update(Entry, ["wording"], reworded)
        return self._entry_ids()

    def _wording(self, pair: Pair) -> str:
        return "" if self.wordings[pair] == pair[1] else self.wordings[pair]

    def _entry_ids(self) -> dict[Pair, int]:
        ids = {
            (form, gloss): id for form, gloss, id in self.project.entries.values_list("form", "gloss", "id")
        }
        return ids | {pair: ids[stored] for pair, stored in self.aliases.items() if stored in ids}

    def _save_pairs(self, ids: dict[Pair, int]) -> int:
        rows: dict[int, tuple[object, ...]] = {}
        for pair, (*figures, sentences) in self.pairs.items():
            rows.setdefault(ids[pair], (self.run.pk, ids[pair], len(rows) + 1, *figures, _listed(sentences)))
        fields = ("run", "entry", "rank", "score", "confidence", "frequency", "loan", "occurrences")
        bulk.insert(Proposal, fields, rows.values())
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
        bulk.insert(ProposedSense, ("run", "rank", "lexeme", "entry", "stem", "kind", "confidence"), senses)
        bulk.insert(ProposedForm, ("run", "sense", "entry", "tokens", "occurrences"), forms.values())

    def _save_attestations(self, ids: dict[Pair, int]) -> None:
        """A withdrawn entry that is found in a sentence still shown comes back."""
        texts = set(self.project.corpora.values_list("id", flat=True))
        found = {
            (ids[pair], *source)
            for pair, sources in self.sources.items()
            for source in sources
            if source[0] in texts
        }
        stored = Attestation.objects.filter(corpus__in=texts).values_list("entry", "corpus", "voice")
        bulk.insert(Attestation, ("entry", "corpus", "voice"), sorted(found.difference(stored)))
        withdrawn = self.project.entries.filter(withdrawn=True).values_list("id", flat=True)
        back = {entry for entry, _, _ in found}.intersection(withdrawn)
        bulk.update(Entry, ["withdrawn"], [(False, id) for id in back])
        sum_up_entries(self.project, back)
        if back:  # and their corrections with them
            evidence_changed.send(Run, project=self.project)


def _listed(sentences: Sequence[int]) -> str:
    return " ".join(map(str, sentences[:MOST]))
