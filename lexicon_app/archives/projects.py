"""One project out to an archive, and an archive in as a new project."""

import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import connection, models, transaction

from lexicon_app.archives import staging
from lexicon_app.archives.checks import check_project
from lexicon_app.archives.contents import carried, withheld
from lexicon_app.archives.reading import damaged, open_archive
from lexicon_app.archives.withdrawn import holds_withdrawn, stage_without_withdrawn
from lexicon_app.archives.writing import Stream, Table, stream
from lexicon_app.errors import UserError
from lexicon_app.models import Membership, Project, Role, Run
from lexicon_app.storage import files
from lexicon_app.storage.disk import require_space

LARGEST_TABLES = 2 * 10**9  # bytes, unpacked

Ids = dict[Any, dict[int, int]]  # model -> its id in the archive -> its id here


class Imported(NamedTuple):
    project: Project
    lost: int  # stored files that the exporting site had lost


def project_stream(project: Project, *, with_withdrawn: bool = False) -> Stream:
    if with_withdrawn or not holds_withdrawn(project):
        yield from stream("project", lambda _: _tables(project))
        return
    with files.workspace() as scratch:
        whole = stream("project", lambda _: _tables(project), keep_beside=lambda _: None)
        with staging.beside_default(stage_without_withdrawn(whole, scratch)) as copy:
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
        with staging.as_default(staged):
            lost = files.names_in_use() - set(archive.files)
            _detach(lost)
            check_project(archive)
            names = files.names_in_use() & set(archive.files)
        files.release(names)  # takes effect after the hold, and only if no row has come to use them
        for name in names:
            if not default_storage.exists(name):
                with archive.file(name) as content:
                    default_storage.save(name, File(content))
        return Imported(_adopt(staged, owner), len(lost))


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


def _adopt(staged: Path, owner: Any) -> Project:
    """Every reference goes through `ids`, and so can only lead to another row of the archive."""
    targets = {
        _id_source(field) for model in carried() for field in model._meta.concrete_fields if field.is_relation
    }
    old = {
        model: [id for (id,) in staging.staged_rows(staged, model, [model._meta.pk])]
        for model in targets & set(carried())
    }
    with transaction.atomic():
        ids = {model: dict(zip(own, _reserve(model, len(own)), strict=True)) for model, own in old.items()}
        for model in carried():
            automatic = None if model in ids else model._meta.auto_field
            fields = [field for field in model._meta.concrete_fields if field is not automatic]
            staging.insert(model, fields, _renumbered(staged, model, fields, ids))
        (project_id,) = ids[Project].values()
        Membership.objects.create(project_id=project_id, user=owner, role=Role.OWNER)
    return Project.objects.get(pk=project_id)


def _id_source(field: Any) -> Any:
    """The model whose ids a field holds, if any."""
    while field.is_relation:
        field = field.target_field
    return field.model if field.primary_key else None


def _renumbered(staged: Path, model: Any, fields: list[Any], ids: Ids) -> Iterator[list[Any]]:
    columns = [(place, ids.get(source, {})) for place, source in enumerate(map(_id_source, fields)) if source]
    for row in map(list, staging.staged_rows(staged, model, fields)):
        for place, new in columns:
            if row[place] is not None:
                row[place] = new[row[place]]
        yield row


def _reserve(model: Any, count: int) -> list[int]:
    """Ids that were never used, rising, since the order of ids has meaning. Inside a transaction."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, %s)) FROM generate_series(1, %s) ORDER BY 1",
                [table, model._meta.pk.column, count],
            )
            return [id for (id,) in cursor.fetchall()]
        cursor.execute("SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = %s", [table])
        (first,) = cursor.fetchone()
        return list(range(first, first + count))
