"""A copy of a project without what was withdrawn.

The copy is made in a scratch database, and erased there by the code that erases in the site. Then every row
that is still marked goes, with all that depends on it. A model marks its rows with a field `withdrawn`, or
says which they are in `WITHDRAWN`.
"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import models

from lexicon_app.archives import staging
from lexicon_app.archives.contents import carried
from lexicon_app.archives.reading import open_archive
from lexicon_app.archives.renaming import forget_voices
from lexicon_app.archives.writing import Stream
from lexicon_app.lexicon.forgetting import forget_deleted_entries
from lexicon_app.models import Project
from lexicon_app.signals import leaving_out_withdrawn
from lexicon_app.storage.erasure import purge


def holds_withdrawn(project: Project) -> bool:
    return project.withdrawn_voices.exists() or any(rows.exists() for rows in _marked(project))


def stage_without_withdrawn(tables: Stream, scratch: Path) -> Path:
    """`tables` is the project's whole archive, which needs no files. Returns the copy's database."""
    whole, staged = scratch / "whole.fieldlex", scratch / "staged.sqlite3"
    with whole.open("w+b") as file, closing(tables):
        file.writelines(tables)
        with open_archive(file, "project") as archive:
            staging.stage(archive, staged)
    with staging.changing(staged):
        _erase(Project.objects.get())
    return staged


def _erase(copy: Project) -> None:
    answers: list[tuple[Any, Any]] = leaving_out_withdrawn.send(Project, project=copy)
    for rows in _marked(copy):
        purge(rows)
    forget_deleted_entries(copy)
    forget_voices(copy, [name for _, judges in answers for name in judges])


def _marked(project: Project) -> Iterator[models.QuerySet]:
    for model, path in carried().items():
        if any(field.name == "withdrawn" for field in model._meta.fields) or hasattr(model, "WITHDRAWN"):
            marked = getattr(model, "WITHDRAWN", models.Q(withdrawn=True))
            yield model._base_manager.filter(marked, **{path: project.pk})
