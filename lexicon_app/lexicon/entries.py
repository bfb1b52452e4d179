"""From what people type to entries."""

import unicodedata
from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from induction.corpus import spell
from induction.lookalikes import lookalikes
from induction.translations import clean_gloss
from lexicon_app.errors import UserError
from lexicon_app.formats.source import clean
from lexicon_app.lexicon.summaries import in_dictionary, sum_up_entries
from lexicon_app.models import Entry, Project
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS, PINNED, is_free
from lexicon_app.signals import evidence_changed
from lexicon_app.storage import bulk
from lexicon_app.texts.inventory import met_early, symbols
from lexicon_app.texts.transcribers import Transcribers


class FormReader:
    """Reads a typed form as the project's texts are read, so that it is no twin of one that a run finds.

    Its tones stay even while the texts' are ignored, since an entry is the only record of what was typed.
    """

    def __init__(self, project: Project, expected: Iterable[str]) -> None:
        """Make it before the lock: for an unusual phoneme in the `expected` forms, it reads all the texts."""
        transcribers = Transcribers(project)
        self.project, self.word = project, transcribers.word
        self._toned = transcribers.toned.word
        phonemes = {phoneme for form in expected for word in form.split() for phoneme in self.word(word)}
        self._met = met_early(project, transcribers, phonemes) if phonemes else set()
        self._counted = None if phonemes == self._met else symbols(project)

    def __call__(self, typed: str) -> str:
        typed = unicodedata.normalize("NFC", "".join(filter(str.isprintable, " ".join(typed.split()))))
        if self.project.entries.filter(form=typed).exists():
            return typed
        words = [[*map(self._usual, self._toned(word))] for word in typed.split()]
        # Texts space their phonemes, and so do people; any other space parts the words of a phrase.
        spaced = all(len(word) <= 1 for word in words)
        form = ("" if spaced else " ").join(spell(word) for word in words if word)
        if not form:
            raise UserError("A form needs at least one phoneme.")
        before, after = (mark if mark in "-=" and mark not in form else "" for mark in (typed[0], typed[-1]))
        return before + form + after

    def has_symbols(self, form: str) -> bool:
        """Whether the texts use each of its phonemes."""
        return all(map(self._is_used, self.word(form))) or not self._symbols()

    def _is_used(self, phoneme: str) -> bool:
        return phoneme in self._met or phoneme in self._symbols()

    def _symbols(self) -> list[str]:
        """The commonest first."""
        if self._counted is None:
            self._counted = symbols(self.project)
        return [symbol.text for symbol in self._counted]

    def _usual(self, phoneme: str) -> str:
        """The texts' ɡ for the keyboard's g, and the like."""
        if self._is_used(phoneme) or all(map(self._is_used, self.word(phoneme))):
            return phoneme
        return next(
            (group[1] for group in lookalikes([phoneme, *self._symbols()]) if group[0] == phoneme), phoneme
        )


def entry_for(project: Project, *, form: str, gloss: str, corrects: Entry | None = None) -> Entry:
    """The entry for a form that has been read and a typed gloss, made if there is none. With the lock."""
    wording, gloss = clean(gloss), clean_gloss(gloss)
    if not form or not gloss:
        raise UserError("An entry needs a form and a gloss.")
    if len(form) > LONGEST_FORM or max(len(gloss), len(wording)) > LONGEST_GLOSS:
        raise UserError(f"A form or a gloss can have at most {LONGEST_FORM} characters.")
    language = corrects.language if corrects else ""
    listed = project.known_words.filter(Q(form=form) | Q(listed_form=form), gloss=gloss)
    known = not language and listed.exists  # asked only if the entry is new
    details = {"corrects": corrects, "known": known, "wording": "" if wording == gloss else wording}
    return project.entries.get_or_create(form=form, gloss=gloss, language=language, defaults=details)[0]


def entries_of_word(project: Project, form: str) -> QuerySet[Entry]:
    """Those that stand for a word of the texts. People may have corrected its form, or typed its tones."""
    entries, forms = in_dictionary(project.entries.all()), {form}
    if project.inventory.ignore_tone or project.inventory.merges:
        word = Transcribers(project).word
        typed = set(entries.filter(PINNED).values_list("form", flat=True))
        forms |= {each for each in typed if is_free(each) and spell(word(each)) == form}
    ids = entries.filter(form__in=forms).values_list(Coalesce("replaced_by", "id"), flat=True)
    return entries.filter(pk__in=list(ids))


def bring_back(project: Project, ids: Collection[int]) -> None:
    """Those of these entries that were withdrawn, now that something shown speaks for them. With the lock."""
    if back := list(Entry.objects.filter(pk__in=ids, withdrawn=True).values_list("id", flat=True)):
        bulk.update(Entry, ["withdrawn"], [(False, id) for id in back])
        sum_up_entries(project, back)
        evidence_changed.send(Entry, project=project)  # their corrections come with them
