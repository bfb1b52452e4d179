"""One project out to an archive, and an archive in as a new project."""

import uuid
from itertools import count
from typing import IO, Any, NamedTuple

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import models, transaction

from lexicon_app.archives import staging
from lexicon_app.archives.checks import check_project
from lexicon_app.archives.contents import carried, withheld
from lexicon_app.archives.moving_in import move_in
from lexicon_app.archives.reading import damaged, open_archive
from lexicon_app.archives.withdrawn import holds_withdrawn, stage_without_withdrawn
from lexicon_app.archives.writing import Stream, Table, stream
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Run
from lexicon_app.storage import files
from lexicon_app.storage.disk import require_space

LARGEST_TABLES = 2 * 10**9  # bytes, unpacked


class Imported(NamedTuple):
    project: Project
    lost: int  # stored files that the exporting site had lost


def project_stream(project: Project, *, with_withdrawn: bool = False) -> Stream:
    if with_withdrawn or not holds_withdrawn(project):
        yield from stream("project", lambda _: _tables(project))
        return
    with files.workspace() as scratch:
        whole = stream("project", lambda _: _tables(project), keep_beside=lambda _: None)
        staged = stage_without_withdrawn(whole, scratch)
        with staging.as_default(staged):
            names = files.names_in_use()
        files.release(names)  # after the hold, those that were made for the copy alone
        with staging.beside_default(staged) as copy:
            yield from stream("project", lambda _: _tables(project, copy))


def _tables(project: Project, database: str = "default") -> list[Table]:
    return [
        Table(model._base_manager.using(database).filter(**{path: project.pk}), withheld(model))
        for model, path in carried().items()
    ]


def import_project(owner: Any, *, file: IO[bytes]) -> Imported:
    with open_archive(file, "project") as archive, files.workspace() as scratch:
        if archive.table_size > LARGEST_TABLES:
            raise UserError(
                "The project's tables are larger than 2 GB. Remove some runs, and export it again."
            )
        require_space(scratch, 5 * archive.table_size + archive.file_size)
        # Only content that the archive itself has: a name alone could be that of another project's file.
        if not all(map(archive.holds, archive.files)):
            raise damaged("a stored file is missing")
        staged = scratch / "staged.sqlite3"
        staging.stage(archive, staged)
        taken = set(Project.objects.filter(memberships__user=owner).values_list("name", flat=True))
        with staging.as_default(staged):
            lost = files.names_in_use() - set(archive.files)
            _detach(lost)
            check_project(archive)
            _name_apart(taken)
            names = files.names_in_use() & set(archive.files)
        files.release(names)  # takes effect after the hold, and only if no row has come to use them
        for name in names:
            if not default_storage.exists(name):
                with archive.file(name) as content:
                    default_storage.save(name, File(content))
        return Imported(move_in(staged, owner), len(lost))


def _name_apart(taken: set[str]) -> None:
    if (name := Project.objects.get().name) in taken:
        numbered = (f"{name[:112]} ({number})" for number in count(2))
        Project.objects.update(name=next(each for each in numbered if each not in taken))


@transaction.atomic
def _detach(lost: set[str]) -> None:
    """Cut the staged project loose from the site that it came from."""
    Run.objects.filter(status__in=Run.ACTIVE).update(status=Run.Status.CANCELLED, seconds_left=None)
    for model in carried():
        rows = model._base_manager
        if names := withheld(model):
            rows.update(**dict.fromkeys(names))
        for field in model._meta.concrete_fields:
            if isinstance(field, models.FileField):
                # A recording is nothing without its file, but a text still has its sentences.
                needed = not model._meta.related_objects
                without = rows.filter(**{f"{field.name}__in": [*lost, ""]})
                without.delete() if needed else without.update(**{field.name: ""})
            elif isinstance(field, models.UUIDField) and field.unique:
                # It is an address in the site, which the original may still have.
                for id in list(rows.values_list("pk", flat=True)):
                    rows.filter(pk=id).update(**{field.name: uuid.uuid4()})
