"""Fitting a run's grouping around what people decided, which it never regroups, renames or hides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from lexicon_app.lexicon.identity import lexeme_uuid, untaken
from lexicon_app.lexicon.summaries import sum_up_project
from lexicon_app.models import Entry, Lexeme, Project, Run, Sense
from lexicon_app.models.entries import LIKELY_LOAN, PINNED
from lexicon_app.storage import bulk

_PLACE = ("sense", "tokens", "sense_rank", "sense_confidence")


@dataclass
class _Sense:
    """As proposed. `row` is the stored sense that it is given."""

    rank: int
    main: int
    confidence: float
    tokens: dict[int, int] = field(default_factory=dict)  # by entry
    row: int = 0


@dataclass
class _Lexeme:
    citation: str
    stem: str
    kind: str
    senses: list[_Sense] = field(default_factory=list)
    row: int = 0


def adopt_grouping(project: Project, run: Run | None) -> None:
    """With the project locked."""
    lexemes = (_grouped(run) or _by_form(run)) if run else []
    senses = [sense for lexeme in lexemes for sense in lexeme.senses]
    stored = _Stored(project)
    stored.match_senses(senses)
    stored.match_lexemes(lexemes)
    stored.write_lexemes(lexemes)
    stored.write_senses(lexemes)
    stored.write_entries(senses)
    sum_up_project(project)


def _grouped(run: Run) -> list[_Lexeme]:
    lexemes: dict[int, _Lexeme] = {}
    senses = {}
    columns = ("lexeme", "entry__form", "stem", "kind", "rank", "entry", "confidence")
    for number, form, stem, kind, rank, main, confidence in run.senses.order_by("rank").values_list(*columns):
        senses[rank] = _Sense(rank, main, confidence)
        lexemes.setdefault(number, _Lexeme(form, stem, kind)).senses.append(senses[rank])
    for rank, entry, tokens in run.forms.order_by("id").values_list("sense", "entry", "tokens"):
        if rank in senses:
            senses[rank].tokens[entry] = tokens
    return list(lexemes.values())


def _by_form(run: Run) -> list[_Lexeme]:
    """For a run that gave only ranked pairs, as a comparison's do: each pair is a sense of its form."""
    lexemes: dict[str, _Lexeme] = {}
    columns = ("entry__form", "loan", "rank", "entry", "confidence", "frequency")
    pairs = run.proposals.order_by("rank").values_list(*columns)
    for form, loan, rank, entry, confidence, frequency in pairs:
        kind = Lexeme.Kind.LOAN.value if loan >= LIKELY_LOAN else ""
        lexeme = lexemes.setdefault(form, _Lexeme(form, "", kind))
        lexeme.senses.append(_Sense(rank, entry, confidence, {entry: max(round(frequency), 1)}))
    return list(lexemes.values())


