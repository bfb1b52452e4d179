"""A project's translations are in one language, which its tag names."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from lexicon_app.formats.documents import Document, FormatError, Mapping
from lexicon_app.formats.languages import from_tag
from lexicon_app.formats.recognition import SAMPLE, can_recognise, recognised, translated_into
from lexicon_app.models import Project, Utterance
from lexicon_app.storage import files
from lexicon_app.texts.word_lists import import_word_list, read_word_list

_UNCHOSEN = ("en", "und")  # tags that a project may have been left at


def in_one_language(
    project: Project, document: Document, *, asked: bool, untranslated: Callable[[], Document]
) -> Document:
    """Translations in another language than the project's are read only if they were `asked` for."""
    own = from_tag(project.gloss_tag)
    found = translated_into(document, own)
    if found in ("", own):
        return document
    established = _of_project(project)
    if not established and project.gloss_tag in _UNCHOSEN:
        return document
    established = established or (own if can_recognise(own) else "")
    if established in ("", found):
        return document
    tier = document.mapping.translation
    doubt = f"“{tier}” is in “{found}”, and this project's translations in “{established}”"
    if asked:
        doubt += ". Their glosses will be mixed, and exports will give them all one tag."
    else:
        document = untranslated()
        doubt += ", so it was left out. Choose it to read it anyway, or change the language under Settings."
    return replace(document, doubts=[*document.doubts, doubt])


def settle_language(project: Project, document: Document | None = None) -> None:
    """After a text is added. A project that was left at English takes its translations' language."""
    if project.gloss_tag not in _UNCHOSEN:
        return
    found = _of_project(project)
    if not found and document and _translated(project).values("corpus").distinct().count() == 1:
        found = translated_into(document, project.gloss_tag)
    if found in ("", project.gloss_tag) or not (found.isascii() and found.isalpha() and 1 < len(found) < 4):
        return
    with transaction.atomic():
        project.lock()
        project.gloss_tag = found
        project.save(update_fields=["gloss_tag"])
        project.mark_changed()
    _reread_word_lists(project)


def _translated(project: Project) -> QuerySet[Utterance]:
    return Utterance.objects.filter(corpus__project=project).exclude(translation="")


def _of_project(project: Project) -> str:
    """By the first sentences, so that a text which was mixed in later does not change it."""
    first = _translated(project).order_by("corpus", "id").values_list("translation", flat=True)[:SAMPLE]
    return recognised([*first], from_tag(project.gloss_tag))


def _reread_word_lists(project: Project) -> None:
    """Unless they were read in the new language already."""
    for word_list in project.word_lists.all():
        with suppress(FileNotFoundError, FormatError):
            name, data, before = word_list.name, files.load(word_list.file.name), Mapping(**word_list.mapping)
            menu = read_word_list(project, name, data, before).listing.glosses
            language = next((choice.language for choice in menu.choices if choice.name == menu.taken), None)
            if language not in ("", project.gloss_tag):
                import_word_list(project, name=name, data=data, chosen=before._replace(translation=None))
