"""What a word of a sentence means now. Every page and export asks here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from functools import cache
from itertools import chain
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q

from induction.corpus import spell
from lexicon_app.models import Entry, Project, WordAnalysis
from lexicon_app.models.entries import PINNED, is_free
from lexicon_app.storage.bulk import id_batches
from lexicon_app.texts.transcribers import Transcribers

Status = Entry.Status
_FIELDS = (
    *("id", "form", "gloss", "wording", "status", "known", "withdrawn", "replaced_by"),
    *("glossed", "everywhere"),
    *(
        "sense",
        "sense__face",
        "sense__gloss",
        "sense__status",
        "sense__known",
        "sense__rank",
        "sense__lexeme__uuid",
    ),
)


class Source(StrEnum):
    CHOSEN = "chosen"  # by a person, for this very word
    UPLOADED = "uploaded"  # its file glosses this very word
    CONFIRMED = "confirmed"  # people confirmed this form with this meaning
    KNOWN = "known"  # a word list has it, or a glossed text
    LEXEME = "lexeme"  # a form of a sense that is confirmed or known, which nobody has judged here
    GUESS = "guess"  # of the run in use


class Gloss(NamedTuple):
    text: str = ""
    source: Source | None = None
    sense: int | None = None
    lexeme: UUID | None = None

    @property
    def approved(self) -> bool:
        """By a person, as this word's meaning."""
        return self.source in (Source.CHOSEN, Source.UPLOADED, Source.CONFIRMED)

    @property
    def sure(self) -> bool:
        return self.approved or self.source == Source.KNOWN


class _Choices(NamedTuple):
    """Of one form's entries, wherever it stands."""

    entries: dict[str, Any]  # by gloss
    usable: set[int]
    trusted: list[Any]  # the likeliest first
    chosen: Any  # for every word with this form


class Meanings:
    def __init__(self, project: Project, forms: Collection[str] | None = None) -> None:
        """For words with these forms, or for all."""
        entries = project.entries.in_use().order_by("id").values_list(*_FIELDS, named=True)
        entries = entries.filter(PINNED | Q(tokens__isnull=False) | Q(withdrawn=True))
        batches: Any = (
            [entries]
            if forms is None
            else (entries.filter(form__in=batch) for batch in id_batches(list(forms)))
        )
        self._by_form: dict[str, dict[str, Any]] = defaultdict(dict)
        for entry in chain.from_iterable(batches):
            self._by_form[entry.form][entry.gloss] = entry
        self._read_as: dict[str, list[Any]] = defaultdict(list)
        self._tones: dict[str, str] = {}  # each of those forms as it is read when tone counts
        self.toned_forms: set[str] = set()  # as they are read, where people's entries have tones
        if project.inventory.ignore_tone or project.inventory.merges:
            self.transcribers = Transcribers(project)
            self._add_as_read(entries.filter(PINNED, withdrawn=False))
        self._of_form, self._choices_of = cache(self._of), cache(self._choices)

    def _add_as_read(self, entries: Iterable[Any]) -> None:
        """People's entries keep tones and symbols that the texts are now read without."""
        word, toned = cache(self.transcribers.word), cache(self.transcribers.toned.word)
        for entry in sorted(
            entries, key=lambda entry: (not entry.everywhere, entry.status != Status.CONFIRMED)
        ):
            if is_free(entry.form) and (form := spell(word(entry.form))) != entry.form:
                self._read_as[form].append(entry)
                self._tones[entry.form] = spell(toned(entry.form))
                if self._tones[entry.form] != form:
                    self.toned_forms.add(form)

    def of(
        self, form: str, lemma: str, linked: str, analyses: Sequence[WordAnalysis] = (), toned: str = ""
    ) -> Gloss:
        """The run's guess is a `lemma`, and the translation's words that it `linked` to this one.

        While tone is ignored, `toned` is the form with the tones that it was typed with, if those are known.
        """
        analysed = next(filter(None, map(_analysed, analyses)), None) if analyses else None
        return analysed or self._of_form(form, lemma, linked, toned if form in self.toned_forms else "")

    def with_tones(self, form: str, toned: str) -> list[Any]:
        """The entries that people vouch for, of a form that is typed just so."""
        entries = chain(self._read_as.get(form, ()), self._by_form.get(form, {}).values())
        return [entry for entry in entries if self._tones_of(entry) == toned and _vouched(entry)]

    def _tones_of(self, entry: Any) -> str:
        return self._tones.get(entry.form, entry.form)

    def _of(self, form: str, lemma: str, linked: str, toned: str) -> Gloss:
        entries, usable, trusted, chosen = self._choices_of(form, toned)

        def beyond_doubt(entry: Any) -> bool:
            """Neither typed with other tones, nor read like another word."""
            rivals = (other for other in trusted if other.form != entry.form and other.sense != entry.sense)
            if chosen:
                rivals = (other for other in rivals if self._tones_of(other) != self._tones_of(entry))
            return not any(rivals) and (not toned or self._tones_of(entry) in (form, toned))

        if chosen:
            return _gloss(chosen, sure=beyond_doubt(chosen))
        guessed = [entries[gloss] for gloss in dict.fromkeys([lemma, linked]) if gloss in entries]
        senses = {entry.sense for entry in guessed}
        if agreeing := next((entry for entry in trusted if entry.sense in senses), None):
            return _gloss(agreeing, sure=beyond_doubt(agreeing))
        guess = next((entry for entry in guessed if entry.id in usable), None)
        if trusted:
            alone = not guess and all(entry.sense == trusted[0].sense for entry in trusted)
            return _gloss(trusted[0], sure=alone and beyond_doubt(trusted[0]))
        if guess:
            return Gloss(guess.sense__gloss, Source.GUESS, guess.sense, guess.sense__lexeme__uuid)
        return Gloss(linked, Source.GUESS) if linked and not guessed else Gloss()

    def _entries(self, form: str, toned: str) -> dict[str, Any]:
        """By gloss. A word that has entries with its own tones is not the word that has others."""
        entries, read_as = dict(self._by_form.get(form, {})), self._read_as.get(form, [])
        if own := self.with_tones(form, toned):
            read_as = [entry for entry in read_as if self._tones_of(entry) == toned]
            entries = {
                gloss: entry
                for gloss, entry in entries.items()
                if entry in own or not (_trusted(entry) or entry.everywhere)
            }
        for entry in read_as:
            had = entries.get(entry.gloss)
            if not had or _outweighs(entry, had) or (entry in own and had.status == Status.REJECTED):
                entries[entry.gloss] = entry
        return entries

    def _choices(self, form: str, toned: str) -> _Choices:
        entries = self._entries(form, toned)
        refused = {entry.sense for entry in entries.values() if self._refused(entry, entries)}
        refused -= {entry.sense for entry in entries.values() if entry.status == Status.CONFIRMED}
        usable = [entry for entry in entries.values() if _shown(entry) and entry.sense not in refused]
        chosen = [entry for entry in usable if entry.everywhere and _confirmed(entry)]
        # Where several forms are read as one, a choice overrules only its own form and the bare one.
        settled = {form, *(entry.form for entry in chosen)} if chosen else set()
        usable = [entry for entry in usable if entry.form not in settled or entry in chosen]
        trusted = sorted((entry for entry in usable if _trusted(entry) or entry in chosen), key=_precedence)
        rivals = chosen if all(entry.form == form for entry in chosen) else trusted
        agreed = chosen and len({entry.sense for entry in rivals}) == 1
        return _Choices(entries, {entry.id for entry in usable}, trusted, chosen[0] if agreed else None)

    @staticmethod
    def _refused(entry: Any, entries: dict[str, Any]) -> bool:
        """Rejected, and not just for a gloss that was corrected, or a form that stands for its correction."""
        if entry.status != Status.REJECTED or (entry.everywhere and entry.replaced_by):
            return False
        return not any(other.id == entry.replaced_by for other in entries.values())