class _Stored:
    """The dictionary as it stands. A sense or a lexeme is people's if it has a pinned entry."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.places = {id: place for id, *place in project.entries.values_list("id", *_PLACE)}
        self.pinned = dict(project.entries.filter(PINNED, sense__isnull=False).values_list("id", "sense"))
        rejected = project.entries.filter(status=Entry.Status.REJECTED, replaced_by=None)
        self.rejected = set(rejected.values_list("id", flat=True))
        self.senses = {row.id: row for row in _rows(project.senses, "lexeme", "main")}
        self.lexemes = {
            row.id: row for row in _rows(project.lexemes, "citation", "stem", "kind", "merged_into")
        }
        self.their_senses = set(self.pinned.values())
        self.their_lexemes = {self.senses[id].lexeme for id in self.their_senses}

    def match_senses(self, senses: Sequence[_Sense]) -> None:
        """To people's sense that has one of its entries, or else to the free row that it had before."""
        for sense in senses:
            sense.row = self._their_sense(sense)
        free = set(self.senses) - self.their_senses
        by_main = {row.main: id for id, row in reversed(self.senses.items()) if id in free}
        for sense in senses:
            sense.row = sense.row or _take(free, [by_main.get(sense.main)])
        for sense in senses:
            sense.row = sense.row or _take(free, (self.places[id][0] for id in sense.tokens))

    def _their_sense(self, sense: _Sense) -> int:
        """A rejected inflection does not draw its whole sense after it."""
        row = self.places[sense.main][0]
        if row in self.their_senses and (sense.main in self.pinned or self.senses[row].main == sense.main):
            return row
        return next(
            (self.pinned[id] for id in sense.tokens if id in self.pinned and id not in self.rejected), 0
        )

    def match_lexemes(self, lexemes: Sequence[_Lexeme]) -> None:
        """To the lexeme of people's sense, or else to a row with its citation form, or with its senses."""
        for lexeme in lexemes:
            theirs = (sense.row for sense in lexeme.senses if sense.row in self.their_senses)
            lexeme.row = next((self.senses[id].lexeme for id in theirs), 0)
        free = {id for id, row in self.lexemes.items() if not row.merged_into}
        free -= {lexeme.row for lexeme in lexemes}
        by_citation = defaultdict(list)
        for id, row in sorted(self.lexemes.items(), key=lambda item: item[0] not in self.their_lexemes):
            by_citation[row.citation].append(id)
        for lexeme in lexemes:
            lexeme.row = lexeme.row or _take(free, by_citation[lexeme.citation])
        free -= self.their_lexemes
        for lexeme in lexemes:
            earlier = (self.senses[sense.row].lexeme for sense in lexeme.senses if sense.row)
            lexeme.row = lexeme.row or _take(free, earlier)

    def write_lexemes(self, lexemes: Sequence[_Lexeme]) -> None:
        taken, new, changed = {row.uuid for row in self.lexemes.values()}, {}, []
        for lexeme in lexemes:
            values = (lexeme.citation, lexeme.stem, lexeme.kind)
            if not (row := self.lexemes.get(lexeme.row)):
                taken.add(uuid := untaken(lexeme_uuid(self.project, lexeme.citation), taken))
                new[uuid] = (lexeme, values)
            elif row.id not in self.their_lexemes and values != (row.citation, row.stem, row.kind):
                changed.append((*values, row.id))
        self._write(Lexeme, ("citation", "stem", "kind"), changed, new)

    def write_senses(self, lexemes: Sequence[_Lexeme]) -> None:
        taken, new, changed = {row.uuid for row in self.senses.values()}, {}, []
        uuids = dict(self.project.entries.values_list("id", "uuid"))
        for lexeme in lexemes:
            for sense in lexeme.senses:
                values = (lexeme.row, sense.main)
                if not (row := self.senses.get(sense.row)):
                    taken.add(uuid := untaken(uuids[sense.main], taken))
                    new[uuid] = (sense, values)
                elif row.id not in self.their_senses and values != (row.lexeme, row.main):
                    changed.append((*values, row.id))
        self._write(Sense, ("lexeme", "main"), changed, new)

    def write_entries(self, senses: Sequence[_Sense]) -> None:
        places: dict[int, list[Any]] = {id: [self.pinned.get(id), None, None, None] for id in self.places}
        for sense in senses:
            for id, tokens in sense.tokens.items():
                places[id] = [self.pinned.get(id, sense.row), tokens, sense.rank, round(sense.confidence, 2)]
        bulk.update(Entry, _PLACE, [(*place, id) for id, place in places.items() if place != self.places[id]])

    def _write(self, model: Any, fields: Sequence[str], changed: list[Any], new: dict[Any, Any]) -> None:
        bulk.update(model, fields, changed)
        rows = ((self.project.pk, uuid.hex, *values) for uuid, (_, values) in new.items())
        bulk.insert(model, ("project", "uuid", *fields), rows)
        for uuid, id in model.objects.filter(project=self.project).values_list("uuid", "id") if new else ():
            if uuid in new:
                new[uuid][0].row = id


def _rows(table: Any, *fields: str) -> Iterable[Any]:
    return table.order_by("id").values_list("id", "uuid", *fields, named=True)


def _take(free: set[int], candidates: Iterable[int | None]) -> int:
    """The first of them that is free, which then no longer is. Otherwise 0."""
    found = next((id for id in candidates if id in free), None) or 0
    free.discard(found)
    return found
