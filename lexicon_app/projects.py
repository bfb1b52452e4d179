"""Projects and their members."""

from importlib.resources import files as package_files
from typing import Any

from django.db import transaction

from lexicon_app import bulk, files
from lexicon_app.errors import UserError
from lexicon_app.imports import import_file
from lexicon_app.models import Membership, Project, Role, Utterance


@transaction.atomic
def create_project(owner: Any, **fields: Any) -> Project:
    project = Project.objects.create(**fields)
    Membership.objects.create(project=project, user=owner, role=Role.OWNER)
    return project


def project_named(name: str) -> Project:
    """By name or number. For the command line, whose user has the data folder and so needs no role."""
    projects = list(Project.objects.order_by("id"))
    found = [project for project in projects if name in (project.name, str(project.pk))]
    if len(found) != 1:
        listed = "; ".join(f"{project.pk}: {project.name}" for project in projects) or "none yet"
        raise UserError(f"“{name}” is not the name or number of one project. The projects are: {listed}.")
    return found[0]


@transaction.atomic
def create_sample_project(owner: Any) -> Project:
    project = create_project(
        owner, name="Sample: Indonesian", language="Indonesian", language_tag="id-fonipa"
    )
    data = package_files("lexicon_app").joinpath("sample", "indonesian.tsv").read_bytes()
    import_file(project, name="Indonesian sample (model-written).tsv", data=data)
    return project


@transaction.atomic
def change_role(membership: Membership, role: str | None) -> None:
    """No role removes the member. Their judgments stay."""
    membership.project.lock()
    others = membership.project.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk)
    if role != Role.OWNER and not others.exists():
        raise UserError("A project needs an owner. Make someone else an owner first.")
    if role:
        membership.role = role
        membership.save()
    else:
        membership.delete()


def erase_project(project: Project) -> None:
    used = files.names_in_use()
    with transaction.atomic():
        project.lock()
        bulk.delete(Utterance.objects.filter(corpus__project=project))
        bulk.delete(project.entries.all())
        project.delete()
    files.release(used)
