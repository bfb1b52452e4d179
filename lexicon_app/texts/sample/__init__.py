"""The model-written sample, as a project to try things on."""

from importlib.resources import files as package_files
from typing import Any

from django.db import transaction

from lexicon_app.models import Project
from lexicon_app.projects.lifecycle import create_project
from lexicon_app.texts.imports import import_file


@transaction.atomic
def create_sample_project(owner: Any) -> Project:
    project = create_project(
        owner, name="Sample: Indonesian", language="Indonesian", language_tag="id-fonipa"
    )
    data = package_files(__name__).joinpath("indonesian.tsv").read_bytes()
    import_file(project, name="Indonesian sample (model-written).tsv", data=data)
    return project
