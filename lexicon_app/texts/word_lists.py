"""Existing word lists, which inform a run and tell known entries from new ones."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef

from induction.corpus import spell
from induction.translations import glosses
from lexicon_app.formats.documents import FormatError
from lexicon_app.formats.wordlists import read_word_file
from lexicon_app.models import KnownWord, Project, WordList
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.signals import known_words_changed
from lexicon_app.storage import bulk, files
from lexicon_app.texts.matching import numbered_names
from lexicon_app.texts.transcribers import Transcribers

MOST_WORDS = 150_000  # in one list, which is written in one transaction


def import_word_list(project: Project, *, name: str, data: bytes, encoding: str | None = None) -> WordList:
    """It replaces a list of the same name if it has most of that one's forms."""
    items, notes = read_word_file(name, data, encoding)
    if long := sum(len(item.form) > LONGEST_FORM for item in items):
        notes.append(f"Not read, being longer than {LONGEST_FORM} letters: {long:,} of the forms.")
    word = Transcribers(project).typed
    rows = {
        (
            item.form,
            spell(word(item.form)),
            gloss[:LONGEST_GLOSS],
            item.part_of_speech,
            item.spelling,
        ): None
        for item in items
        if len(item.form) <= LONGEST_FORM
        for gloss in glosses(item.gloss)
    }
    if len(rows) > MOST_WORDS:
        raise FormatError(name, f"it has more than {MOST_WORDS:,} senses and variants; split it into several")
    file = files.store(data)
    with transaction.atomic():
        project.lock()
        word_list = project.word_lists.filter(file=file).first() or _version(
            project, name, {row[0] for row in rows}
        )
        replaced, word_list.file, word_list.size = word_list.file.name, file, len(rows)
        word_list.notes = notes
        word_list.save()
        word_list.words.all().delete()
        fields = ("project", "word_list", "listed_form", "form", "gloss", "part_of_speech", "spelling")
        bulk.insert(KnownWord, fields, ((project.pk, word_list.pk, *row) for row in rows))
        mark_known(project)
        project.mark_changed()
    files.release([replaced])
    return word_list


def _version(project: Project, name: str, forms: set[str]) -> WordList:
    for candidate in numbered_names(name):
        if not (earlier := project.word_lists.filter(name=candidate).first()):
            break
        before = set(earlier.words.values_list("listed_form", flat=True))
        if 2 * len(before & forms) >= len(before):
            return earlier
    return WordList(project=project, name=candidate)


def remove_word_list(word_list: WordList) -> None:
    with transaction.atomic():
        word_list.project.lock()
        word_list.delete()
        mark_known(word_list.project)
        word_list.project.mark_changed()
    files.release([word_list.file.name])


@contextmanager
def keeping_known_words(project: Project) -> Iterator[None]:
    """Around a change to a text's reading. Most leave the reading of single words as it was."""
    before = Transcribers(project).word_reading
    yield
    after = Transcribers(project).word_reading
    if replace(before, symbols=after.symbols) != after:
        reread_known_words(project)
    elif symbols := set(before.symbols) ^ set(after.symbols):
        reread_known_words(project, [symbol.casefold() for symbol in symbols])


def reread_known_words(project: Project, symbols: Sequence[str] = ("",)) -> None:
    """After a change to the way that the project's phonemes are read, or only these symbols."""
    rows = project.known_words.values_list("listed_form", "form", "id")
    affected = [row for row in rows if any(map(row[0].casefold().__contains__, symbols))]
    word = Transcribers(project).typed
    if changed := [(new, id) for listed, old, id in affected if (new := spell(word(listed))) != old]:
        bulk.update(KnownWord, ["form"], changed)
        mark_known(project)


def mark_known(project: Project) -> None:
    listed = Exists(project.known_words.filter(form=OuterRef("form"), gloss=OuterRef("gloss")))
    project.entries.filter(~listed, known=True).update(known=False)
    if project.known_words.exists():
        project.entries.filter(listed, known=False).update(known=True)
    known_words_changed.send(Project, project=project)
