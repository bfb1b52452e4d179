"""The models use one language of translation, which the project's tag names. Others are kept under theirs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Document, FormatError, Mapping, Record
from lexicon_app.formats.languages import as_tag, from_tag
from lexicon_app.formats.recognition import SAMPLE, called, can_recognise, recognised, translated_into
from lexicon_app.models import Project, Utterance
from lexicon_app.projects.follow_ups import changing
from lexicon_app.storage import files
from lexicon_app.texts.word_lists import read_word_list, reread_word_list

_UNCHOSEN = ("en", "und")  # tags that a project may have been left at


def own_tag(project: Project, typed: str) -> str:
    """As the project spells it, if it has that language."""
    return checked_tag(typed, [project.gloss_tag, *project.other_tags])


def checked_tag(typed: str, known: Sequence[str] = ()) -> str:
    if not (tag := as_tag(typed, known)):
        raise UserError(f"“{typed[:60]}” is no language tag. Give one such as fr, tpi or pt-BR.")
    return tag


def by_own_tags(project: Project, by_language: Any) -> dict[str, Any]:
    return {own_tag(project, typed): value for typed, value in by_language.items()}


def with_own_tags(project: Project, records: Sequence[Record]) -> Sequence[Record]:
    """Of records that were posted. A translation that is tagged as the models' language is the main one."""

    def tagged(record: Record) -> Record:
        others = by_own_tags(project, record.other_translations)
        main = others.pop(project.gloss_tag, "")
        if main and record.translation not in ("", main):
            raise UserError(f"“{record.transcription[:60]}” has two translations in “{project.gloss_tag}”.")
        return record.worded(record.transcription, record.translation or main, others)

    own = from_tag(project.gloss_tag)
    found = recognised([record.translation for record in records], own) if project.other_tags else ""
    if found != own and _is_other(project, found):
        raise UserError(
            f"These translations are in “{found}”, and this project's models use “{project.gloss_tag}”. "
            "Send them in other_translations."
        )
    return [tagged(record) if record.other_translations else record for record in records]


def in_one_language(
    project: Project, document: Document, *, asked: bool, read: Callable[[Mapping], Document]
) -> Document:
    """A translation in another language than the project's is the main one only if it was `asked` for."""
    own, mapping = from_tag(project.gloss_tag), document.mapping
    found = translated_into(document, own)
    if found in ("", own):
        return _without_rivals(project, document, read)
    established = seeming_language(project)
    if not established and _may_become(project, found):
        return document
    established = established or (own if can_recognise(own) or _is_other(project, found) else "")
    if established in ("", found):
        return _without_rivals(project, document, read)
    doubt = f"“{mapping.translation}” is in “{found}”, and this project's models use “{established}”"
    if asked:
        document = _without_rivals(project, document, read)
        doubt += ". Their glosses will be mixed, and exports will give them all one tag. "
        doubt += (
            "To give the models another language, keep it as a further one, and change Settings › Languages."
        )
    else:
        document = read(mapping.turned(as_tag(found), project.gloss_tag))
        if document.mapping.translation:
            return document
        doubt += ", so it is kept as a further language. Settings can give the models another."
    return replace(document, doubts=[*document.doubts, doubt])


def _without_rivals(project: Project, document: Document, read: Callable[[Mapping], Document]) -> Document:
    """Only the main translation can be in the models' language."""
    mapping = document.mapping
    if not (rivals := mapping.tiers_in(project.gloss_tag)):
        return document
    if not mapping.translation:
        return read(mapping.turned("", project.gloss_tag))
    document = read(mapping._replace(languages=(mapping.languages or {}) | dict.fromkeys(rivals, "")))
    doubt = (
        f"“{rivals[0]}” is in “{project.gloss_tag}”, and is read only if you choose it as the translation."
    )
    return replace(document, doubts=[*document.doubts, doubt])


def _is_other(project: Project, language: str) -> bool:
    return language in map(from_tag, project.other_tags)


def _may_become(project: Project, language: str) -> bool:
    """Whether its tag may only be wrong. Not once the project has set one language against another."""
    if project.gloss_tag not in _UNCHOSEN:
        return False
    kept = Utterance.objects.filter(corpus__project=project, other_translations__isnull=False)
    if kept.exists() or (_is_other(project, language) and project.entries.exists()):
        return False
    tiers = project.corpora.filter(translated__gt=0).values_list("mapping", flat=True)
    return all(called(each.get("translation") or "") != project.gloss_tag for each in tiers)


def settle_language(project: Project, document: Document | None = None) -> None:
    """After a text is added. A project that was left at English takes its translations' language."""
    if project.gloss_tag not in _UNCHOSEN:
        return
    found = seeming_language(project)
    if not found and document and _translated(project).values("corpus").distinct().count() == 1:
        found = translated_into(document, project.gloss_tag)
    kept = Utterance.objects.filter(corpus__project=project, other_translations__has_key=found)
    if (found in project.other_tags and kept.exists()) or project.entries.exclude(language="").exists():
        return
    if found in ("", project.gloss_tag) or not (found.isascii() and found.isalpha() and 1 < len(found) < 4):
        return
    with changing(project):
        before, project.gloss_tag = project.gloss_tag, found
        project.other_tags = [tag for tag in project.other_tags if tag != found]
        project.save(update_fields=["gloss_tag", "other_tags"])
        project.add_languages([before] if document and document.mapping.tiers_in(before) else [])
        reread_in_own_language(project)
        project.mark_changed()


def _translated(project: Project) -> QuerySet[Utterance]:
    return Utterance.objects.filter(corpus__project=project).exclude(translation="")


def seeming_language(project: Project) -> str:
    """By the first sentences, so that a text which was mixed in later does not change it."""
    first = _translated(project).order_by("corpus", "id").values_list("translation", flat=True)[:SAMPLE]
    return recognised([*first], from_tag(project.gloss_tag))


def reread_in_own_language(project: Project) -> None:
    """The word lists, after the project's tag was corrected. While `changing` it."""
    for word_list in project.word_lists.all():
        with suppress(FileNotFoundError, FormatError):
            name, data, before = word_list.name, files.load(word_list.file.name), Mapping(**word_list.mapping)
            menu = read_word_list(project, name, data, before).listing.glosses
            language = next((choice.language for choice in menu.choices if choice.name == menu.taken), None)
            if language not in ("", from_tag(project.gloss_tag)):
                reread_word_list(project, word_list, before._replace(translation=None))
