"""A checked project's rows, from the scratch database into the site's, a short transaction at a time."""

from collections.abc import Iterator
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from lexicon_app.archives import staging
from lexicon_app.archives.contents import carried
from lexicon_app.models import Membership, Project, Role
from lexicon_app.projects.lifecycle import STAGED
from lexicon_app.storage import bulk
from lexicon_app.storage.erasure import purge
from lexicon_app.storage.turns import batches, short_transaction

Ids = dict[Any, dict[int, int]]  # model -> its id in the archive -> its id here


def move_in(staged: Path, owner: Any) -> Project:
    """Every reference goes through `ids`, and so can only lead to another row of the archive."""
    ids: Ids = {}
    for model in {_id_source(field) for table in carried() for field in _references(table)}:
        own = [id for (id,) in staging.staged_rows(staged, model, [model._meta.pk])]
        ids[model] = dict(zip(own, _reserve(model, len(own)), strict=True))
    (project_id,) = ids[Project].values()
    project = Project.objects.filter(pk=project_id)
    try:
        _copy(staged, ids)
        with transaction.atomic():
            own_fields = [Project._meta.get_field(name) for name in ("name", "created", "id")]
            bulk.update(
                Project, ("name", "created"), map(tuple, _renumbered(staged, Project, own_fields, ids))
            )
            Membership.objects.create(project_id=project_id, user=owner, role=Role.OWNER)
    finally:
        purge(project.filter(memberships=None))
    return project.get()


def _copy(staged: Path, ids: Ids) -> None:
    """A row comes after those that it refers to. A reference that closes a circle is filled in at the end."""
    needs = {
        model: [field.related_model for field in _references(model) if field not in _circular(model)]
        for model in carried()
    }
    for model in TopologicalSorter(needs).static_order():
        automatic = None if model in ids else model._meta.auto_field
        fields = [
            field for field in model._meta.concrete_fields if field not in (automatic, *_circular(model))
        ]
        rows = _renumbered(staged, model, fields, ids)
        if model is Project:
            hidden = {"name": STAGED, "created": connection.ops.adapt_datetimefield_value(timezone.now())}
            rows = iter(
                [
                    [hidden.get(field.name, value) for field, value in zip(fields, row, strict=True)]
                    for row in rows
                ]
            )
        staging.insert(model, fields, rows)
    for model in filter(_circular, carried()):
        rows = _renumbered(staged, model, [*_circular(model), model._meta.pk], ids)
        for batch in batches([tuple(row) for row in rows if any(row[:-1])]):
            with short_transaction():
                bulk.update(model, [field.name for field in _circular(model)], batch)


def _references(model: Any) -> list[Any]:
    inside = carried()
    return [field for field in model._meta.concrete_fields if field.related_model in inside]


@cache
def _circular(model: Any) -> list[Any]:
    """Those of its references that may be empty, and from which others lead back to it."""

    def leads_back(start: Any) -> bool:
        reached = {start}
        while new := {field.related_model for each in reached for field in _references(each)} - reached:
            reached |= new
        return model in reached

    return [field for field in _references(model) if field.null and leads_back(field.related_model)]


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


@short_transaction()
def _reserve(model: Any, count: int) -> list[int]:
    """Ids that were never used, rising, since the order of ids has meaning."""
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
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, first + count - 1])
        return list(range(first, first + count))
