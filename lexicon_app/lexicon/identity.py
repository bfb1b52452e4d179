"""Lasting ids. FLEx matches on them alone, so a word that comes back takes up the row that it had."""

from collections.abc import Container
from uuid import UUID, uuid4, uuid5

from django.db.models import Exists, OuterRef

from lexicon_app.models import Entry, Lexeme, Project, Sense


def lexeme_uuid(project: Project, citation: str, homonym: int = 0) -> UUID:
    """The first choice for a new lexeme. Release 0.1.0 exported headwords under these."""
    return uuid5(project.uuid, f"{citation}\t{homonym}")


def untaken(wanted: UUID, taken: Container[UUID]) -> UUID:
    return uuid4() if wanted in taken else wanted


def vacant_lexeme(project: Project, citation: str, homonym: int = 0) -> Lexeme:
    """One with no entries in the language in use."""
    filled = Exists(Entry.objects.in_use().filter(sense__lexeme=OuterRef("pk")))
    if lexeme := project.lexemes.filter(~filled, citation=citation, homonym=homonym).order_by("id").first():
        return lexeme
    wanted = lexeme_uuid(project, citation, homonym)
    taken = project.lexemes.filter(uuid=wanted).values_list("uuid", flat=True)
    return project.lexemes.create(uuid=untaken(wanted, set(taken)), citation=citation, homonym=homonym)


def vacant_sense(main: Entry, lexeme: Lexeme) -> Sense:
    """One of this lexeme with no entries. A new one takes its main entry's id, as in release 0.1.0."""
    if sense := Sense.objects.filter(main=main, entries=None).order_by("id").first():
        sense.lexeme = lexeme
        sense.save(update_fields=["lexeme"])
        return sense
    taken = Sense.objects.filter(project=lexeme.project_id, uuid=main.uuid).values_list("uuid", flat=True)
    return lexeme.senses.create(uuid=untaken(main.uuid, set(taken)), project_id=lexeme.project_id, main=main)
