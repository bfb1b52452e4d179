"""Fitting a run's grouping around what people decided, which it never regroups, renames or hides."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from lexicon_app.lexicon.identity import lexeme_uuid, untaken
from lexicon_app.lexicon.summaries import sum_up_project
from lexicon_app.models import Entry, Lexeme, Project, Run, Sense
from lexicon_app.models.entries import LIKELY_LOAN, PINNED
from lexicon_app.storage import bulk
from lexicon_app.storage.turns import batches, turn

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

    @property
    def entries(self) -> set[int]:
        return {id for sense in self.senses for id in (sense.main, *sense.tokens)}


@dataclass
class _Claims:
    """What later turns will ask for, and the rows that earlier ones took."""

    mains: set[int]
    citations: Counter[str]
    senses: set[int] = field(default_factory=set)
    lexemes: set[int] = field(default_factory=set)


def adopt_grouping(project: Project, run: Run | None) -> None:
    """In turns, each of which reads afresh the part of the dictionary that it changes."""
    lexemes = (_grouped(run) or _by_form(run)) if run else []
    claims = _Claims(
        {sense.main for lexeme in lexemes for sense in lexeme.senses},
        Counter(lexeme.citation for lexeme in lexemes),
    )
    for batch in batches(lexemes, lambda lexeme: len(lexeme.entries)):
        with turn(project):
            _adopt(project, batch, claims)
    proposed = {id for lexeme in lexemes for id in lexeme.entries}
    placed = project.entries.filter(Q(tokens__isnull=False) | Q(~PINNED, sense__isnull=False))
    for ids in batches(sorted(set(placed.values_list("id", flat=True)) - proposed)):
        with turn(project):
            drop_from_run(Entry.objects.filter(pk__in=ids))
    sum_up_project(project)


def _adopt(project: Project, lexemes: Sequence[_Lexeme], claims: _Claims) -> None:
    senses = [sense for lexeme in lexemes for sense in lexeme.senses]
    claims.mains -= {sense.main for sense in senses}
    claims.citations.subtract(lexeme.citation for lexeme in lexemes)
    stored = _Stored(project, lexemes, claims)
    stored.match_senses(senses)
    stored.match_lexemes(lexemes)
    stored.write_lexemes(lexemes)
    stored.write_senses(lexemes)
    stored.write_entries(lexemes)
    claims.senses.update(sense.row for sense in senses)
    claims.lexemes.update(lexeme.row for lexeme in lexemes)


def drop_from_run(entries: QuerySet[Entry]) -> None:
    """The run has them in no sense. People's stay where they are."""
    entries.update(tokens=None, sense_rank=None, sense_confidence=None)
    entries.exclude(PINNED).update(sense=None)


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
    """The rows that these lexemes bear on. A sense or a lexeme is people's if it has a pinned entry."""

    def __init__(self, project: Project, lexemes: Sequence[_Lexeme], claims: _Claims) -> None:
        self.project, self.claims = project, claims
        entries = Entry.objects.filter(pk__in=[id for lexeme in lexemes for id in lexeme.entries])
        self.places = {id: place for id, *place in entries.values_list("id", *_PLACE)}
        self.written = dict(entries.values_list("id", Coalesce("replaced_by__form", "form")))
        rejected = entries.filter(status=Entry.Status.REJECTED, replaced_by=None)
        self.rejected = set(rejected.values_list("id", flat=True))

        mains = [sense.main for lexeme in lexemes for sense in lexeme.senses]
        senses = Sense.objects.filter(Q(pk__in=entries.values("sense")) | Q(main__in=mains))
        self.senses = {row.id: row for row in _rows(senses, "lexeme", "main")}
        namesakes = project.lexemes.filter(citation__in=[lexeme.citation for lexeme in lexemes])
        near = {*namesakes.values_list("id", flat=True), *(row.lexeme for row in self.senses.values())}
        rows = _rows(Lexeme.objects.filter(pk__in=near), "citation", "stem", "kind", "merged_into")
        self.lexemes = {row.id: row for row in rows}

        theirs = Entry.objects.filter(PINNED, sense__lexeme__in=near).values_list(
            "id", "sense", "sense__lexeme"
        )
        self.pinned = {id: sense for id, sense, _ in theirs}
        self.their_senses = set(self.pinned.values())
        self.their_lexemes = {lexeme for _, _, lexeme in theirs}

    def match_senses(self, senses: Sequence[_Sense]) -> None:
        """To people's sense with its main entry or another, or else to the free row that it had before."""
        headed = {row.main: id for id, row in reversed(self.senses.items()) if id in self.their_senses}
        for sense in senses:
            sense.row = self.pinned.get(sense.main) or headed.get(sense.main) or self._their_sense(sense)
        free = {id for id, row in self.senses.items() if row.main not in self.claims.mains}
        free = free - self.their_senses - self.claims.senses
        by_main = {row.main: id for id, row in reversed(self.senses.items()) if id in free}
        for sense in senses:
            sense.row = sense.row or _take(free, [by_main.get(sense.main)])
        for sense in senses:
            sense.row = sense.row or _take(free, (self.places[id][0] for id in sense.tokens))

    def _their_sense(self, sense: _Sense) -> int:
        """A rejected inflection does not draw its whole sense after it."""
        return next(
            (self.pinned[id] for id in sense.tokens if id in self.pinned and id not in self.rejected), 0
        )

    def match_lexemes(self, lexemes: Sequence[_Lexeme]) -> None:
        """To the lexeme of people's sense, or else to a row with its citation form, or with its senses."""
        for lexeme in lexemes:
            theirs = (sense.row for sense in lexeme.senses if sense.row in self.their_senses)
            lexeme.row = next((self.senses[id].lexeme for id in theirs), 0)
        free = {id for id, row in self.lexemes.items() if not row.merged_into}
        free = free - {lexeme.row for lexeme in lexemes} - self.claims.lexemes
        by_citation = defaultdict(list)
        for id, row in sorted(self.lexemes.items(), key=lambda item: item[0] not in self.their_lexemes):
            by_citation[row.citation].append(id)
        for lexeme in lexemes:
            lexeme.row = lexeme.row or _take(free, by_citation[lexeme.citation])
        free = {
            id for id in free - self.their_lexemes if not self.claims.citations[self.lexemes[id].citation]
        }
        for lexeme in lexemes:
            earlier = (self.senses[sense.row].lexeme for sense in lexeme.senses if sense.row)
            lexeme.row = lexeme.row or _take(free, earlier)

    def write_lexemes(self, lexemes: Sequence[_Lexeme]) -> None:
        uuids = {each.citation: lexeme_uuid(self.project, each.citation) for each in lexemes if not each.row}
        taken, new, changed = self._taken(Lexeme, uuids.values()), {}, []
        for lexeme in lexemes:
            values = (lexeme.citation, lexeme.stem, lexeme.kind)
            if not (row := self.lexemes.get(lexeme.row)):
                taken.add(uuid := untaken(uuids[lexeme.citation], taken))
                new[uuid] = (lexeme, values)
            elif row.id not in self.their_lexemes and values != (row.citation, row.stem, row.kind):
                changed.append((*values, row.id))
        self._write(Lexeme, ("citation", "stem", "kind"), changed, new)

    def write_senses(self, lexemes: Sequence[_Lexeme]) -> None:
        mains = [sense.main for lexeme in lexemes for sense in lexeme.senses if not sense.row]
        uuids = dict(Entry.objects.filter(pk__in=mains).values_list("id", "uuid"))
        taken, new, changed = self._taken(Sense, uuids.values()), {}, []
        for lexeme in lexemes:
            for sense in lexeme.senses:
                values = (lexeme.row, sense.main)
                if not (row := self.senses.get(sense.row)):
                    taken.add(uuid := untaken(uuids[sense.main], taken))
                    new[uuid] = (sense, values)
                elif row.id not in self.their_senses and values != (row.lexeme, row.main):
                    changed.append((*values, row.id))
        self._write(Sense, ("lexeme", "main"), changed, new)

    def write_entries(self, lexemes: Sequence[_Lexeme]) -> None:
        places: dict[int, list[Any]] = {id: [self.pinned.get(id), None, None, None] for id in self.places}
        apart = {row for lexeme in lexemes for row in self._kept_apart(lexeme)}
        for sense in (sense for lexeme in lexemes for sense in lexeme.senses):
            head = None if sense.row in apart else sense.main
            # A pair with no tokens only inflects the gloss, and adds no form that people write otherwise.
            forms = {self.written[id] for id, tokens in sense.tokens.items() if tokens or id == head}
            ranking = (sense.rank, round(sense.confidence, 2))
            for id, tokens in sense.tokens.items():
                if id in self.pinned or self.written[id] in forms:
                    places[id] = [self.pinned.get(id, sense.row), tokens, *ranking]
        bulk.update(Entry, _PLACE, [(*place, id) for id, place in places.items() if place != self.places[id]])

    def _kept_apart(self, lexeme: _Lexeme) -> set[int]:
        """People's senses, if they have them in several lexemes. Its headword is then not a form of each."""
        theirs = {sense.row for sense in lexeme.senses} & self.their_senses
        return theirs if len({self.senses[id].lexeme for id in theirs}) > 1 else set()

    def _write(self, model: Any, fields: Sequence[str], changed: list[Any], new: dict[Any, Any]) -> None:
        bulk.update(model, fields, changed)
        rows = ((self.project.pk, uuid.hex, *values) for uuid, (_, values) in new.items())
        bulk.insert(model, ("project", "uuid", *fields), rows)
        for uuid, id in model.objects.filter(project=self.project, uuid__in=new).values_list("uuid", "id"):
            new[uuid][0].row = id

    def _taken(self, model: Any, uuids: Iterable[UUID]) -> set[UUID]:
        return set(model.objects.filter(project=self.project, uuid__in=uuids).values_list("uuid", flat=True))


def _rows(table: Any, *fields: str) -> Iterable[Any]:
    return table.order_by("id").values_list("id", *fields, named=True)


def _take(free: set[int], candidates: Iterable[int | None]) -> int:
    """The first of them that is free, which then no longer is. Otherwise 0."""
    found = next((id for id in candidates if id in free), None) or 0
    free.discard(found)
    return found
