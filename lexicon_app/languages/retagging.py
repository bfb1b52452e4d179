"""Correcting a language's tag, and adding and removing languages. No translation or gloss changes."""

from typing import Any

from django.db import transaction

from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Mapping
from lexicon_app.languages.switching import tagged_rows
from lexicon_app.models import Alteration, Corpus, KnownWord, Project, Sense, Utterance, WordList
from lexicon_app.projects.follow_ups import changing, follow_up
from lexicon_app.signals import language_retagged
from lexicon_app.storage import bulk
from lexicon_app.storage.turns import batches, turn
from lexicon_app.texts.translation_language import reread_in_own_language
from lexicon_app.web.language_names import language_name


@transaction.atomic
def add_language(project: Project, tag: str) -> None:
    project.lock()
    project.add_languages([tag])


@transaction.atomic
def remove_language(project: Project, tag: str) -> None:
    project.lock()
    if _holds_any(project, tag):
        raise UserError(f"The project has translations or glosses in {language_name(tag)}, so it stays.")
    project.other_tags = [other for other in project.other_tags if other != tag]
    project.save(update_fields=["other_tags"])


def retag(project: Project, before: str, after: str) -> None:
    """All that was said to be in one language is in fact in another."""
    with changing(project):
        if before != after and before in (project.gloss_tag, *project.other_tags):
            _retag(project, before, after)


def _retag(project: Project, before: str, after: str) -> None:
    if after == project.gloss_tag or (
        after in project.other_tags and _holds_any(project, after, lists=False)
    ):
        raise UserError(f"The project has {language_name(after)} already, and the two would be mixed.")
    in_use = before == project.gloss_tag
    project.gloss_tag = after if in_use else project.gloss_tag
    project.other_tags = [after if tag == before else tag for tag in project.other_tags if tag != after]
    project.save(update_fields=["gloss_tag", "other_tags"])
    for rows in tagged_rows(project):
        rows.filter(language=before).update(language=after)
    follow_up(project, "rename language", f"{before} {after}")
    uploaded: list[Corpus | WordList] = [*project.corpora.all(), *project.word_lists.all()]
    for file in uploaded:
        if names := Mapping(**file.mapping).tiers_in(before):
            file.mapping["languages"] |= dict.fromkeys(names, after)
            file.save(update_fields=["mapping"])
    language_retagged.send(Project, project=project, before=before, after=after)
    if in_use:
        reread_in_own_language(project)
    project.mark_changed()


def _holds_any(project: Project, tag: str, *, lists: bool = True) -> bool:
    """Withdrawn ones count, since they can come back."""
    utterances = Utterance.objects.filter(corpus__project=project)
    senses = project.senses.filter(other_meanings__has_key=tag).values_list("other_meanings", flat=True)
    return (
        utterances.filter(other_translations__has_key=tag).exists()
        or any(rows.filter(language=tag).exists() for rows in tagged_rows(project))
        or any(any(others[tag].values()) for others in senses)
        or (lists and project.known_words.filter(other_meanings__has_key=tag).exists())
    )


def rename_keys(project: Project, tags: str) -> None:
    """A follow-up. The `tags` are the wrong one and the right one, apart by a space."""
    before, _, after = tags.partition(" ")

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(renamed, value)]
        if isinstance(value, dict) and before in value:
            return {tag: each for tag, each in value.items() if tag != before} | {after: value[before]}
        return value

    utterances = Utterance.objects.filter(corpus__project=project)
    history = Alteration.objects.filter(change__project=project, field="other_meanings")
    tables: list[tuple[Any, str]] = [
        (utterances, "other_translations"),
        (utterances, "uploaded_as"),
        (Sense.objects.filter(project=project), "other_meanings"),
        (KnownWord.objects.filter(project=project), "other_meanings"),
        (history, "before"),
        (history, "after"),
    ]
    for rows, field in tables:
        stored = rows.filter(**{f"{field}__isnull": False}).values_list(field, "id")
        changed = [(bulk.as_json(new), id) for old, id in stored if (new := renamed(old)) != old]
        for batch in batches(changed):
            with turn(project):
                bulk.update(rows.model, [field], batch)
