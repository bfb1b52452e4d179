"""Existing word lists, which inform a run and tell known entries from new ones."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from induction.corpus import spell
from induction.translations import glosses
from lexicon_app.formats.wordlists import read_wordlist
from lexicon_app.models import KnownWord, Project, WordList
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.storage import bulk, files
from lexicon_app.texts.matching import numbered_names
from lexicon_app.texts.transcribers import Transcribers


def import_word_list(project: Project, *, name: str, data: bytes, encoding: str | None = None) -> WordList:
    """It replaces a list of the same name if it has most of that one's forms."""
    word = Transcribers(project).word
    rows = {
        (
            item.form,
            spell(word(item.form)),
            gloss[:LONGEST_GLOSS],
            item.part_of_speech,
            item.spelling,
        ): None
        for item in read_wordlist(name, data, encoding)
        if len(item.form) <= LONGEST_FORM
        for gloss in glosses(item.gloss)
    }
    file = files.store(data)
    with transaction.atomic():
        project.lock()
        word_list = project.word_lists.filter(file=file).first() or _version(
            project, name, {row[0] for row in rows}
        )
        replaced, word_list.file, word_list.size = word_list.file.name, file, len(rows)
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


def reread_known_words(project: Project) -> None:
    """After a change to the way that the project's phonemes are read."""
    if rows := list(project.known_words.values_list("listed_form", "form", "id")):
        word = Transcribers(project).word
        if changed := [(new, id) for listed, old, id in rows if (new := spell(word(listed))) != old]:
            bulk.update(KnownWord, ["form"], changed)
            mark_known(project)


def mark_known(project: Project) -> None:
    listed = Exists(project.known_words.filter(form=OuterRef("form"), gloss=OuterRef("gloss")))
    project.entries.filter(~listed, known=True).update(known=False)
    if project.known_words.exists():
        project.entries.filter(listed, known=False).update(known=True)
