"""Lexemes as a dictionary prints them. Pages, cards, the API and exports all start from these."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from lexicon_app.lexicon.listed import listed_values, parts_of_speech_removed
from lexicon_app.lexicon.other_meanings import Others, flattened, other_meanings
from lexicon_app.lexicon.summaries import form_counts, in_dictionary, sense_order
from lexicon_app.models import Entry, Lexeme, Project, Sense, Spelling
from lexicon_app.models.lexemes import LONGEST_PART_OF_SPEECH
from lexicon_app.storage.bulk import id_batches


class Meaning(NamedTuple):
    sense: Sense
    face: Entry
    entries: list[Entry]  # corrected ones too, which is where its examples come from
    forms: list[tuple[str, int]]  # with their counts, the commonest first
    others: Others = {}  # its gloss and definition in further languages

    @property
    def rejected(self) -> bool:
        return self.sense.status == Entry.Status.REJECTED

    @property
    def standing(self) -> list[Entry]:
        """Its entries that are neither corrected nor rejected."""
        return [
            each for each in self.entries if not each.replaced_by_id and each.status != Entry.Status.REJECTED
        ]

    @property
    def listed(self) -> list[Entry]:
        """Those through which a word list describes it. The first counts most, and corrected ones least."""
        corrected = [each for each in self.entries if each.replaced_by_id]
        return [each for each in (self.face, *self.standing, *corrected) if each.known]


@dataclass(frozen=True)
class Article:
    lexeme: Lexeme
    meanings: list[Meaning]
    spellings: dict[str, Spelling]  # by form; shared between articles

    @property
    def spelling(self) -> Spelling | None:
        return self.spellings.get(self.lexeme.form)

    @property
    def senses(self) -> list[Sense]:
        return [meaning.sense for meaning in self.meanings]

    @property
    def kept(self) -> list[Meaning]:
        """The senses that are not rejected, unless all are."""
        return [meaning for meaning in self.meanings if not meaning.rejected] or self.meanings

    @cached_property
    def forms(self) -> list[tuple[str, int]]:
        return sum_forms(self.kept)

    @property
    def spelt_forms(self) -> list[tuple[str, int, str]]:
        """With their counts, and the spellings that were typed for those other than the headword."""
        others = filter(None, map(self.spellings.get, self.other_forms))
        typed = {spelling.form: spelling.text for spelling in others if spelling.typed}
        return [(form, count, typed.get(form, "")) for form, count in self.forms]

    @property
    def other_forms(self) -> list[str]:
        return [form for form, _ in self.forms if form != self.lexeme.form]

    @property
    def version(self) -> str:
        """Changes with all that a person can edit, whoever or whichever run changed it."""
        lexeme, spelling = self.lexeme, self.spelling
        entries = [entry for meaning in self.meanings for entry in meaning.entries]
        typed = spelling.text if spelling and spelling.typed else None
        content = (
            (lexeme.form, lexeme.stem, lexeme.homonym, lexeme.kind, typed),
            sorted({entry.form for entry in entries if entry.held or entry.tokens}),
            sorted(
                (sense.uuid, sense.gloss, sense.definition, sense.part_of_speech) for sense in self.senses
            ),
            *sorted(
                (each.sense.uuid, *item) for each in self.meanings for item in flattened(each.others).items()
            ),
        )
        return hashlib.sha256(repr(content).encode()).hexdigest()[:12]


def sum_forms(meanings: Iterable[Meaning]) -> list[tuple[str, int]]:
    counts: Counter[str] = Counter()
    for meaning in meanings:
        for form, count in meaning.forms:
            counts[form] += count
    return counts.most_common()


def articles(project: Project, lexemes: Iterable[Lexeme]) -> list[Article]:
    listed = list(lexemes)
    senses: list[Sense] = []
    for batch in id_batches([lexeme.pk for lexeme in listed]):
        senses += Sense.objects.filter(lexeme__in=batch, face__isnull=False).order_by("id")
    by_lexeme, found = defaultdict(list), meanings(project, sorted(senses, key=sense_order))
    _add_listed_parts_of_speech(project, found)
    for meaning in found:
        by_lexeme[meaning.sense.lexeme_id].append(meaning)
    forms = {entry.form for meaning in found for entry in meaning.entries}
    spellings = spellings_of(project, forms)
    return [Article(lexeme, by_lexeme[lexeme.pk], spellings) for lexeme in listed if by_lexeme[lexeme.pk]]


def _add_listed_parts_of_speech(project: Project, found: Sequence[Meaning]) -> None:
    """Where nobody gave another. They are not stored, so they follow the word list when it changes."""
    lacking = {(entry.form, entry.gloss): meaning.sense for meaning in found for entry in meaning.listed}
    words = project.known_words.exclude(part_of_speech="")
    listed = listed_values(words, {form for form, _ in lacking}, "part_of_speech")
    removed = parts_of_speech_removed({sense.pk for pair, sense in lacking.items() if pair in listed})
    for pair, sense in lacking.items():
        if not sense.part_of_speech and sense.pk not in removed:
            sense.part_of_speech = listed.get(pair, "")[:LONGEST_PART_OF_SPEECH]


def article(lexeme: Lexeme) -> Article | None:
    """As it is now. None if it is no longer shown."""
    lexeme.refresh_from_db()
    return next(iter(articles(lexeme.project, [lexeme])), None)


def meanings(project: Project, senses: Sequence[Sense]) -> list[Meaning]:
    """Without any whose face has gone since the sense was read."""
    entries: dict[Any, dict[int, Entry]] = defaultdict(dict)
    for batch in id_batches([sense.pk for sense in senses]):
        for entry in in_dictionary(Entry.objects.filter(sense__in=batch)).order_by("id"):
            entries[entry.sense_id][entry.pk] = entry
    found = [
        Meaning(sense, own[face], [*own.values()], form_counts([*own.values()], face).most_common())
        for sense in senses
        if (face := sense.face_id) and face in (own := entries[sense.pk])
    ]
    if not project.other_tags:
        return found
    others = other_meanings(project, {each.sense: each.listed for each in found})
    return [meaning._replace(others=others[meaning.sense]) for meaning in found]


def spellings_of(project: Project, forms: Iterable[str]) -> dict[str, Spelling]:
    batches = id_batches(list(forms))
    return {row.form: row for batch in batches for row in project.spellings.filter(form__in=batch)}
