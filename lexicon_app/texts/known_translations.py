"""Translations that the project already has keep their language, whatever their file calls it.

A file may be older than the correction of a tag, and an ELAN or FLEx file keeps its own tags even after it.
"""

from collections.abc import Callable

from django.db.models import F, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from lexicon_app.formats.documents import SEVERAL, Document, Mapping
from lexicon_app.models import Project, Utterance

_SAMPLE = 200  # sentences


def under_own_tags(
    project: Project, document: Document, chosen: Mapping, read: Callable[[Mapping], Document]
) -> Document:
    """Unless a person has `chosen` otherwise for one of the tiers."""
    mapping, main = document.mapping, project.gloss_tag
    if not mapping.kept:
        return document
    given = mapping.kept | dict.fromkeys(filter(None, (mapping.translation or "").split(SEVERAL)), main)
    held = _held_as(project, document)
    right = {tier: held.get(tag, tag) for tier, tag in given.items()}
    changed = {tier for tier in given if right[tier] != given[tier]}
    tiers = SEVERAL.join(tier for tier in right if right[tier] == main)
    if not changed or len({*right.values()}) < len({*given.values()}):
        return document
    if changed & {*(chosen.languages or ())} or (
        chosen.translation is not None and tiers != mapping.translation
    ):
        return document
    others = {tier: tag for tier, tag in ((mapping.languages or {}) | right).items() if tag != main}
    return read(mapping._replace(translation=tiers, languages=others or None))


def _held_as(project: Project, document: Document) -> dict[str, str]:
    """For a language of the file, the project's that has most of the same translations."""
    sample: dict[str, set[str]] = {}
    for record in document.records[:: len(document.records) // _SAMPLE + 1]:
        for tag, text in ({project.gloss_tag: record.translation} | record.other_translations).items():
            if text:
                sample.setdefault(tag, set()).add(text)
    utterances = Utterance.objects.filter(corpus__project=project).order_by()
    columns: dict[str, F | Cast] = {project.gloss_tag: F("translation")}
    columns |= {tag: Cast(KT(f"other_translations__{tag}"), TextField()) for tag in project.other_tags}
    held = {}
    for tag, texts in sample.items():
        for own in sorted(columns, key=lambda own: own != tag):
            same = utterances.annotate(text=columns[own]).filter(text__in=texts).values("text")
            if 2 * same.distinct().count() > len(texts):
                held[tag] = own
                break
    return held
