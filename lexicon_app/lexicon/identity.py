"""Lasting ids. FLEx matches on them alone, so a word that comes back takes up the row that it had."""

from collections.abc import Container, Mapping, Sequence
from uuid import UUID, uuid4, uuid5

from django.db.models import Exists, OuterRef

from lexicon_app.models import Entry, Lexeme, Project, Sense
from lexicon_app.storage.bulk import id_batches


def lexeme_uuid(project: Project, citation: str, homonym: int = 0) -> UUID:
    """The first choice for a new lexeme. Release 0.1.0 exported headwords under these."""
    return uuid5(project.uuid, f"{citation}\t{homonym}")


def untaken(wanted: UUID, taken: Container[UUID]) -> UUID:
    return uuid4() if wanted in taken else wanted


def vacant_lexeme(project: Project, citation: str, homonym: int = 0) -> Lexeme:
    return vacant_lexemes(project, [citation], homonym)[citation]


def vacant_lexemes(project: Project, citations: Sequence[str], homonym: int = 0) -> dict[str, Lexeme]:
    """For each, one with no entries in the language in use."""
    filled = Exists(Entry.objects.in_use().filter(sense__lexeme=OuterRef("pk")))
    found: dict[str, Lexeme] = {}
    for batch in id_batches(citations):
        vacant = project.lexemes.filter(~filled, citation__in=batch, homonym=homonym)
        found |= {lexeme.citation: lexeme for lexeme in vacant.order_by("-id")}
        wanted = {each: lexeme_uuid(project, each, homonym) for each in batch if each not in found}
        taken = set(project.lexemes.filter(uuid__in=wanted.values()).values_list("uuid", flat=True))
        new = [
            Lexeme(project=project, uuid=untaken(id, taken), citation=citation, homonym=homonym)
            for citation, id in wanted.items()
        ]
        found |= {lexeme.citation: lexeme for lexeme in Lexeme.objects.bulk_create(new)}
    return found


def vacant_sense(main: Entry, lexeme: Lexeme) -> Sense:
    return vacant_senses(lexeme.project_id, {main: lexeme})[main.pk]


def vacant_senses(project_id: int, homes: Mapping[Entry, Lexeme]) -> dict[int | None, Sense]:
    """By its main entry's id, one of that entry's home with no entries.

    A new one takes its main entry's UUID, as in release 0.1.0.
    """
    found: dict[int | None, Sense] = {}
    for mains in id_batches(list(homes)):
        vacant = Sense.objects.filter(main__in=mains, entries=None)
        found |= {sense.main_id: sense for sense in vacant.order_by("-id")}
        wanted = [main for main in mains if main.pk not in found]
        for main in (main for main in mains if main.pk in found):
            found[main.pk].lexeme = homes[main]
            found[main.pk].save(update_fields=["lexeme"])
        namesakes = Sense.objects.filter(project=project_id, uuid__in=[main.uuid for main in wanted])
        taken = set(namesakes.values_list("uuid", flat=True))
        new = [
            Sense(project_id=project_id, uuid=untaken(main.uuid, taken), lexeme=homes[main], main=main)
            for main in wanted
        ]
        found |= {sense.main_id: sense for sense in Sense.objects.bulk_create(new)}
    return found
