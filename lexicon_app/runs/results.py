"""A run's outcome as rows. They are prepared beforehand, so that the transaction only writes."""

import uuid

from induction.corpus import spell
from induction.loans import loan_probabilities
from induction.occurrences import occurrences
from induction.pipeline import Outcome
from lexicon_app.models import Entry, FoundWord, Parse, Proposal, Run
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.runs.inputs import Inputs
from lexicon_app.storage import bulk
from lexicon_app.storage.search import search_key
from lexicon_app.texts.transcribers import Transcribers, project_sentences
from lexicon_app.texts.word_lists import mark_known


class Results:
    def __init__(self, run: Run, inputs: Inputs, outcome: Outcome) -> None:
        self.run, self.inputs, self.project = run, inputs, run.project
        lexicon = [
            item
            for item in outcome.lexicon
            if len(item.form) <= LONGEST_FORM and len(item.gloss) <= LONGEST_GLOSS
        ]
        word = inputs.transcribers.word
        loans = loan_probabilities([(word(item.form), item.gloss, item.confidence) for item in lexicon])
        self.proposals = {
            (item.form, item.gloss): (
                float(item.score),
                float(item.confidence),
                float(item.frequency),
                loan,
                " ".join(map(str, found)),
            )
            for item, loan, found in zip(lexicon, loans, occurrences(outcome, lexicon), strict=True)
        }
        self.new_entries = {pair: (uuid.uuid4().hex, search_key(*pair)) for pair in self.proposals}
        doubt = (
            [0.0] * len(outcome.words) if outcome.analysis.doubt is None else outcome.analysis.doubt.tolist()
        )
        columns = zip(inputs.sentences, map(" ".join, outcome.words), outcome.pharaoh(), doubt, strict=True)
        self.parses = [(run.pk, number, *row) for number, row in enumerate(columns)]
        self.words = [(run.pk, rank, *row) for rank, row in enumerate(outcome.word_list(), 1)]
        self.summary = {
            "word_count": len(self.words),
            "revision": inputs.revision,
            "snapshot": inputs.digest(),
            "sentence_count": len(self.parses),
            "warning": outcome.warning,
            "trace": [float(value) for value in outcome.analysis.trace],
        }
        self.aliases = self._aliases()

    def save(self) -> None:
        """With the project locked."""
        bulk.insert(Parse, ("run", "number", "utterance", "words", "links", "doubt"), self._current_parses())
        bulk.insert(FoundWord, ("run", "rank", "form", "frequency"), self.words)
        entries = self._entries()
        rows: dict[int, tuple[object, ...]] = {}
        for pair, proposal in self.proposals.items():
            # Merged entries are proposed once, at the better rank.
            entry = entries[self.aliases.get(pair, pair)]
            rows.setdefault(entry, (self.run.pk, entry, len(rows) + 1, *proposal))
        fields = ("run", "entry", "rank", "score", "confidence", "frequency", "loan", "occurrences")
        bulk.insert(Proposal, fields, rows.values())
        self.project.entries.filter(withdrawn=True, proposals__run=self.run).update(withdrawn=False)
        Run.objects.filter(pk=self.run.pk).update(entry_count=len(rows), **self.summary)

    def _aliases(self) -> dict[tuple[str, str], tuple[str, str]]:
        """Judged entries by the form that today's inventory gives them, so that none is judged again."""
        judged = list(
            self.project.entries.exclude(status=Entry.Status.UNJUDGED)
            .order_by("-id")
            .values_list("form", "gloss")
        )
        aliases = {
            (spell(self.inputs.transcribers.word(form)), gloss): (form, gloss) for form, gloss in judged
        }
        return aliases | {pair: pair for pair in judged}

    def _current_parses(self) -> list[tuple[object, ...]]:
        """Empty for an utterance that changed during the run, and none for one that was removed."""
        if self.project.revision == self.inputs.revision:
            return list(self.parses)
        now, then = dict(project_sentences(self.project, Transcribers(self.project))), self.inputs.sentences
        return [
            row if now[id][:2] == then[id][:2] else (*row[:3], "", "", 0.0)
            for row in self.parses
            if (id := row[2]) in now
        ]

    def _entries(self) -> dict[tuple[str, str], int]:
        """The id for each pair, after adding the pairs that are new."""
        ids = self._entry_ids()
        new = [
            (self.project.pk, *pair, *values)
            for pair, values in self.new_entries.items()
            if self.aliases.get(pair, pair) not in ids
        ]
        bulk.insert(Entry, ("project", "form", "gloss", "uuid", "search_key"), new)
        mark_known(self.project)
        return self._entry_ids()

    def _entry_ids(self) -> dict[tuple[str, str], int]:
        rows = self.project.entries.values_list("form", "gloss", "id", "merged_into")
        return {(form, gloss): merged_into or id for form, gloss, id, merged_into in rows}
