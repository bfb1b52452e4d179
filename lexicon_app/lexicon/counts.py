"""The current run's counts, without the sentences that have been withdrawn or erased since."""

from collections import Counter
from collections.abc import Iterable

from induction.occurrences import MOST
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.models import Entry, Project
from lexicon_app.models.corpora import visible_in
from lexicon_app.storage import bulk
from lexicon_app.storage.turns import batches, turn


class Counts:
    def __init__(self, project: Project) -> None:
        self._shown: dict[int, str] = {}
        self._hidden: dict[int, str] = {}
        run, visible = project.current_run, visible_in(project, "utterance__")
        self.whole = not run or run.parses.filter(visible).count() >= run.sentence_count
        if run and not self.whole:
            self._shown = dict(run.parses.filter(visible).values_list("number", "words"))
            self._hidden = dict(run.parses.exclude(visible).values_list("number", "words"))
            self._stored = (len(self._shown) + len(self._hidden)) / run.sentence_count
        self._in_shown, self._in_hidden = _tokens(self._shown.values()), _tokens(self._hidden.values())

    def of(self, count: float, form: str, occurrences: str) -> float:
        """Exact where the run counted each of the form's tokens in the sentences that it lists."""
        numbers = [] if self.whole else list(map(int, occurrences.split()))
        if len(numbers) >= MOST and (shown := self._in_shown[form]):  # too many to list, so in proportion
            total = (shown + self._in_hidden[form]) / self._stored
        elif all(map(self._shown.__contains__, numbers)):
            return count
        else:
            shown = sum(self._shown[n].split().count(form) or 1 for n in numbers if n in self._shown)
            gone = (self._hidden.get(n, "") for n in numbers if n not in self._shown)
            total = shown + sum(words.split().count(form) or 1 for words in gone)
        return shown * min(count / total, 1)


def recount_tokens(project: Project, counts: Counts) -> None:
    """In turns. They add up to the counts of senses and lexemes."""
    if not (run := project.current_run):
        return
    columns = ("entry", "entry__tokens", "entry__form", "occurrences")
    if grouped := run.senses.exists():
        rows = run.forms.exclude(entry__tokens=None).values_list(*columns, "tokens")
    else:
        rows = run.proposals.exclude(entry__tokens=None).values_list(*columns, "frequency")  # type: ignore[assignment]
    changes = []
    for id, stored, form, occurrences, count in rows:
        left = counts.of(count if grouped else max(round(count), 1), form, occurrences)
        if (tokens := max(round(left), 1) if left else 0) != stored:
            changes.append((tokens, id))
    for batch in batches(changes):
        with turn(project):
            bulk.update(Entry, ["tokens"], batch)
            sum_up_entries(project, [id for _, id in batch])


def _tokens(sentences: Iterable[str]) -> Counter[str]:
    return Counter(" ".join(sentences).split())
