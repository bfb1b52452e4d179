"""Whether a staged project has only values that the site could have written, and its pages can show."""

from collections.abc import Callable, Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations

from induction.translations import translation_words
from lexicon_app.archives.contents import carried
from lexicon_app.archives.reading import Archive, conforms, damaged
from lexicon_app.formats.audio import duration_ms
from lexicon_app.formats.limits import MAX_BYTES
from lexicon_app.models import Entry, Parse, Project, Recording, Trial, Upload
from lexicon_app.models.shapes import LARGEST

_AT_ONCE = 10  # rows, since each may be huge
SHAPES = {
    f"{model.__name__}.{name}": shape
    for model in carried()
    for name, shape in getattr(model, "SHAPES", {}).items()
}


def check_project(archive: Archive) -> None:
    """With the staged database as the default."""
    if Project.objects.count() != 1:
        raise damaged("it should hold exactly one project")
    check_values([field for model in carried() for field in model._meta.concrete_fields])
    for name, file in Recording.objects.values_list("name", "file"):
        with archive.file(file) as sound:
            duration_ms(name, sound)
    if any(archive.size_of(file) > MAX_BYTES for file in Upload.objects.values_list("file", flat=True)):
        raise damaged("an upload is too large")


def check_values(fields: list[Any]) -> None:
    """Each field by itself, then the rules that tie fields together."""
    for field in fields:
        _check_column(field.model, field)
    _check_parses()
    _check_entries()
    _check_trials()


def _check_column(model: Any, field: Any) -> None:
    if not (tests := list(_tests(field))):
        return
    values = model._base_manager.order_by().values_list(field.attname, flat=True)
    for value in values.iterator(_AT_ONCE):
        for test in tests:
            if not (field.null if value is None else test(value)):
                raise damaged(f"{model.__name__}.{field.name} cannot be {value!r}")


def _tests(field: Any) -> Iterator[Callable[[Any], Any]]:
    if field.is_relation or field.primary_key:
        return
    if isinstance(field, models.IntegerField):
        # PostgreSQL's ranges, with room to count on from a large number.
        low, high = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
        yield range(low, min(high + 1, 2**62)).__contains__
    elif isinstance(field, models.FloatField):
        yield lambda value: abs(value) < LARGEST
    elif isinstance(field, models.CharField | models.TextField | models.FileField):
        yield lambda value: "\0" not in value
        if field.validators:
            yield lambda value: _valid(field, value)
    if field.choices:
        yield {*dict(field.flatchoices), *([""] if field.blank else [])}.__contains__
    if shape := SHAPES.get(f"{field.model.__name__}.{field.name}"):
        yield conforms(shape)


def _valid(field: Any, value: str) -> bool:
    try:
        for validator in field.validators:
            validator(value)
    except ValidationError:
        return False
    return True


def _check_parses() -> None:
    """By utterance, so that each translation is divided once however many runs there are."""
    rows = Parse.objects.exclude(links="").order_by("utterance_id")
    last, places = None, 0
    columns = ("words", "links", "run__language", "utterance__translation", "utterance__other_translations")
    for words, links, language, main, others in rows.values_list(*columns).iterator(_AT_ONCE):
        translation = (others or {}).get(language, "") if language else main
        if translation != last:
            last, places = translation, len(translation_words(translation))
        numbers = list(map(int, links.replace("-", " ").split()))
        if max(numbers[::2]) >= len(words.split()) or max(numbers[1::2]) >= places:
            raise damaged("a link leads outside its sentence")


def _check_entries() -> None:
    if Entry.objects.filter(replaced_by__replaced_by__isnull=False).exists():
        raise damaged("an entry is replaced by one that is replaced itself")
    if Entry.objects.filter(rank__isnull=False, confidence=None).exists():
        raise damaged("a ranked entry has no confidence")


def _check_trials() -> None:
    if not all("graphemes" in options for options in Trial.objects.values_list("run__options", flat=True)):
        raise damaged("a comparison's run lacks its options")