def _analysed(analysis: WordAnalysis) -> Gloss | None:
    """A file's word may have no sense, if its gloss is all grammar."""
    source = Source.UPLOADED if analysis.uploaded else Source.CHOSEN
    if not (entry := analysis.entry):
        return Gloss(analysis.gloss, source) if analysis.gloss and not analysis.language else None
    sense, rejected = entry.sense, entry.status == Status.REJECTED and not entry.replaced_by_id
    if rejected or entry.withdrawn or not sense or not sense.face_id or sense.status == Status.REJECTED:
        return None
    return Gloss(sense.gloss, source, sense.pk, sense.lexeme.uuid)


def _outweighs(entry: Any, own: Any) -> bool:
    """Whether it speaks for a gloss in place of the entry that has the form as it is read."""
    if own.withdrawn or own.everywhere or own.status == Status.REJECTED:
        return False
    return bool(entry.everywhere) or own.status == Status.UNJUDGED != entry.status


def _shown(entry: Any) -> bool:
    return not entry.withdrawn and bool(entry.sense__face) and entry.sense__status != Status.REJECTED


def _confirmed(entry: Any) -> bool:
    """A corrected entry is as good as its sense."""
    return Status.CONFIRMED in (entry.status, entry.replaced_by and entry.sense__status)


def _trusted(entry: Any) -> bool:
    return not entry.replaced_by and (entry.sense__status == Status.CONFIRMED or entry.sense__known)


def _vouched(entry: Any) -> bool:
    """For this very form."""
    listed = not entry.replaced_by and (entry.status == Status.CONFIRMED or entry.known or entry.glossed)
    return _shown(entry) and entry.status != Status.REJECTED and (listed or entry.everywhere)


def _precedence(entry: Any) -> tuple[bool, bool, bool, bool, int]:
    listed = entry.known or entry.glossed
    rank = entry.sense__rank or 0
    return not entry.everywhere, entry.status != Status.CONFIRMED, not listed, not rank, rank


def _gloss(entry: Any, *, sure: bool) -> Gloss:
    """`sure` unless the word could have another of its form's meanings here."""
    source = Source.LEXEME
    if sure and (_confirmed(entry) or entry.known or entry.glossed):
        source = Source.CONFIRMED if _confirmed(entry) else Source.KNOWN
    return Gloss(entry.sense__gloss, source, entry.sense, entry.sense__lexeme__uuid)
