"""Which migrations a database or an archive has been through."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from lexicon_app.errors import UserError

Migration = tuple[str, str]  # app and name


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def known() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def refuse_newer(migrations: Iterable[Migration], subject: str = "This data") -> None:
    if set(migrations) - known():
        raise UserError(f"{subject} was saved by a newer Fieldlex. Install that version to open it.")


def models_at(migrations: list[Migration]) -> list[Any]:
    """The models as they were after these migrations."""
    state = MigrationLoader(None).project_state(migrations)
    return sorted(state.apps.get_models(include_auto_created=True), key=label)


def migrate_to(migrations: Iterable[Migration]) -> None:
    """Forwards only, and without the `migrate` command's signals, which add rows."""
    executor = MigrationExecutor(connection)
    graph, done = executor.loader.graph, set(applied())
    steps = dict.fromkeys(step for target in sorted(migrations) for step in graph.forwards_plan(target))
    if plan := [(graph.nodes[step], False) for step in steps if step not in done]:
        executor.migrate([], plan)


def label(model: Any) -> str:
    return model._meta.label_lower
