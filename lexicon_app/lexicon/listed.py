"""What the word lists say of the lexicon's entries."""

from collections.abc import Collection
from typing import Any

from django.db.models import F, QuerySet

from lexicon_app.models import Alteration, KnownWord
from lexicon_app.storage.bulk import MOST_IDS, id_batches


def listed_values(
    words: QuerySet[KnownWord], forms: Collection[str], field: str
) -> dict[tuple[str, str], Any]:
    """The earliest word's, by form and gloss. A typed form is as listed, and a run's as it is read."""
    if not forms:
        return {}
    words = words.order_by("-id")
    unread = words.exclude(listed_form=F("form"))
    found = [
        words.filter(form__in=batch).values_list("form", "gloss", field) for batch in id_batches(list(forms))
    ]
    unread = unread.filter(listed_form__in=forms) if len(forms) <= MOST_IDS else unread
    found.append(unread.values_list("listed_form", "gloss", field))
    return {(form, gloss): value for rows in found for form, gloss, value in rows}


def parts_of_speech_removed(senses: Collection[int]) -> set[int]:
    """Those whose part of speech a person took away, so that no file gives it back."""
    standing = Alteration.objects.filter(field="part_of_speech", change__undone=False)
    last: dict[Any, Any] = {}
    for batch in id_batches(list(senses)):
        last.update(standing.filter(sense__in=batch).values_list("sense", "after"))
    return {sense for sense, after in last.items() if not after}
